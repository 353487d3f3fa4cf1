"""Why a client would not load an agent file: the parts that the clients' own checks share."""

import re
from collections.abc import Callable, Iterable, Iterator

from agentteam.claude_code.frontmatter import Frontmatter, as_written
from agentteam.claude_code.names import MODEL_ALIASES
from agentteam.errors import AgentteamError
from agentteam.repo.yaml_reader import parse_yaml

Problems = Iterator[AgentteamError]

# Blank lines, HTML comments or headings, and only then the frontmatter.
_LATE_HEADER = re.compile(
    r"\A(?:[ \t]*(?:<!--.*-->[ \t]*|#.*)?\n)+---[ \t]*\n(?:name|description):"
)


def header_problems(
    text: str, check: Callable[[Frontmatter], Iterable[AgentteamError]], *, strict: bool
) -> Problems:
    """Why the header cannot be read, or else what `check` finds in it.

    A `strict` client needs a header, and needs it in proper YAML.
    """
    header = as_written(text)
    if header is None:
        if strict or _LATE_HEADER.match(text):
            yield AgentteamError(
                "does not start with frontmatter", line=1, hint="Make `---` its very first line."
            )
    elif header.error:
        yield AgentteamError(header.error.cause, line=header.error.line, hint="Correct the YAML.")
    elif strict and (error := _yaml_error(header)):
        yield error
    else:
        yield from check(header)


def _yaml_error(header: Frontmatter) -> AgentteamError | None:
    """Why the header is not proper YAML, if it is not.

    Claude Code puts quotes around a value such as `Use when: ...` by itself. Not every client does.
    """
    inside = header.head.removeprefix(header.opening).removesuffix(header.closing)
    try:
        parse_yaml(inside, "", strict=True)
    except AgentteamError as error:
        return AgentteamError(
            f"the frontmatter {error.cause}",
            line=(error.line or 0) + 1,
            hint="Put the value in double quotes.",
        )
    return None


def missing_text(header: Frontmatter, *keys: str) -> Problems:
    """A problem for each key that is absent, empty or not text."""
    for key in keys:
        value = header.get(key)
        if not value or not isinstance(value, str):
            yield problem_at(header, key, f"has no `{key}`", "Give it one, as text.")


def bad_counts(header: Frontmatter, *keys: str) -> Problems:
    """A problem for each key that is there and is not a whole number above 0."""
    for key in keys:
        value = header.get(key)
        is_count = type(value) is int and value > 0  # `isinstance` would take `true` too.
        if header.field(key) and not is_count:
            cause = f"`{key}` is not a whole number above 0"
            yield problem_at(header, key, cause, "Correct it, or take it out.")


def claude_only_model(model: object, line: int | None, *, inherit_works: bool) -> Problems:
    """A problem if the model is one of Claude Code's aliases."""
    if model == "inherit" and inherit_works:
        return
    if model in MODEL_ALIASES:
        yield AgentteamError(
            f"the model '{model}' is a name that only Claude Code knows",
            line=line,
            hint="Take `model` out to use the session's, or give one of this client's model ids.",
        )


def problem_at(header: Frontmatter, key: str, cause: str, hint: str) -> AgentteamError:
    """A problem on the line of a key."""
    return AgentteamError(cause, line=header.line_of(key), hint=hint)

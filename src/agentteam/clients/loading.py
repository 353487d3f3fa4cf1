"""Why a client would not load an agent file: the parts that the clients' own checks share."""

import re
from collections.abc import Callable, Iterable, Iterator

from agentteam.claude_code.frontmatter import Frontmatter, as_written
from agentteam.claude_code.names import MODEL_ALIASES
from agentteam.errors import AgentteamError
from agentteam.repo.yaml_reader import parse_yaml

Problems = Iterator[AgentteamError]

_LATE_HEADER = re.compile(
    r"\A(?:[ \t]*(?:<!--.*-->[ \t]*|#.*)?\n)+---[ \t]*\n(?:name|description):"
)


def header_problems(
    text: str, check: Callable[[Frontmatter], Iterable[AgentteamError]], *, strict: bool
) -> Problems:
    """What `check` finds, once there is a header to look at. A `strict` client needs one, and in proper YAML."""
    header = as_written(text)
    if header is None:
        if strict or _LATE_HEADER.match(text):
            yield AgentteamError(
                "does not start with frontmatter", line=1, hint="Make `---` its very first line."
            )
    elif header.error:
        yield AgentteamError(header.error.cause, line=header.error.line, hint="Correct the YAML.")
    elif strict and (error := _not_proper_yaml(header)):
        yield error
    else:
        yield from check(header)


def _not_proper_yaml(header: Frontmatter) -> AgentteamError | None:
    """Claude Code puts quotes around a value such as `Use when: ...` by itself. Not every client does."""
    try:
        parse_yaml(
            header.head.removeprefix(header.opening).removesuffix(header.closing), "", strict=True
        )
    except AgentteamError as error:
        line = (error.line or 0) + 1
        return AgentteamError(
            f"the frontmatter {error.cause}", line=line, hint="Put the value in double quotes."
        )
    return None


def missing(header: Frontmatter, *keys: str) -> Problems:
    for key in keys:
        if not (isinstance(header.get(key), str) and header.get(key)):
            yield at(header, key, f"has no `{key}`", "Give it one, as text.")


def not_a_count(header: Frontmatter, *keys: str) -> Problems:
    for key in keys:
        value = header.get(key)
        if header.field(key) and (type(value) is not int or value < 1):
            yield at(
                header, key, f"`{key}` is not a whole number above 0", "Correct it, or take it out."
            )


def claude_model(model: object, line: int | None, *, inherit_works: bool) -> Problems:
    if model in MODEL_ALIASES and not (inherit_works and model == "inherit"):
        hint = "Take `model` out to use the session's, or give one of this client's model ids."
        yield AgentteamError(
            f"the model '{model}' is a name that only Claude Code knows", line=line, hint=hint
        )


def at(header: Frontmatter, key: str, cause: str, hint: str) -> AgentteamError:
    return AgentteamError(cause, line=header.line_of(key), hint=hint)

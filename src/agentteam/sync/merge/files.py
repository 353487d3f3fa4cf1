"""Merging, comparing and adopting whole files. All texts have LF line endings and no BOM.

The Markdown and TOML merges are imported where they are used: `init` needs neither.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from agentteam.claude_code.frontmatter import Frontmatter, agent_name, as_written
from agentteam.errors import AgentteamError
from agentteam.repo.parsers import parse_toml
from agentteam.sync.item import Conflict
from agentteam.sync.merge.fields import frontmatter_meaning, frontmatter_parts, merge_frontmatter
from agentteam.sync.merge.log import MergeLog
from agentteam.sync.merge.markers import has_markers, settled_like
from agentteam.sync.merge.parts import merge_lines
from agentteam.team.tuning import TUNING_HEADING

# An adopted role gains the guard. Any other field that the user left out is the user's choice.
_ADOPTED_FIELDS = ("hooks",)


@dataclass(frozen=True)
class Merged:
    text: str
    """Where a conflict has no answer, it holds the user's side."""
    conflicts: tuple[Conflict, ...] = ()
    notes: tuple[str, ...] = ()


def merge(
    path: str,
    base: str,
    mine: str,
    new: str,
    answers: Mapping[Conflict, str] | None = None,
    deleted: Collection[str] = (),
) -> Merged:
    """Return `mine` with the changes from `base` to `new`.

    `path` only tells the format. `answers` settles conflicts that an earlier call returned.
    `deleted` is what `deleted_parts` returned at the last merge.
    """
    if has_markers(base) and not has_markers(new):
        base = settled_like(mine, base)
    if new in (base, mine):
        return Merged(mine)
    if mine == base and not deleted:
        return Merged(new)
    log = MergeLog(answers or {}, frozenset(deleted))
    try:
        check_readable(path, mine, like=new)
        text = _merge_by_format(path, base, mine, new, log)
        check_readable(path, text, like=mine)
    except AgentteamError as error:
        # A file that does not load, before the merge or after it, is one conflict as a whole.
        log = MergeLog(answers or {})
        text = log.settle(f"the whole file ({error.cause})", mine, new)
    return Merged(text, tuple(log.conflicts), tuple(log.notes))


def deleted_parts(
    path: str, base: str, mine: str, new: str, earlier: Collection[str] = ()
) -> tuple[str, ...]:
    """Return the sentences, fields and tools that the user deleted and the base is about to lose.

    Without them, they would look new if they came back. Those of `earlier` merges are among
    them, unless the user has put them back.
    """
    if (mine == base and not earlier) or has_markers(base):
        return tuple(earlier)
    try:
        check_readable(path, mine, like=new)
        dropped = _parts(path, base) - _parts(path, new)
        return tuple(sorted(dropped.union(earlier) - _parts(path, mine)))
    except AgentteamError:
        return tuple(earlier)


def _parts(path: str, text: str) -> set[str]:
    from agentteam.sync.merge.body.merge import markdown_parts

    if path.endswith(".toml"):
        from agentteam.sync.merge.toml import toml_parts

        return toml_parts(text)
    file = _split(text)
    return frontmatter_parts(file) | markdown_parts(file.body)


def check_readable(path: str, text: str, *, like: str) -> None:
    """Raise if `text` has a fault that would stop a client, and that `like` does not have."""
    if has_markers(text) and not has_markers(like):
        raise AgentteamError("it holds conflict markers")
    if path.endswith(".toml"):
        try:
            parse_toml(text, path)
        except AgentteamError as error:
            raise AgentteamError(f"it {error.cause}") from None
    elif path.endswith(".md") and as_written(like):
        header = as_written(text)
        if header is None:
            raise AgentteamError("it does not start with frontmatter")
        if header.error:
            raise AgentteamError(header.error.cause)
        if agent_name(like) and not agent_name(text):
            raise AgentteamError(
                "its frontmatter does not load: it needs a name, a description and no `---` inside"
            )


def _merge_by_format(path: str, base: str, mine: str, new: str, log: MergeLog) -> str:
    if path.endswith(".toml"):
        from agentteam.sync.merge.toml import merge_toml

        return merge_toml(base, mine, new, log)
    if path.endswith(".md"):
        return _merge_markdown_file(_split(base), _split(mine), _split(new), log)
    merged = merge_lines(base, mine, new)
    if merged is None:
        return log.settle("the whole file", mine, new)
    return merged


def _merge_markdown_file(
    base: Frontmatter, mine: Frontmatter, new: Frontmatter, log: MergeLog
) -> str:
    from agentteam.sync.merge.body.merge import merge_markdown

    head = new.head
    if mine.opening:
        head = merge_frontmatter(base, mine, new, log)
    return head + merge_markdown(base.body, mine.body, new.body, log)


def _split(text: str) -> Frontmatter:
    """Return the frontmatter and the body. A file without frontmatter gets an empty one."""
    return as_written(text) or Frontmatter("", (), "", "", text, {})


def is_edited(path: str, base: str, mine: str) -> bool:
    """Return whether the user changed the file. Formatting is no edit, but a comment is one."""
    if base == mine:
        return False
    try:
        return _meaning(path, base) != _meaning(path, mine)
    except AgentteamError:
        return True


def _meaning(path: str, text: str) -> object:
    if path.endswith(".toml"):
        from agentteam.sync.merge.toml import toml_meaning

        return toml_meaning(text)
    if path.endswith(".md"):
        from agentteam.sync.merge.body.blocks import parse

        file = _split(text)
        return frontmatter_meaning(file), parse(file.body).meaning
    return text


def adopt(path: str, mine: str, new: str, *, is_role: bool) -> str:
    """Return the user's own file with what it lacks of the generated text."""
    check_readable(path, mine, like=new)
    # A role has a prompt already, so it gains only the part about this repository.
    from_heading = TUNING_HEADING if is_role else ""
    if path.endswith(".toml"):
        from agentteam.sync.merge.toml import adopt_toml

        return adopt_toml(mine, new, from_heading)
    return _adopt_markdown_file(_split(mine), _split(new), from_heading)


def _adopt_markdown_file(mine: Frontmatter, new: Frontmatter, from_heading: str) -> str:
    from agentteam.sync.merge.body.adoption import adopt_markdown

    body = adopt_markdown(mine.body, new.body, from_heading)
    if not mine.opening:
        return body
    head = mine.head.removesuffix(mine.closing)
    for field in new.fields:
        if field.key in _ADOPTED_FIELDS and not mine.field(field.key):
            head += field.raw
    return head + mine.closing.rstrip("\n") + "\n" + body


def prompt_of(path: str, text: str) -> str:
    """Return the prompt in an agent file. Raise if the file does not load."""
    check_readable(path, text, like="")
    if path.endswith(".toml"):
        from agentteam.sync.merge.toml import toml_prompt

        return toml_prompt(text)
    file = _split(text)
    if not file.opening:
        raise AgentteamError("it does not start with frontmatter")
    return file.body.lstrip("\n")


def with_prompt(path: str, text: str, prompt: str) -> str:
    """Return an agent file with another prompt."""
    if path.endswith(".toml"):
        from agentteam.sync.merge.toml import with_toml_prompt

        return with_toml_prompt(text, prompt)
    return text.removesuffix(prompt_of(path, text)) + prompt

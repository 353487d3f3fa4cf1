"""Merging, comparing and adopting whole files. All texts have LF line endings and no BOM."""

from collections.abc import Mapping
from dataclasses import dataclass

from agentteam.claude_code.frontmatter import Frontmatter, agent_name, as_written
from agentteam.errors import AgentteamError
from agentteam.repo.parsers import parse_toml
from agentteam.sync.item import Conflict
from agentteam.sync.merge.fields import head_meaning, merge_head
from agentteam.sync.merge.ledger import Ledger
from agentteam.sync.merge.markers import has_markers, settled_like
from agentteam.sync.merge.parts import merge_parts
from agentteam.team.tuning import TUNING_HEADING

_ADOPTED_FIELDS = (
    "hooks",
)  # The guard. Any other field that the user left out is the user's choice.


@dataclass(frozen=True)
class Merged:
    text: str
    """Where a conflict has no answer, the user's side."""
    conflicts: tuple[Conflict, ...] = ()
    notes: tuple[str, ...] = ()


def merge(
    path: str, base: str, mine: str, new: str, answers: Mapping[Conflict, str] | None = None
) -> Merged:
    """`path` only tells the format. `answers` gives the text for conflicts that an earlier call returned."""
    if has_markers(base) and not has_markers(new):
        base = settled_like(mine, base)
    if new in (base, mine):
        return Merged(mine)
    if mine == base:
        return Merged(new)
    ledger = Ledger(answers or {})
    try:
        check_readable(path, mine, like=new)
        text = _merge(path, base, mine, new, ledger)
        check_readable(path, text, like=mine)
    except AgentteamError as error:
        ledger = Ledger(answers or {})
        text = ledger.settle(f"the whole file ({error.cause})", mine, new)
    return Merged(text, tuple(ledger.conflicts), tuple(ledger.notes))


def check_readable(path: str, text: str, *, like: str) -> None:
    """Raises unless `text` is as sound as `like`."""
    if has_markers(text) and not has_markers(like):
        raise AgentteamError("it holds conflict markers")
    if path.endswith(".toml"):
        try:
            parse_toml(text, path)
        except AgentteamError as error:
            raise AgentteamError(f"it {error.cause}") from None
    elif path.endswith(".md") and as_written(like):
        header = as_written(text)
        if header is None or header.error:
            raise AgentteamError(
                header.error.cause
                if header and header.error
                else "it does not start with frontmatter"
            )
        if agent_name(like) and not agent_name(text):
            raise AgentteamError(
                "its frontmatter does not load: it needs a name, a description and no `---` inside"
            )


def _merge(path: str, base: str, mine: str, new: str, ledger: Ledger) -> str:
    if path.endswith(".toml"):
        from agentteam.sync.merge.toml import merge_toml

        return merge_toml(base, mine, new, ledger)
    if not path.endswith(".md"):
        lines = merge_parts(base.split("\n"), mine.split("\n"), new.split("\n"), str.rstrip)
        return "\n".join(lines) if lines else ledger.settle("the whole file", mine, new)
    from agentteam.sync.merge.markdown import merge_markdown

    old, my, fresh = _split(base), _split(mine), _split(new)
    head = merge_head(old, my, fresh, ledger) if my.opening else fresh.head
    return head + merge_markdown(old.body, my.body, fresh.body, ledger)


def _split(text: str) -> Frontmatter:
    return as_written(text) or Frontmatter("", (), "", "", text, {})


def is_edited(path: str, base: str, mine: str) -> bool:
    """Formatting is no edit. A comment is one."""
    try:
        return base != mine and _meaning(path, base) != _meaning(path, mine)
    except AgentteamError:
        return True


def _meaning(path: str, text: str) -> object:
    if path.endswith(".toml"):
        from agentteam.sync.merge.toml import toml_meaning

        return toml_meaning(text)
    from agentteam.sync.merge.blocks import parse

    parts = _split(text)
    return (head_meaning(parts), parse(parts.body).meaning) if path.endswith(".md") else text


def adopt(path: str, mine: str, new: str, *, is_role: bool) -> str:
    """The user's file, with what it lacks of the text about this repository. A role's own prompt gets no second one."""
    from agentteam.sync.merge.adoption import adopt_markdown

    check_readable(path, mine, like=new)
    from_heading = TUNING_HEADING if is_role else ""
    if path.endswith(".toml"):
        from agentteam.clients.others.codex import PROMPT
        from agentteam.sync.merge.toml import with_values

        my_prompt, new_prompt = (
            str(parse_toml(text, path).get(PROMPT, "")) for text in (mine, new)
        )
        prompt = adopt_markdown(my_prompt, new_prompt, from_heading)
        return mine if prompt == my_prompt else with_values(mine, {PROMPT: prompt})
    my, fresh = _split(mine), _split(new)
    added = "".join(
        each.raw for each in fresh.fields if each.key in _ADOPTED_FIELDS and not my.field(each.key)
    )
    head = (
        my.head.removesuffix(my.closing) + added + my.closing.rstrip("\n") + "\n"
        if my.opening
        else ""
    )
    return head + adopt_markdown(my.body, fresh.body, from_heading)

"""Offering an edit of one client's copy of a role to the other clients' copies.

Only the prompt is shared, since each client has its own header. An edit is offered once: the prompt
of an edited copy is kept beside its base, and only what differs from that is new.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from agentteam import layout
from agentteam.errors import AgentteamError
from agentteam.sync.disk import files_under, plain, read, styled_like
from agentteam.sync.item import Action, Item
from agentteam.sync.merge.files import prompt_of, with_prompt
from agentteam.sync.merge.log import MergeLog
from agentteam.team.tuning import TUNING_HEADING

_SUFFIX = ".offered"
_STAYS_ON_THE_TEAM = (Action.ADD, Action.CHANGE, Action.UNCHANGED, Action.ADOPT, Action.CONFLICT)


def offers(root: Path, items: Sequence[Item]) -> dict[str, Item]:
    """Return, by path, each copy's item with the edits of the role's other copies in it."""
    offered = {}
    for copies in _copies_by_role(items):
        if any(copy.conflicts for copy in copies):
            continue
        for target in copies:
            item = target
            for source in copies:
                if source is not target:
                    item = _with_edits_of(source, item, root)
            if item != target:
                offered[item.path] = item
    return offered


def record_items(root: Path, items: Sequence[Item], undecided_roles: Collection[str]) -> list[Item]:
    """Return the items that note, for each edited copy, that its edits have been offered."""
    texts: dict[str, str | None] = dict.fromkeys(record_paths(root))
    for copies in _copies_by_role(items):
        for copy in copies:
            prompt = _prompt(copy, copy.after)
            if prompt is None or copy.role in undecided_roles:
                continue
            is_edited = prompt != _prompt(copy, copy.generated)
            texts[_record_of(copy)] = prompt if is_edited else None

    records = []
    for path, text in texts.items():
        before = read(root, path)
        stored = None if before is None else plain(before)
        is_undecided = any(f"/{role}." in path for role in undecided_roles)
        if not is_undecided and stored != text:
            records.append(Item(path, Action.RECORD, before, text))
    return records


def record_paths(root: Path) -> list[str]:
    return [path for path in files_under(root, layout.BASES) if path.endswith(_SUFFIX)]


def _record_of(copy: Item) -> str:
    return f"{layout.BASES}/{copy.home}{_SUFFIX}"


def _copies_by_role(items: Sequence[Item]) -> list[list[Item]]:
    """Return the files of each role that has more than one."""
    by_role: dict[str, list[Item]] = {}
    for item in items:
        if item.role and item.home and item.action in _STAYS_ON_THE_TEAM:
            by_role.setdefault(item.role, []).append(item)
    return [copies for copies in by_role.values() if len(copies) > 1]


def _prompt(copy: Item, text: str | None) -> str | None:
    """Return the prompt in one version of a file. None if there is none, or it cannot be read."""
    if text is None:
        return None
    try:
        return prompt_of(copy.home, plain(text))
    except AgentteamError:
        return None


def _with_edits_of(source: Item, target: Item, root: Path) -> Item:
    """Return `target` with those edits of the prompt in `source` that it has not been offered."""
    # A hand-written prompt is not an edited copy of ours, so adopting it shares nothing.
    if Action.ADOPT in (source.action, target.action) or source.before is None:
        return target
    old = _prompt(source, source.base)
    # A client that joins now has been offered nothing so far.
    record = read(root, _record_of(source))
    is_adopted = (root / layout.original_of(source.home)).exists()
    if record is not None and (target.before is not None or is_adopted):
        old = plain(record)
    edited = _prompt(source, source.before)
    current = _prompt(target, target.after)
    if old is None or edited is None or current is None or old == edited:
        return target

    log = MergeLog()
    merged = _merged(old, current, edited, _prompt(target, target.generated) or "", log)
    if log.conflicts or log.notes:
        note = f"part of your edit of {source.path} does not fit here, so copy it by hand"
        target = replace(target, notes=(*target.notes, note))
    if merged == current:
        return target
    after = styled_like(target.after, with_prompt(target.home, plain(target.after or ""), merged))
    reason = "; ".join(filter(None, [target.reason, f"your edit of {source.path}"]))
    action = Action.ADD if target.action == Action.ADD else Action.CHANGE
    return replace(target, action=action, after=after, reason=reason)


def _merged(old: str, current: str, edited: str, generated: str, log: MergeLog) -> str:
    """Return `current` with the edits. `generated` is what it would be without any."""
    from agentteam.sync.merge.body.merge import merge_markdown

    if TUNING_HEADING in generated:
        return merge_markdown(old, current, edited, log)
    # A copy with no line for "For this repo" lacks the section. That must not count as deleting it.
    empty_section = f"\n{TUNING_HEADING}\n"
    if TUNING_HEADING in old and TUNING_HEADING not in current:
        current += empty_section
    return merge_markdown(old, current, edited, log).removesuffix(empty_section)

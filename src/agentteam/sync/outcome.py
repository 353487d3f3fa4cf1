"""What merging, settling, adopting or removing makes of one item of the plan."""

from collections.abc import Mapping
from dataclasses import replace

from agentteam import layout
from agentteam.errors import AgentteamError
from agentteam.sync.disk import plain, styled_like
from agentteam.sync.item import Action, Conflict, Item
from agentteam.sync.merge.files import adopt, check_readable, is_edited, merge
from agentteam.sync.reasons import changed_parts

SAVED = f"{layout.HOME}/saved"


def merged(item: Item, answers: Mapping[Conflict, str] | None = None) -> Item:
    mine = plain(item.before or "")
    result = merge(item.home, item.base or "", mine, item.generated or "", answers)
    if result.conflicts:
        return replace(item, action=Action.CONFLICT, conflicts=result.conflicts, notes=result.notes)
    if result.text == mine:
        return replace(item, action=Action.UNCHANGED, reason="", conflicts=(), notes=result.notes)
    after = styled_like(item.before, result.text)
    return replace(item, action=Action.CHANGE, after=after, conflicts=(), notes=result.notes)


def settled(item: Item, answers: Mapping[Conflict, str]) -> Item:
    """A conflict with its answers merged in. Each version of the file that loses some text is saved whole."""
    result = merged(item, answers)
    if result.conflicts:
        raise AgentteamError(
            f"would not load with that text: see {result.conflicts[0].where}", path=item.path
        )
    saved = []
    if any(answer != conflict.mine for conflict, answer in answers.items()):
        check_readable(item.home, plain(result.after or ""), like=item.generated or "")
        saved.append(_saved(item.path, "mine", item.before or ""))
    if any(conflict.new and answer != conflict.new for conflict, answer in answers.items()):
        saved.append(_saved(item.path, "new", item.generated or ""))
    return replace(result, action=Action.CHANGE, reason=item.reason, saved=tuple(saved))


def adopted(item: Item) -> Item:
    """Raises if the file cannot be merged into."""
    mine = plain(item.before or "")
    text = adopt(item.home, mine, item.generated or "", is_role=bool(item.role))
    after = item.before if text == mine else styled_like(item.before, text)
    return replace(
        item,
        action=Action.ADOPT,
        after=after,
        reason="adopted: your text stays, and later changes flow in",
    )


def dropped(item: Item) -> Item:
    """A file that is no longer wanted goes, unless it was edited."""
    if is_edited(item.home, item.base or "", plain(item.before or "")):
        return replace(
            item,
            action=Action.RELEASE,
            after=item.before,
            notes=("you edited it, so it stays as your own",),
        )
    return replace(item, action=Action.REMOVE)


def still_deleted(item: Item) -> Item:
    how = (
        f"--with {item.role} brings it back"
        if item.role
        else f"delete {layout.base_of(item.home)} to get it back"
    )
    news = changed_parts(item.base or "", item.generated or "")
    notes = (f"since then, {news}",) if news else ()
    return replace(item, action=Action.STAYS_DELETED, reason=f"you deleted it; {how}", notes=notes)


def forced(item: Item) -> Item:
    """The removal of an edited file, because the user said so."""
    saved = _saved(item.path, "mine", item.before or "")
    return replace(item, action=Action.REMOVE, after=None, notes=(), saved=(saved,))


def _saved(path: str, side: str, text: str) -> tuple[str, str]:
    """The name follows from the text, so nothing saved is ever overwritten. No client or formatter reads it."""
    from hashlib import sha256

    return f"{SAVED}/{path.lstrip('.')}.{side}-{sha256(text.encode()).hexdigest()[:8]}", text

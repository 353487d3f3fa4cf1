"""What merging, settling, adopting or removing makes of one item of the plan."""

from collections.abc import Mapping
from dataclasses import replace

from agentteam import layout
from agentteam.claude_code.hook_settings import edited_entries
from agentteam.clients.file import File
from agentteam.errors import AgentteamError
from agentteam.sync.disk import plain, styled_like
from agentteam.sync.item import Action, Conflict, Item
from agentteam.sync.merge.files import adopt, check_readable, is_edited, merge
from agentteam.sync.originals import Original, given_back
from agentteam.sync.reasons import changed_parts


def merged(item: Item, answers: Mapping[Conflict, str] | None = None) -> Item:
    """Return the item with the generated changes merged into the user's file, or as a conflict."""
    mine = plain(item.before or "")
    result = merge(
        item.home, item.base or "", mine, item.generated or "", answers, item.deleted or ()
    )
    if result.conflicts:
        return replace(item, action=Action.CONFLICT, conflicts=result.conflicts, notes=result.notes)
    if result.text == mine:
        return replace(item, action=Action.UNCHANGED, reason="", conflicts=(), notes=result.notes)
    after = styled_like(item.before, result.text)
    return replace(item, action=Action.CHANGE, after=after, conflicts=(), notes=result.notes)


def settled(item: Item, answers: Mapping[Conflict, str]) -> Item:
    """Return a conflict with its answers merged in. A version that loses text is saved whole."""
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
    """Return the item that takes the user's own file over. Raise if that file does not load."""
    mine = plain(item.before or "")
    text = adopt(item.home, mine, item.generated or "", is_role=bool(item.role))
    after = item.before if text == mine else styled_like(item.before, text)
    return replace(
        item,
        action=Action.ADOPT,
        after=after,
        original=Original(item.before or "", item.generated or "").stored(),
        reason="adopted: your text stays, and later changes flow in",
    )


def replaced(item: Item, file: File) -> Item:
    """Return the item that replaces or removes a file whole, and saves the old text if it must."""
    before = item.before
    if before is None:
        return item
    item = replace(item, reason=item.reason or file.reason)
    if file.is_record:
        return replace(item, action=Action.RECORD)
    if file.saves_old:
        return replace(item, saved=(_saved(item.path, "mine", before),))
    return saving_edited_hooks(item)


def saving_edited_hooks(item: Item) -> Item:
    """Return the item, made to save a copy of the settings if it drops an edited hook entry."""
    if not item.path.endswith(".json") or not item.before or not item.writes:
        return item
    try:
        before = edited_entries(item.before)
        after = edited_entries(item.after or "")
    except AgentteamError:
        return item
    if after < before:
        return replace(item, saved=(_saved(item.path, "mine", item.before),))
    return item


def dropped(item: Item) -> Item:
    """Return the item for a file that is no longer wanted. It goes, unless it was edited."""
    if is_edited(item.home, item.base or "", plain(item.before or "")):
        return replace(
            item,
            action=Action.RELEASE,
            after=item.before,
            notes=("you edited it, so it stays as your own",),
        )
    return replace(item, action=Action.REMOVE)


def unadopted(item: Item, original: Original) -> Item:
    """Return the item for an adopted file that leaves the team. It is never removed."""
    item = replace(item, action=Action.RELEASE, original=original.stored())
    after = given_back(original, item.home, item.base or "", item.before or "")
    return replace(item, after=after, notes=("it is your own again, without our lines",))


def still_deleted(item: Item) -> Item:
    """Return the item for a file that the user deleted, which says how to get it back."""
    if item.role:
        reason = f"you deleted it; --with {item.role} brings it back"
    else:
        reason = f"you deleted it; delete {layout.base_of(item.home)} to get it back"
    notes = []
    if changes := changed_parts(item.base or "", item.generated or ""):
        notes.append(f"since then, {changes}")
    return replace(item, action=Action.STAYS_DELETED, reason=reason, notes=tuple(notes))


def forced(item: Item) -> Item:
    """Return the item that removes an edited file, as the user asked, and saves its text."""
    saved = _saved(item.path, "mine", item.before or "")
    return replace(item, action=Action.REMOVE, after=None, notes=(), saved=(saved,))


def _saved(path: str, side: str, text: str) -> tuple[str, str]:
    """Return the path to save a text at, and the text."""
    from hashlib import sha256

    # With the digest in its name, nothing overwrites it, and no client or formatter reads it.
    digest = sha256(text.encode()).hexdigest()[:8]
    return f"{layout.SAVED}/{path.lstrip('.')}.{side}-{digest}", text

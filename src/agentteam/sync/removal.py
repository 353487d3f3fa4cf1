"""The plan for taking the team out again. It works with a broken config or library too."""

import os
import shutil
from dataclasses import replace
from pathlib import Path

from agentteam import layout
from agentteam.claude_code.hook_settings import without_hooks
from agentteam.errors import AgentteamError
from agentteam.repo.parsers import as_map, parse_toml
from agentteam.runtime.runs.store import Store
from agentteam.sync import outcome
from agentteam.sync.disk import files_under, plain, read, styled_like
from agentteam.sync.item import Action, Item
from agentteam.sync.originals import read_original
from agentteam.sync.plan import build_plan
from agentteam.sync.records import RECORDS
from agentteam.sync.settings_layout import as_it_was, settings_files
from agentteam.sync.sharing import record_paths
from agentteam.sync.survey import has_team
from agentteam.team.config import NEW_CONFIG
from agentteam.team.markdown_role import markdown_text, read_markdown_role
from agentteam.team.model import ACCESS_LEVELS

_CONTEXT_BASES = f"{layout.HOME}/context"
# They hold git objects and logs, which are no text to show or to save.
_BINARY_FOLDERS = (f"{layout.RUNS}/{layout.SNAPSHOTS}/", f"{layout.RUNS}/{layout.VERIFY}/")
# A gate's diff and a snapshot of release 0.1.0 can be of any size and encoding.
_BINARY_FILES = (".diff", "/tree.json")
# The keys of the config that our own flags write. `models` is left out, since a line that someone
# added there looks the same as one that `--model` wrote.
_SET_BY_FLAGS = {
    *("format", "workflows", "clients", "hooks", "roles", "libraries"),
    *("use", "adopted", "private"),
}


def removal_items(root: Path, *, force: bool) -> list[Item]:
    """Return what has to happen to each file, in the order in which to do it."""
    # The hooks go first, so that they never run without their policy.
    items = []
    for path in settings_files():
        items += _hook_items(_settings_items(root, path))
        items += _state_file_items(root, layout.original_of(path), Action.RECORD)
    for item in build_plan(root, files=()).items:
        if item.home:
            items.append(_team_file_item(item, force))
        if item.original and item.role:
            items += _role_source_items(root, item)
    for path in (layout.POLICY, layout.LIBRARY, layout.CONFIG, *files_under(root, layout.RUNS)):
        if not path.startswith(_BINARY_FOLDERS) and not path.endswith(_BINARY_FILES):
            items += _state_file_items(root, path, Action.REMOVE)
    for path in files_under(root, layout.LIBRARIES):
        items += _state_file_items(root, path, Action.REMOVE)
    for path in (
        *RECORDS,
        layout.CHOICES,
        layout.REMEMBERED,
        *files_under(root, _CONTEXT_BASES),
        *record_paths(root),
    ):
        items += _state_file_items(root, path, Action.RECORD)
    return items


def remove_snapshots_and_logs(root: Path) -> None:
    """Delete what `removal_items` leaves out. Call it first, so that no empty folder stays."""
    for name in _BINARY_FOLDERS:
        folder = root / name
        if folder.is_dir() and folder.resolve() == folder:
            shutil.rmtree(folder)
    for path in files_under(root, layout.RUNS):
        file = root / path
        if path.endswith(_BINARY_FILES) and file.parent.resolve() == file.parent:
            file.unlink()
    Store(str(root)).forget_open_runs()


def _team_file_item(item: Item, force: bool) -> Item:
    if item.before is None:  # The user deleted it, so only its base is left.
        return replace(item, action=Action.RECORD, generated=None)
    if item.action == Action.REMOVE:
        return replace(item, reason="")
    if item.original:
        return replace(item, reason="it was yours before --adopt, and is again", notes=())
    if force:
        return replace(outcome.forced(item), reason="you edited it")
    return replace(item, reason="you edited it, so it stays; --force removes it", notes=())


def _role_source_items(root: Path, item: Item) -> list[Item]:
    """Return the removal of the role that `add` made of this agent, unless someone changed it."""
    path = f"{layout.MARKDOWN_ROLES}/{item.role}.md"
    original = read_original(root, item.home)
    source = read(root, path)
    if not original or source is None:
        return []
    for access in ("", *ACCESS_LEVELS):
        try:
            role = read_markdown_role(plain(original.text), item.path, access)
        except AgentteamError:
            continue
        if markdown_text(role) == plain(source):
            return [Item(path, Action.REMOVE, source, reason=f"a copy of {item.path}")]
    return []


def _hook_items(items: list[Item]) -> list[Item]:
    """Return the items for a settings file, so that nobody's edit of our hooks is lost."""
    kept = []
    for item in map(outcome.saving_edited_hooks, items):
        if item.action == Action.CHANGE and "agentteam hook" in (item.after or ""):
            item = replace(item, notes=("take `agentteam hook` out of your own command by hand",))
        kept.append(item)
    return kept


def _settings_items(root: Path, path: str) -> list[Item]:
    """Return the item that takes our hooks out of the settings, if they are in there."""
    try:
        before = read(root, path)
        if not before:
            return []
        after = without_hooks(plain(before))
    except AgentteamError as error:
        reason = f"it {error.cause}; take any `agentteam hook` out by hand"
        return [Item(path, Action.KEEP, reason=reason)]
    original = as_it_was(root, path, after or "")
    if original is not None and original != before:
        return [Item(path, Action.CHANGE, before, original, reason="without our hooks")]
    if after is None:
        return [Item(path, Action.REMOVE, before, reason="it holds only our hooks")]
    if not after or after == plain(before):
        return []
    after = styled_like(before, after)
    return [Item(path, Action.CHANGE, before, after, reason="without our hooks")]


def _state_file_items(root: Path, path: str, action: Action) -> list[Item]:
    """Return the item that removes a file of `.agentteam/`, if there is one to remove."""
    if not os.path.lexists(root / path):
        return []
    try:
        item = Item(path, action, read(root, path))
    except AgentteamError as error:
        return [Item(path, Action.KEEP, reason=f"it {error.cause}")]
    if path != layout.CONFIG or not _is_hand_edited(plain(item.before or "")):
        return [item]
    if not has_team(root):
        return []  # Without a team, a config that someone wrote is not ours to remove.
    return [replace(outcome.forced(item), reason="it holds choices of yours")]


def _is_hand_edited(config: str) -> bool:
    """Return whether the config has a comment or a key that agentteam does not write."""
    for line in config.splitlines():
        comment = line.partition("#")[2].strip()
        is_inline = line.startswith(("roles =", "roles=", "roles."))  # We write `[roles]`.
        if is_inline or comment not in NEW_CONFIG:
            return True
    try:
        settings = parse_toml(config, "")
    except AgentteamError:
        return True
    # A line that was added to the end of the file may stand in `[roles]`.
    has_other_keys = not as_map(settings.get("roles")).keys() <= {"with", "without"}
    return has_other_keys or not settings.keys() <= _SET_BY_FLAGS

"""The plan for taking the team out again. It needs neither a sound config nor a sound library."""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from agentteam import layout
from agentteam.claude_code.hook_settings import without_hooks
from agentteam.errors import AgentteamError
from agentteam.repo.parsers import parse_toml
from agentteam.sync import outcome
from agentteam.sync.disk import files_under, plain, read, styled_like
from agentteam.sync.item import Action, Item
from agentteam.sync.plan import build_plan
from agentteam.sync.records import RECORDS
from agentteam.sync.survey import has_team
from agentteam.team.config import NEW_CONFIG

_CONTEXT_BASES = f"{layout.HOME}/context"
_SET_BY_FLAGS = {"format", "workflows", "clients", "hooks", "roles", "models"}


def removal_items(root: Path, *, force: bool) -> list[Item]:
    """The hooks go first, so that they never run without their policy."""
    team = [_team_file(item, force) for item in build_plan(root, ()).items if item.home]
    state = [*RECORDS, *files_under(root, _CONTEXT_BASES)]
    return [
        *_settings(root),
        *team,
        *(
            item
            for path in (layout.POLICY, layout.LIBRARY, layout.CONFIG)
            for item in _whole(root, path, Action.REMOVE)
        ),
        *(
            item
            for path in files_under(root, layout.RUNS)
            for item in _whole(root, path, Action.REMOVE)
        ),
        *(item for path in state for item in _whole(root, path, Action.RECORD)),
    ]


def _team_file(item: Item, force: bool) -> Item:
    if item.before is None:
        return replace(item, action=Action.RECORD, generated=None)
    if item.action == Action.REMOVE:
        return replace(item, reason="")
    if force:
        return replace(outcome.forced(item), reason="you edited it")
    return replace(item, reason="you edited it, so it stays; --force removes it", notes=())


def _settings(root: Path) -> Iterator[Item]:
    try:
        before = read(root, layout.SETTINGS)
        after = before and without_hooks(plain(before))
    except AgentteamError as error:
        yield Item(
            layout.SETTINGS,
            Action.KEEP,
            reason=f"it {error.cause}; take any `agentteam hook` out by hand",
        )
        return
    if before and after is None:
        yield Item(layout.SETTINGS, Action.REMOVE, before, reason="it holds only our hooks")
    elif before and after and after != plain(before):
        yield Item(
            layout.SETTINGS,
            Action.CHANGE,
            before,
            styled_like(before, after),
            reason="without our hooks",
        )


def _whole(root: Path, path: str, action: Action) -> Iterator[Item]:
    if not os.path.lexists(root / path):
        return
    try:
        item = Item(path, action, read(root, path))
    except AgentteamError as error:
        yield Item(path, Action.KEEP, reason=f"it {error.cause}")
        return
    is_edited = path == layout.CONFIG and _is_hand_edited(plain(item.before or ""))
    if not is_edited:
        yield item
    elif has_team(root):
        yield replace(outcome.forced(item), reason="you edited it")


def _is_hand_edited(config: str) -> bool:
    comments = {line.partition("#")[2].strip() for line in config.splitlines()}
    try:
        return (
            any(comment not in NEW_CONFIG for comment in comments)
            or not set(parse_toml(config, "")) <= _SET_BY_FLAGS
        )
    except AgentteamError:
        return True

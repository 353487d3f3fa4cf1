"""Keeping a private team from git, with a block of lines in the clone's own `info/exclude`."""

import codecs
import os
import re
from collections.abc import Iterable
from pathlib import Path

from agentteam import layout
from agentteam.errors import AgentteamError
from agentteam.repo.git import git_top, run_git
from agentteam.repo.index import as_pattern
from agentteam.repo.reading import real_path
from agentteam.sync.item import Action, Item
from agentteam.sync.settings_layout import settings_files
from agentteam.text import few

_END = "# end of agentteam's lines"


def refuse_tracked(root: Path, items: Iterable[Item]) -> None:
    """Raise if an item changes a file that git tracks, which no pattern can hide."""
    paths = [real_path(root, item.path) for item in items if item.after != item.before]
    if not paths or git_top(root) is None:
        return
    listing = run_git(root, "--literal-pathspecs", "ls-files", "-z", "--", *paths)
    if tracked := listing.split("\0")[:-1]:
        raise AgentteamError(
            f"a private team cannot change {few(tracked)}, which git tracks",
            hint="Nothing was written. Share the team, or untrack that with `git rm --cached`.",
        )


def hide(root: Path, items: Iterable[Item]) -> None:
    """Make git ignore the team's files in this clone."""
    paths = {f"{layout.HOME}/"}
    for item in items:
        is_ours = bool(item.home) and item.action != Action.KEEP
        if is_ours or item.path in settings_files():
            paths.add(real_path(root, item.path))
    _set_block(root, sorted(paths))


def unhide(root: Path) -> None:
    """Take out the lines that `hide` added, if there are any."""
    _set_block(root, [])


def _set_block(root: Path, paths: list[str]) -> None:
    top = git_top(root)
    if top is None:
        return
    try:
        places = run_git(top, "rev-parse", "--git-path", "info/exclude", "--git-dir").splitlines()
    except AgentteamError:
        if paths:
            raise
        return  # Without git, no team was hidden.
    file = top / places[0]
    folder = "" if root == top else f"{root.relative_to(top).as_posix()}/"
    # All worktrees and folders of a clone share the file, so each team has a block of its own.
    start = f"# agentteam's private team in {as_pattern(folder)} of {Path(places[1]).name}"
    patterns = [as_pattern(folder + path) for path in paths]

    try:
        before = file.read_bytes() if file.exists() else b""
        after = _with_block(before, start, patterns)
        if after != before:
            file.parent.mkdir(exist_ok=True)
            staged = file.with_name("exclude.agentteam-tmp")
            staged.write_bytes(after)
            staged.replace(file)
    except OSError as error:
        raise AgentteamError(f"cannot be written: {error.strerror}", path=str(file)) from None


def _with_block(content: bytes, start: str, patterns: list[str]) -> bytes:
    """Return the file with these patterns as the block that `start` opens. With none, it goes."""
    # git passes over a BOM only at the very start. Further down, it would spoil the user's line.
    bom = codecs.BOM_UTF8 if content.startswith(codecs.BOM_UTF8) else b""
    old_block = re.compile(rf"{re.escape(start)}\r?\n.*?{re.escape(_END)}\r?\n", re.DOTALL)
    text = old_block.sub("", os.fsdecode(content.removeprefix(bom)))
    if patterns:
        # The block goes first, so that the user's lines stay as they are, however they end.
        text = "\n".join([start, *patterns, _END, text])
    return bom + os.fsencode(text)

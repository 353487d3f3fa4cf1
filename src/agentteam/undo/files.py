"""Reading and replacing one file or link. No link is ever followed."""

import os
import stat
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from agentteam.errors import AgentteamError

# Snapshots leave out a name that ends so. It is fixed, so the next try replaces one that was left.
_STAGED_NAME = ".agentteam-undo~"


class Content(NamedTuple):
    data: bytes
    """The bytes of a file, or where a link points."""
    permissions: int = 0
    is_link: bool = False


def file_in(folder: Path, path: str) -> Path:
    """Return the file at a path that comes from a stored record, which anyone may have written."""
    names = path.lower().split("/")
    if {"", ".", "..", ".git"}.intersection(names) or Path(path).anchor:
        raise AgentteamError(f"the record names '{path}', which is no file of the project")
    return folder / path


def obstacle_above(file: Path) -> Path | None:
    """Return the file or link that stands where one of the file's folders should be, if any."""
    for folder in reversed(file.parents):
        if folder.is_symlink() or (folder.exists() and not folder.is_dir()):
            return folder
    return None


def read(file: Path) -> Content | None:
    """Return what is there, or None if it is neither a file nor a link."""
    if obstacle_above(file) or not os.path.lexists(file):
        return None
    mode = file.lstat().st_mode
    if stat.S_ISLNK(mode):
        return Content(os.fsencode(os.readlink(file)), is_link=True)
    if stat.S_ISREG(mode):
        return Content(file.read_bytes(), stat.S_IMODE(mode))
    return None


def write(file: Path, content: Content) -> None:
    """Replace the file whole, or a folder that has no file left in it."""
    if obstacle := obstacle_above(file):
        raise AgentteamError(f"is in the way of {file.name}", path=str(obstacle))
    file.parent.mkdir(parents=True, exist_ok=True)
    if file.is_dir() and not file.is_symlink():
        for folder, _, _ in os.walk(file, topdown=False):
            os.rmdir(folder)

    staged = file.with_name(_STAGED_NAME)
    staged.unlink(missing_ok=True)
    if content.is_link:
        staged.symlink_to(os.fsdecode(content.data))
    else:
        staged.touch(mode=0o600, exist_ok=False)
        staged.write_bytes(content.data)
        staged.chmod(content.permissions & 0o777)
    staged.replace(file)


def delete(file: Path) -> None:
    """Delete the file, and the folders that this leaves empty, up to the one that we are in."""
    if obstacle_above(file):
        return
    file.unlink(missing_ok=True)
    with suppress(OSError):
        for folder in file.parents:
            if folder == Path.cwd():
                break
            folder.rmdir()

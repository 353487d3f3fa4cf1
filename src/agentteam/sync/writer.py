"""The only code that writes to the user's repository. Stopped at any step, it has lost nothing."""

import errno
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from agentteam import layout
from agentteam.errors import AgentteamError
from agentteam.repo.reading import resolve_inside
from agentteam.sync.bases import PENDING
from agentteam.sync.disk import read
from agentteam.sync.item import Action, Item

_HINTS = {
    errno.ENOSPC: "Free some space",
    errno.EDQUOT: "Free some space",
    errno.EACCES: "Make it and its folder writable",
    errno.EPERM: "Make it and its folder writable",
    errno.EROFS: "Use a writable copy of the repository",
}


def apply(root: Path, items: Iterable[Item]) -> None:
    """Carry out the items that write something. `root` must exist."""
    root = root.resolve()
    todo = sorted((item for item in items if item.writes), key=_turn)
    if not todo:
        return
    with _locked(root):
        for item in todo:
            _check(root, item)
        for item in todo:
            _carry_out(root, item)


def _turn(item: Item) -> int:
    """Choices go first, so that a run after a failure aims at the same team. Records go last: they say "all done"."""
    if item.path in (layout.LIBRARY, layout.CONFIG) and item.after is not None:
        return 0
    return 2 if item.action == Action.RECORD else 1


def _check(root: Path, item: Item) -> None:
    for path in (item.path, *([layout.base_of(item.home)] if item.home else []), *dict(item.saved)):
        _place(root, path)
    if item.after != item.before and read(root, item.path) != item.before:
        hint = "Nothing was written. Run the command again."
        raise AgentteamError("has changed since agentteam read it", path=item.path, hint=hint)


def _carry_out(root: Path, item: Item) -> None:
    for path, text in item.saved:
        _write(root, path, text)
    base = layout.base_of(item.home)
    # While a file comes or goes, its base is set aside. Otherwise a kill would leave a file that looks hand-written,
    # or a base that looks as if the user had deleted the file.
    if item.home and item.before is None and item.after is not None:
        _write(root, base + PENDING, item.after)
        _write(root, item.path, item.after)
        _move(root, base + PENDING, base)
        return
    if item.home and item.before is not None and item.after is None:
        _move(root, base, base + PENDING)
    if item.after != item.before:
        _put(root, item.path, item.after)
    if item.home:
        _put(root, base, item.generated)
        _put(root, base + PENDING, None)


def _put(root: Path, path: str, text: str | None) -> None:
    if text is None:
        _delete(root, path)
    else:
        _write(root, path, text)


def _write(root: Path, path: str, text: str) -> None:
    target = _place(root, path)
    # No client loads this name, and the next run reuses it if a kill leaves it behind.
    draft = target.with_name(f".{target.name}.agentteam-tmp")
    with _explained(path):
        target.parent.mkdir(parents=True, exist_ok=True)
        draft.unlink(missing_ok=True)
        try:
            with draft.open("xb") as stream:
                stream.write(text.encode())
                if target.is_file() and not target.is_symlink():
                    draft.chmod(stat.S_IMODE(target.stat().st_mode))
                    stream.flush()
                    os.fsync(stream.fileno())
            os.replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)


def _move(root: Path, path: str, to: str) -> None:
    with _explained(to), suppress(FileNotFoundError):
        os.replace(_place(root, path), _place(root, to))


def _delete(root: Path, path: str) -> None:
    entry = _entry(root, path)
    if os.path.lexists(entry):
        with _explained(path):
            entry.unlink()
        with suppress(OSError):  # Up to the first folder that holds something else, or is a link.
            for folder in Path(path).parents[:-1]:
                (root / folder).rmdir()


def _place(root: Path, path: str) -> Path:
    """People may link a file that they edit to elsewhere in the repository. A link among our state is replaced."""
    target = _inside(root, path, path)
    is_state = path.startswith(f"{layout.HOME}/") and path != layout.CONFIG
    return _entry(root, path) if is_state else target


def _entry(root: Path, path: str) -> Path:
    return _inside(root, os.path.dirname(path), path) / os.path.basename(path)


def _inside(root: Path, path: str, shown_as: str) -> Path:
    target = resolve_inside(root, path)
    if target is None:
        hint = "Replace the link with a real file or folder."
        raise AgentteamError(
            "leads outside the repository, so it is not written", path=shown_as, hint=hint
        )
    return target


@contextmanager
def _explained(path: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        in_the_way = error.errno in (errno.ENOTDIR, errno.EEXIST)
        cause = "a file is in the place of one of its folders" if in_the_way else error.strerror
        step = "Move that file" if in_the_way else _HINTS.get(error.errno or 0, "Put that right")
        hint = f"Nothing is lost. {step}, then run the command again to finish."
        raise AgentteamError(f"cannot be written: {cause}", path=path, hint=hint) from None


@contextmanager
def _locked(root: Path) -> Iterator[None]:
    """The system holds the lock, and lets go of it when the process ends, however that happens."""
    with _explained(str(root)):
        try:
            handle = _lock(root)
        except (BlockingIOError, FileExistsError):
            hint = "Wait for it to end, then run the command again."
            raise AgentteamError(
                "another agentteam is writing to this repository", hint=hint
            ) from None
    try:
        yield
    finally:
        os.close(handle)


if sys.platform == "win32":

    def _lock(root: Path) -> int:
        return os.open(root / ".agentteam.lock", os.O_CREAT | os.O_EXCL | os.O_TEMPORARY)

else:

    def _lock(root: Path) -> int:
        import fcntl

        handle = os.open(root, os.O_RDONLY)
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            os.close(handle)
            raise
        except OSError:
            pass  # NFS cannot lock a folder. Each file is still compared with what the plan saw.
        return handle

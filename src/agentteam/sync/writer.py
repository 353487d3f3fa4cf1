"""The only code that writes to the user's repository. Stopped at any step, it has lost nothing."""

import errno
import os
import stat
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from agentteam import layout
from agentteam.errors import AgentteamError
from agentteam.repo.reading import resolve_inside
from agentteam.sync.bases import DELETED_SUFFIX, PENDING_SUFFIX
from agentteam.sync.disk import read
from agentteam.sync.item import Action, Item

PATIENCE_SECONDS = 60
"""How long a run waits for another to end."""
_RETRY_SECONDS = 0.05
_locked_roots: set[Path] = set()  # By this process.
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
    items = list(items)
    todo = sorted((item for item in items if item.writes), key=_writing_order)
    if not todo:
        return
    announced = [item for item in todo if item.announcement]
    with locked(root):
        for item in items:
            # The whole plan rests on the config, even where it leaves that as it is.
            if item.writes or (item.path == layout.CONFIG and item.action == Action.UNCHANGED):
                _check(root, item)
        for item in announced:
            _write(root, item.path + PENDING_SUFFIX, item.announcement)
        for item in todo:
            _carry_out(root, item)
        for item in announced:
            _delete(root, item.path + PENDING_SUFFIX)


def _writing_order(item: Item) -> int:
    # The choices go first, so that a run after a failure aims at the same team.
    is_choice = item.path in (layout.CONFIG, layout.CHOICES) or layout.is_library(item.path)
    if is_choice and item.after is not None:
        return 0
    # The records go last, as they say that all is done.
    if item.action == Action.RECORD:
        return 2
    return 1


def _check(root: Path, item: Item) -> None:
    """Raise if the item would write outside the repository, or over a change made meanwhile."""
    _real_target(root, item.path)
    if item.home:
        _real_target(root, layout.base_of(item.home))
    for path, _ in item.saved:
        _real_target(root, path)
    rests_on_file = item.after != item.before or item.path == layout.CONFIG
    if rests_on_file and read(root, item.path) != item.before:
        hint = "Nothing was written. Run the command again."
        raise AgentteamError("has changed since agentteam read it", path=item.path, hint=hint)


def _carry_out(root: Path, item: Item) -> None:
    if item.saved and not os.path.lexists(root / layout.SAVED / ".gitignore"):
        _write(root, f"{layout.SAVED}/.gitignore", "*\n")
    for path, text in item.saved:
        _write(root, path, text)
    if item.home:
        _put_with_base(root, item)
    elif item.after != item.before:
        _put(root, item.path, item.after)


def _put_with_base(root: Path, item: Item) -> None:
    base = layout.base_of(item.home)
    pending_base = base + PENDING_SUFFIX
    original = layout.original_of(item.home)
    if item.action == Action.ADOPT and item.original:
        _write(root, original, item.original)
    _put_deleted_parts(root, item)
    # While a file comes or goes, its base is marked as pending. Otherwise a kill would leave a
    # file that looks hand-written, or a base that looks as if the user had deleted the file.
    if item.before is None and item.after is not None:
        _delete(root, original)  # The user has deleted the file that we had adopted.
        _write(root, pending_base, item.generated or item.after)
        _write(root, item.path, item.after)
        _move(root, pending_base, base)
        return
    if item.before is not None and item.after is None:
        _move(root, base, pending_base)
    elif item.action == Action.CHANGE and item.generated is not None:
        # Likewise, what the merge takes out of the file must not look deleted by the user.
        _write(root, pending_base, item.generated)
        _put(root, item.path, item.after)
        _move(root, pending_base, base)
        return
    if item.after != item.before:
        _put(root, item.path, item.after)
    _put(root, base, item.generated)
    _delete(root, pending_base)
    if item.generated is None:
        _delete(root, original)


def _put_deleted_parts(root: Path, item: Item) -> None:
    path = layout.base_of(item.home) + DELETED_SUFFIX
    comes_or_goes = None in (item.before, item.after, item.generated)
    if item.deleted:
        _write(root, path, "".join(f"{part}\n" for part in item.deleted))
    elif item.deleted is not None or comes_or_goes:
        _delete(root, path)


def _put(root: Path, path: str, text: str | None) -> None:
    if text is None:
        _delete(root, path)
    else:
        _write(root, path, text)


def _write(root: Path, path: str, text: str) -> None:
    """Replace a file in one step, and keep its mode."""
    target = _real_target(root, path)
    # No client loads this name, and the next run reuses it if a kill leaves it behind.
    temporary = target.with_name(f".{target.name}.agentteam-tmp")
    with _explained(path):
        target.parent.mkdir(parents=True, exist_ok=True)
        temporary.unlink(missing_ok=True)
        try:
            with temporary.open("xb") as stream:
                stream.write(text.encode())
                if target.is_file() and not target.is_symlink():
                    temporary.chmod(stat.S_IMODE(target.stat().st_mode))
                    stream.flush()
                    os.fsync(stream.fileno())
            os.replace(temporary, target)
        finally:
            temporary.unlink(missing_ok=True)


def _move(root: Path, path: str, to: str) -> None:
    with _explained(to), suppress(FileNotFoundError):
        os.replace(_real_target(root, path), _real_target(root, to))


def _delete(root: Path, path: str) -> None:
    entry = _entry(root, path)
    if os.path.lexists(entry):
        with _explained(path):
            entry.unlink()
        with suppress(OSError):  # Up to the first folder that holds something else, or is a link.
            for folder in Path(path).parents[:-1]:
                (root / folder).rmdir()


def _real_target(root: Path, path: str) -> Path:
    """Return the file that writing to `path` replaces. Raise if it is outside the repository."""
    target = _inside(root, path, path)
    # People may link a file that they edit to another place. A link among our state is replaced.
    is_state = path.startswith(f"{layout.HOME}/") and path != layout.CONFIG
    if is_state:
        return _entry(root, path)
    return target


def _entry(root: Path, path: str) -> Path:
    """Return `path` with the links in its folders followed, but not a link that it is itself."""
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
    """Turn an error of the system into one that says what to do."""
    try:
        yield
    except OSError as error:
        cause = error.strerror
        step = _HINTS.get(error.errno or 0, "Put that right")
        if error.errno in (errno.ENOTDIR, errno.EEXIST):
            cause = "a file is in the place of one of its folders"
            step = "Move that file"
        hint = f"Nothing is lost. {step}, then run the command again to finish."
        raise AgentteamError(f"cannot be written: {cause}", path=path, hint=hint) from None


@contextmanager
def locked(root: Path) -> Iterator[None]:
    """Keep other runs from writing. The system frees the lock however the process ends.

    A run that holds it from before it reads the team acts as if it had started after the others.
    """
    if root in _locked_roots:
        yield
        return
    with _explained(str(root)):
        handle = _wait_for_lock(root)
    _locked_roots.add(root)
    try:
        yield
    finally:
        _locked_roots.remove(root)
        os.close(handle)


def _wait_for_lock(root: Path) -> int:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(BlockingIOError, FileExistsError):
            return _lock(root)
        time.sleep(_RETRY_SECONDS)
    hint = "Wait for it to end, then run the command again."
    raise AgentteamError("another agentteam is writing to this repository", hint=hint)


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

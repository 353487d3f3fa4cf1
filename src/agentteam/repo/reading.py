"""Reading one file: only a regular one, inside the repository, of bounded size."""

import os
import stat
from pathlib import Path

from agentteam.errors import AgentteamError
from agentteam.secret_files import is_secret

MAX_FILE_BYTES = 2 * 1024 * 1024
# Roles may read these, but nothing of ours needs their text.
_MAY_HOLD_TOKENS = (".npmrc", ".envrc", ".yarnrc", ".yarnrc.yml")


def on_disk(root: Path, path: str) -> str:
    """The path as the system wants it. Ours are UTF-8, as git's are, whatever the locale says."""
    return os.path.join(root, os.fsdecode(path.encode(errors="surrogateescape")))


def resolve_inside(root: Path, path: str) -> Path | None:
    """Where `path` really is, or None if that is outside the resolved `root` or inside `.git`."""
    target = Path(os.path.realpath(on_disk(root, path)))
    if target.parts[: len(root.parts)] != root.parts:
        return None
    # On macOS and Windows, `.GIT` is that folder too.
    if ".git" in map(str.lower, target.parts[len(root.parts) :]):
        return None
    return target


def is_file_inside(root: Path, path: str) -> bool:
    """Whether the path is a regular file, or a link to one inside the repository."""
    try:
        mode = os.lstat(on_disk(root, path)).st_mode
    except OSError:
        return False
    if stat.S_ISLNK(mode):
        target = resolve_inside(root, path)
        return target is not None and os.path.isfile(target)
    return stat.S_ISREG(mode)


def read_inside(root: Path, path: str, *, verbatim: bool = False, errors: str = "strict") -> str:
    """A file's text, as `read_text` gives it. Raise if it lies outside, or may hold secrets."""
    target = resolve_inside(root, path)
    if target is None:
        raise AgentteamError(
            "leads outside the repository", path=path, hint="Replace the link with a real file."
        )
    if is_secret(target.name) or target.name in _MAY_HOLD_TOKENS:
        raise AgentteamError("looks like a secret file, so it is not read", path=path)
    return read_text(target, path, verbatim=verbatim, errors=errors)


def read_text(file: Path, shown_as: str, *, verbatim: bool = False, errors: str = "strict") -> str:
    """The file's text, with LF line endings and no BOM unless `verbatim`.

    `errors="replace"` is for a file that we never write back.
    """
    try:
        status = file.stat()
        if not stat.S_ISREG(status.st_mode):  # Opening a FIFO would block.
            raise AgentteamError("is not a regular file", path=shown_as)
        if status.st_size > MAX_FILE_BYTES:
            raise AgentteamError(f"is over the limit of {MAX_FILE_BYTES >> 20} MiB", path=shown_as)
        if verbatim:
            return file.read_bytes().decode("utf-8")
        text = file.read_text(encoding="utf-8-sig", errors=errors)
        if errors != "strict" and "\0" in text:  # UTF-16 or binary, and not just a stray byte.
            return file.read_text(encoding="utf-8-sig")
        return text
    except OSError as error:
        raise AgentteamError(f"cannot be read: {error.strerror}", path=shown_as) from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise AgentteamError(
            "is not UTF-8 text", path=shown_as, line=line, hint="Save it as UTF-8."
        ) from None


def real_path(root: Path, path: str) -> str:
    """The path under which git knows a file: from the root, with links inside it followed."""
    real = resolve_inside(root, path)
    return real.relative_to(root).as_posix() if real else path

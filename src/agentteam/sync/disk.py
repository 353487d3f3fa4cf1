"""Reading the team's files as they are on disk, whatever git ignores."""

import os
from pathlib import Path

from agentteam.repo.reading import read_inside, resolve_inside

BOM = "\ufeff"


def read(root: Path, path: str) -> str | None:
    """Return the text with its own line endings and BOM, or None if nothing is there."""
    if not os.path.lexists(root / path) and resolve_inside(root, path):
        return None
    return read_inside(root, path, verbatim=True)


def files_under(root: Path, folder: str) -> list[str]:
    """Return all files in a folder, with hidden ones and those behind links in the repository."""
    found: list[str] = []
    seen: set[Path] = set()
    for current, folders, names in os.walk(root / folder, followlinks=True):
        relative = Path(current).relative_to(root).as_posix()
        real = resolve_inside(root, relative)
        if real is None or real in seen or real == root:
            folders.clear()  # A link leads out of the repository, or round in a circle.
            continue
        seen.add(real)
        folders.sort()
        found += [f"{relative}/{name}" for name in names]
    return sorted(found)


def plain(text: str) -> str:
    """Return `text` with LF line endings and no BOM."""
    return text.removeprefix(BOM).replace("\r\n", "\n")


def styled_like(model: str | None, text: str) -> str:
    """Return `text` with the BOM and the usual line ending of `model`."""
    if model is None:
        return text
    text = plain(text)
    is_mostly_crlf = model.count("\r\n") > model.count("\n") / 2
    if is_mostly_crlf:
        text = text.replace("\n", "\r\n")
    return BOM + text if model.startswith(BOM) else text

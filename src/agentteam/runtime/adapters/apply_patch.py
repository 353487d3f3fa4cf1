"""The files that a call of `apply_patch` changes. Codex, Copilot and OpenCode share this format.

    *** Begin Patch
    *** Update File: src/cart.py
    *** Move to: src/basket.py
    @@ def total():
    -    return 0
    +    return 1
    *** Delete File: src/old.py
    *** End Patch

The clients forgive different slips, and a file that we missed would go unguarded. So a line counts
as a header wherever any of them might take it for one: indented, or outside the two markers.
"""

MAX_CHARACTERS = 10_000_000
MAX_FILES = 200

_UPDATE = "*** Update File:"
_MOVE = "*** Move to:"
_HEADERS = ("*** Add File:", "*** Delete File:", _UPDATE, _MOVE)


class UnreadablePatchError(ValueError):
    """Its message says why, in words for the model that wrote the patch."""


class FileChange:
    def __init__(self, path: str) -> None:
        # As the model wrote it.
        self.path = path
        # The text before and after, for each hunk. Empty if the file comes, goes or moves.
        self.hunks: list[tuple[str, str]] = []


def read_patch(text: str) -> list[FileChange]:
    """A change for each file that the patch adds, updates or deletes, and both ends of a move."""
    if len(text) > MAX_CHARACTERS:
        raise UnreadablePatchError(f"it is over {MAX_CHARACTERS:,} characters. Split it")
    changes = []
    sections = _sections(text)
    for number, (header, path, lines) in enumerate(sections, 1):
        if not path:
            raise UnreadablePatchError(f"`{header}` has no path after it")
        change = FileChange(path)
        is_moved = number < len(sections) and sections[number][0] == _MOVE
        if header == _UPDATE and not is_moved:
            change.hunks = _hunks(lines)
        changes.append(change)
    if not changes:
        raise UnreadablePatchError(
            f"it names no file. Start each with a line like `{_UPDATE} PATH`"
        )
    return changes


def _sections(text: str) -> list[tuple[str, str, list[str]]]:
    """Each header, with its path and the lines below it."""
    sections: list[tuple[str, str, list[str]]] = []
    lines: list[str] = []
    # Not `splitlines`, which also breaks at characters that a path or a line of code may hold.
    for line in text.split("\n"):
        stripped = line.strip()
        if not stripped.startswith(_HEADERS):
            lines.append(line.removesuffix("\r"))
            continue
        if len(sections) == MAX_FILES:
            raise UnreadablePatchError(f"it has over {MAX_FILES} files. Split it")
        header, colon, path = stripped.partition(":")
        lines = []
        sections.append((header + colon, path.strip(), lines))
    return sections


def _hunks(lines: list[str]) -> list[tuple[str, str]]:
    hunks = []
    before: list[str] = []
    after: list[str] = []
    for line in [*lines, "@@"]:
        if line.startswith(("@@", "***")):
            if before != after:
                hunks.append(("\n".join(before), "\n".join(after)))
            before = []
            after = []
            continue
        if not line.startswith("+"):
            before.append(line[1:])
        if not line.startswith("-"):
            after.append(line[1:])
    return hunks

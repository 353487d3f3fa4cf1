"""The record of what `agentteam context` last drafted, and a rules file without that draft."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from agentteam import layout
from agentteam.errors import AgentteamError
from agentteam.markdown import BlockKind, blocks
from agentteam.repo.reading import read_inside

FORMAT = 1
RECORD = f"{layout.HOME}/context/draft.base"
PENDING_RECORD = f"{RECORD}.pending"
"""The next record. It is there from before the rules file is written until the record is."""
RULES_FILES = ("CLAUDE.md", ".claude/CLAUDE.md", "AGENTS.md")
"""In the order in which Claude Code prefers them."""


@dataclass(frozen=True)
class Drafted:
    file: str = ""
    markdown: str = ""
    created: bool = False
    """There was no such file before the draft."""
    declined: tuple[str, ...] = ()
    """The places whose suggested pitfall the user turned down."""
    deleted: tuple[str, ...] = ()
    """The lines that the user deleted from earlier drafts, as the merge names them."""

    @property
    def files(self) -> frozenset[str]:
        """Where the draft may be read: people rename rules files, and link one to another."""
        if not self.file:
            return frozenset()
        return frozenset({self.file, *RULES_FILES})

    @property
    def record(self) -> str:
        """The text of the record's file."""
        lines = [f"format {FORMAT}", f"file {self.file}"]
        if self.created:
            lines.append("created yes")
        for place in self.declined:
            lines.append(f"declined {place}")
        for part in self.deleted:
            lines.append(f"deleted {part}")
        return "\n".join([*lines, "", self.markdown])

    def blanked(self, text: str) -> str:
        """`text` with each drafted line made empty, even after a formatter has been over it."""
        written = text.split("\n")
        kept = list(written)
        drafted_lines = {_words(line) for line in self.markdown.split("\n")}
        drafted_text = f" {_words(self.markdown)} "
        section_starts = _section_starts(text)
        drafted_heading = None  # The line of the section's heading, if the draft made the section.
        for number, line in enumerate(written):
            words = _words(line)
            if number in section_starts:
                drafted_heading = number if words in drafted_lines else None
            if not words:
                continue
            is_rewrapped = drafted_heading is not None and f" {words} " in drafted_text
            if words in drafted_lines or is_rewrapped:
                kept[number] = ""
            elif drafted_heading is not None:  # What a person adds is read under its heading.
                kept[drafted_heading] = written[drafted_heading]
        if kept == written:
            return text
        return "\n".join(kept).rstrip("\n") + "\n"


def _section_starts(text: str) -> set[int]:
    """The lines, counted from 0, of the headings of the first two levels."""
    starts = set()
    for block in blocks(text):
        if block.kind is BlockKind.HEADING and block.level <= 2:
            starts.add(block.start)
    return starts


def _words(text: str) -> str:
    """The text without what a formatter changes: spacing, bullets and escapes."""
    return " ".join(word for word in text.replace("\\", "").split() if word not in ("-", "*", "+"))


def read_drafted(root: Path) -> Drafted:
    """The draft that the rules file was last merged with, even by a run that was then stopped."""
    last = Drafted()
    if os.path.lexists(root / RECORD):
        last = _read_record(root, RECORD)
    if os.path.lexists(root / PENDING_RECORD):
        pending = _read_record(root, PENDING_RECORD)
        if _was_written(root, pending, last):
            return pending
    return last


def _was_written(root: Path, pending: Drafted, last: Drafted) -> bool:
    """Whether the rules file is more like the pending draft than like the last one."""
    text = ""
    if os.path.lexists(root / pending.file):
        text = read_inside(root, pending.file)
    written = set(map(_words, text.split("\n")))
    last_lines = {_words(line) for line in last.markdown.split("\n") if line.startswith("- ")}
    new_lines = {_words(line) for line in pending.markdown.split("\n") if line.startswith("- ")}
    if (new_lines - last_lines) & written:
        return True
    dropped = last_lines - new_lines
    return bool(dropped) and not dropped & written


def _read_record(root: Path, path: str) -> Drafted:
    """The draft in a file that holds the text of `Drafted.record`."""
    head, _, markdown = read_inside(root, path).partition("\n\n")
    fields = re.findall(r"^(\w+) (.+)$", head, re.MULTILINE)
    by_name = dict(fields)
    if by_name.get("format") != str(FORMAT) or "file" not in by_name:
        hint = "Upgrade agentteam, or restore the file from git."
        raise AgentteamError(
            "is damaged, or was written by a newer agentteam", path=path, hint=hint
        )
    declined = tuple(value for name, value in fields if name == "declined")
    deleted = tuple(value for name, value in fields if name == "deleted")
    return Drafted(by_name["file"], markdown, "created" in by_name, declined, deleted)

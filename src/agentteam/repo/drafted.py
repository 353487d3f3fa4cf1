"""The record of what `agentteam context` last drafted, and a rules file as it would be without that."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from agentteam import layout
from agentteam.errors import AgentteamError
from agentteam.repo.reading import read_inside

FORMAT = 1
RECORD = f"{layout.HOME}/context/draft.base"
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

    @property
    def files(self) -> frozenset[str]:
        """Where the draft may be read: people rename rules files, and link one to another."""
        return frozenset({self.file, *RULES_FILES} if self.file else ())

    @property
    def record(self) -> str:
        fields = [f"format {FORMAT}", f"file {self.file}", *["created yes"] * self.created]
        return "\n".join(
            [*fields, *(f"declined {place}" for place in self.declined), "", self.markdown]
        )

    def blanked(self, text: str) -> str:
        """`text` with each drafted line made empty, even after a formatter has been over it."""
        lines = text.split("\n")
        whole = {_key(line) for line in self.markdown.split("\n")}
        in_parts = f" {_key(self.markdown)} "
        heading, is_in_draft = None, False
        for number, line in enumerate(lines):
            key = _key(line)
            if line.startswith(("# ", "## ")):
                is_in_draft = key in whole
                heading = (number, line) if is_in_draft else None
            if key in whole or (is_in_draft and f" {key} " in in_parts):
                lines[number] = "" if key else line
            elif heading:  # What a person adds is read under its heading.
                lines[heading[0]] = heading[1]
        blanked = "\n".join(lines)
        return text if blanked == text else blanked.rstrip("\n") + "\n"


def _key(text: str) -> str:
    return " ".join(word for word in text.replace("\\", "").split() if word not in ("-", "*", "+"))


def read_drafted(root: Path) -> Drafted:
    if not os.path.lexists(root / RECORD):
        return Drafted()
    head, _, markdown = read_inside(root, RECORD).partition("\n\n")
    fields = re.findall(r"^(\w+) (.+)$", head, re.MULTILINE)
    single = dict(fields)
    if single.get("format") != str(FORMAT) or "file" not in single:
        hint = "Upgrade agentteam, or restore the file from git."
        raise AgentteamError(
            "is damaged, or was written by a newer agentteam", path=RECORD, hint=hint
        )
    declined = tuple(value for name, value in fields if name == "declined")
    return Drafted(single["file"], markdown, "created" in single, declined)

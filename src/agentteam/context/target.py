"""Which file gets the draft. Claude Code reads AGENTS.md only while there is no CLAUDE.md."""

import os
import re
from dataclasses import dataclass

from agentteam.errors import AgentteamError
from agentteam.repo.drafted import RULES_FILES, Drafted
from agentteam.repo.reading import resolve_inside
from agentteam.repo.repo import Repo, folder_of, join
from agentteam.sync.disk import plain, read
from agentteam.team.model import Config

_CLAUDE, _AGENTS = "CLAUDE.md", "AGENTS.md"
_MAX_POINTER = 400


@dataclass(frozen=True)
class Target:
    path: str
    text: str | None
    """As it is on disk. None: the file is yet to be made."""
    imported: str = ""
    """The text of another rules file that this one imports."""


def find_target(repo: Repo, config: Config, drafted: Drafted) -> Target:
    present = [path for name in RULES_FILES if (path := _as_spelt(repo, name))]
    if not present:
        is_for_all = config.clients != ("claude",) or repo.find(_AGENTS, match_case=True)
        return Target(_AGENTS if is_for_all else _CLAUDE, None)
    files = {path: read(repo.root, path) for path in (_real(repo, path) for path in present)}
    first, *others = files
    text = plain(files[first] or "")
    referred = [path for path in others if _refers(first, text, path)]
    # A draft stays in its file, even once another rules file has come.
    path = (
        referred[0]
        if referred and _only_refers(text)
        else drafted.file
        if drafted.file in files
        else first
    )
    if path != first and path not in referred:
        repo.warn(f"{first} hides {path} from Claude Code; add the line @{path} to it")
    return Target(
        path, files[path], plain(files[referred[0]] or "") if referred and path == first else ""
    )


def _as_spelt(repo: Repo, name: str) -> str | None:
    """A rules file counts even if git ignores it, or it is a link to a file that is yet to be made."""
    spelt = repo.locate(".", name)
    return spelt or (name if os.path.lexists(repo.root / name) else None)


def _real(repo: Repo, path: str) -> str:
    target = resolve_inside(repo.root, path)
    if target is None:
        raise AgentteamError(
            "leads outside the repository", path=path, hint="Replace the link with a real file."
        )
    real = target.relative_to(repo.root).as_posix()
    if not re.fullmatch(r"(?i).*(\.md|\.mdc|\.markdown|rules)", real):
        raise AgentteamError(
            "is a link to something other than Markdown", path=path, hint="Link it to a .md file."
        )
    return real


def _refers(path: str, text: str, other: str) -> bool:
    """By an import, or as git checks a link out where the system has none: a file that holds only the path."""
    named = [*re.findall(r"(?<!\S)@([\w./-]*\w)", text), text.strip()]
    is_pointer = _only_refers(text) and other in text
    return is_pointer or other in (join(folder_of(path), name) for name in named)


def _only_refers(text: str) -> bool:
    lines = [
        line for line in text.split("\n") if line.strip() and not line.startswith(("#", "<!--"))
    ]
    return len(text) <= _MAX_POINTER and all(
        re.search(r"(?i)(agents|claude)\.md", line) for line in lines
    )

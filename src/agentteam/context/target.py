"""Which file gets the draft. Claude Code reads AGENTS.md only while there is no CLAUDE.md."""

import os
import re
from dataclasses import dataclass

from agentteam import markdown
from agentteam.errors import AgentteamError
from agentteam.repo.drafted import RULES_FILES, Drafted
from agentteam.repo.reading import resolve_inside
from agentteam.repo.repo import Repo, folder_of, join
from agentteam.sync.disk import plain, read
from agentteam.team.model import Config

_CLAUDE = "CLAUDE.md"
_AGENTS = "AGENTS.md"
_MAX_POINTER = 400  # Characters. A longer file does more than point to another.
_MARKDOWN_PATH = re.compile(r"(?i).*(\.md|\.mdc|\.markdown|rules)")
_IMPORT = re.compile(r"(?<!\S)@([\w./-]*\w)")
_RULES_FILE_NAME = re.compile(r"(?i)(agents|claude)\.md")


@dataclass(frozen=True)
class Target:
    path: str
    text: str | None
    """As it is on disk. None: the file is yet to be made."""
    imported: str = ""
    """The text of another rules file that this one imports."""


def find_target(repo: Repo, config: Config, drafted: Drafted) -> Target:
    """Return the rules file that gets the draft, which may be yet to be made."""
    files = _rules_files(repo)
    if not files:
        serves_other_clients = config.clients != ("claude",)
        if serves_other_clients or repo.find(_AGENTS, match_case=True):
            return Target(_AGENTS, None)
        return Target(_CLAUDE, None)

    first, *others = files  # Claude Code reads the first.
    first_text = plain(files[first] or "")
    imported = [path for path in others if _refers_to(first, first_text, path)]
    if imported and _is_only_a_pointer(first_text):
        return Target(imported[0], files[imported[0]])
    # A draft stays in its file, even once another rules file has come.
    if drafted.file in others:
        if drafted.file not in imported:
            repo.warn(
                f"{first} hides {drafted.file} from Claude Code; add the line @{drafted.file} to it"
            )
        return Target(drafted.file, files[drafted.file])
    if imported:
        return Target(first, files[first], plain(files[imported[0]] or ""))
    return Target(first, files[first])


def _rules_files(repo: Repo) -> dict[str, str | None]:
    """Return the text of each rules file by its real path, in Claude Code's order."""
    files = {}
    for name in RULES_FILES:
        path = repo.locate(".", name)
        # It counts even if git ignores it, or if it is a link to a file that is yet to be made.
        if not path and os.path.lexists(repo.root / name):
            path = name
        if path:
            real_path = _real_path(repo, path)
            files[real_path] = read(repo.root, real_path)
    return files


def _real_path(repo: Repo, path: str) -> str:
    target = resolve_inside(repo.root, path)
    if target is None:
        raise AgentteamError(
            "leads outside the repository", path=path, hint="Replace the link with a real file."
        )
    real_path = target.relative_to(repo.root).as_posix()
    if not _MARKDOWN_PATH.fullmatch(real_path):
        raise AgentteamError(
            "is a link to something other than Markdown", path=path, hint="Link it to a .md file."
        )
    return real_path


def _refers_to(path: str, text: str, other: str) -> bool:
    """Return whether the rules file at `path` imports `other`, or only points to it."""
    if other in text and _is_only_a_pointer(text):
        return True
    # Where the system has no links, git checks one out as a file that holds only the path.
    named = [*_IMPORT.findall(text), text.strip()]
    return any(join(folder_of(path), name) == other for name in named)


def _is_only_a_pointer(text: str) -> bool:
    """Return whether each line, headings and comments aside, names a rules file."""
    if len(text) > _MAX_POINTER:
        return False
    lines = []
    for block in markdown.blocks(text):
        is_comment = block.kind is markdown.BlockKind.HTML and block.text.startswith("<!--")
        if block.kind is not markdown.BlockKind.HEADING and not is_comment:
            lines += block.text.split("\n")
    return all(_RULES_FILE_NAME.search(line) for line in lines if line.strip())

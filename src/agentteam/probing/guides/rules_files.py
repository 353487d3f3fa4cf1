"""CLAUDE.md, AGENTS.md and CONTRIBUTING, at the top and further down, and the rules in them worth quoting."""

import re
from collections.abc import Iterator

from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.guides.quotes import binding_rules
from agentteam.probing.projects.components import owner_of
from agentteam.probing.projects.folders import name_of
from agentteam.repo.repo import Repo, folder_of

_TOP_FOLDERS = (".", ".claude", ".github", "docs")
_NAMES = ("claude", "agents", "contributing")
_CONTRIBUTING = (
    "",
    ".md",
    ".mdx",
    ".markdown",
    ".rst",
    ".adoc",
    ".asciidoc",
    ".txt",
    ".org",
    ".rdoc",
    ".html",
)
_RULES_FILE = re.compile(r"(?i)(claude|agents)\.md|contributing(\.[a-z]+)?")
_MAX_QUOTED_FILES = 12


def find_rules(repo: Repo) -> Iterator[Fact]:
    candidates = repo.find(
        "claude.md", "agents.md", *(f"contributing{suffix}" for suffix in _CONTRIBUTING)
    )
    files = [path for path in candidates if _RULES_FILE.fullmatch(name_of(path))]
    top = [path for path in files if folder_of(path).lower() in _TOP_FOLDERS]
    top.sort(
        key=lambda path: (
            not repo.text(path).strip(),
            folder_of(path).lower() == "docs",
            _rank(path),
        )
    )
    nested = [
        path
        for path in files
        if folder_of(path).lower() not in _TOP_FOLDERS and _is_nested_rules(path)
    ]
    nested.sort(key=lambda path: (path.count("/"), folder_of(path), _rank(path)))
    yield from (Fact("rules_file", path, (Evidence(path),)) for path in top)
    yield from (
        Fact("nested_rules_file", path, (Evidence(path),), dir=_scope(repo, path))
        for path in nested
    )
    # A linked or copied file gives the same sentences again.
    distinct: dict[str, str] = {}
    for path in [path for path in (*top, *nested) if _is_meant_as_rules(path)][:_MAX_QUOTED_FILES]:
        distinct.setdefault(repo.text(path), path)
    for text, path in distinct.items():
        for line, sentence in binding_rules(text):
            yield Fact("rule", sentence, (Evidence(path, line),), dir=_scope(repo, path))


def _rank(path: str) -> int:
    return _NAMES.index(name_of(path).lower().partition(".")[0])


def _is_contributing(path: str) -> bool:
    return name_of(path).lower().startswith("contributing")


def _is_meant_as_rules(path: str) -> bool:
    """Clients load only the upper-case names. `docs/agents.md` is a page about agents."""
    return _is_contributing(path) or "/" not in path or name_of(path) in ("CLAUDE.md", "AGENTS.md")


def _is_nested_rules(path: str) -> bool:
    return _is_meant_as_rules(path) and not path.startswith((".claude/", ".agents/"))


def _scope(repo: Repo, path: str) -> str:
    """The folder that a file's rules are for. A contributing guide is for the whole project that it is in."""
    folder = folder_of(path)
    if not _is_contributing(path):
        return folder_of(folder) if name_of(folder) in (".claude", ".github") else folder
    owner = owner_of(repo, folder)
    return owner.folder if owner and owner.purpose == "code" else "."

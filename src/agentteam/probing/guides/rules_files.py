"""CLAUDE.md, AGENTS.md and CONTRIBUTING, at any depth, and the rules in them worth quoting."""

import re
from collections.abc import Iterator

from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.guides.quotes import binding_rules
from agentteam.probing.projects.components import product_folder
from agentteam.probing.projects.folders import name_of
from agentteam.repo.repo import Repo, folder_of

_TOP_FOLDERS = (".", ".claude", ".github", "docs")
_NAMES = ("claude", "agents", "contributing")
_MARKDOWN_SUFFIXES = (".md", ".mdx", ".markdown")
_OTHER_SUFFIXES = ("", ".rst", ".adoc", ".asciidoc", ".txt", ".org", ".rdoc", ".html")
_RULES_FILE = re.compile(r"(?i)(claude|agents)\.md|contributing(\.[a-z]+)?")
_MAX_QUOTED_FILES = 12


def find_rules(repo: Repo) -> Iterator[Fact]:
    top, nested = _rules_files(repo)
    for path in top:
        yield Fact("rules_file", path, (Evidence(path),))
    for path in nested:
        yield Fact("nested_rules_file", path, (Evidence(path),), dir=_scope(repo, path))
    quotable = [path for path in top + nested if _is_meant_as_rules(path)]
    seen = set()
    for path in quotable[:_MAX_QUOTED_FILES]:
        text = repo.text(path)
        # A linked or copied file would give the same sentences again.
        if text in seen:
            continue
        seen.add(text)
        is_markdown = path.lower().endswith(_MARKDOWN_SUFFIXES)
        for line, sentence in binding_rules(text, is_markdown=is_markdown):
            yield Fact("rule", sentence, (Evidence(path, line),), dir=_scope(repo, path))


def _rules_files(repo: Repo) -> tuple[list[str], list[str]]:
    """The rules files of the whole repository, and those further down, the best first."""
    guides = [f"contributing{suffix}" for suffix in _MARKDOWN_SUFFIXES + _OTHER_SUFFIXES]
    top = []
    nested = []
    for path in repo.find("claude.md", "agents.md", *guides):
        if not _RULES_FILE.fullmatch(name_of(path)):
            continue
        if folder_of(path).lower() in _TOP_FOLDERS:
            top.append(path)
        elif _is_nested_rules(path):
            nested.append(path)

    def top_order(path: str) -> tuple[bool, bool, int]:
        is_empty = not repo.text(path).strip()
        return is_empty, folder_of(path).lower() == "docs", _rank(path)

    top.sort(key=top_order)
    nested.sort(key=lambda path: (path.count("/"), folder_of(path), _rank(path)))
    return top, nested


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
    """The folder that a file's rules are for."""
    folder = folder_of(path)
    # A contributing guide is for the whole project that it is in.
    if _is_contributing(path):
        return product_folder(repo, folder)
    if name_of(folder) in (".claude", ".github"):
        return folder_of(folder)
    return folder

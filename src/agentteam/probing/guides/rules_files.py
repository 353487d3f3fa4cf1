"""CLAUDE.md, AGENTS.md and CONTRIBUTING, at any depth, and the rules in them worth quoting."""

import re
from collections.abc import Iterator

from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.guides.contributing import (
    asks_nothing_of_a_change,
    is_only_on_reports_or_conduct,
    only_links_to_the_web,
)
from agentteam.probing.guides.folders import docs_dir_around, is_copy_for_a_release
from agentteam.probing.guides.quotes import binding_rules
from agentteam.probing.guides.standing import is_in_force
from agentteam.probing.projects.components import component_at, parts, product_folder
from agentteam.probing.projects.copies import is_copied
from agentteam.probing.projects.folders import name_of
from agentteam.repo.repo import Repo, folder_of, join

_TOP_FOLDERS = (".", ".claude", ".github", "docs")
_NAMES = ("claude", "agents", "contributing")
_MARKDOWN_SUFFIXES = (".md", ".mdx", ".markdown")
_OTHER_SUFFIXES = ("", ".rst", ".adoc", ".asciidoc", ".txt", ".org", ".rdoc", ".html")
_RULES_FILE = re.compile(r"(?i)(claude|agents)\.md|contributing(\.[a-z]+)?")
# An import of Claude Code's, the sentence that it starts a file with, or a directive of
# reStructuredText or MkDocs.
_DIRECTIVE = re.compile(r"@|This file provides guidance to|\.\. |--8<--|```|\{[!%]")
_FILE_NAME = re.compile(r"[\w./-]+\.\w+")
_COPILOT = ".github/copilot-instructions.md"
# A shorter file only points to another.
_POINTER_LENGTH = 400
# With a greeting and a word on conduct, a guide that only links to the docs is a little longer.
_SIGNPOST_LENGTH = 700
_LINK_TO_THE_GUIDE = re.compile(r"(?i)(https?://|\]\()\S+/contributing\b")


def find_rules(repo: Repo) -> Iterator[Fact]:
    top, nested = _rules_files(repo)
    originals = _originals_of_copies(repo, top)
    has_agent_rules = not all(map(_is_contributing, top))
    if repo.text(_COPILOT).strip():
        if has_agent_rules:
            yield from _copilot_beside(repo, top)
        else:
            top.insert(0, _COPILOT)
    nested = [path for path in nested if _is_for_its_folder(repo, path)]
    originals = _originals_of_signposts(repo, top, nested) | originals
    for path in sorted(top, key=lambda path: path in originals):
        detail = "no rules" if _holds_no_rule(repo, path) else ""
        original = originals.get(path, "")
        yield Fact("rules_file", path, (Evidence(path),), source=original, detail=detail)
    guides = []
    for path in nested:
        if not (_is_contributing(path) and docs_dir_around(repo, folder_of(path))):
            yield Fact("nested_rules_file", path, (Evidence(path),), dir=_scope(repo, path))
        elif _is_the_real_guide(repo, path, top):
            guides.append(path)
    # Any other is the same page in another version or language of the docs.
    for path in guides[:1]:
        yield Fact("convention_doc", path, (Evidence(path),))
    seen = set()
    # Quoted alone, a rule for one folder would read as one for the whole repository.
    quotable = [path for path in top + guides[:1] if path not in originals]
    for path in quotable:
        text = repo.text(path)
        # A linked or copied file would give the same sentences again.
        if text in seen:
            continue
        seen.add(text)
        is_markdown = path.lower().endswith(_MARKDOWN_SUFFIXES)
        for line, sentence in binding_rules(text, is_markdown=is_markdown):
            yield Fact("rule", sentence, (Evidence(path, line),))


def _originals_of_copies(repo: Repo, paths: list[str]) -> dict[str, str]:
    """For each file that is a link to another, a copy of it or only a pointer to it, that other."""
    originals = {}
    first_with_text: dict[str, str] = {}
    # Of two with the same text, AGENTS.md is read by most clients, and the outer is easier to find.
    for path in sorted(paths, key=lambda path: (path.count("/"), path)):
        text = repo.text(path).strip()
        # Where git cannot make a link, it writes the link's target into a file.
        target = join(folder_of(path), text.removeprefix("@"))
        if target not in paths:
            target = _pointed_to(path, text, paths)
        if target and target != path and target not in originals:
            originals[path] = target
        elif text and first_with_text.setdefault(text, path) != path:
            originals[path] = first_with_text[text]
    return originals


def _originals_of_signposts(repo: Repo, top: list[str], nested: list[str]) -> dict[str, str]:
    """For a CONTRIBUTING that only links to the guide in the docs, that guide's page."""
    pages = [path for path in top if folder_of(path).lower() == "docs"]
    pages += [path for path in nested if _is_the_real_guide(repo, path, top)]
    originals: dict[str, str] = {}
    for page in filter(_is_contributing, pages):
        if len(repo.skim(page)) < _SIGNPOST_LENGTH or not docs_dir_around(repo, folder_of(page)):
            continue
        for path in filter(_is_contributing, top):
            text = repo.text(path)
            if len(text) < _SIGNPOST_LENGTH and _LINK_TO_THE_GUIDE.search(text):
                originals.setdefault(path, page)
    return originals


def _pointed_to(path: str, text: str, others: list[str]) -> str:
    """The rules file that a file only includes or sends its reader to, or nothing."""
    lines = [line for line in text.splitlines() if line.strip() and not line.startswith("#")]
    statements = [line for line in lines if not _DIRECTIVE.match(line)]
    if len(text) >= _POINTER_LENGTH or len(statements) > 1:
        return ""
    # Beside an import, a sentence is a rule of its own.
    for line in statements or lines:
        for word in _FILE_NAME.findall(line):
            target = join(folder_of(path), word)
            if target in others and target != path:
                return target
    return ""


def _is_for_its_folder(repo: Repo, path: str) -> bool:
    """Whether a nested rules file is the project's own, and has something to say.

    A CONTRIBUTING that is not at the top of a part or a workspace's member came with copied code.
    """
    folder = folder_of(path)
    if is_copy_for_a_release(repo, folder) or _holds_no_rule(repo, path):
        return False
    # Docs often have a licence of their own.
    if docs_dir_around(repo, folder):
        return True
    if is_copied(repo, folder):
        return False
    if not _is_contributing(path):
        return True
    text = repo.text(path)
    is_stub = len(text) < _POINTER_LENGTH and "../contributing" in text.lower()
    project = component_at(repo, folder.removesuffix("/.github"))
    return not is_stub and project is not None and (project.is_member or project in parts(repo))


def _is_the_real_guide(repo: Repo, page: str, top: list[str]) -> bool:
    """Whether a page of the docs on contributing says more than any CONTRIBUTING at the top."""
    lengths = [len(repo.text(path)) for path in top if _is_contributing(path)]
    return max(lengths, default=0) < _POINTER_LENGTH <= len(repo.skim(page))


def _copilot_beside(repo: Repo, top: list[str]) -> Iterator[Fact]:
    """Copilot's instructions, unless they only repeat or point to one of the other rules files."""
    text = repo.text(_COPILOT)
    is_pointer = len(text) < _POINTER_LENGTH and any(name_of(path) in text for path in top)
    if not is_pointer and all(text != repo.text(path) for path in top):
        yield Fact("convention_doc", _COPILOT, (Evidence(_COPILOT),))


def _rules_files(repo: Repo) -> tuple[list[str], list[str]]:
    """The rules files of the whole repository, and those further down, the best first."""
    guides = [f"contributing{suffix}" for suffix in _MARKDOWN_SUFFIXES + _OTHER_SUFFIXES]
    top = []
    nested = []
    for path in repo.find("claude.md", "agents.md", *guides):
        if not _RULES_FILE.fullmatch(name_of(path)) or not _is_meant_as_rules(path):
            continue
        if not _can_be_read(repo, path) or not is_in_force(repo, path):
            continue
        is_in_github_folder = path.startswith(".github/") and _is_contributing(path)
        if folder_of(path).lower() in _TOP_FOLDERS or is_in_github_folder:
            top.append(path)
        elif not path.startswith((".claude/", ".agents/")):
            nested.append(path)

    def top_order(path: str) -> tuple[bool, bool, int]:
        is_empty = not repo.text(path).strip()
        return is_empty, folder_of(path).lower() == "docs", _rank(path)

    top.sort(key=top_order)
    nested.sort(key=lambda path: (path.count("/"), folder_of(path), _rank(path)))
    return top, nested


def _holds_no_rule(repo: Repo, path: str) -> bool:
    """Whether the file is a guide to contributing that asks nothing of a change."""
    if not _is_contributing(path):
        return False
    text = repo.skim(path)
    if len(text) < _SIGNPOST_LENGTH and only_links_to_the_web(text):
        return True
    # A short guide may only point to another, or hold one rule in words of its own.
    if len(text) < _SIGNPOST_LENGTH and not is_only_on_reports_or_conduct(text):
        return False
    return asks_nothing_of_a_change(text)


def _can_be_read(repo: Repo, path: str) -> bool:
    """An encrypted file reads as empty, and is then noted as unreadable."""
    return bool(repo.skim(path) or repo.text(path)) or path not in repo.unreadable


def _rank(path: str) -> int:
    return _NAMES.index(name_of(path).lower().partition(".")[0])


def _is_contributing(path: str) -> bool:
    return name_of(path).lower().startswith("contributing")


def _is_meant_as_rules(path: str) -> bool:
    """Clients load only the upper-case names. `docs/agents.md` is a page about agents."""
    if _is_contributing(path) or folder_of(path) in (".", ".claude", ".github"):
        return True
    return name_of(path) in ("CLAUDE.md", "AGENTS.md")


def _scope(repo: Repo, path: str) -> str:
    """The folder that a file's rules are for."""
    folder = folder_of(path)
    # A contributing guide is for the whole project that it is in.
    if _is_contributing(path):
        return product_folder(repo, folder)
    if name_of(folder) in (".claude", ".github"):
        return folder_of(folder)
    return folder

"""Team files and stored bases that git ignores, so that they would never reach a colleague."""

import posixpath
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath

from pathspec import GitIgnoreSpec

from agentteam import layout
from agentteam.errors import AgentteamError
from agentteam.repo.git import run_git
from agentteam.repo.index import as_pattern
from agentteam.repo.listing import read_ignores
from agentteam.repo.reading import real_path
from agentteam.repo.repo import Repo
from agentteam.sync.disk import read, styled_like
from agentteam.sync.item import Action, Item

_IGNORE_FILE = ".gitignore"


@dataclass(frozen=True)
class IgnoreRule:
    file: str
    line: int
    pattern: str


@dataclass(frozen=True)
class Ignored:
    paths: tuple[str, ...]
    rule: IgnoreRule
    """One of the rules that are to blame."""
    fix: Mapping[str, list[str]]
    """The lines to add to the end of each ignore file, by its path."""

    @property
    def advice(self) -> str:
        parts = []
        for file, lines in self.fix.items():
            parts.append(f"Add these lines to the end of {file}:")
            parts += [f"  {line}" for line in lines]
        return "\n".join(parts)


def ignored_files(repo: Repo, items: Collection[Item]) -> Ignored | None:
    """Those of the items' files and bases that git ignores. None if it ignores none."""
    paths = [real_path(repo.root, item.path) for item in items]
    paths += [real_path(repo.root, layout.base_of(item.home)) for item in items if item.home]
    rules = ignore_rules(repo, paths)
    ignored = tuple(path for path in paths if path in rules)
    if not ignored:
        return None

    # The lines cover every file, since one that ignores a folder's contents undoes earlier ones.
    fix = {}
    folders = _folders_of(paths)
    ignored_folders = _ignored_folders(repo, folders)
    for place in ("", *folders):
        below = [path.removeprefix(place) for path in paths if path.startswith(place)]
        if place:
            lines = _lines_for_nested_file(repo, place, below)
        else:
            lines = _unignoring_lines(_paths_for_root_file(repo, below), ignored_folders)
        if lines:
            fix[f"{place}{_IGNORE_FILE}"] = lines
    return Ignored(ignored, rules[ignored[0]], fix)


def fixing_items(repo: Repo, ignored: Ignored) -> list[Item]:
    """The edits that carry out the advice."""
    items = []
    for path, lines in ignored.fix.items():
        before = read(repo.root, path)
        text = before or ""
        line_end = styled_like(before, "\n").lstrip("\ufeff")
        if text and not text.endswith("\n"):
            text += line_end
        items.append(Item(path, Action.CHANGE, before, text + line_end.join(lines) + line_end))
    return items


def visible_files(repo: Repo, items: Collection[Item]) -> list[str]:
    """Those of a private team's files that git sees, as a `!` line of .gitignore can make it."""
    if not repo.in_git:
        return []
    paths = [real_path(repo.root, item.path) for item in items]
    rules = ignore_rules(repo, paths)
    return [path for path in paths if path not in rules]


def ignore_rules(repo: Repo, paths: list[str]) -> dict[str, IgnoreRule]:
    """Each of the paths that git ignores, with the rule that makes it do so."""
    # A tracked file is not ignored. But a large index is slow to read, so first see whether any
    # rule matches at all.
    if not repo.in_git or not _matching_rules(repo, paths, "--no-index"):
        return {}
    return _matching_rules(repo, paths)


def _matching_rules(repo: Repo, paths: list[str], *flags: str) -> dict[str, IgnoreRule]:
    arguments = ("check-ignore", "-vz", "--stdin", *flags)
    try:
        fields = run_git(repo.root, *arguments, stdin="\0".join(paths), accept=(0, 1)).split("\0")
    except AgentteamError:  # No git, or a path behind a link: then there is nothing to say.
        return {}
    rules = {}
    for start in range(0, len(fields) - 1, 4):
        file, line, pattern, path = fields[start : start + 4]
        if not pattern.startswith("!"):
            rules[path] = IgnoreRule(file, int(line), pattern)
    return rules


def _paths_for_root_file(repo: Repo, paths: list[str]) -> list[str]:
    """The paths that need a line in the root's .gitignore.

    If one path below a top folder is ignored, then all below that folder need one.
    """
    tops = {path.partition("/")[0] for path in _matching_rules(repo, paths, "--no-index")}
    return [path for path in paths if path.partition("/")[0] in tops]


def _ignored_folders(repo: Repo, folders: list[str]) -> set[str]:
    """The folders that are ignored themselves, even if git tracks a file in them."""
    bare_names = [folder.removesuffix("/") for folder in folders]
    ignored = set()
    for path, rule in _matching_rules(repo, [*folders, *bare_names], "--no-index").items():
        # `a/*` matches the path `a/` too, although it leaves the folder itself alone.
        if not path.endswith("/") or rule.pattern.endswith("/"):
            ignored.add(f"{path.removesuffix('/')}/")
    return ignored


def _lines_for_nested_file(repo: Repo, place: str, below: list[str]) -> list[str]:
    """The lines to add to an ignore file below the root.

    We read the file ourselves, since git does not look at one inside an ignored folder.
    """
    file = posixpath.join(place, _IGNORE_FILE)
    if not (repo.root / file).is_file():
        return []
    patterns: GitIgnoreSpec = read_ignores(repo.root, file, lambda warning: None)
    if not any(patterns.match_file(path) for path in below):
        return []
    folders = {folder for folder in _folders_of(below) if patterns.match_file(folder)}
    return _unignoring_lines(below, folders)


def _folders_of(paths: list[str]) -> list[str]:
    folders: set[str] = set()
    for path in paths:
        folders.update(_folders_above(path))
    return sorted(folders)


def _folders_above(path: str) -> list[str]:
    """`a/` and `a/b/` for `a/b/c`."""
    below_root = PurePosixPath(path).parents[:-1]
    return [f"{folder}/" for folder in reversed(below_root)]


def _unignoring_lines(paths: list[str], ignored_folders: Collection[str]) -> list[str]:
    lines: list[str] = []
    for path in paths:
        lines += _lines_for(path, ignored_folders)
    return list(dict.fromkeys(lines))


def _lines_for(path: str, ignored_folders: Collection[str]) -> Iterator[str]:
    """The lines of a .gitignore that make git see the path.

    Git does not look inside an ignored folder. So each one on the way is let in, and its other
    contents are ignored again.
    """
    for folder in _folders_above(path):
        pattern = as_pattern(folder)
        # These are let in whole, so that a file which is added later needs no line of its own.
        if folder == f"{layout.HOME}/" or f"/{folder}".endswith("/agents/"):
            yield f"!{pattern}"
            yield f"!{pattern}**"
            return
        if folder in ignored_folders:
            yield f"!{pattern}"
            yield f"{pattern}*"
    yield f"!{as_pattern(path)}"

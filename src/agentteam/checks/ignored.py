"""Team files and stored bases that git ignores, so that they would never reach a colleague."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath

from agentteam import layout
from agentteam.errors import AgentteamError
from agentteam.repo.git import run_git
from agentteam.repo.repo import Repo
from agentteam.sync.item import Item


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
    fix: tuple[str, ...] = ()
    """Lines for the end of the root's .gitignore. Empty if a deeper ignore file overrules it."""

    @property
    def advice(self) -> str:
        if not self.fix:
            return f"Remove '{self.rule.pattern}' from {self.rule.file}."
        lines = "\n".join(f"  {line}" for line in self.fix)
        return f"Add these lines to the end of .gitignore:\n{lines}"


def ignored_files(repo: Repo, items: Collection[Item]) -> Ignored | None:
    """Those of the items' files and bases that git ignores. None if it ignores none."""
    paths = [item.path for item in items]
    paths += [layout.base_of(item.home) for item in items if item.home]
    with_folders = set(paths)
    for path in paths:
        with_folders.update(_folders_above(path))
    rules = ignore_rules(repo, sorted(with_folders))
    ignored = tuple(path for path in paths if path in rules)
    if not ignored:
        return None
    fix: list[str] = []
    for path in ignored:
        rule = rules[path]
        is_in_a_subfolder = rule.file.endswith("/.gitignore") and repo.exists(rule.file)
        if is_in_a_subfolder:
            return Ignored(ignored, rule)
        fix.extend(_unignoring_lines(path, rules))
    return Ignored(ignored, rules[ignored[0]], tuple(dict.fromkeys(fix)))


def ignore_rules(repo: Repo, paths: list[str]) -> dict[str, IgnoreRule]:
    """Each of the paths that git ignores, with the rule that makes it do so."""
    if not repo.in_git:
        return {}
    try:
        # A tracked file is not ignored. But a large index is slow to read, so first see whether
        # any rule matches at all.
        if not _check_ignore(repo, paths, "--no-index"):
            return {}
        fields = _check_ignore(repo, paths).split("\0")
    except AgentteamError:  # No git, or a path behind a link: then there is nothing to say.
        return {}
    rules = {}
    for start in range(0, len(fields) - 1, 4):
        file, line, pattern, path = fields[start : start + 4]
        if not pattern.startswith("!"):
            rules[path] = IgnoreRule(file, int(line), pattern)
    return rules


def _check_ignore(repo: Repo, paths: list[str], *flags: str) -> str:
    """Git's answer: four fields for each path that a rule matches, each ended by a zero byte."""
    return run_git(
        repo.root, "check-ignore", "-vz", "--stdin", *flags, stdin="\0".join(paths), accept=(0, 1)
    )


def _folders_above(path: str) -> list[str]:
    """`a/` and `a/b/` for `a/b/c`."""
    below_root = PurePosixPath(path).parents[:-1]
    return [f"{folder}/" for folder in reversed(below_root)]


def _unignoring_lines(path: str, ignored: Collection[str]) -> Iterator[str]:
    """The lines of a .gitignore that make git see the path.

    Git does not look inside an ignored folder. So each one on the way is let in, and its other
    contents are ignored again.
    """
    for folder in _folders_above(path):
        if folder == f"{layout.HOME}/" or folder.endswith("/agents/"):
            yield f"!/{folder}"
            yield f"!/{folder}**"
            return
        if folder in ignored:
            yield f"!/{folder}"
            yield f"/{folder}*"
    yield f"!/{path}"

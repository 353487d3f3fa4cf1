"""Team files that git ignores. They would never reach a colleague, and neither would the bases that keep edits safe."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import PurePosixPath

from agentteam import layout
from agentteam.errors import AgentteamError
from agentteam.repo.git import run_git
from agentteam.repo.repo import Repo
from agentteam.sync.item import Item


@dataclass(frozen=True)
class Ignored:
    paths: tuple[str, ...]
    source: str
    line: int
    pattern: str
    fix: tuple[str, ...]
    """Lines for the end of the root's .gitignore. Empty if a deeper ignore file overrules that one."""

    @property
    def advice(self) -> str:
        if not self.fix:
            return f"Remove '{self.pattern}' from {self.source}."
        return "Add these lines to the end of .gitignore:\n" + "\n".join(
            f"  {line}" for line in self.fix
        )


def ignored_files(repo: Repo, items: Collection[Item]) -> Ignored | None:
    """Of the items' files and their bases."""
    paths = [
        *(item.path for item in items),
        *(layout.base_of(item.home) for item in items if item.home),
    ]
    folders = {folder for path in paths for folder in _folders_above(path)}
    rules = ignore_rules(repo, sorted({*paths, *folders}))
    ignored = tuple(path for path in paths if path in rules)
    if not ignored:
        return None
    deeper = [
        rules[path]
        for path in ignored
        if rules[path][0].endswith("/.gitignore") and repo.exists(rules[path][0])
    ]
    source, line, pattern = deeper[0] if deeper else rules[ignored[0]]
    fix = (
        ()
        if deeper
        else tuple(dict.fromkeys(line for path in ignored for line in _fix(path, rules)))
    )
    return Ignored(ignored, source, int(line), pattern, fix)


def ignore_rules(repo: Repo, paths: list[str]) -> dict[str, list[str]]:
    """The ignore file, line and pattern that each ignored path owes it to."""
    if not repo.in_git:
        return {}
    try:
        ask = partial(
            run_git,
            repo.root,
            "check-ignore",
            "-vz",
            "--stdin",
            stdin="\0".join(paths),
            accept=(0, 1),
        )
        # A large index is slow to read, and matters only if a rule matches: a tracked file is not ignored.
        output = ask("--no-index") and ask()
    except AgentteamError:  # No git, or a path behind a link: then there is nothing to say.
        return {}
    fields = output.split("\0")
    matches = (fields[start : start + 4] for start in range(0, len(fields) - 1, 4))
    return {match[3]: match[:3] for match in matches if not match[2].startswith("!")}


def _folders_above(path: str) -> list[str]:
    return [f"{folder}/" for folder in reversed(PurePosixPath(path).parents[:-1])]


def _fix(path: str, ignored: Collection[str]) -> Iterator[str]:
    """Git does not look inside an ignored folder. Each is opened, and its other contents are ignored again."""
    for folder in _folders_above(path):
        if folder == f"{layout.HOME}/" or folder.endswith("/agents/"):
            yield from (f"!/{folder}", f"!/{folder}**")
            return
        if folder in ignored:
            yield from (f"!/{folder}", f"/{folder}*")
    yield f"!/{path}"

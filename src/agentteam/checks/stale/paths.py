"""Which words of a prompt are paths in this repository, and which of those lead nowhere.

History is not asked: CI often has one commit, and must get the same answer as a laptop.
"""

import os
import re
from collections.abc import Collection

from agentteam import layout
from agentteam.checks.ignored import ignore_rules
from agentteam.probing.projects.folders import name_of, upwards
from agentteam.repo.reading import on_disk
from agentteam.repo.repo import Repo, folder_of, per_repo
from agentteam.repo.submodules import submodules

_PATH = re.compile(
    r"(?:\./)?((?:[\w.][\w.@+-]*/)*[\w.][\w.@+-]*/?)(?::\d[\d,-]*|#[\w-]*|::[\w:]+)?"
)
_PLACEHOLDER = re.compile(
    r"(?i:(?<![a-z])(?:foo|bar|baz|x+|xyz|my|your|some|example|path/to|name|file|filename|slug)(?![a-z]))"
    r"|NNN|YYYY|XXX|\.\.|(?:My|Your|Some|Foo|Example)[A-Z]|[a-z]Name\b"
)
_FILE_NAME = re.compile(
    r"\.[\w.-]{5,}|[^/]*\.(?:mdx?|rst|adoc|txt|jsonc?|ya?ml|toml|ini|cfg|xml|sql|proto|graphql|prisma|tf|nix|(?:ba)?sh"
    r"|ps1|py|[mc]?[jt]sx?|vue|svelte|s?css|html|go|mod|rs|rb|php|java|kts?|scala|cs|swift|dart|exs?|[ch]|cc|[ch]pp"
    r"|lua|zig|gradle|sbt)"
)
# A path below one of these is the repository's own even when the whole folder has gone.
_USUAL_FOLDERS = ("scripts", "script", "hack", "docs", "doc", ".github")
# Any other bare name may be a file anywhere, or of any project.
_LANDMARK = re.compile(
    r"\.(?:gitlab-ci|travis|drone|woodpecker|goreleaser|golangci|pre-commit-config)\.ya?ml|Jenkinsfile"
    r"|(?:azure-pipelines|bitbucket-pipelines|Taskfile|mkdocs)\.ya?ml|Makefile|[Jj]ustfile|tox\.ini|noxfile\.py"
    r"|(?:CONTRIBUTING|ARCHITECTURE|RELEASING|DEVELOPMENT|TESTING)\.md|[\w-]+\.sh"
)
# These come and go as the team works.
_TRANSIENT = (
    f"{layout.HOME}/",
    ".git/",
    ".claude/worktrees",
    ".claude/agent-memory",
    ".claude/settings",
)


def path_in(word: str) -> str:
    """`word` without a line number or anchor. Empty if it is no path, or stands for many."""
    found = _PATH.fullmatch(word)
    return (
        found[1]
        if found and not _PLACEHOLDER.search(found[1]) and not found[1].startswith(_TRANSIENT)
        else ""
    )


def is_file_name(word: str) -> bool:
    return bool(_FILE_NAME.fullmatch(word) or _LANDMARK.fullmatch(word))


def is_of_this_repo(repo: Repo, path: str) -> bool:
    """Rather than a branch, a package, a route, or a file of some other project."""
    top, slash, rest = path.partition("/")
    if not slash:
        return bool(_LANDMARK.fullmatch(path))
    if not rest or not (repo.is_folder(top) or top in _USUAL_FOLDERS):
        return False
    if path.endswith("/") or is_file_name(name_of(path)):
        return True
    is_deep = "/" in rest and repo.is_folder(folder_of(path))
    return "." not in name_of(path) and (is_deep or top in ("scripts", "script", "hack"))


def absent(repo: Repo, paths: Collection[str]) -> set[str]:
    """A path that git ignores is built or personal, and so is not missed."""
    missing = [path for path in paths if not may_exist(repo, path.rstrip("/"))]
    spellings = sorted({spelt for path in missing for spelt in (path, f"{path.rstrip('/')}/")})
    ignored = ignore_rules(repo, spellings) if missing else {}
    return {path for path in missing if path not in ignored and f"{path}/" not in ignored}


def may_exist(repo: Repo, path: str) -> bool:
    """A path that ends another is taken to be given from some subfolder."""
    if os.path.lexists(on_disk(repo.root, path)):
        return True
    # What lies in a submodule or behind a link need not be checked out.
    nearest = next(
        folder for folder in upwards(path) if os.path.lexists(on_disk(repo.root, folder))
    )
    if not repo.is_folder(nearest) and (
        os.path.islink(on_disk(repo.root, nearest)) or nearest in submodules(repo)
    ):
        return True
    return f"/{path}\n" in _all_paths(repo) or f"/{path}/" in _all_paths(repo)


@per_repo
def _all_paths(repo: Repo) -> str:
    return "\n".join(repo.under(".")) + "\n"

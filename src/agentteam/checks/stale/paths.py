"""Which words of a prompt are paths in this repository, and which of those lead nowhere."""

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
    r"(?:\./)?"
    r"(?P<path>(?:[\w.][\w.@+-]*/)*[\w.][\w.@+-]*/?)"
    r"(?::\d[\d,-]*|#[\w-]*|::[\w:]+)?"  # Line numbers, an anchor, or the name of a test.
)
_STAND_IN_WORDS = "foo|bar|baz|x+|xyz|my|your|some|example|path/to|name|file|filename|slug"
# A path that stands for many.
_PLACEHOLDER = re.compile(
    rf"(?i:(?<![a-z])(?:{_STAND_IN_WORDS})(?![a-z]))"
    r"|NNN|YYYY|XXX|\.\."
    r"|(?:My|Your|Some|Foo|Example)[A-Z]|[a-z]Name\b"  # MyComponent, componentName
)
_FILE_NAME = re.compile(
    r"\.[\w.-]{5,}"  # A hidden file. A shorter word is more likely a suffix, such as `.yaml`.
    r"|[^/]*\.(?:mdx?|rst|adoc|txt|jsonc?|ya?ml|toml|ini|cfg|xml|sql|proto|graphql|prisma|tf|nix"
    r"|(?:ba)?sh|ps1|py|[mc]?[jt]sx?|vue|svelte|s?css|html|go|mod|rs|rb|php|java|kts?|scala|cs"
    r"|swift|dart|exs?|[ch]|cc|[ch]pp|lua|zig|gradle|sbt)"
)
# The files in these often have no suffix.
_SCRIPT_FOLDERS = ("scripts", "script", "hack")
# A path below one of these is the repository's own even when the whole folder has gone.
_USUAL_FOLDERS = (*_SCRIPT_FOLDERS, "docs", "doc", ".github")
# Names that mean a file of this repository even with no folder before them. Any other bare name
# may be a file anywhere, or of any project.
_WELL_KNOWN_FILE = re.compile(
    r"\.(?:gitlab-ci|travis|drone|woodpecker|goreleaser|golangci|pre-commit-config)\.ya?ml"
    r"|(?:azure-pipelines|bitbucket-pipelines|Taskfile|mkdocs)\.ya?ml"
    r"|Jenkinsfile|Makefile|[Jj]ustfile|tox\.ini|noxfile\.py"
    r"|(?:CONTRIBUTING|ARCHITECTURE|RELEASING|DEVELOPMENT|TESTING)\.md"
    r"|[\w-]+\.sh"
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
    if not found:
        return ""
    path = found["path"]
    if _PLACEHOLDER.search(path) or path.startswith(_TRANSIENT):
        return ""
    return path


def is_file_name(word: str) -> bool:
    return bool(_FILE_NAME.fullmatch(word) or _WELL_KNOWN_FILE.fullmatch(word))


def is_of_this_repo(repo: Repo, path: str) -> bool:
    """Whether the path means a file here, and no branch, package, route or other project's file."""
    if "/" not in path:
        return bool(_WELL_KNOWN_FILE.fullmatch(path))
    top, _, rest = path.partition("/")
    if not rest or not (repo.is_folder(top) or top in _USUAL_FOLDERS):
        return False
    if path.endswith("/") or is_file_name(name_of(path)):
        return True
    if "." in name_of(path):
        return False
    is_in_a_real_subfolder = "/" in rest and repo.is_folder(folder_of(path))
    return is_in_a_real_subfolder or top in _SCRIPT_FOLDERS


def absent(repo: Repo, paths: Collection[str]) -> set[str]:
    """The paths that lead nowhere. One that git ignores is built or personal, and is not missed."""
    missing = [path for path in paths if not may_exist(repo, path.rstrip("/"))]
    if not missing:
        return set()
    # A rule for a folder matches a missing path only if that ends in a slash.
    as_folders = [f"{path.rstrip('/')}/" for path in missing]
    ignored = ignore_rules(repo, sorted({*missing, *as_folders}))
    return {path for path in missing if path not in ignored and f"{path}/" not in ignored}


def may_exist(repo: Repo, path: str) -> bool:
    """Whether the path exists from the root or from some subfolder, or we cannot tell."""
    if os.path.lexists(on_disk(repo.root, path)) or _is_out_of_sight(repo, path):
        return True
    return f"/{path}\n" in _all_paths(repo) or f"/{path}/" in _all_paths(repo)


def _is_out_of_sight(repo: Repo, path: str) -> bool:
    """Whether the path lies in a submodule or behind a link, which need not be checked out."""
    for folder in upwards(path):
        if repo.is_folder(folder):
            return False
        place = on_disk(repo.root, folder)
        if os.path.lexists(place):
            return os.path.islink(place) or folder in submodules(repo)
    return False


@per_repo
def _all_paths(repo: Repo) -> str:
    """Every file on a line of its own. One text is far quicker to search than a list."""
    return "\n".join(repo.under(".")) + "\n"

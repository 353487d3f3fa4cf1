"""Which workspace a project belongs to, by each ecosystem's own way of listing members."""

import posixpath
import re
from collections.abc import Callable
from fnmatch import fnmatchcase

from agentteam.probing.projects.folders import upwards
from agentteam.repo.parsers import as_strings, dig
from agentteam.repo.repo import Repo, join, per_repo

_EVERYTHING = ["**"]
_MAX_GLOBS = 200


def workspace_of(repo: Repo, ecosystem: str, folder: str) -> str | None:
    """The root of the workspace that lists `folder`. A root belongs to its own workspace."""
    if ecosystem not in _MEMBER_PATTERNS:
        return None
    found = None
    for root in upwards(folder):
        members = _members(repo, ecosystem, root)
        if members and (root == folder or members.includes(found or folder)):
            found = root
            if ecosystem != "maven":  # Maven's modules have modules of their own.
                break
    return found


class _Members:
    """Folder patterns from a workspace's root, where a leading `!` excludes."""

    def __init__(self, root: str, patterns: list[str]) -> None:
        self.prefix = "" if root == "." else f"{root}/"
        listed = [
            posixpath.normpath(pattern) for pattern in patterns if not pattern.startswith("!")
        ]
        self.exact = set(listed)
        self.globs = [pattern.split("/") for pattern in listed if "*" in pattern][:_MAX_GLOBS]
        excluded = [pattern[1:] for pattern in patterns if pattern.startswith("!")][:_MAX_GLOBS]
        self.excluded = [posixpath.normpath(pattern).split("/") for pattern in excluded]

    def includes(self, folder: str) -> bool:
        inside = folder.removeprefix(self.prefix)
        names = inside.split("/")
        is_listed = inside in self.exact or any(_fits(names, glob) for glob in self.globs)
        return is_listed and not any(_fits(names, glob) for glob in self.excluded)


def _fits(names: list[str], glob: list[str]) -> bool:
    """Tracks how many names each part can have used up, so that no pattern can make it backtrack."""
    used = {0}
    for part in glob:
        if part == "**":
            used = set(range(min(used), len(names) + 1))
        else:
            used = {
                count + 1
                for count in used
                if count < len(names) and fnmatchcase(names[count], part)
            }
        if not used:
            return False
    return len(names) in used


@per_repo
def _members(repo: Repo, ecosystem: str, root: str) -> _Members | None:
    patterns = _MEMBER_PATTERNS[ecosystem](repo, root)
    return _Members(root, patterns) if patterns else None


def _node(repo: Repo, root: str) -> list[str]:
    listed = dig(repo.json(join(root, "package.json")), "workspaces")
    return (
        as_strings(dig(repo.yaml(join(root, "pnpm-workspace.yaml")), "packages"))
        or as_strings(dig(listed, "packages") or listed)
        or _all_if_present(repo, root, "nx.json", "lerna.json", "rush.json")
    )


def _deno(repo: Repo, root: str) -> list[str]:
    listed = dig(
        repo.jsonc(join(root, "deno.json")) or repo.jsonc(join(root, "deno.jsonc")), "workspace"
    )
    return as_strings(dig(listed, "members") or listed)


def _python(repo: Repo, root: str) -> list[str]:
    workspace = dig(repo.toml(join(root, "pyproject.toml")), "tool", "uv", "workspace")
    members = as_strings(dig(workspace, "members"))
    return members and [
        *members,
        *(f"!{pattern}" for pattern in as_strings(dig(workspace, "exclude"))),
    ]


def _rust(repo: Repo, root: str) -> list[str]:
    # Cargo refuses to build a crate below a workspace unless it is a member or excluded.
    workspace = dig(repo.toml(join(root, "Cargo.toml")), "workspace")
    if workspace is None:
        return []
    return [*_EVERYTHING, *(f"!{folder}/**" for folder in as_strings(dig(workspace, "exclude")))]


def _go(repo: Repo, root: str) -> list[str]:
    return re.findall(
        r'(?m)^[ \t]*(?:use[ \t]+)?"?([\w./-]+)"?[ \t]*(?://.*)?$', repo.text(join(root, "go.work"))
    )


def _maven(repo: Repo, root: str) -> list[str]:
    return [
        name.strip()
        for name in re.findall(r"<module>([^<]+)</module>", repo.text(join(root, "pom.xml")))
    ]


def _gradle(repo: Repo, root: str) -> list[str]:
    settings = repo.text(join(root, "settings.gradle.kts")) or repo.text(
        join(root, "settings.gradle")
    )
    return _EVERYTHING if re.search(r"(?m)^[ \t]*include\b", settings) else []


def _dotnet(repo: Repo, root: str) -> list[str]:
    return _EVERYTHING if root in _solution_folders(repo) else []


@per_repo
def _solution_folders(repo: Repo) -> frozenset[str]:
    return frozenset(posixpath.dirname(path) or "." for path in repo.find("*.sln", "*.slnx"))


def _dart(repo: Repo, root: str) -> list[str]:
    listed = as_strings(dig(repo.yaml(join(root, "pubspec.yaml")), "workspace"))
    return listed or as_strings(dig(repo.yaml(join(root, "melos.yaml")), "packages"))


def _elixir(repo: Repo, root: str) -> list[str]:
    return [
        f"{apps}/*"
        for apps in re.findall(r'apps_path: "([\w/]+)"', repo.text(join(root, "mix.exs")))
    ]


def _haskell(repo: Repo, root: str) -> list[str]:
    return _all_if_present(repo, root, "cabal.project", "stack.yaml")


def _all_if_present(repo: Repo, root: str, *names: str) -> list[str]:
    return _EVERYTHING if any(repo.is_file(join(root, name)) for name in names) else []


_MEMBER_PATTERNS: dict[str, Callable[[Repo, str], list[str]]] = {
    "node": _node,
    "deno": _deno,
    "python": _python,
    "rust": _rust,
    "go": _go,
    "maven": _maven,
    "gradle": _gradle,
    "dotnet": _dotnet,
    "dart": _dart,
    "elixir": _elixir,
    "haskell": _haskell,
}

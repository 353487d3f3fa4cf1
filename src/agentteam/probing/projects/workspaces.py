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
# A folder on a line of go.work, after `use` or alone inside `use ( ... )`.
_GO_USE = re.compile(r'(?m)^[ \t]*(?:use[ \t]+)?"?([\w./-]+)"?[ \t]*(?://.*)?$')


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


def node_workspace_patterns(repo: Repo) -> list[str]:
    """The member patterns of every Node workspace, from the repository's root. `!` excludes."""
    roots = set()
    for path in repo.find("package.json", "pnpm-workspace.yaml"):
        if root := workspace_of(repo, "node", posixpath.dirname(path) or "."):
            roots.add(root)
    patterns = []
    for root in sorted(roots):
        for pattern in _node(repo, root):
            mark = "!" if pattern.startswith("!") else ""
            patterns.append(mark + posixpath.normpath(f"{root}/{pattern.removeprefix('!')}"))
    return patterns


class _Members:
    """Folder patterns from a workspace's root, where a leading `!` excludes."""

    def __init__(self, root: str, patterns: list[str]) -> None:
        self.prefix = "" if root == "." else f"{root}/"
        self.exact = set()
        globs = []
        excluded = []
        for pattern in patterns:
            path = posixpath.normpath(pattern.removeprefix("!"))
            if pattern.startswith("!"):
                excluded.append(path.split("/"))
                continue
            self.exact.add(path)
            if "*" in path:
                globs.append(path.split("/"))
        self.globs = globs[:_MAX_GLOBS]
        self.excluded = excluded[:_MAX_GLOBS]

    def includes(self, folder: str) -> bool:
        inside = folder.removeprefix(self.prefix)
        names = inside.split("/")
        is_listed = inside in self.exact or any(_fits(names, glob) for glob in self.globs)
        return is_listed and not any(_fits(names, glob) for glob in self.excluded)


def _fits(names: list[str], glob: list[str]) -> bool:
    """Whether the names on a folder's path fit the parts of a pattern."""
    # How many names the parts so far can have used up. This way no pattern makes it backtrack.
    used = {0}
    for part in glob:
        used_next: set[int] = set()
        if part == "**":
            used_next.update(range(min(used), len(names) + 1))
        else:
            for count in used:
                if count < len(names) and fnmatchcase(names[count], part):
                    used_next.add(count + 1)
        if not used_next:
            return False
        used = used_next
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
    config = repo.jsonc(join(root, "deno.json")) or repo.jsonc(join(root, "deno.jsonc"))
    listed = dig(config, "workspace")
    return as_strings(dig(listed, "members") or listed)


def _python(repo: Repo, root: str) -> list[str]:
    workspace = dig(repo.toml(join(root, "pyproject.toml")), "tool", "uv", "workspace")
    members = as_strings(dig(workspace, "members"))
    if not members:
        return []
    return members + [f"!{pattern}" for pattern in as_strings(dig(workspace, "exclude"))]


def _rust(repo: Repo, root: str) -> list[str]:
    # Cargo refuses to build a crate below a workspace unless it is a member or excluded.
    workspace = dig(repo.toml(join(root, "Cargo.toml")), "workspace")
    if workspace is None:
        return []
    excluded = as_strings(dig(workspace, "exclude"))
    return _EVERYTHING + [f"!{folder}/**" for folder in excluded]


def _go(repo: Repo, root: str) -> list[str]:
    return _GO_USE.findall(repo.text(join(root, "go.work")))


def _maven(repo: Repo, root: str) -> list[str]:
    modules = re.findall(r"<module>([^<]+)</module>", repo.text(join(root, "pom.xml")))
    return [name.strip() for name in modules]


def _gradle(repo: Repo, root: str) -> list[str]:
    in_kotlin = repo.text(join(root, "settings.gradle.kts"))
    settings = in_kotlin or repo.text(join(root, "settings.gradle"))
    if re.search(r"(?m)^[ \t]*include\b", settings):
        return _EVERYTHING
    return []


def _dotnet(repo: Repo, root: str) -> list[str]:
    return _EVERYTHING if root in _solution_folders(repo) else []


@per_repo
def _solution_folders(repo: Repo) -> frozenset[str]:
    return frozenset(posixpath.dirname(path) or "." for path in repo.find("*.sln", "*.slnx"))


def _dart(repo: Repo, root: str) -> list[str]:
    listed = as_strings(dig(repo.yaml(join(root, "pubspec.yaml")), "workspace"))
    return listed or as_strings(dig(repo.yaml(join(root, "melos.yaml")), "packages"))


def _elixir(repo: Repo, root: str) -> list[str]:
    folders = re.findall(r'apps_path: "([\w/]+)"', repo.text(join(root, "mix.exs")))
    return [f"{folder}/*" for folder in folders]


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

"""Whose a file is: the team's, the tester's, the documenter's or the release role's."""

import os
import posixpath
import re
from collections.abc import Callable, Sequence
from functools import cache

from agentteam import layout
from agentteam.errors import AgentteamError
from agentteam.runtime.guard.places import Place, below
from agentteam.runtime.policy import Policy

# These enforce the rules. The team's other files state them, and the lead may ask to edit those.
ENFORCING = (layout.RUNS, layout.POLICY, layout.SETTINGS, ".claude/settings.local.json")

_DOCUMENTATION = r"""(?ix)
    \.(md|mdx|markdown|rst|adoc|asciidoc|rdoc|pod|org|qmd)$
    | ^(docs?|documentation|man)/
    | (^|/)(readme|changelog|changes|news|contributing|authors)(\.txt)?$
    # What is not code in a docs folder further down.
    | (^|/)docs?/.*\.(txt|png|svg|jpe?g|gif|webp|html|css|json|ya?ml|mmd|puml|ipynb)$
    # A site's table of contents.
    | (^|/)(mkdocs\.ya?ml|book\.toml|sidebars\.[jt]s(on)?|_toc\.yml|docs\.json|mint\.json)$
    | (^|/)(changelog\.d|\.changeset|newsfragments)/
"""
# Markdown that steers agents is no documentation.
_INSTRUCTIONS = r"""(?ix)
    (^|/)(claude|agents|gemini)(\.local)?\.md$
    | (^|/)\.(claude|cursor|codex)/
    | (^|/)copilot-instructions\.md$
"""
_VERSION_OR_CHANGELOG = r"""(?ix)
    (^|/)(
        (change(log|s)|history|news|release[_-]?notes|releases)([_-][\w.-]+)?(\.(md|rst|txt|adoc))?
        | _*(version|about)_*(\.\w+)?
        # Manifests that hold the version.
        | (package|lerna|composer|deno|jsr|manifest|plugin|tauri\.conf)\.json
        | (chart|pubspec|galaxy)\.ya?ml | (pyproject|cargo|gleam|project)\.toml | setup\.(py|cfg)
        | pom\.xml | gradle\.properties | build\.(gradle(\.kts)?|sbt|zig\.zon) | mix\.exs
        | [^/]+\.(gemspec|podspec|cabal|csproj|nuspec) | directory\.build\.props
        | citation\.cff | description
        # The state of release tools.
        | \.release-please-manifest\.json | \.bumpversion\.(cfg|toml)
    )$
    | (^|/)(changelog\.d|changelogs?|\.changes(et)?|newsfragments|release-?notes)/
    | ^dist(/|$)
"""
# A backslash that escapes nothing which is special in a pattern.
_WINDOWS_SEPARATOR = r"\\(?![#! \[\]])"
_MAX_FILES = 20_000
_MIGRATION = r"(?i)(^|/)(migrations?|db/migrate|alembic/versions|db/changelog)/"


def team_files(policy: Policy) -> tuple[str, ...]:
    """The files and folders that no role changes. One may end in `*`."""
    return (*ENFORCING, layout.HOME, layout.MANIFEST, *policy.team_paths)


def belongs_to(access: str, path: str, policy: Policy) -> bool:
    """Whether a path is one that the `tests`, `docs` or `release` level may edit."""
    if access == "docs" and re.search(_INSTRUCTIONS, path):
        return False
    if _is_probed(access, path, policy):
        return True
    if access == "docs":
        return bool(re.search(_DOCUMENTATION, path))
    if access == "tests":
        from agentteam.commands.test_files import is_test_path

        return is_test_path(policy.catalogue(), path)
    if re.search(_VERSION_OR_CHANGELOG, path):
        return True
    # A lock file holds the project's own version too, but a requirements file does not.
    return policy.catalogue().is_lock_file(path) and not path.endswith(".txt")


def is_migration(policy: Policy, path: str) -> bool:
    return _is_probed("migrations", path, policy) or bool(re.search(_MIGRATION, path))


def is_under(path: str, entries: Sequence[str]) -> bool:
    """Whether a path is one of the entries or inside one. Case is ignored, as macOS does."""
    path = f"{path.lower()}/"
    for entry in entries:
        start = entry.removesuffix("*") if entry.endswith("*") else f"{entry}/"
        if path.startswith(start.lower()):
            return True
    return False


def holds(folder: str, entries: Sequence[str]) -> bool:
    """Whether one of the entries is inside a folder."""
    return folder == "." or any(each.lower().startswith(f"{folder.lower()}/") for each in entries)


def fits_gitignore(path: str, patterns: Sequence[str]) -> bool:
    """Whether a path fits the config's patterns, which are written as in .gitignore."""
    if not patterns:
        return False
    return _matcher(tuple(patterns))(path)


def holds_fitting_file(folder: Place, patterns: Sequence[str]) -> bool:
    """Whether a file below a folder fits the config's patterns. A huge folder is read in part."""
    files_left = _MAX_FILES
    for parent, subfolders, names in os.walk(folder.real):
        subfolders[:] = [name for name in subfolders if name not in (".git", "node_modules")]
        inside = below(parent, folder.real)
        for name in names:
            if fits_gitignore(posixpath.normpath(f"{folder.path}/{inside}/{name}"), patterns):
                return True
        files_left -= len(names)
        if files_left < 0:
            break
    return False


def is_ignored(real: str, root: str) -> bool:
    """Whether git ignores a file. A tracked one is never ignored."""
    from pathlib import Path

    from agentteam.repo.git import run_git

    try:
        return bool(run_git(Path(root), "check-ignore", "--", real, accept=(0, 1)))
    except AgentteamError:
        return False


@cache
def _matcher(patterns: tuple[str, ...]) -> Callable[[str], bool]:
    from pathspec import GitIgnoreSpec

    lines = []
    for pattern in patterns:
        # As people also write them: `./src/gen`, and `src\gen` on Windows.
        pattern = re.sub(_WINDOWS_SEPARATOR, "/", pattern)
        lines.append(pattern[1:] if pattern.startswith("./") else pattern)
    try:
        return GitIgnoreSpec.from_lines(lines).match_file
    except ValueError:
        return lambda path: False


def _is_probed(kind: str, path: str, policy: Policy) -> bool:
    """Whether a path is among those that the probe found for a kind, such as `tests`."""
    return any(f"{path}/".startswith(f"{own}/") for own in policy.paths.get(kind, ()))

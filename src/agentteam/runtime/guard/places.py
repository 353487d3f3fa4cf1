"""Where a path really leads, and what kind of file is there."""

import os
import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from agentteam import layout
from agentteam.runtime.guard.effects import ANYTHING
from agentteam.runtime.policy import Policy

# What enforces the rules, and what states them. During a run the lead may ask to edit only the second.
ENFORCING = (layout.RUNS, layout.POLICY, layout.SETTINGS, ".claude/settings.local.json")
TEAM_FILES = (
    *ENFORCING,
    layout.HOME,
    layout.AGENTS,
    layout.MANIFEST,
    f"{layout.SKILLS}/agent-team*",
    f"{layout.SKILLS}/fact-check",
    *(f".{client}/agents" for client in ("codex", "cursor", "gemini", "github", "opencode")),
)

_PROSE = r"\.(md|mdx|markdown|rst|adoc|asciidoc|rdoc|pod|org|qmd)$"
_USUAL = {
    "tests": (
        r"(^|/)((?i:tests?|testdata|test[_-](data|utils?|helpers?|support|fixtures)|e2e|cypress|molecule|fixtures)"
        r"|__(tests?|mocks|snapshots|fixtures)__|(?i:(unit|integration|e2e|functional|acceptance)[_-]?tests?)"
        r"|[\w.]+(Tests|\.Test)|src/\w+Test|src/testFixtures)/"
        r"|(^|/)spec/(?!.*\.(md|rst|txt|adoc)$)|^t/"
        r"|(^|/)(test_[^/]+|tests?\.(py|rs|[cm]?[jt]s)|conftest\.py|runtests\.jl|test-[^/]+\.R)$"
        r"|[._-](tests?|cy|e2e|unittest|tftest)\.\w+$|[._-]spec\.(?!ya?ml|json|md)\w+$|_SUITE\.erl$"
        r"|[a-z\d](Tests?|IT)\.(java|kt|scala|groovy|cs|fs|php|swift|mm?)$|\.(bats|feature|snap|robot|t\.sol|Tests\.ps1)$"
    ),
    "docs": (
        rf"(?i){_PROSE}|^(docs?|documentation|man)/|(^|/)(readme|changelog|changes|news|contributing|authors)(\.txt)?$"
        r"|(^|/)docs?/.*\.(txt|png|svg|jpe?g|gif|webp|html|css|json|ya?ml|mmd|puml|ipynb)$"
        r"|(^|/)(mkdocs\.ya?ml|book\.toml|sidebars\.[jt]s(on)?|_toc\.yml|docs\.json|mint\.json)$"
        r"|(^|/)(changelog\.d|\.changeset|newsfragments)/"
    ),
    "release": (
        r"(?i)(^|/)((change(log|s)|history|news|release[_-]?notes|releases)([_-][\w.-]+)?(\.(md|rst|txt|adoc))?"
        r"|_*(version|about)_*(\.\w+)?|package(-lock)?\.json|(pnpm-lock|chart|pubspec|galaxy)\.ya?ml|lerna\.json"
        r"|(pyproject|cargo|gleam|project)\.toml|setup\.(py|cfg)|(cargo|uv|poetry|yarn|gemfile)\.lock|pom\.xml"
        r"|gradle\.properties|build\.(gradle(\.kts)?|sbt|zig\.zon)|mix\.exs|(composer|deno|jsr|manifest|plugin)\.json"
        r"|[^/]+\.(gemspec|podspec|cabal|csproj|nuspec)|directory\.build\.props|citation\.cff|description"
        r"|\.release-please-manifest\.json|\.bumpversion\.(cfg|toml)|tauri\.conf\.json)$"
        r"|(^|/)(changelog\.d|changelogs?|\.changes(et)?|newsfragments|release-?notes)/|^dist(/|$)"
    ),
    "migrations": r"(?i)(^|/)(migrations?|db/migrate|alembic/versions|db/changelog)/",
}
# Markdown that steers agents is no documentation.
_INSTRUCTIONS = r"(?i)(^|/)((claude|agents|gemini)(\.local)?\.md$|\.(claude|cursor|codex)/|copilot-instructions\.md$)"


class Place(NamedTuple):
    path: str
    """From the root of the repository that holds it, with `/`. Absolute where none does."""
    repo: str | None
    """`.` for the project, a related repository as the config names it, or None."""
    real: str


def joined(cwd: str, path: str) -> str:
    """Not normalised: `link/..` is wherever the link leads."""
    if os.name == "nt":
        path = re.sub(r"^/([a-zA-Z])/", r"\1:/", path)  # As Git Bash spells a drive.
    return (
        path if path.startswith((ANYTHING, "/dev/")) else os.path.join(cwd, path) if path else cwd
    )


def locate(path: str, root: str, related: Sequence[str]) -> Place:
    if path.startswith(ANYTHING):
        ours = re.search(r"\.(agentteam|claude)(/.*|$)", path)
        return Place(ours[0] if ours else path, ".", path)
    # No system opens a longer path, and following one takes time by the square of its length.
    real = os.path.realpath(path if len(path) < 4096 else os.path.normpath(path)[:4096])
    for repo in (".", *related):
        inside = below(real, os.path.realpath(os.path.join(root, os.path.expanduser(repo))))
        if inside is not None:
            return Place(re.sub(r"^\.claude/worktrees/[^/]+(/|$)", "", inside) or ".", repo, real)
    return Place(real.replace(os.sep, "/"), None, real)


def below(path: str, folder: str) -> str | None:
    """The way from a folder down to a path, or None if there is none."""
    prefix = os.path.join(folder, "")
    if not os.path.normcase(os.path.join(path, "")).startswith(os.path.normcase(prefix)):
        return None
    return path[len(prefix) :].replace(os.sep, "/") or "."


def scratch_folder() -> str:
    return os.environ.get("TMPDIR") or os.environ.get("TEMP") or "/tmp"


def is_scratch(real: str, root: str) -> bool:
    """In the temporary folder. Where the project or the home folder is there too, their surroundings are not."""
    for folder in map(os.path.realpath, (scratch_folder(), "/tmp")):
        if (inside := below(real, folder)) not in (None, "."):
            taken = [
                below(os.path.realpath(each), folder) or ""
                for each in (root, os.path.expanduser("~"))
            ]
            return str(inside).partition("/")[0] not in [each.partition("/")[0] for each in taken]
    return False


def is_under(path: str, entries: Sequence[str]) -> bool:
    """Letter case is ignored, as macOS and Windows do."""
    return any(
        wildcard_match(each, path.lower()) or wildcard_match(f"{each}/*", path.lower())
        for each in entries
    )


def holds(path: str, entries: Sequence[str]) -> bool:
    return path == "." or any(each.startswith(f"{path.lower()}/") for each in entries)


def is_a(kind: str, path: str, policy: Policy) -> bool:
    """Whether a file belongs to the `tests`, `docs`, `release` or `migrations`."""
    if kind == "docs" and re.search(_INSTRUCTIONS, path):
        return False
    own = any(path == each or path.startswith(f"{each}/") for each in policy.paths.get(kind, ()))
    return own or bool(re.search(_USUAL[kind], path))


def wildcard_match(pattern: str, text: str) -> bool:
    return pattern == text or ("*" in pattern and fnmatchcase(text, pattern.replace("[", "[[]")))


def matches_any(path: str, patterns: Sequence[str]) -> bool:
    """With the config's gitignore-style patterns."""
    if not patterns:
        return False
    from pathspec import GitIgnoreSpec

    try:
        return GitIgnoreSpec.from_lines(patterns).match_file(path)
    except ValueError:
        return False

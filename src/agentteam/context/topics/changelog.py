"""How a change gets into the changelog: as a fragment, or as an entry written along with it."""

from collections.abc import Sequence
from typing import NamedTuple

from agentteam.context.line import Line, cited
from agentteam.probing.facts import Facts
from agentteam.probing.projects.file_kinds import product_code
from agentteam.repo.parsers import as_strings, dig
from agentteam.repo.repo import Repo, join
from agentteam.text import code

ENTRY_OPENING = "A change that users will notice gets an entry in "
# A changelog counts as kept by hand if this many code changes, and this share, had an entry.
_MIN_ENTRIES = 5
_MIN_SHARE = 0.2


class _Fragments(NamedTuple):
    """A folder that gets one small file for each change."""

    folder: str
    noun: str
    """What its tool calls such a file."""
    config: str = ""
    """The file that sets the tool up, if it needs one."""


_USUAL_FRAGMENTS = (
    _Fragments(".changeset", "changeset", ".changeset/config.json"),
    _Fragments(".changes/unreleased", "changie fragment", ".changie.yaml"),
    _Fragments(".nx/version-plans", "version plan"),
    _Fragments("releasenotes/notes", "release note"),
    _Fragments("changelogs/fragments", "changelog fragment"),
    _Fragments("changelogs/unreleased", "changelog fragment"),
    _Fragments("changelog/unreleased", "changelog fragment"),
    _Fragments("changelog.d", "changelog fragment"),
    _Fragments(".changelog", "changelog fragment"),
    _Fragments("newsfragments", "news fragment"),
    _Fragments("news.d", "news fragment"),
)


def changelog_lines(repo: Repo, facts: Facts, changes: Sequence[frozenset[str]]) -> list[Line]:
    if fragments := _find_fragments(repo):
        return [_fragments_line(fragments)]
    code_changes = [files for files in changes if product_code(repo, files)]
    lines = []
    for path in facts.values("changelog"):
        entries = sum(path in files for files in code_changes)
        if entries >= _MIN_ENTRIES and entries >= _MIN_SHARE * len(code_changes):
            evidence = f"as {entries} of the last {len(code_changes)} code changes did"
            lines.append(Line(f"{ENTRY_OPENING}{code(path)} ({evidence})", about=path))
    return lines


def _find_fragments(repo: Repo) -> _Fragments | None:
    for config in ("towncrier.toml", "pyproject.toml"):
        if folders := as_strings(dig(repo.toml(config), "tool", "towncrier", "directory")):
            return _Fragments(join(".", folders[0]), "towncrier fragment", config)
    if repo.is_file("nx.json") and dig(repo.jsonc("nx.json"), "release", "versionPlans"):
        return _Fragments(".nx/version-plans", "version plan", "nx.json")
    for usual in _USUAL_FRAGMENTS:
        is_set_up = not usual.config or repo.is_file(usual.config)
        if is_set_up and repo.is_folder(usual.folder):
            return usual
    return None


def _fragments_line(fragments: _Fragments) -> Line:
    evidence = "the folder is there for them"
    if fragments.config:
        evidence = cited([fragments.config])
    folder = code(f"{fragments.folder}/")
    text = f"A change that users will notice gets a {fragments.noun} in {folder} ({evidence})"
    return Line(text, about=fragments.folder)

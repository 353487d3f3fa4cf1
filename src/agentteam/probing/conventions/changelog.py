"""How a change gets into the changelog: as a fragment, as an entry by hand, or through a tool."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from agentteam.probing.automation.uses import automation
from agentteam.probing.conventions.changelog_writers import written_by_a_tool
from agentteam.probing.conventions.pull_request_template import TEMPLATES
from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.guides.changelogs import has_open_section
from agentteam.probing.guides.contributing import contributing_says, guide_texts
from agentteam.probing.history.changes import whole_changes
from agentteam.probing.history.habits import CHANGES_READ, Tally, Thresholds, habits, whole_history
from agentteam.probing.projects.file_kinds import product_code
from agentteam.repo.parsers import as_strings, dig
from agentteam.repo.repo import Repo, folder_of, join

CHANGELOG_DUTIES = ("changelog_fragments", "changelog_entry", "generated_changelog")

# Many changes to code are ones that no user notices, so a fifth of them is already a habit.
_THRESHOLDS = Thresholds(found_above=0.2, lost_below=0.05, min_agreeing=5)
# CI actions that fail a pull request which leaves the changelog alone.
_ENFORCERS = ("changelog-enforcer", "changelog-check", "check-changelog")
_ITS_NAME = r"(change ?log|\b(changes|history|news)\.\w)"
_ASKS_FOR_AN_ENTRY = re.compile(
    rf"(?i)\b(add|append|updat|includ|entry|document|note)\w*\b.{{0,80}}{_ITS_NAME}"
    rf"|{_ITS_NAME}.{{0,40}}\b(added|updated|entry)"
)
_DENIES = re.compile(r"(?i)\b(not|never|no|automatic\w*|generated|maintainers?|label)\b|n't")
_OPTIONAL = re.compile(r"(?i)\b(optional(ly)?|feel free|if you (feel like|like|want|wish))\b")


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
_PLAINLY_NAMED_FOLDERS = ("changelog", "changes", "news")
_VERSION_OR_YEAR = re.compile(r"\d\.\d|/20\d\d\b")


def changelog_duties(
    repo: Repo, changelogs: Sequence[Fact], stored: Sequence[Fact], *, reads_history: bool
) -> list[Fact]:
    """Facts of one of three kinds, which rule each other out. `stored` are earlier entry duties."""
    if fragments := _find_fragments(repo):
        evidence = (Evidence(fragments.config or fragments.folder),)
        return [Fact("changelog_fragments", fragments.folder, evidence, detail=fragments.noun)]
    if not changelogs:
        return []
    paths = [fact.value for fact in changelogs]
    if enforcers := automation(repo).using(_ENFORCERS):
        return [Fact("changelog_entry", paths[0], (enforcers[0].evidence,))]
    still_there = [fact for fact in stored if fact.value in paths]
    # History alone may show only how a maintainer prepares releases.
    requests = [line for guide in guide_texts(repo).values() for line in _requests_in(guide)]
    templates = [path for path in repo.find(*TEMPLATES) if _requests_in(repo.skim(path))]
    if requests and not templates and all(map(_OPTIONAL.search, requests)):
        return written_by_a_tool(repo, paths)
    open_to_entries = [
        path
        for path in paths
        if requests
        or templates
        or has_open_section(repo, path)
        or any(fact.value == path for fact in still_there)
    ]
    tallies = _entry_tallies(repo, open_to_entries) if reads_history else []
    # What people do goes before a tool's settings: some tools only date what was written by hand.
    by_hand = habits(still_there, tallies, _THRESHOLDS)
    if len(paths) > 1:
        # Each package has its own, which is no place for a change to another.
        by_hand = [replace(fact, dir=folder_of(fact.value)) for fact in by_hand]
    found = by_hand or written_by_a_tool(repo, paths)
    if not found and templates and len(paths) == 1 and has_open_section(repo, paths[0]):
        return [Fact("changelog_entry", paths[0], (Evidence(templates[0]),))]
    return found


def _requests_in(guide: str) -> list[str]:
    """The lines that ask for an entry."""
    lines = guide.split("\n")
    return [line for line in lines if _ASKS_FOR_AN_ENTRY.search(line) and not _DENIES.search(line)]


def _entry_tallies(repo: Repo, paths: Sequence[str]) -> list[Tally]:
    """For each changelog, how many of the recent changes to code also changed it."""
    commits = whole_history(repo, CHANGES_READ, with_files=True)
    changes = whole_changes(repo, commits, CHANGES_READ)
    code_changes = [files for files in changes if product_code(repo, files)]
    tallies = []
    for path in paths:
        entries = sum(path in files for files in code_changes)
        note = f"as {entries} of the last {len(code_changes)} code changes did"
        fact = Fact("changelog_entry", path, (Evidence(path),), note=note)
        tallies.append(Tally(fact, entries, len(code_changes)))
    return tallies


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
    # These names are as often those of a folder of pages, one for each release.
    for folder in _PLAINLY_NAMED_FOLDERS:
        files = repo.under(folder)
        if not files or any(map(_VERSION_OR_YEAR.search, files)):
            continue
        if repo.find("/changelog.*", "/news.*") and contributing_says(repo, f"`{folder}/"):
            return _Fragments(folder, "changelog fragment")
    return None

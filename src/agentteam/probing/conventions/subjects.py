"""The shape that a project's commit subjects have, where nothing in the tree says so."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.guides.contributing import guide_texts
from agentteam.probing.history.changes import is_by_a_bot, is_routine_subject
from agentteam.probing.history.habits import SUBJECTS_READ, Tally, Thresholds, habits, whole_history
from agentteam.repo.history import Commit
from agentteam.repo.repo import Repo

_SUBJECTS_COUNTED = 100
_THRESHOLDS = Thresholds(found_above=0.7, lost_below=0.4, min_agreeing=10)
# Git and the forges write these subjects themselves.
_AUTOMATIC = ("Merge ", "Revert ", "fixup! ", "squash! ")
_CONVENTIONAL = "Conventional Commits"
_STATES_A_FORM = re.compile(
    r"(?is)\bcommit(s\W+titles?| (message|subject|title)s?)\b[^.]{0,60}\b(prefix\w*|form|format)\b"
)
_SHOWS_CONVENTIONAL = re.compile(r"(?i:conventional|angular|semantic)|\b(feat|chore)\b|\bfix[:(]")


class _Shape(NamedTuple):
    name: str
    """It follows "Commit subjects use"."""
    prefix: re.Pattern[str]
    shows_example: bool = True


# A subject has the first of these that fits.
_SHAPES = (
    # Such as "fix: " and "feat(api)!: ".
    _Shape(
        _CONVENTIONAL,
        re.compile(
            r"(feat|fix|docs|style|refactor|ref|perf|tests?|build|ci|chore|revert|deps|release)"
            r"(\([^()]{1,60}\))?!?: "
        ),
        shows_example=False,
    ),
    # Such as "Fix: " and "Chore(deps): ", which name no area.
    _Shape(
        "a capitalised type in front",
        re.compile(
            r"(Fix|Bugfix|Feat|Feature|Enhancement|Chore|Refactor|Documentation|Performance)"
            r"(\([^()]{1,60}\))?: "
        ),
    ),
    # Such as "ABC-12: " and "[ABC-12] ". Another change's ticket is no example to copy.
    _Shape("a ticket number in front", re.compile(r"\[?[A-Z]{2,10}-\d+\b"), shows_example=False),
    _Shape("a tag in brackets", re.compile(r"\[[\w ,./-]{1,30}\]:? ")),
    # Such as "parser: ", "net/http: " and "Core, Spark 3.5: ".
    _Shape("an area prefix", re.compile(r"[\w./-]{1,30}(,? [\w./-]{1,20}){0,2}: ")),
    # Such as ":bug: ", or the emoji itself.
    _Shape(
        "an emoji in front",
        re.compile(r":[a-z_]{2,30}: |[\u2190-\u2bff\U0001f300-\U0001faff]"),
        shows_example=False,
    ),
)


def commit_habits(repo: Repo, stored: Sequence[Fact], *, reads_history: bool) -> list[Fact]:
    """The shape that over 70% of recent subjects have, or had when it was stored."""
    commits = []
    if reads_history:
        for commit in whole_history(repo, SUBJECTS_READ, with_files=False):
            is_automatic = len(commit.parents) > 1 or commit.subject.startswith(_AUTOMATIC)
            if not (is_automatic or is_by_a_bot(commit) or is_routine_subject(commit.subject)):
                commits.append(commit)
    commits = commits[:_SUBJECTS_COUNTED]
    found = habits(stored, _tallies(commits), _THRESHOLDS)
    if not stored:
        found = [fact for fact in found if not _is_one_authors(fact.value, commits)]
    if _guide_states_another_form(repo):
        return [fact for fact in found if fact.value != _CONVENTIONAL]
    return found


def _is_one_authors(shape: str, commits: Sequence[Commit]) -> bool:
    """Whether others commit too, and mostly do not write as the busiest author does."""
    busiest, _ = Counter(commit.author for commit in commits).most_common(1)[0]
    others = [commit for commit in commits if commit.author != busiest]
    agreeing = sum(tally.agreeing for tally in _tallies(others) if tally.fact.value == shape)
    return len(others) >= _THRESHOLDS.min_agreeing and agreeing < len(others) / 2


def _guide_states_another_form(repo: Repo) -> bool:
    guides = [text for text in guide_texts(repo).values() if _STATES_A_FORM.search(text)]
    return bool(guides) and not any(map(_SHOWS_CONVENTIONAL.search, guides))


def _tallies(commits: Sequence[Commit]) -> list[Tally]:
    subjects = [commit.subject for commit in commits]
    prefixes = {shape: Counter[str]() for shape in _SHAPES}
    for subject in subjects:
        for shape in _SHAPES:
            if match := shape.prefix.match(subject):
                prefixes[shape][match[0].strip()] += 1
                break
    tallies = []
    for shape, counts in prefixes.items():
        example = ""
        if shape.shows_example and counts:
            commonest, _ = counts.most_common(1)[0]
            example = f"{commonest} ..."
        note = f"as {counts.total()} of the last {len(subjects)} subjects do"
        fact = Fact("commit_convention", shape.name, (Evidence("."),), note=note, detail=example)
        tallies.append(Tally(fact, counts.total(), len(subjects)))
    return tallies

"""Suggested pitfalls: recent fixes, grouped by the place that they had to change."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from agentteam.context.changes import (
    branch_before,
    code_files,
    is_test,
    product_code,
    recent_changes,
    side_branches,
)
from agentteam.repo.history import Commit
from agentteam.repo.repo import Repo, folder_of, per_repo
from agentteam.text import code, one_line

WINDOW = 200
_MAX_SUGGESTIONS = 5
_MAX_WITH_LONE_FIXES = 3
_MAX_QUOTED = 3
_MAX_SUBJECT = 100
_MAX_FILES = 6

_LEAD_IN = re.compile(r"^(?:\W*[A-Za-z]+-\d+\W+|\[(?!(?i:fix|bug))[^\[\]]*\]:? *|[^\w\[]+)*")
_FIX = re.compile(
    r"(?i)^\[?(?:(?:bug|hot)[ -]?)?fix(?:e[sd])?\b(?:\([^()]*\))?[\]!]?[ :-]*|^bug: *"
)
_OTHER_TYPE = re.compile(r"(?i)(feat|docs?|tests?|chore|ci|build|style|refactor|perf|i18n)\b")
_REFERENCE = re.compile(
    r"(?i) ?[(\[](?:(?:fix(?:es)?|closes|issue) )?(?:#\d+(?:, #\d+)*|skip ci)[)\]]|[.,] (?:fixes|closes) #\d+"
)
# A fix of one of these never reached a user, or teaches nothing.
_NO_BUG = re.compile(
    r"(?i)(?<![a-z])(typos?|spelling|grammar|wording|comments?$|doc\w*(?<!docker)(?<!document)|readme|changelog|lint\w*"
    r"|(misleading|stale|outdated|wrong) comments?|(broken|dead|outdated) links?|(cargo |go|rust)fmt"
    r"|eslint|clippy|rubocop|flake8|ruff|mypy|pyright|prettier|codespell|formatting$|indentation|whitespace$|warnings?"
    r"|tests?|specs?|testing|flaky|e2e|ci|coverage|deps|merge conflicts?|rebase|review|feedback|findings|nits?"
    r"|typing|type ?(hints?|annotations?|errors?|check\w*)|(build|compil\w+) (errors?|failures?)|build$"
    r"|unused|deprecat\w+|benchmarks?|translations?|i18n|pre-commit)(?![a-z])"
)
_FILLER = re.compile(
    r"(?i)\b(an?|the|some|few|more|minor|small|various|another|again|bugs?|issues?|errors?|problems?)\b"
)


@dataclass(frozen=True)
class Pitfall:
    place: str
    """A file or folder, as a code span. It is what stays the same as more fixes come."""
    fixes: tuple[Commit, ...]

    @property
    def text(self) -> str:
        quotes = (
            f"{code(_shortened(subject_of(fix)))} ({fix.id[:7]})"
            for fix in self.fixes[:_MAX_QUOTED]
        )
        return f"{self.place}: {', '.join(quotes)}"


def place_in(text: str) -> str:
    """The place that the text of a pitfall starts with."""
    span = re.match(r"(`+).+?\1(?=: )", text)
    return span[0] if span else ""


def subject_of(commit: Commit) -> str:
    return _REFERENCE.sub("", _LEAD_IN.sub("", one_line(commit.subject[:300]))).strip()


def _shortened(subject: str) -> str:
    """Backticks go: one reader or another would take them for the end of the span."""
    subject = subject.replace("`", "")
    return (
        subject
        if len(subject) <= _MAX_SUBJECT
        else subject[:_MAX_SUBJECT].rsplit(" ", 1)[0] + " ..."
    )


def find_pitfalls(
    repo: Repo, commits: Sequence[Commit], generated: Collection[str]
) -> list[Pitfall]:
    """The places with most fixes come first."""
    branches = side_branches(commits)
    fixes: dict[str, tuple[Commit, list[str]]] = {}
    for commit in recent_changes(repo, commits, WINDOW):
        files = [path for path in product_code(repo, commit.files) if path not in generated]
        if (
            0 < len(files) <= _MAX_FILES
            and _is_telling_fix(commit)
            and not _mends_its_branch(commit, files, branches)
        ):
            fixes.setdefault(subject_of(commit).lower(), (commit, _most_likely(commit, files)))
    waiting = dict(fixes.values())
    groups = [*_take_groups(waiting, str), *_take_groups(waiting, partial(_folder, repo))][
        :_MAX_SUGGESTIONS
    ]
    lone = [
        Pitfall(code(files[0]), (commit,)) for commit, files in waiting.items() if len(files) == 1
    ]
    return groups + lone[: max(_MAX_WITH_LONE_FIXES - len(groups), 0)]


def _is_telling_fix(commit: Commit) -> bool:
    subject = subject_of(commit)
    label, colon, rest = subject.partition(": ")
    is_scoped = colon and len(label) <= 30 and not _OTHER_TYPE.match(label)
    fix = _FIX.match(subject) or (is_scoped and _FIX.match(rest))
    if not fix or _NO_BUG.search(subject):
        return False
    # Chinese and Japanese put no spaces between words.
    words = re.findall(
        r"[\u3040-\u9fff]{1,3}|[^\s\u3040-\u9fff]{2,}", _FILLER.sub("", subject.replace(fix[0], ""))
    )
    return len(words) >= (2 if any(map(is_test, commit.files)) else 3)


def _mends_its_branch(fix: Commit, files: Sequence[str], branches: dict[str, Commit]) -> bool:
    """Such a bug was gone before the branch was merged."""
    return any(
        set(files) & set(each.files) and not _is_telling_fix(each)
        for each in branch_before(fix, branches)
    )


def _most_likely(fix: Commit, files: list[str]) -> list[str]:
    """Where the bug was: the files that the subject names, if it names any."""
    words = set(re.findall(r"[a-z]{3,}", fix.subject.lower()))
    scores = {
        path: len(words.intersection(re.findall(r"[a-z]{3,}", path.lower()))) for path in files
    }
    return [path for path in files if scores[path] == max(scores.values())]


def _folder(repo: Repo, path: str) -> str:
    """Empty for a folder so wide that unrelated fixes would meet in it."""
    return (
        f"{folder_of(path)}/"
        if path.count("/") > 1 and not _holds_most_code(repo, folder_of(path))
        else ""
    )


@per_repo
def _holds_most_code(repo: Repo, folder: str) -> bool:
    return len(product_code(repo, repo.under(folder))) > max(len(code_files(repo)) / 2, _MAX_FILES)


def _take_groups(
    waiting: dict[Commit, list[str]], place_of: Callable[[str], str]
) -> Iterator[Pitfall]:
    """Takes fixes out of `waiting`, for as long as two of them share a place."""
    while True:
        places = {
            commit: sorted({*map(place_of, files)} - {""}) for commit, files in waiting.items()
        }
        best = Counter(place for found in places.values() for place in found).most_common(1)
        if not best or best[0][1] < 2:
            return
        fixes = [commit for commit in waiting if best[0][0] in places[commit]]
        # A fix that changed nothing else is surely about this place.
        yield Pitfall(
            code(best[0][0]), tuple(sorted(fixes, key=lambda commit: len(waiting[commit]) > 1))
        )
        for commit in fixes:
            del waiting[commit]

"""Suggested pitfalls: changes that were reverted, and files that need fixing again and again."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from math import comb

from agentteam.probing.history.changes import earlier_on_branch, merged_commits, recent_changes
from agentteam.probing.projects.file_kinds import is_source, is_test, product_code
from agentteam.repo.history import Commit
from agentteam.repo.repo import Repo
from agentteam.text import code, one_line

MAX_PITFALLS = 3

_COMMITS_READ = 200
# A busy file collects fixes just by being busy. So fixes only count as recurring if there are
# enough of them, if they are a large share of the file's changes, and if that would rarely happen
# by chance, given the share of fixes in the rest of the project.
_MIN_FIXES = 3
_MIN_SHARE_OF_CHANGES = 0.5
_MAX_CHANCE = 0.01
_LOWEST_USUAL_SHARE = 0.1
_MAX_QUOTED = 3
_MAX_SUBJECT = 100
_SUBJECT_READ = 300  # Characters. The patterns would be slow on a huge one.
_MAX_SCOPE = 30
_MAX_FILES = 6

# What stands before the subject proper: a ticket such as "ABC-12", a tag such as "[api]", an emoji.
_LEAD_IN = re.compile(r"^(?:\W*[A-Za-z]+-\d+\W+|\[(?!(?i:fix|bug))[^\[\]]*\]:? *|[^\w\[]+)*")
# Such as "Fixed", "fix(api)!:", "[bugfix]" and "bug:".
_FIX = re.compile(
    r"(?i)^\[?(?:(?:bug|hot)[ -]?)?fix(?:e[sd])?\b(?:\([^()]*\))?[\]!]?[ :-]*|^bug: *"
)
# Such as `Revert "Cache totals"` and "revert(cart): cache totals". The group is what was reverted.
_REVERT = re.compile(r'(?i)revert(?:ed|s)?\b(?:\([^()]*\))?[ :"]*(?P<undone>[^"]*)')
# Taking one of these back was the plan.
_WAS_TEMPORARY = re.compile(r"temporar|work ?around|prototype|experiment|suppress|debug")
_OTHER_COMMIT_TYPE = re.compile(
    r"(?i)(feat|docs?|tests?|chore|ci|build|style|refactor|perf|i18n)\b"
)
# Such as "(#12)", ", closes #12" and "[skip ci]".
_REFERENCE = re.compile(
    r"(?i) ?[(\[](?:(?:fix(?:es)?|closes|issue) )?(?:#\d+(?:, #\d+)*|skip ci)[)\]]"
    r"|[.,] (?:fixes|closes) #\d+"
)
# A fix of one of these never reached a user, or teaches nothing.
_NO_BUG = re.compile(
    r"(?i)(?<![a-z])("
    # Prose.
    r"typos?|spelling|grammar|wording|comments?$|doc\w*(?<!docker)(?<!document)|readme|changelog"
    r"|(misleading|stale|outdated|wrong) comments?|(broken|dead|outdated) links?|translations?|i18n"
    # What a linter, a formatter or a compiler had found.
    r"|lint\w*|(cargo |go|rust)fmt|eslint|clippy|rubocop|flake8|ruff|mypy|pyright|prettier"
    r"|codespell|pre-commit|formatting$|indentation|whitespace$|warnings?|unused|deprecat\w+"
    r"|typing|type ?(hints?|annotations?|errors?|check\w*)"
    r"|(build|compil\w+) (errors?|failures?)|build$"
    # Tests, and the work around a change.
    r"|tests?|specs?|testing|flaky|e2e|ci|coverage|benchmarks?"
    r"|deps|merge conflicts?|rebase|review|feedback|findings|nits?"
    r")(?![a-z])"
)
# Words that do not say what was wrong.
_FILLER = re.compile(
    r"(?i)\b(an?|the|some|few|more|minor|small|various|another|again"
    r"|bugs?|issues?|errors?|problems?)\b"
)
# Chinese and Japanese put no spaces between words, so three of their characters count as one.
_WORD = re.compile(r"[\u3040-\u9fff]{1,3}|[^\s\u3040-\u9fff]{2,}")
_NAME_PART = re.compile(r"[a-z]{3,}")
_LEADING_CODE_SPAN = re.compile(r"(`+).+?\1(?=: )")


@dataclass(frozen=True)
class Pitfall:
    place: str
    """A file, as a code span. It is what stays the same as more fixes come."""
    fixes: tuple[Commit, ...]
    test: str = ""
    """The test file that came with the fixes, if one did."""

    @property
    def text(self) -> str:
        text = f"{self.place}: {', '.join(map(_quoted, self.fixes[:_MAX_QUOTED]))}"
        if self.test:
            text += f"; tested in {code(self.test)}"
        return text


def place_in(text: str) -> str:
    """Return the place that the text of a pitfall starts with."""
    span = _LEADING_CODE_SPAN.match(text)
    return span[0] if span else ""


def subject_of(commit: Commit) -> str:
    """Return a commit's subject without tickets, tags and issue numbers."""
    subject = _LEAD_IN.sub("", one_line(commit.subject[:_SUBJECT_READ]))
    return _REFERENCE.sub("", subject).strip()


def _quoted(fix: Commit) -> str:
    # Backticks go, as one reader or another would take them for the end of the span.
    subject = subject_of(fix).replace("`", "")
    if len(subject) > _MAX_SUBJECT:
        whole_words = subject[:_MAX_SUBJECT].rsplit(" ", 1)[0]
        subject = f"{whole_words} ..."
    return f"{code(subject)} ({fix.id[:7]})"


def find_pitfalls(
    repo: Repo, commits: Sequence[Commit], generated: Collection[str]
) -> list[Pitfall]:
    """Return the files where fixes recur, and then those where a change was reverted."""
    files_by_commit: dict[Commit, list[str]] = {}
    for commit in recent_changes(repo, commits, _COMMITS_READ):
        files = [path for path in product_code(repo, commit.files) if path not in generated]
        if files:
            files_by_commit[commit] = files
    merged = merged_commits(commits)
    by_place: dict[str, Pitfall] = {}
    for pitfall in _recurring(repo, files_by_commit, merged) + _reverted(
        repo, files_by_commit, merged
    ):
        by_place.setdefault(pitfall.place, pitfall)
    return list(by_place.values())[:MAX_PITFALLS]


def _reverted(
    repo: Repo, files_by_commit: dict[Commit, list[str]], merged: dict[str, Commit]
) -> list[Pitfall]:
    """Return a pitfall for each change that shipped, was taken back, and has not returned."""
    pitfalls = []
    later_subjects: list[str] = []
    for commit, files in files_by_commit.items():
        subject = subject_of(commit).lower()
        revert = _REVERT.match(subject)
        undone = revert["undone"].strip() if revert else ""
        has_returned = any(undone in later for later in later_subjects)
        later_subjects.append(subject)
        says_what = len(_WORD.findall(undone)) > 1 and not _NO_BUG.search(undone)
        if not says_what or has_returned or _WAS_TEMPORARY.search(undone):
            continue
        if len(files) <= _MAX_FILES and not _fixes_own_branch(repo, commit, files, merged):
            pitfalls.append(Pitfall(code(_likely_files(commit, files)[0]), (commit,)))
    return pitfalls


def _recurring(
    repo: Repo, files_by_commit: dict[Commit, list[str]], merged: dict[str, Commit]
) -> list[Pitfall]:
    """Return a pitfall for each file with far more fixes than its churn explains, worst first."""
    fixes = _shipped_fixes(repo, files_by_commit, merged)
    changes_to = Counter[str]()
    for files in files_by_commit.values():
        changes_to.update(files)
    fixes_to: dict[str, list[Commit]] = {}
    for fix in fixes:
        for path in _likely_files(fix, files_by_commit[fix]):
            fixes_to.setdefault(path, []).append(fix)

    pitfalls = []
    quoted: set[Commit] = set()  # Fixes that changed two files make one pitfall.
    for path in sorted(fixes_to, key=lambda path: (-len(fixes_to[path]), path)):
        its_fixes = [fix for fix in fixes_to[path] if fix not in quoted]
        count = len(its_fixes)
        if count < _MIN_FIXES or count < _MIN_SHARE_OF_CHANGES * changes_to[path]:
            continue
        usual_share = (len(fixes) - count) / max(len(files_by_commit) - changes_to[path], 1)
        if _chance_of(count, changes_to[path], usual_share) <= _MAX_CHANCE:
            quoted.update(its_fixes)
            pitfalls.append(Pitfall(code(path), tuple(its_fixes), _test_of(repo, its_fixes)))
    return pitfalls


def _chance_of(fixes: int, changes: int, usual_share: float) -> float:
    """Return how likely that many fixes or more are among the changes, at the usual share."""
    share = min(max(usual_share, _LOWEST_USUAL_SHARE), 1)
    chance = 0.0
    for count in range(fixes, changes + 1):
        chance += comb(changes, count) * share**count * (1 - share) ** (changes - count)
    return chance


def _test_of(repo: Repo, fixes: Sequence[Commit]) -> str:
    """Return the test file that most of the fixes changed, or nothing if none changed one."""
    tests = Counter[str]()
    for fix in fixes:
        for path in fix.files:
            if is_test(repo, path) and is_source(repo, path):
                tests[path] += 1
    return max(tests, key=lambda path: tests[path], default="")


def _shipped_fixes(
    repo: Repo, files_by_commit: dict[Commit, list[str]], merged: dict[str, Commit]
) -> list[Commit]:
    """Return the small commits that each fix a bug which had reached the main branch."""
    fixes = []
    seen_subjects = set()  # A fix that was picked onto another branch is there twice.
    for commit, files in files_by_commit.items():
        if len(files) > _MAX_FILES or not _describes_a_bug_fix(repo, commit):
            continue
        subject = subject_of(commit).lower()
        if subject not in seen_subjects and not _fixes_own_branch(repo, commit, files, merged):
            seen_subjects.add(subject)
            fixes.append(commit)
    return fixes


def _describes_a_bug_fix(repo: Repo, commit: Commit) -> bool:
    """Return whether the subject says that a bug was fixed, and enough about which."""
    subject = subject_of(commit)
    fix = _FIX.match(subject)
    scope, _, after_scope = subject.partition(": ")  # As in "parser: fix a crash".
    if not fix and len(scope) <= _MAX_SCOPE and not _OTHER_COMMIT_TYPE.match(scope):
        fix = _FIX.match(after_scope)
    if not fix or _NO_BUG.search(subject):
        return False
    words = _WORD.findall(_FILLER.sub("", subject.replace(fix[0], "")))
    # A fix that came with a test is surely one, so it may say less.
    has_test = any(is_test(repo, path) for path in commit.files)
    words_needed = 2 if has_test else 3
    return len(words) >= words_needed


def _fixes_own_branch(
    repo: Repo, fix: Commit, files: Sequence[str], merged: dict[str, Commit]
) -> bool:
    """Return whether the bug came and went on one branch, and so never shipped."""
    for earlier in earlier_on_branch(fix, merged):
        touches_same_files = not set(files).isdisjoint(earlier.files)
        if touches_same_files and not _describes_a_bug_fix(repo, earlier):
            return True
    return False


def _likely_files(fix: Commit, files: list[str]) -> list[str]:
    """Return the files whose paths share most words with the subject."""
    words = set(_NAME_PART.findall(fix.subject.lower()))
    shared = {}
    for path in files:
        path_words = _NAME_PART.findall(path.lower())
        shared[path] = len(words.intersection(path_words))
    most = max(shared.values())
    return [path for path in files if shared[path] == most]

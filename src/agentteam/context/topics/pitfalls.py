"""Suggested pitfalls: recent fixes, grouped by the place that they had to change."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from agentteam.probing.history.changes import earlier_on_branch, merged_commits, recent_changes
from agentteam.probing.projects.file_kinds import code_files, is_test, product_code
from agentteam.repo.history import Commit
from agentteam.repo.repo import Repo, folder_of, per_repo
from agentteam.text import code, one_line

_COMMITS_READ = 200
_MAX_SUGGESTIONS = 5
_MAX_WITH_LONE_FIXES = 3  # A place with one fix is suggested only to bring the list up to this.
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
    """A file or folder, as a code span. It is what stays the same as more fixes come."""
    fixes: tuple[Commit, ...]

    @property
    def text(self) -> str:
        return f"{self.place}: {', '.join(map(_quoted, self.fixes[:_MAX_QUOTED]))}"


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
    """Return the places of recent fixes: files with several, then folders, then lone fixes."""
    ungrouped = _recent_fixes(repo, commits, generated)
    pitfalls = _take_groups(ungrouped, place_of=lambda path: path)
    pitfalls += _take_groups(ungrouped, place_of=lambda path: _narrow_folder(repo, path))
    for fix, files in ungrouped.items():
        if len(files) == 1 and len(pitfalls) < _MAX_WITH_LONE_FIXES:
            pitfalls.append(Pitfall(code(files[0]), (fix,)))
    return pitfalls[:_MAX_SUGGESTIONS]


def _recent_fixes(
    repo: Repo, commits: Sequence[Commit], generated: Collection[str]
) -> dict[Commit, list[str]]:
    """Return each fix, with the files that the bug was likely in."""
    merged = merged_commits(commits)
    fixes = {}
    seen_subjects = set()  # A fix that was picked onto another branch is there twice.
    for commit in recent_changes(repo, commits, _COMMITS_READ):
        files = [path for path in product_code(repo, commit.files) if path not in generated]
        if not 0 < len(files) <= _MAX_FILES or not _describes_a_bug_fix(repo, commit):
            continue
        subject = subject_of(commit).lower()
        if subject not in seen_subjects and not _fixes_own_branch(repo, commit, files, merged):
            seen_subjects.add(subject)
            fixes[commit] = _likely_files(commit, files)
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
    shared = {path: len(words.intersection(_NAME_PART.findall(path.lower()))) for path in files}
    most = max(shared.values())
    return [path for path in files if shared[path] == most]


def _narrow_folder(repo: Repo, path: str) -> str:
    """Return a file's folder, or nothing if it is so wide that unrelated fixes would meet in it."""
    folder = folder_of(path)
    is_at_top = "/" not in folder
    if is_at_top or _holds_most_code(repo, folder):
        return ""
    return f"{folder}/"


@per_repo
def _holds_most_code(repo: Repo, folder: str) -> bool:
    count = len(product_code(repo, repo.under(folder)))
    return count > _MAX_FILES and count > len(code_files(repo)) / 2


def _take_groups(
    ungrouped: dict[Commit, list[str]], place_of: Callable[[str], str]
) -> list[Pitfall]:
    """Return a pitfall for each place with several fixes, and take those out of `ungrouped`."""
    pitfalls: list[Pitfall] = []
    while True:
        fixes_at: dict[str, list[Commit]] = {}
        for fix, files in ungrouped.items():
            for place in sorted(set(map(place_of, files))):
                if place:
                    fixes_at.setdefault(place, []).append(fix)
        busiest = max(fixes_at, key=lambda place: len(fixes_at[place]), default="")
        fixes = fixes_at.get(busiest, [])
        if len(fixes) < 2:
            return pitfalls
        # A fix that changed nothing else is surely about this place, so it is quoted first.
        fixes.sort(key=lambda fix: len(ungrouped[fix]) > 1)
        pitfalls.append(Pitfall(code(busiest), tuple(fixes)))
        for fix in fixes:
            del ungrouped[fix]

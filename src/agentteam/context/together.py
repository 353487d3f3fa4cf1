"""Files that history shows changing together, where an agent would not guess it."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import permutations
from posixpath import splitext

from agentteam.context.changes import code_files, is_document, is_manifest, is_test
from agentteam.context.line import Line, few_spans
from agentteam.probing.projects.folders import name_of
from agentteam.repo.repo import Repo, folder_of
from agentteam.text import code

OPENING = "A change to "
_MIN_CHANGES = 5
_MIN_SHARE = 0.8
# A file that is in most changes anyway goes with everything.
_MIN_LIFT = 1.5
_MIN_SHARE_BACK = 0.6
_MAX_PARTNERS = 3
_MAX_LINES = 3
# These change together when a version or an address is changed everywhere.
_AUTOMATION = (".github/", ".circleci/", ".travis", "gradle/wrapper/", ".mvn/")


def together_lines(
    repo: Repo, changes: Sequence[frozenset[str]], left_out: Collection[str]
) -> list[Line]:
    sets = [
        {path for path in files if path not in left_out and _may_pair(repo, path)}
        for files in changes
    ]
    alone = Counter(path for files in sets for path in files)
    both = Counter(pair for files in sets for pair in permutations(files, 2))
    partners: dict[str, list[str]] = {}
    for (path, other), count in sorted(
        both.items(), key=lambda entry: (-entry[1], alone[entry[0][0]], entry[0])
    ):
        usual = (alone[other] - count) / max(len(sets) - alone[path], 1)
        is_habit = count >= _MIN_CHANGES and count / alone[path] >= max(
            _MIN_SHARE, _MIN_LIFT * usual
        )
        if is_habit and _is_worth_telling(
            repo, path, other, is_mutual=count >= _MIN_SHARE_BACK * alone[other]
        ):
            partners.setdefault(path, []).append(other)
    told: set[str] = set()
    lines = []
    for path, others in partners.items():
        if told.isdisjoint([path, *others]):
            told.update([path, *others])
            lines.append(
                _line(path, others[:_MAX_PARTNERS], [files for files in sets if path in files])
            )
    return lines[:_MAX_LINES]


def _may_pair(repo: Repo, path: str) -> bool:
    is_built = (
        "dist" in path.split("/")
        or path.endswith((".map", ".min.js", ".min.css"))
        or repo.is_file(f"{path}.map")
    )
    return not (is_test(path) or path.startswith(_AUTOMATION) or is_built)


def _is_worth_telling(repo: Repo, path: str, other: str, *, is_mutual: bool) -> bool:
    (stem, suffix), (other_stem, other_suffix) = splitext(path), splitext(other)
    is_code, other_is_code = path in code_files(repo), other in code_files(repo)
    if stem == other_stem and (
        is_code or other_is_code
    ):  # A header and its source, a component and its styles.
        return False
    if is_manifest(other) and (is_code or name_of(path) == name_of(other)):
        return False
    if (
        other_is_code and not is_code
    ):  # Docs and build files follow the code, not the other way round.
        return is_mutual and not is_document(path)
    if is_document(path) and folder_of(path) == folder_of(other):
        return is_mutual
    # Among files of one language, a pair that holds only one way is a module and the hub that uses it.
    return is_mutual or not (is_code and other_suffix in (suffix, ".h", ".hpp"))


def _line(path: str, others: list[str], its_changes: Sequence[set[str]]) -> Line:
    count = sum(files.issuperset(others) for files in its_changes)
    if count < _MIN_SHARE * len(its_changes) and len(others) > 1:
        return _line(path, others[:-1], its_changes)
    evidence = f"{count} of its last {len(its_changes)} changes"
    return Line(f"{OPENING}{code(path)} usually also changes {few_spans(others)} ({evidence})")

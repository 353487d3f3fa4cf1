"""Where new tests go: the main suites, how test files are named, and where their data is."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from posixpath import commonpath

from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.kinds.conventions import END_TO_END_FOLDER
from agentteam.probing.kinds.places import NAMED_FOR_TESTS
from agentteam.probing.projects.components import component_at, product_folder
from agentteam.probing.projects.folders import (
    below,
    by_folder,
    depth,
    downwards,
    is_test_folder,
    name_of,
)
from agentteam.probing.projects.languages import language_of, sources, sources_by_folder
from agentteam.probing.testing.files import HELPER_NAME, find_test_dirs, may_be_inline, test_files
from agentteam.probing.testing.reach import CLEAR_MAJORITY, MIN_TESTS, is_left_out, tests_that_run
from agentteam.probing.testing.sampling import Tests, main_tests, sampled_texts
from agentteam.repo.repo import Repo, folder_of, join, per_repo

# Beside the catalogue's test folders, such as `rules-tests` or `webtests`.
_SUITE_NAME = re.compile(r"(?i).*(tests|[-_]test|[-_]specs)|e2e.*|end-?to-?end")
# Further down, it is what the product offers for its users' tests.
_SUITE_AT_THE_TOP = "testing"
# The folders of a test folder that are sorts of test, and not a mirror of the code.
_SORT_OF_TEST = re.compile(
    r"(?i)(unit|integration|it|e2e|functional|feature|acceptance|system|browser|regression|smoke)"
    r"([-_]?tests?)?"
)
# Below one of these, folders are the names of packages.
_PACKAGE_ROOTS = ("java", "kotlin", "scala", "groovy")
_DATA_FOLDERS = ("testdata", "test-data", "test_data", "fixtures", "__fixtures__")
# Any folder of code may have one of these for its own tests.
_BESIDE_CODE = "__tests__"
_MIN_SUITE_SHARE = 0.08
_PLAIN_TEST_FOLDERS = ("test", "tests")
_MIN_SHARE_AT_ROOT = 0.25
_MAX_SUITES = 3
_MOST = 0.7
_NEARLY_ALL = 0.9
_MIN_DATA_FILES = 10
_MIN_DATA_READERS = 2
_RUN_BY_THE_COMMAND = "tests that the test command runs"
_AWAY_FROM_CODE = "tests that are not beside their code"


def find_test_layout(repo: Repo) -> Iterator[Fact]:
    folders = {fact.value for fact in find_test_dirs(repo)}
    if not folders:
        return
    # Roles are told the test folders only if each of them is named for tests.
    told: set[str] = set()
    if all(re.search(NAMED_FOR_TESTS, folder) for folder in folders):
        told.update(folders)
    for tests in main_tests(repo):
        if len(tests.files) < MIN_TESTS:
            continue
        suites = _main_suites(repo, tests.files)
        suites = [folder for folder in suites if _is_worth_naming(repo, tests, folder)]
        if suites and suites[0] in told:
            # Beside the main suite, that of some other package is no place for a new test.
            project = product_folder(repo, suites[0])
            suites = [folder for folder in suites if product_folder(repo, folder) == project]
        for fact in _suite_facts(repo, tests, suites, told):
            told.add(fact.value)
            yield fact
        yield from _naming(repo, tests)
    yield from _test_data(repo, folders | told)


def _is_worth_naming(repo: Repo, tests: Tests, suite: str) -> bool:
    """An end-to-end suite is named as such. Any other must be run by the test command."""
    if re.search(END_TO_END_FOLDER, suite):
        return True
    folders = by_folder(below(tests.files, suite))
    left_out = sum(len(paths) for folder, paths in folders.items() if is_left_out(repo, folder))
    return left_out < _MOST * len(below(tests.files, suite))


def _fact(repo: Repo, kind: str, folder: str, example: str, detail: str = "") -> Fact:
    project = product_folder(repo, folder)
    return Fact(kind, folder, (Evidence(example),), dir=project, detail=detail)


def _suite_facts(repo: Repo, tests: Tests, suites: list[str], told: set[str]) -> Iterator[Fact]:
    """The suites that roles are not told yet. A few of many would pose as the whole."""
    ordinary = [folder for folder in suites if not re.search(END_TO_END_FOLDER, folder)]
    scope = _what_they_hold_most_of(repo, tests, ordinary)
    # "Most tests are in" must name all the folders that were counted.
    can_be_told = scope == "" or (scope is not None and told.isdisjoint(ordinary))
    for folder in suites:
        if folder in told:
            continue
        example = below(tests.files, folder)[0]
        if folder not in ordinary:
            yield _fact(repo, "test_suite_dir", folder, example)
        elif can_be_told:
            yield _fact(repo, "test_suite_dir", folder, example, scope or "")


def _what_they_hold_most_of(repo: Repo, tests: Tests, suites: list[str]) -> str | None:
    """The words that complete "Most ... are in" for the suites.

    Empty if they hold nearly all the tests, and None if they hold most of no kind of test.
    """
    held = sum(len(below(tests.files, folder)) for folder in suites)
    if not _has_inline_tests(repo, tests):
        if held >= _MOST * len(_unit_tests(test_files(repo, "."))):
            return ""
        if held >= CLEAR_MAJORITY * len(_unit_tests(tests.files)):
            return _words_for(repo, tests)
        if held >= CLEAR_MAJORITY * len(_unit_tests(tests_that_run(repo, tests).files)):
            return _RUN_BY_THE_COMMAND
    in_suites = [path for path in test_files(repo, ".") if _suite_around(repo, folder_of(path))]
    if held >= CLEAR_MAJORITY * len(_unit_tests(in_suites)):
        return _AWAY_FROM_CODE
    return None


def _has_inline_tests(repo: Repo, tests: Tests) -> bool:
    """Whether many tests lie inside files of code. Those are sampled, so cannot be counted."""
    among_code = [path for path in tests.files if not _suite_around(repo, folder_of(path))]
    return len(among_code) >= MIN_TESTS and may_be_inline(repo, among_code[0])


def _words_for(repo: Repo, tests: Tests) -> str:
    """Such as ".php tests", where another language has tests too."""
    if len(tests.files) >= _NEARLY_ALL * len(test_files(repo, ".")):
        return "tests"
    suffixes = Counter(path.rpartition(".")[2] for path in tests.files)
    return f".{suffixes.most_common(1)[0][0]} tests"


def _main_suites(repo: Repo, files: Sequence[str]) -> list[str]:
    """The few folders that hold nothing but tests, and a fair share of them, the largest first."""
    sizes: Counter[str] = Counter()
    for outer in {_suite_around(repo, folder) for folder in by_folder(files)}:
        if outer:
            for folder in _suites_inside(repo, outer, files):
                sizes[folder] = len(below(files, folder))
    enough = max(MIN_TESTS, _MIN_SUITE_SHARE * len(files))
    large = [folder for folder in sizes if sizes[folder] >= enough]
    # Where most tests are elsewhere, the root's `test` more likely holds their helpers or inputs.
    for name in _PLAIN_TEST_FOLDERS:
        if name in large and sizes[name] < _MIN_SHARE_AT_ROOT * len(files):
            large.remove(name)
    large.sort(key=lambda folder: (-sizes[folder], folder))
    main = large[:_MAX_SUITES]
    # Where each of many modules has its `src/test`, the largest few are not where new tests go.
    is_one_for_each = all(folder.endswith("/src/test") for folder in main)
    if is_one_for_each and sum(sizes[folder] for folder in main) < len(files) / 2:
        return []
    return main


@per_repo
def _suite_around(repo: Repo, folder: str) -> str:
    """The outermost folder on the way to this one that is for tests alone, or nothing."""
    for outer in downwards(folder):
        name = name_of(outer)
        is_at_top = depth(outer) <= 2 or component_at(repo, folder_of(outer)) is not None
        if name == _BESIDE_CODE and not is_at_top:
            return ""
        if is_test_folder(name) or _SUITE_NAME.fullmatch(name) or outer == _SUITE_AT_THE_TOP:
            return outer
    return ""


def _suites_inside(repo: Repo, folder: str, files: Sequence[str]) -> list[str]:
    """The folder's sorts of test, or the inner folder that has nearly all its tests, or itself."""
    tests = below(files, folder)
    children: Counter[str] = Counter()
    for path in tests:
        name, slash, _ = path[len(folder) + 1 :].partition("/")
        if slash and name not in _PACKAGE_ROOTS:
            children[name] += 1
    sorts = [name for name in children if _SORT_OF_TEST.fullmatch(name)]
    if sum(children[name] for name in sorts) > _MOST * len(tests):
        return [f"{folder}/{name}" for name in sorts]
    for name, count in children.most_common(1):
        mirrors_code = repo.is_folder(join(folder_of(folder), f"lib/{name}"))
        if count >= _NEARLY_ALL * len(tests) and not mirrors_code:
            return [f"{folder}/{name}"]
    return [folder]


def _naming(repo: Repo, tests: Tests) -> Iterator[Fact]:
    """How most test files are named, and whether they sit beside the code, unless that is usual."""
    by_naming: dict[str, list[str]] = {}
    unit_tests = _unit_tests(tests_that_run(repo, tests).files)
    for path in unit_tests:
        stem = name_of(path).rpartition(".")[0]
        for naming in tests.language.namings:
            if fnmatchcase(stem, naming):
                by_naming.setdefault(naming, []).append(path)
                break
    for naming, files in by_naming.items():
        if len(files) < _MOST * len(unit_tests):
            continue
        commonest, count = Counter(path.rpartition(".")[2] for path in files).most_common(1)[0]
        suffix = commonest if count >= _NEARLY_ALL * len(files) else "*"
        pattern = f"{naming}.{suffix}"
        beside_code = _beside_code(repo, files)
        in_own_folder = [path for path in beside_code if f"/{_BESIDE_CODE}/" in path]
        evidence = (Evidence(files[0]),)
        common_folder = commonpath([folder_of(files[0]), folder_of(files[-1])]) or "."
        project = product_folder(repo, common_folder)
        if len(in_own_folder) >= _MOST * len(files):
            yield Fact("test_beside_code", f"{_BESIDE_CODE}/{pattern}", evidence, dir=project)
        elif len(beside_code) - len(in_own_folder) >= _MOST * len(files):
            yield Fact("test_beside_code", pattern, evidence, dir=project)
        elif naming != tests.language.usual_naming:
            scope = f".{commonest}" if len(main_tests(repo)) > 1 else ""
            yield Fact("test_file_name", pattern, evidence, dir=project, detail=scope)


def _beside_code(repo: Repo, files: Sequence[str]) -> list[str]:
    """The tests in a `__tests__` among the code, or in a folder with more than helpers."""
    found = []
    all_tests = set(test_files(repo, "."))
    for folder, paths in by_folder(files).items():
        if _suite_around(repo, folder):
            continue
        if _BESIDE_CODE in folder.split("/") or _has_code(repo, folder, all_tests):
            found += paths
    return found


def _has_code(repo: Repo, folder: str, tests: set[str]) -> bool:
    for language in sources(repo):
        for path in sources_by_folder(repo, language).get(folder, ()):
            name = name_of(path)
            if path not in tests and not HELPER_NAME.match(name) and not name.startswith("README."):
                return True
    return False


def _unit_tests(files: Sequence[str]) -> list[str]:
    """The tests without the end-to-end ones, which have a place and a naming of their own."""
    found = []
    for folder, paths in by_folder(files).items():
        if not re.search(END_TO_END_FOLDER, folder):
            found += paths
    return sorted(found if len(found) >= MIN_TESTS else files)


def _test_data(repo: Repo, test_folders: set[str]) -> Iterator[Fact]:
    """The folder with most of the test data, if it is in a test folder of the main project."""
    by_data_folder: dict[str, list[str]] = {}
    files = repo.find(*(f"{name}/" for name in _DATA_FOLDERS))
    for path in files:
        by_data_folder.setdefault(_data_folder_around(repo, folder_of(path)), []).append(path)
    for folder, paths in by_data_folder.items():
        # At the root, `fixtures` is as often the data that a new database starts with.
        is_for_tests = folder_of(folder) in test_folders and folder != "fixtures"
        its_tests = below(test_files(repo, "."), product_folder(repo, folder))
        is_for_most = len(its_tests) >= len(test_files(repo, ".")) / 2
        is_large = len(paths) >= max(_MIN_DATA_FILES, _MOST * len(files))
        if is_for_tests and is_for_most and is_large and _is_main_test_data(repo, folder, paths):
            yield _fact(repo, "test_data_dir", folder, paths[0])


def _is_main_test_data(repo: Repo, folder: str, files: Sequence[str]) -> bool:
    """Whether the tests that run read from the folder, and little data lies elsewhere beside it."""
    beside = [path for path in repo.under(folder_of(folder)) if not path.startswith(f"{folder}/")]
    if len([path for path in beside if not language_of(path)]) > len(files) / 2:
        return False
    in_a_path = re.compile(rf"""(?<![\w-]){name_of(folder)}[/"']|fixture_?(file|path)""")
    readers = 0
    for tests in main_tests(repo):
        texts = sampled_texts(repo, tests_that_run(repo, tests).files)
        readers += len([text for text in texts.values() if in_a_path.search(text)])
    return readers >= _MIN_DATA_READERS


@per_repo
def _data_folder_around(repo: Repo, folder: str) -> str:
    for outer in downwards(folder):
        if name_of(outer).lower() in _DATA_FOLDERS:
            return outer
    return folder

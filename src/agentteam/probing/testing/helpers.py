"""The project's own test helpers: what tests import most, and what they get unasked."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from posixpath import commonpath

from agentteam.commands.model import TestLanguage
from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.kinds.conventions import END_TO_END_FOLDER
from agentteam.probing.projects.components import product_folder
from agentteam.probing.projects.copies import is_copied
from agentteam.probing.projects.folders import below, by_folder, downwards, name_of, purpose_of
from agentteam.probing.projects.languages import language_of, sources_by_folder
from agentteam.probing.testing.fixtures import has_fixtures_in_use
from agentteam.probing.testing.reach import main_suite
from agentteam.probing.testing.sampling import (
    Tests,
    is_for_the_product,
    is_habit,
    main_tests,
    sampled_texts,
)
from agentteam.repo.repo import Repo, folder_of, join, per_repo

# Outside the test folders, a helper has "test" as a word in its path: `testutil`, `Testing`,
# `test-utils`, `app-test`, `TestCase`, or a Go package such as `dbtest`.
_TEST_IN_PATH = re.compile(
    r"(?:^|[/_.-])test(?:s|ing|utils?|helpers?|kit|lib|support|env)?(?:[/_.-]|$)"
    r"|Test(?:[A-Z/.]|ing)"
    r"|(?<!la)(?<!at)(?<!con)(?<!py)test/"
)
# The last word of a class's name says what it is. `TestUser` is a fixture, `UserFactory` a helper.
_HELPER_CLASS = re.compile(
    r"(TestCase|Base|Helpers?|Utils?|Utilities|Fixture|Factory|Support|Kit|Harness)$"
)
# Such a class holds tests itself, and other files only extend it with more.
_SUITE_CLASS = re.compile(r"(?!.*(Base|Abstract)).*Tests$")
_EXTENDED_CLASS = re.compile(r"\bclass \w+[^\n{]*?(?:extends|:) +(\w*(?:Test|Base|Abstract)\w*)")
# A base class with tests of its own is a suite too: what extends it runs them again.
_MARKED_TEST = re.compile(r"(?m)^[ \t]*(@Test|\[(Fact|Theory|Test|TestMethod))\b")
_CLASS_NAME = re.compile(r"\b[A-Z]\w{5,}")
# An import of a folder means the file of this name in it.
_ENTRY_FILES = ("index", "__init__", "mod", "lib", "init")
_PART_OF_IMPORT = re.compile(r"[\w-]+")
# Python's relative import, such as `..helpers.db`.
_RELATIVE_MODULE = re.compile(r"(?P<dots>\.+)(?P<name>\w[\w.]*)")
_DEFINES_A_NAME = re.compile(r"(?m)^(def|async def|class|from \.\w*) ")
_DEFINING_WORD = r"(def|class|function\*?|const|let|var|fn|struct|enum|trait|macro_rules!)"
_HEADERS = (".h", ".hpp")
_WRITTEN_SUFFIXES = (*_HEADERS, ".dart", ".zig", ".js", ".ts", ".bash")
# Imports stand at the top, and base classes soon after.
_HEAD = 6000
_MAX_IMPORTED = 2
_MAX_LOADED = 2
_MAX_TRIED = 8
# A shorter file only sets the tests up.
_MIN_LOADED_LINES = 15
# The file that Pest makes has bindings, and a stub named `something`.
_OWN_PEST_FUNCTION = re.compile(r"(?m)^\s*function (?!something\b)\w")
# What fewer tests import may serve one corner of the project, or be the code that they test. So it
# counts only if it is what they import most, and has a helper's name.
_MIN_SHARE_OF_USERS = 1 / 6
_MIN_USERS = 3
_NEARLY_ALL_USERS = 3 / 4
_WORD_FOR_A_HELPER = re.compile(
    r"(?i)util|helper|support|common|base|abstract|setup|fixture|factor"
)
# Without such a name, or "test" in its own, a module is more likely what some tests work on.
_MIN_SHARE_WITHOUT_A_NAME = 1 / 2
_NAME_OF_A_TOOL = re.compile(r"(?i)test|mock|harness")
_NAME_OF_DATA = re.compile(r"(?i)(models?|types|data|constants|stubs?)$")
_COMMENT = re.compile(r"(?m)^\s*(#|//).*")
# Among the product's classes, `TestHandler` or `TestSuite` is more likely a feature.
_BASE_CLASS = re.compile(r"Test(Case|Base|Utils?|Helpers?)$|^(Abstract|Base)\w*Test")


def find_test_helpers(repo: Repo) -> Iterator[Fact]:
    for tests in main_tests(repo):
        if not is_for_the_product(repo, tests):
            continue
        tests = main_suite(repo, tests)
        loaded = _loaded_helpers(repo, tests)
        yield from loaded
        folders = tuple(f"{fact.value}/" for fact in loaded)
        for fact in _imported_helpers(repo, tests):
            if not fact.value.startswith(folders) and not re.search(END_TO_END_FOLDER, fact.value):
                yield fact


def _loaded_helpers(repo: Repo, tests: Tests) -> list[Fact]:
    """The outermost helpers that tests have without importing them, such as `conftest.py`."""
    facts = []
    for pattern in tests.language.loaded_helpers:
        for path in repo.find(pattern)[:_MAX_TRIED]:
            helper = path
            if pattern.endswith("/"):
                helper = _folder_named(path, name_of(pattern.rstrip("/")))
            elif not _offers_something(repo, path, tests):
                continue
            if pattern.startswith("/") or _serves_many(helper, tests):
                facts.append(_fact(repo, helper, path))
                break
    return facts[:_MAX_LOADED]


def _offers_something(repo: Repo, path: str, tests: Tests) -> bool:
    if name_of(path) == "conftest.py" and not has_fixtures_in_use(repo, path, tests):
        return False
    if name_of(path) == "Pest.php":
        return bool(_OWN_PEST_FUNCTION.search(repo.skim(path)))
    return repo.skim(path).count("\n") >= _MIN_LOADED_LINES


def _folder_named(path: str, name: str) -> str:
    for folder in downwards(folder_of(path)):
        if name_of(folder).lower() == name.lower():
            return folder
    return path


def _serves_many(helper: str, tests: Tests) -> bool:
    """Whether a quarter of the tests lie in the helper's folder, or beside that folder."""
    near = below(tests.files, folder_of(helper))
    return len(near) >= len(tests.files) / 4


def _imported_helpers(repo: Repo, tests: Tests) -> Iterator[Fact]:
    texts = sampled_texts(repo, tests.files)
    users: dict[str, list[str]] = {}
    taken_names: dict[str, Counter[str]] = {}
    for test, text in texts.items():
        for helper, names in _helpers_of(repo, tests.language, test, text).items():
            users.setdefault(helper, []).append(test)
            taken_names.setdefault(helper, Counter()).update(names)
    most_used = sorted(users, key=lambda helper: (-len(users[helper]), helper))
    if tests.language.helpers_are_classes:
        most_used = [each for each in most_used if not _MARKED_TEST.search(repo.skim(each))]
    else:
        most_used = [each for each in most_used if _is_a_tool(each, len(users[each]) / len(texts))]
    corner = ""
    for helper in most_used[:_MAX_IMPORTED]:
        is_widely_used = len(users[helper]) >= max(_MIN_USERS, _MIN_SHARE_OF_USERS * len(texts))
        # The helper of a corner may have more users than the one for the suite around it.
        is_first = helper == most_used[0] or corner.startswith(f"{folder_of(helper)}/")
        is_main_helper = is_first and _is_named_as_helper(helper)
        if not is_widely_used and not (is_main_helper and is_habit(len(users[helper]), len(texts))):
            return
        if _is_code_under_test(helper, users[helper]) or _is_bare_package(repo, helper):
            continue
        if is_copied(repo, folder_of(helper)) and not is_copied(repo, folder_of(users[helper][0])):
            continue
        example = ""
        for name, count in taken_names[helper].most_common(1):
            is_taken_by_most = count > max(2, len(users[helper]) / 2)
            if helper == most_used[0] and is_taken_by_most and not _is_constant(repo, helper, name):
                example = name if _defines(repo, helper, name) else ""
        fact = _fact(repo, helper, users[helper][0], example)
        corner = _corner_served(helper, users[helper], tests)
        yield replace(fact, paths=(corner,) if corner else ())


def _corner_served(helper: str, users: list[str], tests: Tests) -> str:
    """The folder that holds the helper and nearly all its users, if much of the suite is outside.

    One folder of many small tests is a corner too, however many files it has.
    """
    for folder in reversed(downwards(folder_of(helper))):
        if len(below(users, folder)) >= _NEARLY_ALL_USERS * len(users):
            inside = below(tests.files, folder)
            has_few_tests = len(inside) < len(tests.files) / 2
            has_few_folders = len(by_folder(inside)) < len(by_folder(tests.files)) / 4
            return folder if has_few_tests or has_few_folders else ""
    return ""


def _defines(repo: Repo, path: str, name: str) -> bool:
    word = re.escape(name)
    return bool(re.search(rf"(?m)\b{_DEFINING_WORD} +{word}\b|^{word} *[=:]", repo.skim(path)))


def _is_constant(repo: Repo, path: str, name: str) -> bool:
    """Whether it is named as a constant, or is a text or a number: no tool to write a test with."""
    literal = rf"""(?m)^(export )?(const )?{re.escape(name)}(: \w+)? = ["'\d]"""
    return name.isupper() or bool(re.search(literal, repo.skim(path)))


def _where_defined(repo: Repo, module: str, name: str) -> str:
    """The file that is named for a class, where a folder of tests only passes that class on."""
    if name_of(module).partition(".")[0] not in _ENTRY_FILES or _is_named_as_helper(module):
        return module
    for path in _files_by_class(repo, folder_of(module)).get(name.lower(), ()):
        if _is_named_as_helper(path) and _defines(repo, path, name):
            return path
    return module


@per_repo
def _files_by_class(repo: Repo, folder: str) -> dict[str, list[str]]:
    """The files below a folder, by their names without suffix, underscores and capitals."""
    found: dict[str, list[str]] = {}
    for path in repo.under(folder):
        found.setdefault(name_of(path).partition(".")[0].replace("_", "").lower(), []).append(path)
    return found


def _is_a_tool(module: str, share_of_users: float) -> bool:
    """Whether a module helps to write tests, unlike the models and data that they work on."""
    name = _import_parts(module)[-1]
    if _NAME_OF_DATA.search(name):
        return False
    has_name = _is_named_as_helper(module) or _NAME_OF_A_TOOL.search(name)
    return bool(has_name) or share_of_users >= _MIN_SHARE_WITHOUT_A_NAME


def _is_code_under_test(helper: str, users: list[str]) -> bool:
    """Whether only the tests beside it import it, as in a product's own package for testing."""
    folder = folder_of(helper)
    return name_of(folder) == "src" and all(folder_of(test) == folder for test in users)


def _is_named_as_helper(path: str) -> bool:
    """Whether its own name, or that of its folder, is a helper's."""
    return any(map(_WORD_FOR_A_HELPER.search, _import_parts(path)[-2:]))


def _is_bare_package(repo: Repo, helper: str) -> bool:
    """Whether it is an `__init__.py` with nothing in it: tests import the modules beside it."""
    return name_of(helper) == "__init__.py" and not _DEFINES_A_NAME.search(repo.skim(helper))


def _fact(repo: Repo, helper: str, evidence: str, example: str = "") -> Fact:
    project = product_folder(repo, folder_of(evidence))
    return Fact("test_helper", helper, (Evidence(evidence),), dir=project, detail=example)


def _helpers_of(repo: Repo, language: TestLanguage, test: str, text: str) -> dict[str, list[str]]:
    """The helpers that one test uses, each with the names that it takes from it."""
    candidates = _candidates(repo, language)
    found: dict[str, list[str]] = {}
    if language.helpers_are_classes:
        extended = _EXTENDED_CLASS.findall(text[:_HEAD])
        for name in set(_CLASS_NAME.findall(text[:_HEAD])):
            paths = candidates.get(name, [])
            is_helper = name in extended or _HELPER_CLASS.search(name)
            if len(paths) == 1 and is_helper and not _SUITE_CLASS.match(name):
                found[paths[0]] = []
    elif language.import_matches:
        for match in re.finditer(language.import_matches, text[:_HEAD], re.MULTILINE):
            groups = match.groupdict("")
            module = "".join(text for key, text in groups.items() if key.startswith("module"))
            # `import pytest` is not about a folder of tests for a pytest plugin.
            if any(module == framework.name for framework in language.frameworks):
                continue
            if helper := _resolve(module, test, candidates):
                names = _names_in_use(groups.get("names", ""), text[match.end() :])
                if not names:
                    found.setdefault(helper, [])
                for name in names:
                    found.setdefault(_where_defined(repo, helper, name), []).append(name)
    found.pop(test, None)
    return found


def _names_in_use(listing: str, rest_of_test: str) -> list[str]:
    """`a` and `b`, given `a, b as c, type D`, if the test uses them. Imports outlive their use."""
    code = _COMMENT.sub("", rest_of_test)
    names = []
    for item in listing.split(","):
        words = item.split()
        if words and words[0] != "type" and words[-1] in code:
            names.append(words[0])
    return names


@per_repo
def _candidates(repo: Repo, language: TestLanguage) -> dict[str, list[str]]:
    """The files or folders that may be helpers, by the last part of an import of them."""
    found: dict[str, list[str]] = {}
    for name in sorted(set(map(language_of, language.suffixes))):
        for folder, files in sources_by_folder(repo, name).items():
            is_for_tests = purpose_of(folder) == "tests"
            places = [f"{folder}/"] if language.imports_folders else files
            for place in places:
                # Looking for "est" first saves the regular expression for most paths.
                if is_for_tests or ("est" in place and _is_named_for_tests(place, language)):
                    place = place.rstrip("/")
                    found.setdefault(_import_parts(place)[-1], []).append(place)
    return found


def _is_named_for_tests(place: str, language: TestLanguage) -> bool:
    """Whether the path of a file or folder among the product's code says that it serves tests."""
    if not language.helpers_are_classes:
        return bool(_TEST_IN_PATH.search(place))
    is_base_class = _BASE_CLASS.search(name_of(place).partition(".")[0])
    return bool(is_base_class or _TEST_IN_PATH.search(f"{folder_of(place)}/"))


def _import_parts(path: str) -> list[str]:
    """The parts of a path as an import has them: `app-util/src/index.ts` is `app_util`."""
    if language_of(path):
        path = path.rpartition(".")[0]
    parts = [part for part in path.replace("-", "_").split("/") if part != "src"]
    if len(parts) > 1 and parts[-1] in _ENTRY_FILES:
        parts.pop()
    return parts or [path]


def _resolve(module: str, test: str, candidates: dict[str, list[str]]) -> str:
    """The candidate that an import names, or nothing. Of several, the one nearest to the test."""
    if dotted := _RELATIVE_MODULE.fullmatch(module):
        module = "./" + "../" * (len(dotted["dots"]) - 1) + dotted["name"].replace(".", "/")
    if module.startswith(("./", "../")):
        wanted = _import_parts(join(folder_of(test), module))
        fitting = [path for path in candidates.get(wanted[-1], []) if _import_parts(path) == wanted]
    else:
        fitting = _named_by(module, test, candidates)

    def nearness(path: str) -> tuple[int, bool]:
        return len(commonpath([path, test])), path.endswith(name_of(module))

    return max(fitting, key=nearness, default="")


def _named_by(module: str, test: str, candidates: dict[str, list[str]]) -> list[str]:
    """The candidates whose path ends as the import does."""
    # `utils.h` is not `utils.c`, which among the tests is the test of that module.
    suffix = _HEADERS if module.endswith(_HEADERS) else ""
    if module.endswith(_WRITTEN_SUFFIXES):
        module = module.rpartition(".")[0]
    words = _PART_OF_IMPORT.findall(module.replace("-", "_"))
    parts = [word for word in words if word not in ("crate", "super", "src")]
    while parts:
        fitting = [path for path in candidates.get(parts[-1], []) if _ends_as(parts, path, test)]
        fitting = [path for path in fitting if path.endswith(suffix)]
        # Rust ends an import with the item that it takes, so shorter imports are tried too.
        if fitting or "::" not in module:
            return fitting
        parts.pop()
    return []


def _ends_as(imported: list[str], path: str, test: str) -> bool:
    """Whether an import and a path agree, from their ends, for as long as both go on.

    One part in common is chance, unless it is named for tests or the helper lies above the test.
    """
    own = _import_parts(path)
    length = min(len(imported), len(own))
    if imported[-length:] != own[-length:]:
        return False
    if length > 1:
        return True
    name = own[-1]
    is_above = _import_parts(test)[: len(own) - 1] == own[:-1]
    is_named_for_tests = name.startswith("test") or "_test" in name
    return name != "test" and (is_named_for_tests or is_above)

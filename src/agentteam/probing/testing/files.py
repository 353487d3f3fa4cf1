"""Which files hold tests. A folder called `tests`, or a configured runner, proves nothing."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.projects.components import owner_of
from agentteam.probing.projects.folders import below, depth, is_test_folder, magnitude, purpose_of
from agentteam.probing.projects.languages import sources
from agentteam.repo.repo import Repo, folder_of, per_repo
from agentteam.text import counted


class _Convention(NamedTuple):
    name: str
    """What a test file's name looks like, wherever it is."""
    content: str
    """What it holds. A file in a test folder needs only this."""


_SCRIPT = _Convention(
    r"[._-](test|spec|cy|e2e|e2e-spec)\.\w+$|^tests?\.\w+$",
    r"(?<![.\w])(it|test|describe|suite|assert|Deno\.test)[(.]",
)
_JVM = _Convention(r"(Tests?|IT|Suite)\.\w+$", r"Test|Spec|Suite")
_NATIVE = _Convention(r"^tests?[_.-]|[_.-](unit)?tests?\.\w+$", r"(?i)test|assert|check")
_DOTNET = _Convention(r"Tests?\.\w+$", r"\[<?(\w*Fact|Theory|Test)|testCase")
_CONVENTIONS = {
    "python": _Convention(
        r"^test_.*py$|_tests?\.py$|^tests?\.py$", r"\bdef test|\bclass \w+\(.{0,200}TestCase"
    ),
    "typescript": _SCRIPT,
    "javascript": _SCRIPT,
    "go": _Convention(r"_test\.go$", r"\bfunc (Test|Example|Fuzz)|Describe\("),
    "rust": _Convention(r"^tests\.rs$|_tests?\.rs$", r"#\[[\w:]*test|\btest\w*!"),
    "java": _JVM,
    "kotlin": _JVM,
    "scala": _JVM,
    "groovy": _JVM,
    "ruby": _Convention(
        r"_(spec|test)\.rb$", r"\b(describe|def test_|(test|it|should|specify)[ (]['\"]|feature)"
    ),
    "php": _Convention(r"(Test|Cest)\.php$", r"(?i)test|\bit\("),
    "csharp": _DOTNET,
    "fsharp": _DOTNET,
    "swift": _Convention(r"Tests?\.swift$", r"func test|@Test|QuickSpec"),
    "objective-c": _Convention(r"Tests?\.mm?$", r"XCTest"),
    "dart": _Convention(r"_test\.dart$", r"\b(test\w*|blocTest)[(<]"),
    "elixir": _Convention(r"_test\.exs$", r"test|property"),
    "erlang": _Convention(r"_(tests|SUITE)\.erl$", r"test|all\("),
    "gleam": _Convention(r"_test\.gleam$", r"_test\("),
    "haskell": _Convention(r"Spec\.hs$", r"(?i)test|spec|prop|check"),
    "ocaml": _Convention(r"^test_|_tests?\.ml$", r"(?i)test|assert|expect"),
    "c": _NATIVE,
    "cpp": _NATIVE,
    "zig": _Convention(r"_tests?\.zig$", r"(?m)^\s?test\b"),
    "lua": _Convention(r"_(spec|test)\.lua$", r"(?i)\b(describe|it)\b|test"),
    "r": _Convention(r"^test[-_]", r"test_that|expect_|stopifnot"),
    "julia": _Convention(r"^runtests\.jl$", r"@test|runtests|include\("),
    "clojure": _Convention(r"_test\.clj\w?$", r"deftest|defspec|\(fact|defdescribe"),
    "solidity": _Convention(r"\.t\.sol$", r"function test"),
    "shell": _Convention(r"\.bats$|_(test|spec)\.sh$", r"@test|(?i:assert|\bfail)|\bIt "),
    "powershell": _Convention(r"\.Tests\.ps1$", r"Describe"),
    "nix": _Convention(r"[_-]tests?\.nix$", r"assert|testScript|expected"),
    "kcl": _Convention(r"_test\.k$", r"test_"),
    "starlark": _Convention(r"_tests?\.bzl$", r"test"),
}
# Tests that are data, and what such a file holds.
_DECLARATIVE = (
    (("*.tftest.hcl", "*.tofutest.hcl", "*.tftest.json"), r"run"),
    (("*_test.yaml", "*_test.yml"), r"(?m)^tests:"),
    (("chainsaw-test.yaml", "kuttl-test.yaml", "kyverno-test.yaml"), r"apiVersion|name"),
    (("**/molecule/*/molecule.yml",), r"\w"),
    (("*.feature",), r"Scenario"),
    (("*.robot",), r"(?i)test cases"),
    (("*_test.rego",), r"test_"),
    (("/t/*.t", "/test/**/*.t", "/tests/*.test", "*.phpt"), r"\w"),
)
_INLINE = {
    "rust": r"#\[[\w:]*test\b",
    "zig": r'(?m)^ *test ["{\w]',
    "haskell": r"(?m)^prop_",
    "erlang": r"eunit\.hrl",
}
# A language whose runner finds tests by name alone.
_BY_NAME_ONLY = frozenset({"go", "dart", "elixir"})
_SUPPORT = re.compile(
    r"(?i)^(__init__|conftest|setup|utils?|common|.*helpers?|.*config|.*mocks?|.*fixtures?)\."
)

# Reading every test of a large repository would take longer than all the rest.
_READ_ALL_UP_TO = 12
_INLINE_SAMPLE = 200
_MAX_FOLDERS = 4
_STRAY_SHARE = 0.05


@per_repo
def test_files(repo: Repo, folder: str) -> list[str]:
    """The files below a folder that hold tests, sorted. Of those with inline tests, only a sample."""
    inline = [
        path
        for language, content in _INLINE.items()
        for path in _holding(
            repo, spread(below(sources(repo).get(language, ()), folder), _INLINE_SAMPLE), content
        )
    ]
    return sorted({*below(_dedicated_files(repo), folder), *inline})


@per_repo
def _dedicated_files(repo: Repo) -> list[str]:
    found = []
    for language, files in sources(repo).items():
        if convention := _CONVENTIONS.get(language):
            named, placed = _candidates(files, convention, by_place=language not in _BY_NAME_ONLY)
            found += _confirmed(repo, named, convention.content) + _confirmed(
                repo, placed, convention.content
            )
    for patterns, content in _DECLARATIVE:
        found += _confirmed(
            repo, [path for path in repo.find(*patterns) if path[0] != "."], content
        )
    # Without a runner, a test is any program in the test folder.
    return sorted(set(found or _confirmed(repo, repo.find("/test/", "/tests/"), r"\A#!.*\n+.")))


def _candidates(
    files: Sequence[str], convention: _Convention, *, by_place: bool
) -> tuple[list[str], list[str]]:
    """The files that are named like tests, and the others that lie in a test folder."""
    is_named = re.compile(convention.name).search
    named, placed = [], []
    for path in files:
        folder, _, name = path.rpartition("/")
        if path[0] == ".":
            continue
        if is_named(name):
            named.append(path)
        elif by_place and folder and purpose_of(folder) == "tests" and not _SUPPORT.match(name):
            placed.append(path)
    return named, placed


def _confirmed(repo: Repo, candidates: list[str], content: str) -> list[str]:
    """A few candidates are read one by one. Many stand or fall by an evenly spread sample."""
    if len(candidates) <= _READ_ALL_UP_TO:
        return _holding(repo, candidates, content)
    sample = spread(candidates, _READ_ALL_UP_TO)
    real = _holding(repo, sample, content)
    return candidates if 2 * len(real) > len(sample) else real


def spread(paths: Sequence[str], most: int) -> Sequence[str]:
    """An evenly spread sample."""
    return paths[:: (len(paths) - 1) // most + 1 or 1]


def _holding(repo: Repo, paths: Sequence[str], content: str) -> list[str]:
    return [path for path in paths if _holds(repo, path, content)]


@per_repo
def _holds(repo: Repo, path: str, content: str) -> bool:
    return bool(re.search(content, repo.skim(path)))


def find_test_dirs(repo: Repo) -> Iterator[Fact]:
    """Roles are told that the tests are in these folders, so many small ones give way to the folder around them."""
    files = test_files(repo, ".")
    homes = _grouped(files, lambda path: _home(repo, folder_of(path)))
    for wider in (
        lambda home: _project(repo, home),
        lambda home: home.partition("/")[0],
        lambda home: ".",
    ):
        if len(homes) > _MAX_FOLDERS:
            homes = _merged(homes, wider)
        homes = _without_strays(homes, len(files))
    for home in sorted(homes, key=lambda home: (-magnitude(len(homes[home])), depth(home), home)):
        held = homes[home]
        evidence = (Evidence(min(held, key=lambda path: (repo.is_untracked(path), path))),)
        note = counted(len(held), "test file")
        yield Fact("test_dir", home, evidence, dir=_project(repo, home), note=note, count=len(held))


def _without_strays(homes: dict[str, list[str]], total: int) -> dict[str, list[str]]:
    """Where a few folders hold nearly all the tests, those alone."""
    main = {home: files for home, files in homes.items() if len(files) >= _STRAY_SHARE * total}
    return main if sum(map(len, main.values())) >= (1 - 2 * _STRAY_SHARE) * total else homes


def _grouped(paths: Iterable[str], key: Callable[[str], str]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for path in paths:
        groups.setdefault(key(path), []).append(path)
    return groups


def _merged(homes: dict[str, list[str]], wider: Callable[[str], str]) -> dict[str, list[str]]:
    """Folders that share a wider one become that one. A folder that shares it with none stays as it is."""
    return {
        group[0] if len(group) == 1 else around: [path for home in group for path in homes[home]]
        for around, group in _grouped(homes, wider).items()
    }


def _project(repo: Repo, folder: str) -> str:
    owner = owner_of(repo, folder)
    return owner.folder if owner else "."


@per_repo
def _home(repo: Repo, folder: str) -> str:
    """The outermost test folder, or for a test beside the code, the folder of its component."""
    names, project = folder.split("/"), _project(repo, folder)
    for position, name in enumerate(names):
        is_beside_code = name.startswith("__") and position > depth(project) + (
            names[position - 1] == "src"
        )
        if is_test_folder(name) and not is_beside_code:
            return "/".join(names[: position + 1])
    return project

"""How to run one test with the tool that the test command comes down to."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from agentteam.commands import effects
from agentteam.probing.commands.coverage_floor import has_script_floor, option_against_the_floor
from agentteam.probing.commands.ranking.contender import Contender
from agentteam.probing.commands.ranking.orders import is_forbidden_call
from agentteam.probing.commands.ranking.scores import scores
from agentteam.probing.commands.sources.candidates import with_arguments
from agentteam.probing.commands.sources.deciding_options import deciding_options, shared_options
from agentteam.probing.commands.sources.pasting import quoted
from agentteam.probing.commands.sources.placeholders import filled_in
from agentteam.probing.commands.sources.signs import matching_paths
from agentteam.probing.commands.tracing.trace import GUESSED, Work, all_are
from agentteam.probing.facts import Fact
from agentteam.probing.known_tools import catalogue_of
from agentteam.probing.tasks import Task
from agentteam.probing.testing.files import test_files
from agentteam.repo.repo import Repo, join, per_repo

# The parts of a single-test command that the reader replaces.
PLACEHOLDER = (
    r"'test name'|'testOnly \*ClassName'|'devtools::test\(filter = \"name\"\)'|:module:test"
    r"|\S*(?:path/to|[tT]est_?[nN]ame|test-name|ClassName)\S*"
)

# A package script that only starts a test runner, and so takes more arguments.
_ONLY_STARTS_A_RUNNER = re.compile(
    r"(?:cross-env )?(?:\w+=\S+ )*"  # Variables.
    r"(?:mocha[^&|;]*"  # Mocha picks tests by an option, so it may be given paths.
    r"|(?:vitest(?: run)?|jest|\S+ test)(?: -\S+| \S*config\S*)*)"  # The others may not.
)
# In the command of one of Node's tools, the arguments that pick the test.
_PICKING_ARGUMENTS = re.compile(r"\{exec\}.*? (path/.*|--.*)")
_BUILD_TAGS = re.compile(r" --?tags[ =](\S+)")
_CPP_FRAMEWORK = re.compile(r"(?i)catch2|doctest|gtest|googletest")
_CTEST_NAME = re.compile(r"(?i)\badd_test *\(\s*(?:NAME\s+)?(\S+)")
_PICKS_A_GO_TEST = "-run TestName"
_PICKS_A_SPEC = "-ginkgo.focus 'test name'"
_SCRIPT_PLACEHOLDER = re.compile(r"path/to/file[._](?:test|spec)\.[jt]s")
_SCRIPT_TEST_ENDING = re.compile(r"([._-](?:test|spec))?\.[cm]?[jt]sx?$")
_END_TO_END = re.compile(r"(?i)\b(e2e|end-to-end|cypress|playwright)\b")
_MAX_SUITES = 3
_GO_TESTS_SAMPLED = 20
_DOTNET_SETTINGS = ("global.json", "Directory.Build.props", "Directory.Packages.props")
_DOTNET_TEST_PLATFORM = re.compile(
    r'"Microsoft\.Testing\.Platform"|"TUnit"|<TestingPlatformDotnetTestSupport>true'
)


def single_tests(tests: Sequence[Contender]) -> list[Fact]:
    """Return the patterns for the chosen test commands, of which the main one comes first."""
    found: dict[str, Fact] = {}
    without_pattern = set()
    for test in tests:
        fact = single_test(test)
        if fact is None:
            without_pattern.add(test.dir)
        # Alone, the pattern for a folder's lesser suite would pose as that for its main one.
        elif test.dir not in without_pattern:
            found.setdefault(fact.from_root, fact)
            if _PICKS_A_SPEC in fact.value:  # Plain tests lie beside the specs.
                plain = replace(fact, value=fact.value.replace(_PICKS_A_SPEC, _PICKS_A_GO_TEST))
                found.setdefault(plain.from_root, plain)
    return list(found.values())


def single_test(test: Contender) -> Fact | None:
    """Return the pattern for running one of these tests, or None if there is none."""
    fact = _with_tool_of(test)
    if fact or not all_are(GUESSED, test.work):
        return fact
    # Where the task cannot be read, a tool that CI or the docs also call is the way.
    for scored in scores(test.repo, test.job):
        other = scored.contender
        is_in_use = scored.score is not None and other.dir == test.dir and other.candidate.mentions
        is_for_other_code = test.languages and test.languages.isdisjoint(other.languages)
        if is_in_use and not is_for_other_code and (fact := _with_tool_of(other)):
            return fact
    return None


def _with_tool_of(test: Contender) -> Fact | None:
    """Return the pattern for the tool that runs these tests, or None if it would not work."""
    repo = test.repo
    work = min(test.work, key=_everyday_tools_first)
    template = _templates(repo).get(work.tool)
    if template is None or any(other.dir != work.dir for other in test.work):
        return None
    if _cannot_pick_one(repo, work):
        return None

    command = _adapted(repo, work, filled_in(repo, template, work.dir))
    folder = work.dir
    task = test.candidate.task
    picking = _PICKING_ARGUMENTS.match(template)
    # Going through the script keeps its options and its environment.
    if task and picking and _takes_a_test(repo, task):
        command = with_arguments(task, test.candidate.command, picking[1])
        folder = test.dir
    elif is_forbidden_call(repo, command, folder) or _finds_no_files(repo, work):
        return None
    elif " manage.py " in command and not repo.is_file(join(folder, "manage.py")):
        return None  # It is that of a demo, or of a site for the tests.
    command = _with_features(_with_build_tags(command, test), test)
    if not command:
        return None
    command = _with_ending_of_the_tests(repo, work, command)
    command += option_against_the_floor(repo, work)
    if task and task.runner == "hatch" and ":" in task.name:
        # The tool is installed in the environment of the task, and not in the default one.
        environment = task.name.partition(":")[0]
        command = command.replace("hatch run ", f"hatch run {environment}:", 1)
    return Fact("single_test_command", command, (test.candidate.evidence,), dir=folder)


def _takes_a_test(repo: Repo, task: Task) -> bool:
    """Whether a package script can be handed one test, and then passes if that test does."""
    if "--coverage" in task.script and has_script_floor(repo, task.dir):
        return False
    return bool(_ONLY_STARTS_A_RUNNER.fullmatch(task.script))


def _adapted(repo: Repo, work: Work, command: str) -> str:
    """Return the tool's usual way to run one test, with what this project needs besides."""
    if work.tool == "mvn" and "<module>" in repo.text(join(work.dir, "pom.xml")):
        # Maven would stop at the first module that lacks the test.
        return f"{command} -Dsurefire.failIfNoSpecifiedTests=false"
    if command.startswith("go test ") and _is_mostly_ginkgo(repo, work.dir):
        # Ginkgo runs all the specs of a package as one test, so `-run` finds no spec.
        return command.replace(_PICKS_A_GO_TEST, _PICKS_A_SPEC)
    return command


def _with_ending_of_the_tests(repo: Repo, work: Work, command: str) -> str:
    """Return the command with its file named like most tests, as the runner's pattern wants."""
    if not _SCRIPT_PLACEHOLDER.search(command):
        return command
    # End-to-end suites have a runner of their own, and often an ending of their own.
    is_for_a_browser = work.tool.startswith(("playwright", "cypress"))
    paths = test_files(repo, work.dir)
    own = [path for path in paths if bool(_END_TO_END.search(path)) == is_for_a_browser]
    matches = map(_SCRIPT_TEST_ENDING.search, own or paths)
    endings = Counter(match[0] for match in matches if match)
    if not endings:
        return command
    ending = max(sorted(endings), key=lambda ending: endings[ending])
    return _SCRIPT_PLACEHOLDER.sub(f"path/to/file{ending}", command)


def _finds_no_files(repo: Repo, work: Work) -> bool:
    """Whether it is Mocha with no config, and no test is right inside `test`, where it looks."""
    if work.tool != "mocha" or '"spec"' in repo.text(join(work.dir, "package.json")):
        return False
    return not any(matching_paths(repo, work.dir, place) for place in (".mocharc*", "test/*js"))


def _with_build_tags(command: str, test: Contender) -> str:
    """Return Go's command with the tags of the whole suite, or nothing if they cannot be read."""
    if not command.startswith("go test "):
        return command
    calls = test.trace.calls_doing(effects.TEST)
    by_call = [_BUILD_TAGS.findall(" ".join(call.words)) for call in calls if call.words[0] == "go"]
    # Tags that only one of the calls has are for some special tests.
    if not by_call or not all(by_call):
        return command
    tags = by_call[0][0]
    if not re.fullmatch(r"[\w,]+", tags):
        return ""
    return command.replace("go test ", f"go test -tags={tags} ", 1)


def _with_features(command: str, test: Contender) -> str:
    """Return Cargo's command with the features of the whole suite, which a test may be behind."""
    calls = test.trace.calls_doing(effects.TEST)
    if not command.startswith("cargo ") or not calls:
        return command
    words: list[str] = []
    for option in shared_options([deciding_options(test.repo, call) for call in calls]):
        if all(option):
            words += quoted(test.repo, option, test.dir)
    start, _, name = command.rpartition(" ")
    return " ".join([start, *words, name])


def _cannot_pick_one(repo: Repo, work: Work) -> bool:
    """Whether the tool's usual way to run one test would find none in this project."""
    if work.tool == "gradle":
        # Kotlin Multiplatform has a task for each target, and no `test`.
        # In an Android module, `test` only starts the task of each variant, and takes no filter.
        is_android = matching_paths(repo, work.dir, "*/src/main/AndroidManifest.xml")
        return _is_multiplatform(repo, work.dir) or bool(is_android)
    if work.tool == "dotnet test":
        # On Microsoft's newer test platform, each framework has filter options of its own.
        settings = [join(work.dir, name) for name in _DOTNET_SETTINGS]
        return any(_DOTNET_TEST_PLATFORM.search(repo.text(path)) for path in settings)
    if work.tool in ("dart test", "flutter test"):
        # The root of a workspace has no tests: they are run inside each package.
        return not repo.is_folder(join(work.dir, "test"))
    if work.tool == "ctest":
        # CTest knows a framework's tests by name only if it is told to discover them.
        text = "".join(map(repo.skim, repo.find("/CMakeLists.txt", "/test*/CMakeLists.txt")))
        if "discover_tests" in text:
            return False
        return bool(_CPP_FRAMEWORK.search(text)) or _adds_only_whole_suites(text)
    return False


def _adds_only_whole_suites(cmake: str) -> bool:
    """Whether CTest is given just a runner or two, each of which holds many tests."""
    names = _CTEST_NAME.findall(cmake)
    return 0 < len(names) <= _MAX_SUITES and not any("$" in name for name in names)


def _is_mostly_ginkgo(repo: Repo, folder: str) -> bool:
    if "onsi/ginkgo" not in repo.text(join(folder, "go.mod")):
        return False
    tests = [path for path in test_files(repo, folder) if path.endswith("_test.go")]
    sample = tests[:: len(tests) // _GO_TESTS_SAMPLED + 1]
    with_ginkgo = [path for path in sample if "onsi/ginkgo" in repo.skim(path)]
    return 2 * len(with_ginkgo) > len(sample)


def _is_multiplatform(repo: Repo, folder: str) -> bool:
    """Whether a Gradle build, or one of its modules, is written in Kotlin Multiplatform."""
    modules = ("", "*/", "*/*/")
    return any(matching_paths(repo, folder, f"{module}src/commonTest") for module in modules)


def _everyday_tools_first(work: Work) -> tuple[bool, bool]:
    """A sort key that puts browser tests last, and guessed work after known work."""
    return work.tool == "playwright test", GUESSED in work.qualifiers


@per_repo
def _templates(repo: Repo) -> dict[str, str]:
    by_tool: dict[str, str] = {}
    for tool in catalogue_of(repo).tools_with("single_test"):
        for entry in tool.single_test:
            by_tool.setdefault(entry.tool, entry.run)
    return by_tool

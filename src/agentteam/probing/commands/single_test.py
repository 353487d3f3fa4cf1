"""How to run one test with the tool that the test command comes down to."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from agentteam.commands import effects
from agentteam.commands.tool_model import SingleTest
from agentteam.probing.commands.coverage_floor import has_script_floor, option_against_the_floor
from agentteam.probing.commands.ranking.contender import Contender, tools_of
from agentteam.probing.commands.ranking.orders import is_forbidden_call
from agentteam.probing.commands.ranking.scores import scores
from agentteam.probing.commands.ranking.targets import has_project
from agentteam.probing.commands.runner_call import (
    exports_a_setting,
    kept_arguments,
    script_call,
    takes_a_file,
)
from agentteam.probing.commands.sources.candidates import with_arguments
from agentteam.probing.commands.sources.deciding_options import deciding_options, shared_options
from agentteam.probing.commands.sources.pasting import quoted
from agentteam.probing.commands.sources.placeholders import filled_in
from agentteam.probing.commands.sources.signs import matching_paths
from agentteam.probing.commands.tracing.trace import GUESSED, Work, all_are
from agentteam.probing.facts import Fact
from agentteam.probing.known_tools import catalogue_of
from agentteam.probing.tasks import Task
from agentteam.probing.testing.files import spread, test_files
from agentteam.repo.repo import Repo, join, per_repo

# The parts of a single-test command that the reader replaces.
PLACEHOLDER = (
    r"'test name'|'testOnly \*ClassName'|'devtools::test\(filter = \"name\"\)'|:module:test"
    r"|\S*(?:path/to|[tT]est_?[nN]ame|test-name|ClassName)\S*"
)

# In the command of one of Node's tools, the arguments that pick the test.
_PICKING_ARGUMENTS = re.compile(r"\{exec\}.*? (path/.*|--.*)")
_BUILD_TAGS = re.compile(r" --?tags[ =](\S+)")
# Go sets the tags of platforms itself, and those of slow suites are meant to be left out.
_NEEDS_A_TAG = re.compile(r"(?m)^//go:build (?!linux|darwin|unix|windows|cgo|go1|integ|e2e)\w")
_GINKGO = re.compile("onsi/ginkgo")
_CPP_FRAMEWORK = re.compile(r"(?i)catch2|doctest|gtest|googletest")
_LOADS_AN_ENV_FILE = re.compile(r"(?m)^set dotenv-(?!.*false)")
_PICKS_A_GO_TEST = "-run TestName"
_PICKS_A_SPEC = "-ginkgo.focus 'test name'"
_SCRIPT_PLACEHOLDER = re.compile(r"path/to/file[._](?:test|spec)\.[jt]s")
_SCRIPT_TEST_ENDING = re.compile(r"([._-](?:test|spec))?\.[cm]?[jt]sx?$")
_END_TO_END = re.compile(r"(?i)\b(e2e|end-to-end|cypress|playwright)\b")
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
        is_another_suite = is_for_other_code or other.trace.has(effects.NEEDS_SERVICES)
        if is_in_use and not is_another_suite and (fact := _with_tool_of(other)):
            return fact
    return None


def _with_tool_of(test: Contender) -> Fact | None:
    """Return the pattern for the tool that runs these tests, or None if it would not work."""
    repo = test.repo
    work = min(test.work, key=_everyday_tools_first)
    usual = _usual_ways(repo).get(work.tool)
    if usual is None or any(other.dir != work.dir for other in test.work):
        return None
    if _cannot_pick_one(repo, work) or not has_project(repo, work):
        return None
    if work.tool == "mocha" and _runs_compiled_tests(test):
        return None

    task = test.candidate.task
    # Going through the project's task keeps its options and its environment.
    if task and task.runner == "just" and _LOADS_AN_ENV_FILE.search(repo.text(task.evidence.path)):
        command = _through_recipe(test, task, usual) or _bare(test, work, usual)
    else:
        command = _through_script(test, work, usual) or _bare(test, work, usual)
    command = _with_features(_with_build_tags(command, test), test)
    if not command:
        return None
    command = _with_ending_of_the_tests(repo, work, command)
    command += option_against_the_floor(repo, work)
    if task and task.runner == "hatch" and ":" in task.name:
        # The tool is installed in the environment of the task, and not in the default one.
        environment = task.name.partition(":")[0]
        command = command.replace("hatch run ", f"hatch run {environment}:", 1)
    return Fact("single_test_command", command, (test.candidate.evidence,), dir=work.dir)


def _runs_compiled_tests(test: Contender) -> bool:
    """Whether the runner alone would look through what the suite compiled last time."""
    words = [word for call in test.trace.calls_doing(effects.TEST) for word in call.words]
    names_sources = any(word.endswith(".ts") for word in words)
    return "tsc" in tools_of(test.trace.doing(effects.BUILD)) and not names_sources


def _through_script(test: Contender, work: Work, usual: SingleTest) -> str:
    """Return the package script with one test, if it can be handed one and then pass."""
    call = script_call(test, work)
    picking = _PICKING_ARGUMENTS.match(usual.run)
    if not (call and picking and call.is_whole_script) or call.is_measured:
        return ""
    task = call.script.task
    is_picked_already = picking[1].split()[0] in call.arguments
    if task is None or is_picked_already or "--check-coverage" in task.script:
        return ""
    if "--coverage" in task.script and has_script_floor(test.repo, task.dir):
        return ""
    if picking[1].startswith("path/") and not takes_a_file(call, usual):
        return ""
    # What an earlier step of the test command builds is not there, or is stale.
    if call.script is not test.candidate and kept_arguments(test, work, usual) is None:
        return ""
    return with_arguments(task, call.script.command, picking[1])


def _through_recipe(test: Contender, task: Task, usual: SingleTest) -> str:
    """Return just's recipe with one test, if it hands its arguments to a runner with no paths."""
    justfile = test.repo.text(task.evidence.path)
    takes_arguments = re.search(rf"(?m)^@?{re.escape(task.name)} [*+]\$?\w+", justfile)
    calls = test.trace.calls_doing(effects.TEST)
    picking = usual.run.split()[-1]
    if not takes_arguments or len(calls) != 1 or not picking.startswith("path/to"):
        return ""
    if any(word and test.repo.exists(join(task.dir, word)) for word in calls[0].words[1:]):
        return ""
    return f"{test.candidate.command} {picking}"


def _bare(test: Contender, work: Work, usual: SingleTest) -> str:
    """Return the runner's own command with what the suite gives it, if that can be repeated."""
    repo = test.repo
    if test.candidate.task and exports_a_setting(test.candidate.task.script):
        return ""
    call = script_call(test, work)
    variables = call.variables() if call else []
    arguments = kept_arguments(test, work, usual)
    if variables is None or arguments is None:
        return ""
    command = _adapted(repo, work, filled_in(repo, usual.run, work.dir))
    if is_forbidden_call(repo, command, work.dir):
        return ""
    if not arguments and _finds_no_files(repo, work):
        return ""
    if " manage.py " in command and not repo.is_file(join(work.dir, "manage.py")):
        return ""  # It is that of a demo, or of a site for the tests.
    return " ".join([*variables, command, *arguments])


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
        return "" if _share_of_go_tests(test.repo, test.dir, _NEEDS_A_TAG) > 1 / 3 else command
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
        return "discover_tests" not in text
    if work.tool == "meson test":
        # It knows only whole programs, each of which holds all the tests of a framework.
        builds = repo.find("/meson.build", "/test*/meson.build")
        return any(_CPP_FRAMEWORK.search(repo.skim(path)) for path in builds)
    return False


def _is_mostly_ginkgo(repo: Repo, folder: str) -> bool:
    has_ginkgo = _GINKGO.search(repo.text(join(folder, "go.mod")))
    return bool(has_ginkgo) and _share_of_go_tests(repo, folder, _GINKGO) > 1 / 2


def _share_of_go_tests(repo: Repo, folder: str, pattern: re.Pattern[str]) -> float:
    tests = [path for path in test_files(repo, folder) if path.endswith("_test.go")]
    sample = spread(tests, _GO_TESTS_SAMPLED)
    matching = [path for path in sample if pattern.search(repo.skim(path))]
    return len(matching) / max(len(sample), 1)


def _is_multiplatform(repo: Repo, folder: str) -> bool:
    """Whether a Gradle build, or one of its modules, is written in Kotlin Multiplatform."""
    places = product(("", "*/", "*/*/"), ("src/commonMain", "src/commonTest"))
    return any(matching_paths(repo, folder, module + sources) for module, sources in places)


def _everyday_tools_first(work: Work) -> tuple[bool, bool]:
    """A sort key that puts browser tests last, and guessed work after known work."""
    return work.tool == "playwright test", GUESSED in work.qualifiers


@per_repo
def _usual_ways(repo: Repo) -> dict[str, SingleTest]:
    by_tool: dict[str, SingleTest] = {}
    for tool in catalogue_of(repo).tools_with("single_test"):
        for entry in tool.single_test:
            by_tool.setdefault(entry.tool, entry)
    return by_tool

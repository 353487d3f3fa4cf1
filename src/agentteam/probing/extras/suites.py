"""The slow and end-to-end suites, which the chosen test commands leave out."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from agentteam.commands import effects
from agentteam.commands.tasks import name_words
from agentteam.probing.ci import CiStep, all_steps
from agentteam.probing.commands.ranking.targets import has_project
from agentteam.probing.commands.sources.mentions import Mention, mentions
from agentteam.probing.commands.tracing.trace import GUESSED, UNREADABLE, Identity, Trace, Work
from agentteam.probing.commands.tracing.tracer import tracer
from agentteam.probing.extras.calls import (
    Offer,
    calls_any,
    chosen,
    is_offered,
    offer_of,
    project_tasks,
    recipes_for,
    scripts_of,
    scripts_reached,
    usual_offers,
)
from agentteam.probing.extras.witnesses import is_task_in_use, is_tool_in_use, is_witness
from agentteam.probing.facts import Fact
from agentteam.probing.projects.folders import depth, magnitude, name_of, purpose_of
from agentteam.probing.projects.languages import language_of
from agentteam.probing.tasks import Task
from agentteam.repo.repo import Repo, folder_of, join

_MAX_SUITES = 3
# Where a suite comes from, the best source first.
_TASK, _MENTION, _USUAL = range(3)
_MAX_COMMAND_WORDS = 8
_MAX_NAME_WORDS = 10
# The sort of suite that a word of a name stands for. One suite of each sort is enough.
_SORT_BY_WORD = {
    **dict.fromkeys(("e2e", "playwright", "cypress", "dusk", "end2end"), "end to end"),
    **dict.fromkeys(("integration", "integ", "integrationtest", "functional", "it"), "integration"),
    "acceptance": "acceptance",
    **dict.fromkeys(("system", "systemtest"), "system"),
    **dict.fromkeys(("browser", "device"), "browser"),
    "slow": "slow",
    "examples": "examples",
}
_WHOLE = "everything"
# These name a suite without `test` beside them.
_SUITE_BY_ITSELF = frozenset({"e2e", "integrationtest"})
_TEST_WORDS = frozenset({"test", "tests", "spec", "specs"})
# The task serves a suite, or runs it for a person to watch, or against a real service.
_NOT_THE_SUITE = frozenset(
    {"ui", "headed", "debug", "watch", "open", "dev", "report", "update", "codegen", "record"}
    | {"setup", "install", "build", "prepare", "start", "stop", "up", "down", "serve", "server"}
    | {"clean", "cleanup", "teardown", "seed", "reset", "deps", "image", "images", "env", "logs"}
    | {"lint", "typecheck", "types", "check", "format", "fmt", "generate", "gen", "list", "init"}
    | {"prod", "production", "staging", "live", "remote", "cloud", "no", "not", "skip", "unit"}
    | {"coverage", "cov", "cover", "windows", "compile", "create", "delete", "deploy", "ecosystem"}
    | {"assemble", "tui", "interactive", "target", "wasm", "wasm32"}
)


# A secret, other than those that only serve CI itself.
_SECRET = re.compile(r"(?i)secrets\.(?!github_token|.*(turbo|codecov|nx_|cache|gradle|develocity))")
_ACCOUNT_KEY = re.compile(r"_(API_KEY|SECRET_ACCESS_KEY|CLIENT_SECRET)\b")
_ONE_FILE_OR_TEST = re.compile(r"\.(py|[jt]sx?|rb|go|php|exs|dart)\b|::| -run\b")
# One cell of a matrix, such as `pypy3.11-integration-redis`.
_ONE_INTERPRETER = re.compile(r"\b(py|pypy|python)?\d\.\d|\bpy(py)?\d")
_WRITES_AT_HOME = re.compile(r"\b(cp|mv|rm|ln) .*(~|\$\{?HOME\}?)/|git config --global")
_TURNS_TESTS_ON = re.compile(r"\b(?!\w*(SKIP|NO_))\w*(TESTS|SLOW)\w*=(1|true)\b")
_LEAVES_TESTS_OUT = re.compile(r"(?i)exclude|ignore|skip|!|shard|-short")
_LEAVES_OUT_MARKERS = re.compile(r"""-m ['"](not \w+(?: and not \w+)*)['"]""")
# The plain `cargo test` runs each such target too.
_ONE_CARGO_TARGET = re.compile(r"cargo (?!.*(features|ignored|-p |--package)).*--test\b")
_SCRIPT_CALL = re.compile(r"(?:bash |sh |\./)([\w./-]+\.sh)")


class _Suite(NamedTuple):
    offer: Offer
    sort: str
    trace: Trace
    rank: tuple[int, ...]
    """The lowest is best: first where it comes from, then how large and how plain it is."""

    @property
    def is_task(self) -> bool:
        return self.rank[0] == _TASK


def find_slow_suites(repo: Repo) -> Iterator[Fact]:
    scripts: list[str] = []
    for test in chosen(repo, effects.TEST):
        scripts += scripts_of(test)
    reached = _reached_by_first_test(repo)

    by_sort: dict[str, _Suite] = {}
    suites = [
        *_from_tasks(repo),
        *_from_mentions(repo),
        *_from_ci_scripts(repo),
        *_from_markers(repo),
        *_from_recipes(repo, scripts),
    ]
    # CI or the docs may call such a task too, which does not make it a separate suite.
    everyday_tasks = reached & {suite.trace.identity for suite in suites if suite.is_task}
    for suite in sorted(suites, key=lambda suite: suite.rank):
        if _repeats_everyday_tests(repo, suite.offer) or _is_made_for_ci(repo, suite):
            continue
        if _is_run_every_day(repo, suite):
            continue
        if suite.trace.identity in everyday_tasks or _is_piece(repo, suite, reached):
            continue
        if not any(_is_part_of(suite, other) for other in by_sort.values()):
            by_sort.setdefault(suite.sort, suite)
    if len(by_sort) > 1:
        by_sort.pop(_WHOLE, None)
    for suite in list(by_sort.values())[:_MAX_SUITES]:
        fact = suite.offer.as_fact("slow_test_command")
        yield replace(fact, rewrites=suite.trace.has(effects.REWRITE))


def _reached_by_first_test(repo: Repo) -> set[Identity]:
    reached: set[Identity] = set()
    for test in chosen(repo, effects.TEST)[:1]:
        reached.update(test.trace.reached)
    return reached


def _repeats_everyday_tests(repo: Repo, offer: Offer) -> bool:
    """Whether it is an everyday command, or only starts one in another way, as in a container."""
    for test in chosen(repo, effects.TEST):
        if offer.dir == test.dir and f" {offer.command}".endswith(f" {test.candidate.command}"):
            return True
    return False


def _is_run_every_day(repo: Repo, suite: _Suite) -> bool:
    """Whether the first test command makes the same call, with at most some options more."""
    calls = suite.trace.calls_doing(effects.TEST)
    # The call itself must pick the suite, and not a variable before it.
    if len(calls) != 1 or not _sort_of(_words_of(" ".join(calls[0].words))):
        return False
    wanted = {word.rstrip("/") for word in calls[0].words}
    for test in chosen(repo, effects.TEST)[:1]:
        for call in test.trace.calls_doing(effects.TEST):
            is_same = wanted <= {word.rstrip("/") for word in call.words}
            is_here = call.identity.dir == calls[0].identity.dir
            if is_same and is_here and not _LEAVES_TESTS_OUT.search(" ".join(call.words)):
                return True
    return False


def _is_made_for_ci(repo: Repo, suite: _Suite) -> bool:
    """Whether it may report to a service, or replace settings in the home folder."""
    if re.search(r"[:_-]ci\b", suite.offer.command):
        return True
    return any(map(_WRITES_AT_HOME.search, scripts_reached(repo, suite.trace)))


def _is_part_of(suite: _Suite, other: _Suite) -> bool:
    """Whether a suite is a task that the other one calls."""
    if _WHOLE in (suite.sort, other.sort) or not suite.is_task:
        return False
    return suite.trace.identity in other.trace.reached


def _words_of(command: str) -> tuple[str, ...]:
    without_short_options = re.sub(r" -[a-z]{1,3}\b", "", command)
    return name_words(re.sub(r"[\W_]+", "-", without_short_options))


def _sort_of(words: tuple[str, ...]) -> str:
    for word in words:
        if word in _SORT_BY_WORD:
            return _SORT_BY_WORD[word]
    return ""


def _from_tasks(repo: Repo) -> Iterator[_Suite]:
    for task in project_tasks(repo):
        words = name_words(name_of(task.name).removesuffix(".sh"))
        sort = _sort_of(words)
        if len(words) == 2 and words[0] in _TEST_WORDS and words[1] in ("all", "full"):
            sort = "slow" if _TURNS_TESTS_ON.search(task.script) else _WHOLE
        is_test = not _TEST_WORDS.isdisjoint(words)
        if not sort or not _NOT_THE_SUITE.isdisjoint(words):
            continue
        trace = tracer(repo).task(task)
        is_named_suite = (
            is_test or words == ("integration",) or not _SUITE_BY_ITSELF.isdisjoint(words)
        )
        may_test = trace.doing(effects.TEST) or (is_named_suite and _is_opaque(task, trace))
        if not may_test or not _is_runnable(trace) or not _stays_local(repo, task.invocation, sort):
            continue
        if _ONE_INTERPRETER.search(task.name) or not is_task_in_use(repo, task):
            continue
        if sort == _WHOLE and (task.dir != "." or not _does_more(repo, trace)):
            continue
        # Such a task is there for a release, and may delete the environment that was set up.
        if sort == _WHOLE and not {"clean", "install"}.isdisjoint(task.needs):
            continue
        is_minor = sort in (_WHOLE, "examples")
        size = magnitude(len(repo.under(task.dir)))
        rank = (_TASK, is_minor, -size, len(set(words) - _TEST_WORDS))
        yield _Suite(offer_of(task), sort, trace, rank)


def _has_sources_named_for(repo: Repo, sort: str) -> bool:
    words = [word for word, its_sort in _SORT_BY_WORD.items() if its_sort == sort]
    for path in repo.find(*(f"*{word}*" for word in words)):
        if language_of(path) and _sort_of(_words_of(path)) == sort:
            return True
    return False


def _steps_running(repo: Repo, command: str) -> list[CiStep]:
    whole_command = re.compile(re.escape(command) + r"(?![\w:-])")
    return [step for step in all_steps(repo) if whole_command.search(step.run)]


def _is_piece(repo: Repo, suite: _Suite, everyday: set[Identity]) -> bool:
    """Whether a call such as `make e2e-billing` is a piece of an `e2e` that is not offered.

    That one uses real accounts, or the everyday tests run it already.
    """
    offer = suite.offer
    for task in project_tasks(repo):
        is_whole = task.dir == offer.dir and offer.command.startswith(f"{task.invocation}-")
        if is_whole and _sort_of(name_words(task.name)) == suite.sort:
            is_everyday = tracer(repo).task(task).identity in everyday
            return is_everyday or not _stays_local(repo, task.invocation, suite.sort)
    return False


def _stays_local(repo: Repo, command: str, sort: str) -> bool:
    """Whether nothing suggests that a suite works on real accounts, which may cost money."""
    steps = _steps_running(repo, command)
    given_secrets = [step for step in steps if any(map(_SECRET.search, step.env.values()))]
    if steps:
        return len(given_secrets) < len(steps)
    return sort != "acceptance" and not _asks_for_a_key(repo, sort)


def _asks_for_a_key(repo: Repo, sort: str) -> bool:
    """Whether the README of a folder with that sort of suite names the key of an account."""
    for path in repo.find("/*/README.md", "/test*/*/README.md"):
        is_of_suite = _sort_of(name_words(name_of(folder_of(path)))) == sort
        if is_of_suite and _ACCOUNT_KEY.search(repo.skim(path)):
            return True
    return False


def _is_opaque(task: Task, trace: Trace) -> bool:
    """Whether a task does something that cannot be read, so that its name has to be believed."""
    return trace.has(UNREADABLE) or trace.has(effects.NEEDS_SERVICES) or not task.script


def _does_more(repo: Repo, trace: Trace) -> bool:
    """Whether a task such as `test-all` runs tests that the everyday command does not."""
    everyday: set[Work] = set()
    for test in chosen(repo, effects.TEST)[:1]:
        everyday.update(test.work)
    return not everyday.issuperset(trace.doing(effects.TEST))


def _is_runnable(trace: Trace) -> bool:
    # A suite may generate code first. Any other rewriting is likely to record its results.
    rewriting = trace.side_effects.get(effects.REWRITE)
    if rewriting and "gen" not in rewriting:
        return False
    return is_offered(trace) and not trace.has(effects.WATCH_IN_TERMINAL)


def _from_mentions(repo: Repo) -> Iterator[_Suite]:
    """Yield what CI and the docs call, such as `go test -tags=e2e ./...` and `./e2e/run.sh`."""
    for mention in filter(is_witness, mentions(repo)):
        tests = mention.trace.doing(effects.TEST)
        if not mention.command or not tests or not _is_runnable(mention.trace):
            continue
        length = len(mention.command.split())
        words = _words_of(mention.command)
        sort = _sort_of(words)
        leaves_out = _LEAVES_TESTS_OUT.search(mention.command) or "/tmp" in mention.command
        if sort in ("", "examples") or leaves_out or length > _MAX_COMMAND_WORDS:
            continue
        # So many words single out one corner of a suite.
        if len(words) > _MAX_NAME_WORDS or _ONE_INTERPRETER.search(mention.command):
            continue
        if mention.step is None and _is_out_of_date(repo, mention, sort):
            continue
        # A guide may say in its prose which folder to be in.
        if not all(has_project(repo, work) for work in tests):
            continue
        is_one_case = purpose_of(mention.dir) == "tests" and depth(mention.dir) > 1
        is_powershell = mention.command.split()[0].endswith(".ps1")
        if is_one_case or is_powershell or not _stays_local(repo, mention.command, sort):
            continue
        # One file of a suite, as the docs give for an example, is not the suite.
        names_one_file = _ONE_FILE_OR_TEST.search(mention.command)
        is_script = all(GUESSED in work.qualifiers for work in tests)
        # A script such as `run_proxy_browser_tests.sh` is for one corner of it.
        script = _SCRIPT_CALL.fullmatch(mention.command)
        is_corner = script and not _is_named_plainly(script[1])
        if is_script and not _names_a_suite(mention.command):
            continue
        if is_corner or _ONE_CARGO_TARGET.search(mention.command):
            continue
        if _NOT_THE_SUITE.isdisjoint(words) and (is_script or not names_one_file):
            offer = Offer(mention.command, mention.dir, mention.evidence)
            yield _Suite(offer, sort, mention.trace, (_MENTION, depth(mention.dir), length))


def _names_a_suite(command: str) -> bool:
    """With only names to go by, `tests/integration_data.py` and `./test system ssh` are none."""
    *earlier, last = [word for word in command.split() if not word.startswith("-")]
    names = [word for word in earlier if not _TEST_WORDS.isdisjoint(_words_of(word))]
    return any(_sort_of(_words_of(name)) and _is_named_plainly(name) for name in [*names, last])


def _is_out_of_date(repo: Repo, mention: Mention, sort: str) -> bool:
    """Whether a guide's suite is gone, or the folder in its `pytest shop --slow` has moved."""
    if sort == "end to end" and not _has_sources_named_for(repo, sort):
        return True
    folder = re.search(r"\bpytest (\w+)( |$)", mention.command)
    return folder is not None and not repo.exists(join(mention.dir, folder[1]))


def _from_ci_scripts(repo: Repo) -> Iterator[_Suite]:
    """Yield a script such as `e2e/run-e2e.sh`, which CI may run only at night."""
    for step in all_steps(repo):
        call = _SCRIPT_CALL.fullmatch(step.run.strip())
        if not call or step.dir != "." or not repo.is_file(join(".", call[1])):
            continue
        sort = _sort_of(_words_of(name_of(call[1])))
        is_plain = _is_named_plainly(call[1])
        if sort in ("end to end", "integration") and is_plain and _stays_local(repo, call[0], sort):
            trace = tracer(repo).script(call[0], ".")
            if not any(map(trace.has, effects.OUTWARD)):
                yield _Suite(Offer(call[0], ".", step.evidence), sort, trace, (_MENTION,))


def _is_named_plainly(script: str) -> bool:
    name = posixpath.splitext(name_of(script))[0]
    return len(set(_words_of(name)) - _TEST_WORDS - {"run"}) <= 1


def _from_markers(repo: Repo) -> Iterator[_Suite]:
    """Yield the everyday call of pytest, for a marker that it leaves out."""
    for test in chosen(repo, effects.TEST):
        command = test.candidate.command
        option = _LEAVES_OUT_MARKERS.search(command)
        # With paths of its own, it may not reach the tests that have the marker.
        if not option or not command.replace(option[0], "").strip().endswith("pytest"):
            continue
        for marker in option[1].split():
            sort = _SORT_BY_WORD.get(marker, "")
            selecting = command.replace(option[0], f"-m {marker}")
            if sort and _stays_local(repo, selecting, sort):
                offer = Offer(selecting, test.dir, test.candidate.evidence)
                yield _Suite(offer, sort, Trace(), (_USUAL, depth(test.dir)))


def _from_recipes(repo: Repo, everyday_scripts: list[str]) -> Iterator[_Suite]:
    for recipe in recipes_for(repo, "slow_suite"):
        if calls_any(recipe.calls, everyday_scripts):
            continue
        # A tool's config may be left from a template. The other recipes see the tests themselves.
        if recipe.calls and not is_tool_in_use(repo, recipe.calls):
            continue
        for offer in usual_offers(repo, recipe):
            if purpose_of(offer.dir) not in ("code", "tests"):
                continue
            if any(_starts(task, recipe.calls, offer.dir) for task in project_tasks(repo)):
                continue
            sort = _sort_of(_words_of(offer.command)) or "integration"
            yield _Suite(offer, sort, Trace(), (_USUAL, depth(offer.dir)))


def _starts(task: Task, calls: tuple[str, ...], folder: str) -> bool:
    """Whether the project has a task for the tool, and so its own way to start it."""
    return task.dir == folder and calls_any(calls, [task.script])

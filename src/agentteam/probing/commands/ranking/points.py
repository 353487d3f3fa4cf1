"""What speaks for and against a candidate, in points. Only their order of size matters.

A rule yields the points that it gives to a contender, if any.
"""

import re
from collections.abc import Callable, Iterator
from enum import Enum
from functools import partial
from typing import NamedTuple

from agentteam.commands import effects
from agentteam.commands.effects import BUILD, LINT, PUBLISH, TEST
from agentteam.commands.tasks import name_words
from agentteam.probing.automation.uses import commands_in
from agentteam.probing.ci import CiStep
from agentteam.probing.commands.ranking.contender import MOST_OF_THE_CODE, Contender, tools_of
from agentteam.probing.commands.ranking.orders import requiring_guide
from agentteam.probing.commands.runner_call import exports_a_setting
from agentteam.probing.commands.sources.arguments import option_only_in_ci
from agentteam.probing.commands.sources.candidates import USUAL, candidates
from agentteam.probing.commands.sources.documents import times_named_in_guides
from agentteam.probing.commands.sources.mentions import CI, DOCS, mentions
from agentteam.probing.commands.tracing.names import jobs_named, suggestions
from agentteam.probing.commands.tracing.programs import tool_of
from agentteam.probing.commands.tracing.task_lookup import list_for
from agentteam.probing.commands.tracing.trace import (
    GUESSED,
    MAY_REWRITE,
    STATIC_CHECKS,
    Trace,
    Work,
    all_are,
    combined,
)
from agentteam.repo.repo import Repo, per_repo


class Points(NamedTuple):
    amount: int
    reason: str


class _NameFit(Enum):
    """How well a task's name fits the job, and what that earns."""

    EXACT = Points(38, "is the task named for it")
    SYNONYM = Points(32, "is the task named for it")
    USUAL_TOOL = Points(24, "is the task named for the usual tool")
    IN_PART = Points(16, "is a task with the job or the tool in its name")
    NOT_AT_ALL = Points(6, "is a task")


_SIDE_EFFECTS = {
    effects.NEEDS_SERVICES: Points(-25, "needs containers, a browser or a cluster"),
    effects.NEEDS_SECRETS: Points(-25, "needs secrets"),
    effects.REWRITE: Points(-35, "also rewrites files"),
    MAY_REWRITE: Points(-22, "may rewrite files"),
    effects.INSTALL: Points(-6, "also installs"),
    effects.INSTALL_PRODUCT: Points(-20, "also writes outside the checkout"),
    effects.COVERAGE: Points(-4, "also measures coverage"),
}
_QUALIFIERS = {
    effects.PARTIAL: Points(-18, "runs only a part"),
    effects.SECONDARY: Points(-50, "is a side check"),
    effects.COMPILER_ONLY: Points(-14, "is only the compiler's own check"),
    GUESSED: Points(-12, "is known only by its name"),
}
_SOURCE_NAMES = {CI: "CI", DOCS: "the docs"}
# Runners that often serve only CI's matrix or one chore, beside the way that people really take.
_SECONDARY_RUNNERS = ("tox", "nox", "devbox", "scripts")
# Secrets for reports, caches and registries, which the tests themselves do without.
_SECRET_FOR_CI_ITSELF = re.compile(
    r"GITHUB|GH_|CODECOV|COVERALLS|SONAR|TURBO|NX_|NPM|NODE_AUTH|GRADLE|DEVELOCITY|CACHE|DOCKER"
    r"|RECORD"
)
# A project may keep the files of several of these for the same code.
_BUILD_SYSTEMS = ("bazel", "cmake", "meson", "maven", "gradle")
_BEFORE_A_RELEASE = re.compile(r"(?i)\b(before|prior to) (a |each |every |any )?releas(e|ing)")
# The command, the fence and the empty line above it, and the sentence that leads up to it.
_LINES_OF_AN_INSTRUCTION = 4
_LITTLE_OF_THE_CODE = 0.2
_CHARACTERS_PER_POINT = 15
_MAX_COST_OF_LENGTH = 10


def points_for(contender: Contender) -> list[Points]:
    found: list[Points] = []
    for rule in POINT_RULES.values():
        found += rule(contender)
    return found


# What it is


def _task_name(fit: _NameFit, contender: Contender) -> Iterator[Points]:
    if contender.candidate.task and _name_fit(contender) is fit:
        yield fit.value


def _name_fit(contender: Contender) -> _NameFit:
    # A stand-in for the linter goes by the name of its own job.
    job = contender.work[0].job if contender.is_stand_in else contender.job
    words = contender.name_words
    if contender.is_named_for(job):
        # `types` and `typecheck` start alike, and so do `format` and `formatting`.
        start = "release" if job == PUBLISH else job[:4]
        if len(words) == 1 and words[0].startswith(start):
            return _NameFit.EXACT
        return _NameFit.SYNONYM

    tool_words: set[str] = set()
    for work in contender.work:
        if GUESSED not in work.qualifiers:
            tool_words.update(name_words(work.tool))
    names_the_tool = not tool_words.isdisjoint(words)
    if names_the_tool and len(words) == 1 and _runs_the_usual_tool(contender):
        return _NameFit.USUAL_TOOL
    # `test:cargo` and `go:test` say no more than the job and the tool.
    is_for_the_tool = names_the_tool and TEST in words and tool_words.issuperset(words)
    if job == TEST and is_for_the_tool and _runs_the_usual_tool(contender):
        return _NameFit.SYNONYM
    # `py` is the base environment of tox.
    if names_the_tool or job in jobs_named(contender.repo, words) or words == ("py",):
        return _NameFit.IN_PART
    return _NameFit.NOT_AT_ALL


def _runs_the_usual_tool(contender: Contender) -> bool:
    task = contender.candidate.task
    if task and task.runner in _SECONDARY_RUNNERS:
        return False
    usual_tools: set[str] = set()
    for other in candidates(contender.repo):
        if other.source == USUAL and other.dir == contender.dir:
            usual_tools.update(work.tool for work in other.trace.work)
    return all(work.tool in usual_tools for work in contender.work)


def _unused_secondary_runner(contender: Contender) -> Iterator[Points]:
    task = contender.candidate.task
    if task is None or task.runner not in _SECONDARY_RUNNERS or contender.candidate.mentions:
        return
    if task.runner not in _mentioned_programs(contender.repo):
        yield Points(-14, "is not a way that CI or the docs take")


def _reinstalls(contender: Contender) -> Iterator[Points]:
    """tox and nox need the network for each run, and pytest in the project's environment none."""
    task = contender.candidate.task
    if task is None or task.runner not in ("tox", "nox") or contender.job != TEST:
        return
    for other in candidates(contender.repo):
        is_usual_here = other.source == USUAL and other.dir == contender.dir
        tools = {work.tool for work in [*other.trace.work, *contender.work]}
        if is_usual_here and other.trace.work and tools == {"pytest"}:
            yield Points(-40, "installs the project again at each run")
            return


def _whole_matrix(contender: Contender) -> Iterator[Points]:
    """Bare `tox` tests with each Python and database in its list, and few machines have them."""
    task = contender.candidate.task
    if task is None or contender.job != TEST or "tox" not in task.script:
        return
    tox = list_for(contender.repo, task.dir, "tox")
    is_bare = any(list(words) == ["tox"] for words in commands_in(task.script))
    if is_bare and tox and len(tox.default) != 1:
        yield Points(-30, "runs every environment of tox")


@per_repo
def _mentioned_programs(repo: Repo) -> set[str]:
    return {mention.trace.identity.program for mention in mentions(repo)}


def _usual_command(contender: Contender) -> Iterator[Points]:
    if contender.candidate.source == USUAL and not _is_usually_a_script(contender):
        yield Points(22, f"is the usual command, given {contender.candidate.evidence.path}")


def _in_place_of_a_script(contender: Contender) -> Iterator[Points]:
    if contender.candidate.source == USUAL and _is_usually_a_script(contender):
        proof = contender.candidate.evidence.path
        yield Points(8, f"would do in place of a script, given {proof}")


def _is_usually_a_script(contender: Contender) -> bool:
    """Whether it calls one of Node's tools, which people start from a package script.

    Deno and Bun have their tools built in.
    """
    identity = contender.trace.identity
    if identity.is_group or identity.program in ("deno", "bun"):
        return False
    return all("javascript" in work.languages for work in contender.work)


def _long(contender: Contender) -> Iterator[Points]:
    if contender.candidate.is_only_mentioned:
        cost = len(contender.candidate.command) // _CHARACTERS_PER_POINT
        yield Points(-min(cost, _MAX_COST_OF_LENGTH), "is long")


# Who uses it


def _mentioned_in(source: str, contender: Contender) -> Iterator[Points]:
    if _is_mentioned_whole(contender, source):
        yield Points(14, f"is in {_SOURCE_NAMES[source]}")


def _reached_from(source: str, contender: Contender) -> Iterator[Points]:
    if _is_mentioned_whole(contender, source):
        return
    everything = _all_mentioned_in(contender.repo, source)
    is_called = contender.trace.identity in everything.reached
    uses = _tool_uses_in(contender.repo, source)
    if is_called or any((work.job, work.tool) in uses for work in contender.work):
        yield Points(8, f"runs what is in {_SOURCE_NAMES[source]}")


def _is_mentioned_whole(contender: Contender, source: str) -> bool:
    """Whether the source calls it, and not only for a part of what it does."""
    is_partial = all_are(effects.PARTIAL, contender.work)
    for mention in contender.candidate.mentions:
        is_narrower = all_are(effects.PARTIAL, mention.trace.work) and not is_partial
        if mention.source == source and not is_narrower:
            return True
    return False


@per_repo
def _all_mentioned_in(repo: Repo, source: str) -> Trace:
    return combined(mention.trace for mention in mentions(repo) if mention.source == source)


@per_repo
def _tool_uses_in(repo: Repo, source: str) -> set[tuple[str, str]]:
    return {(work.job, work.tool) for work in _all_mentioned_in(repo, source).work}


def _required(contender: Contender) -> Iterator[Points]:
    is_side_check = all_are(effects.SECONDARY, contender.work) or contender.is_stand_in
    guide = requiring_guide(contender.repo, contender.candidate)
    if guide and not is_side_check:
        yield Points(60, f"is what {guide} says always to use")


def _kept_for_releases(contender: Contender) -> Iterator[Points]:
    """A suite that CI never runs, and that the guides ask for only before a release, is heavy."""
    if contender.job != TEST or not contender.candidate.mentions:
        return
    for mention in contender.candidate.mentions:
        instruction = mention.section.split("\n")[-_LINES_OF_AN_INSTRUCTION:]
        if not _BEFORE_A_RELEASE.search(" ".join(instruction)):
            return
    yield Points(-40, "is asked for only before a release")


def _second_build_system(contender: Contender) -> Iterator[Points]:
    """CI may also try a build that is kept for packagers. The guides speak of the main one."""
    repo = contender.repo
    own = contender.candidate.ecosystem
    if own not in _BUILD_SYSTEMS:
        return
    for other in candidates(repo):
        is_rival = other.dir == contender.dir and other.ecosystem in _BUILD_SYSTEMS
        if not is_rival or other.ecosystem == own or not other.trace.doing(contender.job):
            continue
        if times_named_in_guides(repo, other.ecosystem) > 2 * times_named_in_guides(repo, own):
            yield Points(-16, f"is not the build that the guides describe ({other.ecosystem})")
            return


def _unlike_ci(contender: Contender) -> Iterator[Points]:
    """A task that leaves out CI's `-D warnings` passes where CI fails."""
    if not contender.candidate.task or contender.job not in STATIC_CHECKS:
        return
    if option := option_only_in_ci(contender.repo, contender.trace):
        yield Points(-30, f"lacks an option that CI gives ({option})")


def _other_runner_than_ci(contender: Contender) -> Iterator[Points]:
    """A Makefile may still call nose, long after CI and the requirements have moved to pytest."""
    if contender.job != TEST or not contender.candidate.task or not contender.languages:
        return
    in_ci = set()
    for work in _all_mentioned_in(contender.repo, CI).doing(TEST):
        if work.dir == contender.dir and contender.languages.intersection(work.languages):
            in_ci.add(work.tool)
    if in_ci != {"pytest"} or all_are(GUESSED, contender.work):
        return
    if "pytest" not in tools_of(contender.work):
        yield Points(-20, "does not use pytest, as CI does")


def _without_the_settings_of_ci(contender: Contender) -> Iterator[Points]:
    candidate = contender.candidate
    if contender.job != TEST or not candidate.is_only_usual:
        return
    scripts = []
    for other in candidates(contender.repo):
        is_in_ci = any(mention.step for mention in other.mentions)
        is_same_runner = tools_of(other.trace.doing(TEST)) == tools_of(contender.work)
        if is_in_ci and is_same_runner and other.dir == contender.dir:
            scripts.append(other.task.script if other.task else "")
    if scripts and all(map(exports_a_setting, scripts)):
        yield Points(-14, "lacks the variables that CI's scripts export")


def _secret_in_ci(contender: Contender) -> Iterator[Points]:
    if contender.job != TEST:
        return
    secrets = [_secret_of(one.step) for one in contender.candidate.mentions if one.step]
    if not secrets or not all(secrets):
        return
    # If CI runs no tests without a secret, then every spelling of the tests needs it.
    for other in mentions(contender.repo):
        tests_here = other.dir == contender.dir and other.trace.doing(TEST)
        if other.step and tests_here and not _secret_of(other.step):
            yield Points(-14, f"gets a secret wherever CI runs it ({secrets[0]})")
            return


def _secret_of(step: CiStep) -> str:
    for name, value in step.env.items():
        if "secrets." in value and not _SECRET_FOR_CI_ITSELF.search(name + value):
            return name
    return ""


# How well it does the job


def _side_effect(effect: str, contender: Contender) -> Iterator[Points]:
    amount, reason = _SIDE_EFFECTS[effect]
    if effect == effects.REWRITE and _only_generates(contender):
        return
    if contender.trace.has(effect):
        yield Points(amount, f"{reason} ({contender.trace.side_effects[effect]})")
    elif effect in suggestions(contender.repo, contender.name_words):
        yield Points(amount, reason)


def _only_generates(contender: Contender) -> bool:
    """Whether the tests' own task first generates code, such as mocks, without which they fail."""
    if contender.job != TEST or not contender.is_named_for(TEST):
        return False
    # A call that rewrites has no job.
    rewriting = [call for call in contender.trace.calls if not call.identity.job]
    return bool(rewriting) and all("generate" in call.identity.names for call in rewriting)


def _qualifier(qualifier: str, contender: Contender) -> Iterator[Points]:
    """A command is as good as the best of its tools."""
    by_tool = [_counted_qualifiers(contender, work) for work in contender.work]
    best = max(by_tool, key=_total_of)
    if qualifier in best:
        yield _QUALIFIERS[qualifier]


def _counted_qualifiers(contender: Contender, work: Work) -> set[str]:
    counted = _QUALIFIERS.keys() & work.qualifiers
    # What the task named for the job leaves out, the maintainers meant to leave out.
    if effects.PARTIAL in counted and contender.is_named_for(contender.job):
        counted.remove(effects.PARTIAL)
    return counted


def _total_of(qualifiers: set[str]) -> int:
    return sum(_QUALIFIERS[qualifier].amount for qualifier in qualifiers)


def _stand_in(contender: Contender) -> Iterator[Points]:
    if contender.is_stand_in:
        yield Points(-38, "checks only format or types")


def _tests_and_more(contender: Contender) -> Iterator[Points]:
    """A whole suite often checks other things too, so that costs little however many they are."""
    if contender.job == TEST and (others := _other_jobs(contender)):
        yield Points(-5, f"also does {', '.join(others)}")


def _related_job(contender: Contender) -> Iterator[Points]:
    for other in _other_jobs(contender):
        if _goes_well_with(contender.job, other):
            yield Points(-5, f"also does {other}")


def _unrelated_job(contender: Contender) -> Iterator[Points]:
    for other in _other_jobs(contender):
        if contender.job != TEST and not _goes_well_with(contender.job, other):
            yield Points(-25, f"also does {other}")


def _goes_well_with(job: str, other: str) -> bool:
    return job in (LINT, BUILD) and other != TEST


def _other_jobs(contender: Contender) -> list[str]:
    """Return the jobs that its other tools do. Each goal of a build tool counts as a tool."""
    own_tools = set()
    for work in contender.work:
        if tool_of(contender.repo, work.tool).goals is None:
            own_tools.add(work.tool)
    expected = {contender.job, BUILD}
    if contender.job == LINT:
        expected.update(STATIC_CHECKS)
    others: list[str] = []
    for work in contender.trace.work:
        if work.tool not in own_tools and work.job not in (*expected, *others):
            others.append(work.job)
    return others


def _named_for_one_part(contender: Contender) -> Iterator[Points]:
    if all_are(GUESSED, contender.work) and len(name_words(contender.work[0].tool)) > 3:
        yield Points(-8, "is named for one part")


def _lints_one_thing_by_name(contender: Contender) -> Iterator[Points]:
    """`lint:views` says that it lints the views, and nothing shows that it lints the code."""
    is_guessed = contender.job == LINT and all_are(GUESSED, contender.work)
    if is_guessed and contender.candidate.task and _name_fit(contender) is _NameFit.IN_PART:
        yield Points(-12, "cannot be read, and is named for one thing that it lints")


def _step_of_the_tests(contender: Contender) -> Iterator[Points]:
    """`test:unit` leaves out what `test` goes on to run with the same tools."""
    if contender.job != TEST or not contender.candidate.task or len(contender.name_words) < 2:
        return
    for other in candidates(contender.repo):
        if other.task is None or contender.trace.identity not in other.trace.reached:
            continue
        whole = Contender(contender.repo, other, TEST, other.trace.doing(TEST))
        is_named = len(whole.name_words) == 1 and whole.is_named_for(TEST)
        is_as_plain = other.trace.side_effects.keys() <= contender.trace.side_effects.keys()
        has_same_tools = tools_of(other.trace.work) == tools_of(contender.work)
        if is_named and is_as_plain and has_same_tools and len(other.task.needs) > 1:
            yield Points(-14, f"is only one step of `{other.command}`")
            return


def _default_with_more_suites(contender: Contender) -> Iterator[Points]:
    """Where CI runs a default task that gathers several suites, `test` is only one of them."""
    if contender.job != TEST or contender.name_words != ("default",):
        return
    if not _is_mentioned_whole(contender, CI):
        return
    suites = []
    for other in candidates(contender.repo):
        is_called = other.trace.identity in contender.trace.reached
        if other.task and is_called and other.trace.doing(TEST):
            suites.append(other.trace)
    tasks = {suite.identity for suite in suites}
    innermost = [suite for suite in suites if tasks & suite.reached <= {suite.identity}]
    if len(innermost) > 1:
        yield Points(_NameFit.EXACT.value.amount, "is how CI runs all the suites")


def _covers_a_part(contender: Contender) -> Iterator[Points]:
    if _LITTLE_OF_THE_CODE <= contender.share_of(contender.dir) < MOST_OF_THE_CODE:
        yield Points(-10, "covers a part of the code")


def _covers_little(contender: Contender) -> Iterator[Points]:
    if contender.share_of(contender.dir) < _LITTLE_OF_THE_CODE:
        yield Points(-35, "covers little of the code")


POINT_RULES: dict[str, Callable[[Contender], Iterator[Points]]] = {
    "named exactly": partial(_task_name, _NameFit.EXACT),
    "named by a synonym": partial(_task_name, _NameFit.SYNONYM),
    "named for the usual tool": partial(_task_name, _NameFit.USUAL_TOOL),
    "named in part": partial(_task_name, _NameFit.IN_PART),
    "any other task": partial(_task_name, _NameFit.NOT_AT_ALL),
    "unused secondary runner": _unused_secondary_runner,
    "reinstalls": _reinstalls,
    "whole matrix": _whole_matrix,
    "usual command": _usual_command,
    "in place of a script": _in_place_of_a_script,
    "long": _long,
    "in CI": partial(_mentioned_in, CI),
    "reached from CI": partial(_reached_from, CI),
    "in the docs": partial(_mentioned_in, DOCS),
    "reached from the docs": partial(_reached_from, DOCS),
    "required": _required,
    "kept for releases": _kept_for_releases,
    "second build system": _second_build_system,
    "unlike CI": _unlike_ci,
    "other runner than CI": _other_runner_than_ci,
    "without the settings of CI": _without_the_settings_of_ci,
    "secret in CI": _secret_in_ci,
    **{effect: partial(_side_effect, effect) for effect in _SIDE_EFFECTS},
    **{qualifier: partial(_qualifier, qualifier) for qualifier in _QUALIFIERS},
    "stand-in": _stand_in,
    "tests and more": _tests_and_more,
    "related job": _related_job,
    "unrelated job": _unrelated_job,
    "named for one part": _named_for_one_part,
    "lints one thing by name": _lints_one_thing_by_name,
    "step of the tests": _step_of_the_tests,
    "default with more suites": _default_with_more_suites,
    "covers a part": _covers_a_part,
    "covers little": _covers_little,
}

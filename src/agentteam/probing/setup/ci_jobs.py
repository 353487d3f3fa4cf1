"""The CI jobs that run tests or another check. They are the best evidence of what it needs."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from agentteam.commands import effects
from agentteam.probing.ci import CiStep, all_steps, steps_by_job
from agentteam.probing.ci.actions import with_composite
from agentteam.probing.commands.ranking.contender import Contender
from agentteam.probing.commands.sources.mentions import Mention, checks_changes, mentions
from agentteam.probing.commands.tracing.trace import GUESSED, all_are
from agentteam.probing.projects.folders import upwards
from agentteam.probing.setup.lines import SetUpLine, lines_of_step
from agentteam.repo.parsers import as_map, as_strings, dig
from agentteam.repo.repo import Repo, join

_MAX_JOBS = 50
_MAX_STEPS = 40
# A job that tests under unusual conditions, or on the way to something else.
_UNUSUAL_JOB = re.compile(
    r"(?i)(?<![a-z])(min|minim\w+|lowest|oldest|nightly|upstream|downstream|windows|win|mac|macos"
    r"|pypy|e2e|integration|release|publish|deploy|wheels?|bench\w*|canary|docs?)(?![a-z])"
)
_PLAIN_TEST_JOB = re.compile(r"(?i)(unit.?)?tests?")
_CALLS_A_TEST_TASK = re.compile(r"(?m)^(make|just|task|invoke|mage|rake) +\S*test")
_OF_THE_WHOLE_SYSTEM = re.compile(r"(?i)e2e|acceptance|integration|playwright|cypress")
# The condition of a step that is only for another system.
_FOR_ANOTHER_SYSTEM = re.compile(r"(?i)(==\s*|(?<!!)(startsWith|contains)\([^,]*,\s*)'(win|mac)")
_ONLY_SOME_RUNS = re.compile(r"matrix\.|runner\.os|inputs\.|failure\(")
_ON_LINUX = re.compile(r"(?i)(==\s*|(?<!!)(startsWith|contains)\([^,]*,\s*)'(linux|ubuntu)|!= 'win")
# A line that has a program's name and does not start it.
_ONLY_NAMES = re.compile(r"#|\b(echo|install|add|require|update|remove)\b")
_IN_A_CONTAINER = re.compile(r"\bdocker[ -](compose .*)?(run|exec)\b(?!.* (-d|--detach)\b)")
_MANIFEST_FOLDER = re.compile(r"--manifest-path[ =]([\w./-]+)/Cargo\.toml")


class CiJob(NamedTuple):
    earlier: Sequence[CiStep]
    """The steps before the one that runs the tests."""
    step: CiStep
    """The one that runs them."""
    mention: Mention | None
    """None where only a name says that it runs tests."""

    @property
    def is_contained(self) -> bool:
        """Whether it starts the tests in a container, and so hides what they need."""
        return bool(_IN_A_CONTAINER.search(self.step.run.replace("\\\n", " ")))

    @property
    def languages(self) -> set[str]:
        """Those of the tests that it runs, as far as they are known."""
        tests = self.mention.trace.doing(effects.TEST) if self.mention else ()
        return {language for work in tests for language in work.languages}


def jobs_that_run(test: Contender) -> list[CiJob]:
    """The jobs that run these tests in any spelling, the most ordinary first."""
    repo = test.repo
    runs = [mention for mention in runs_of(test) if _is_on_the_way(mention, test)]
    jobs: dict[tuple[str, str], CiJob] = {}
    for mention in runs[:_MAX_JOBS]:
        if step := mention.step:
            job = CiJob(_steps_before(repo, step), step, mention)
            jobs.setdefault((step.workflow, step.job), job)
    found = list(jobs.values())
    if not found and test.job == effects.TEST:
        found = _naming_the_runner(test) or _named_for_tests(test)
    # A project that has moved on from Travis often leaves the file behind.
    found = [job for job in found if job.step.workflow != ".travis.yml"] or found
    ordinary = [job for job in found if not _is_unusual(job.step)]
    return ordinary or found


def jobs_of_the_language(test: Contender) -> list[CiJob]:
    """The ordinary jobs that check a change with any tests that may be in the same language."""
    traced = {}
    for mention in mentions(test.repo):
        if mention.step and mention.trace.doing(effects.TEST):
            traced[mention.step.evidence] = mention
    jobs = []
    for step in all_steps(test.repo):
        if _OF_THE_WHOLE_SYSTEM.search(f"{step.name} {step.run}"):
            continue
        may_test = step.evidence in traced or _CALLS_A_TEST_TASK.search(step.run)
        if may_test and step.dir == test.dir and checks_changes(step) and not _is_unusual(step):
            jobs.append(CiJob(_steps_before(test.repo, step), step, traced.get(step.evidence)))
    return [job for job in jobs[:_MAX_JOBS] if not job.languages or job.languages & test.languages]


def runs_of(test: Contender) -> list[Mention]:
    """Where CI and the docs run the same tests. A run of a part counts if CI has no other."""
    own = {(work.tool, work.dir) for work in test.work}
    whole = list(test.candidate.mentions)
    partial = []
    for mention in mentions(test.repo):
        tests = mention.trace.doing(test.job)
        if mention in whole or not any((work.tool, work.dir) in own for work in tests):
            continue
        if mention.trace.has(effects.NEEDS_SERVICES):
            continue
        if all_are(effects.PARTIAL, tests):
            partial.append(mention)
        else:
            whole.append(mention)
    if any(mention.step for mention in whole):
        return whole
    return whole + [mention for mention in partial if mention.step]


def usual_steps(job: CiJob) -> list[CiStep]:
    """The steps up to the tests that a run on Linux takes, whatever the rest of its matrix."""
    steps = []
    for step in [*job.earlier, job.step]:
        has_own_condition = step.condition != job.step.condition
        is_for_some = has_own_condition and _ONLY_SOME_RUNS.search(step.condition)
        if not is_for_some or _ON_LINUX.search(step.condition):
            steps.append(step)
    return steps


def later_steps(repo: Repo, job: CiJob) -> list[CiStep]:
    steps = steps_by_job(repo)[job.step.workflow, job.step.job]
    return steps[steps.index(job.step) + 1 :]


def lines_up_to_the_tests(repo: Repo, job: CiJob) -> list[SetUpLine]:
    """What the job runs, to the end of the step with the tests."""
    return _lines_in(repo, [*job.earlier[-_MAX_STEPS:], job.step])


def lines_that_supply(repo: Repo, job: CiJob) -> list[SetUpLine]:
    """What other jobs run to make the artifacts that this one downloads."""
    downloads = [step for step in job.earlier if "/download-artifact" in step.uses]
    names = {step.inputs.get("name") for step in downloads} - {None}
    lines = []
    for (workflow, _), steps in steps_by_job(repo).items():
        uploads = [step for step in steps if "/upload-artifact" in step.uses]
        wanted = [step for step in uploads if step.inputs.get("name") in names]
        if wanted and workflow == job.step.workflow:
            lines += _lines_in(repo, _steps_before(repo, wanted[-1])[-_MAX_STEPS:])
    return lines


def _lines_in(repo: Repo, steps: Sequence[CiStep]) -> list[SetUpLine]:
    lines = []
    for step in steps:
        if not _FOR_ANOTHER_SYSTEM.search(step.condition):
            lines += lines_of_step(repo, step)
    return lines


def matrix_of(repo: Repo, job: CiJob) -> dict[str, list[str]]:
    """The plain values of each axis of a GitHub job's matrix."""
    if not job.step.system.endswith("-actions"):
        return {}
    matrix = dig(repo.yaml(job.step.workflow), "jobs", job.step.job, "strategy", "matrix")
    return {axis: as_strings(values) for axis, values in as_map(matrix).items()}


def _is_on_the_way(mention: Mention, test: Contender) -> bool:
    """Whether CI starts a run at or above the tests' folders, and not in an example or the like."""
    if mention.step is None:
        return False
    folders = [test.dir, *(work.dir for work in test.work)]
    named = _MANIFEST_FOLDER.search(mention.command)
    start = join(mention.dir, named[1]) if named else mention.dir
    return any(start in upwards(folder) for folder in folders)


def _is_unusual(step: CiStep) -> bool:
    file = step.workflow.rpartition("/")[2]
    # `test-and-publish.yml` has jobs for two ends, and the one called `test` is the ordinary one.
    if re.search(r"(?<![a-z])test", file) and _PLAIN_TEST_JOB.fullmatch(step.job):
        file = re.sub(r"docs?|release|publish|deploy", "", file)
    return bool(_UNUSUAL_JOB.search(f"{file} {step.job}"))


def _naming_the_runner(test: Contender) -> list[CiJob]:
    """The jobs with a sibling of the tests' runner, or the runner behind what we cannot follow.

    Such are `cargo nextest run` for `cargo test`, and `php${{ matrix.php }} vendor/bin/phpunit`.
    """
    runners = {work.tool for work in test.work if GUESSED not in work.qualifiers}
    programs = {runner.split()[0] for runner in runners}
    jobs: dict[tuple[str, str], CiJob] = {}
    traced = set()
    for mention in mentions(test.repo):
        if (step := mention.step) is None:
            continue
        traced.add(step.evidence)
        others = {work.tool for work in mention.trace.doing(effects.TEST)} - runners
        if mention.dir == test.dir and any(tool.partition(" ")[0] in programs for tool in others):
            job = CiJob(_steps_before(test.repo, step), step, mention)
            jobs.setdefault((step.workflow, step.job), job)
    for step in all_steps(test.repo):
        is_untraced = step.dir == test.dir and step.evidence not in traced
        if is_untraced and any(_starts(step.run, runner) for runner in runners):
            job = CiJob(_steps_before(test.repo, step), step, None)
            jobs.setdefault((step.workflow, step.job), job)
    return list(jobs.values())[:_MAX_JOBS]


def _starts(script: str, runner: str) -> bool:
    call = re.compile(rf"(?<![\w.-]){re.escape(runner)}(?!\S)")
    return any(call.search(line) and not _ONLY_NAMES.search(line) for line in script.split("\n"))


def _named_for_tests(test: Contender) -> list[CiJob]:
    """The jobs called `test` that run the tests in a way that we cannot follow."""
    explained = set()
    for mention in mentions(test.repo):
        if mention.step and not all_are(GUESSED, mention.trace.doing(effects.TEST)):
            explained.add((mention.step.workflow, mention.step.job))
    jobs = []
    for (workflow, job), steps in steps_by_job(test.repo).items():
        if (workflow, job) in explained or not _PLAIN_TEST_JOB.fullmatch(job):
            continue
        running = [step for step in steps if step.run and step.dir == test.dir]
        if running:
            jobs.append(CiJob(_steps_before(test.repo, running[-1]), running[-1], None))
    return jobs


def _steps_before(repo: Repo, step: CiStep) -> list[CiStep]:
    steps = steps_by_job(repo)[step.workflow, step.job]
    earlier: list[CiStep] = []
    for other in steps[: steps.index(step)]:
        # `all_steps` has the steps of a composite action only in the first job that calls it.
        if not other.called_from:
            earlier += with_composite(repo, other, set())
    if step in earlier:
        return earlier[: earlier.index(step)]
    return earlier

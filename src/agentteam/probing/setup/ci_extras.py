"""What the CI job with a check does before it, and the set-up does not."""

import re
from collections.abc import Iterator, Sequence

from agentteam.commands import effects
from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.projects.folders import name_of
from agentteam.probing.setup.ci_jobs import CiJob
from agentteam.probing.setup.job_steps import gist, installed_packages, prepares_more
from agentteam.probing.setup.lines import SetUpLine
from agentteam.probing.setup.suites import Suite
from agentteam.probing.setup.told import Told
from agentteam.repo.parsers import as_text, dig
from agentteam.repo.repo import Repo

_MAX_JOBS = 6
# A longer list is left to the job itself.
_MAX_PACKAGES = 6
_OTHER_SYSTEM = re.compile(r"(?i)(?<![a-z])(win|alpine|\w*bsd)")
# Some systems take any text for a job's name.
_PLAIN_JOB_NAME = re.compile(r"[\w.:/-]{1,40}( [\w.:/-]{1,20})?", re.ASCII)
_NAMED_FOR_A_CHECK = re.compile(r"lint|check|type|style|standard|quality|clippy|mypy|doc|book|site")
_FOR_ANOTHER_END = re.compile(r"release|publish|deploy|compat|downstream|canary|bench|autofix")
_COMPILED = ("rust", "go", "c", "cpp", "swift")


def extras_of_tests(suite: Suite, set_up: Sequence[SetUpLine], told: Told) -> Iterator[Fact]:
    """The system packages of the suite's job, and the job itself if it prepares yet more."""
    jobs = _comparable_jobs(suite)
    named = _packages_of_all(suite.test.repo, jobs, told)
    is_too_long = len(named) > _MAX_PACKAGES
    if not is_too_long:
        for name, evidence in named.items():
            yield Fact("system_package", name, (evidence,), suite.test.dir)
    if is_too_long or _all_prepare_more(suite, jobs, set_up, told):
        # The best job's system is the one in use. A mirror's is often out of date.
        job = min((job for job in jobs if job.step.system == jobs[0].step.system), key=_oddness)
        # A step that only names the runner may run some side suite.
        if job.mention or "test" in _title_of(job):
            yield from _pointer("preparing_job", job, suite.test.dir)


def extras_of_check(
    check: Suite, kind: str, suites: Sequence[Suite], set_up: Sequence[SetUpLine], told: Told
) -> Iterator[Fact]:
    """The job of a static check or of the docs, if it has anything that no line gives."""
    jobs = _comparable_jobs(check)
    # What a job prepares is for the check only if the job is there for it.
    with_tests = {(job.step.workflow, job.step.job) for suite in suites for job in suite.jobs}
    own = [job for job in jobs if (job.step.workflow, job.step.job) not in with_tests]
    own = [job for job in own if _NAMED_FOR_A_CHECK.search(_title_of(job))]
    if not own:
        return
    # Other linters only read the code, and so need no library of the system's.
    builds = check.test.job == effects.DOCS or not check.test.languages.isdisjoint(_COMPILED)
    has_packages = builds and _packages_of_all(check.test.repo, [*own, *jobs], told)
    if has_packages or _all_prepare_more(check, jobs, set_up, told):
        yield from _pointer("check_preparing_job", own[0], check.test.dir, kind)


def _oddness(job: CiJob) -> tuple[bool, int]:
    """Lowest for a job called `test`. Each further word, as in `test-no-ssl`, marks a variant."""
    words = re.split(r"[\W_]", job.step.job.lower())
    return {"test", "tests"}.isdisjoint(words), len(words)


def _title_of(job: CiJob) -> str:
    return f"{name_of(job.step.workflow)} {job.step.job}".lower()


def _pointer(kind: str, job: CiJob, folder: str, needed_by: str = "") -> Iterator[Fact]:
    if _PLAIN_JOB_NAME.fullmatch(job.step.job) and not _FOR_ANOTHER_END.search(_title_of(job)):
        yield Fact(kind, job.step.job, (Evidence(job.step.workflow),), folder, detail=needed_by)


def _comparable_jobs(suite: Suite) -> list[CiJob]:
    """The jobs that run the command as a role would: on Linux, and in no container of their own."""
    jobs = []
    for job in suite.jobs:
        if not job.is_contained and not _is_on_another_system(suite.test.repo, job):
            jobs.append(job)
    return jobs[:_MAX_JOBS]


def _is_on_another_system(repo: Repo, job: CiJob) -> bool:
    if "mac" in job.step.job.lower():
        return True
    machine = ""
    if job.step.system.endswith("-actions"):
        machine = as_text(dig(repo.yaml(job.step.workflow), "jobs", job.step.job, "runs-on"))
    return bool(_OTHER_SYSTEM.search(f"{job.step.job} {machine}"))


def _packages_of_all(repo: Repo, jobs: Sequence[CiJob], told: Told) -> dict[str, Evidence]:
    """The first job's packages that no line names. A job without any shows that none is needed."""
    packages = [installed_packages(repo, job) for job in jobs]
    if not packages or not all(packages):
        return {}
    return {name: evidence for name, evidence in packages[0].items() if not told.has(name)}


def _all_prepare_more(
    suite: Suite, jobs: Sequence[CiJob], set_up: Sequence[SetUpLine], told: Told
) -> bool:
    repo = suite.test.repo
    check = suite.test.job
    done = {gist(repo, line) for line in [*set_up, *suite.calls]}
    has_services = told.has_services or check != effects.TEST
    verdicts = (prepares_more(repo, job, check, done, has_services=has_services) for job in jobs)
    return bool(jobs) and all(verdicts)

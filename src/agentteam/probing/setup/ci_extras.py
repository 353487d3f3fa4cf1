"""What the CI job with the tests does before them, and the set-up does not."""

import re
import shlex
from collections.abc import Iterator, Sequence
from itertools import pairwise

from agentteam.commands import effects
from agentteam.probing.ci import CiStep
from agentteam.probing.commands.tracing.trace import STATIC_CHECKS
from agentteam.probing.commands.tracing.tracer import tracer
from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.known_tools import catalogue_of
from agentteam.probing.projects.packages import package_of
from agentteam.probing.setup.ci_jobs import CiJob
from agentteam.probing.setup.equipment import installs_browsers
from agentteam.probing.setup.lines import SetUpLine, followed, lines_of_step, program_of
from agentteam.probing.setup.separate_tools import is_on_any_machine
from agentteam.probing.setup.services import possible_services, services
from agentteam.probing.setup.suites import Suite
from agentteam.repo.parsers import as_text, dig
from agentteam.repo.repo import Repo, join

_MAX_JOBS = 6
# A longer list is left to the job itself.
_MAX_PACKAGES = 6
_OTHER_SYSTEM = re.compile(r"(?i)(?<![a-z])(win|alpine|\w*bsd)")
_ONLY_SOME_RUNS = re.compile(r"matrix\.|runner\.os|inputs\.|failure\(")
_ON_LINUX = re.compile(r"(?i)(==\s*|(?<!!)(startsWith|contains)\([^,]*,\s*)'(linux|ubuntu)|!= 'win")
_SYSTEM_INSTALLERS = ("apt", "apt-get", "apk", "dnf", "yum", "brew")
# Some systems take any text for a job's name.
_PLAIN_JOB_NAME = re.compile(r"[\w.:/-]{1,40}( [\w.:/-]{1,20})?", re.ASCII)
_OPTIONS_WITH_A_VALUE = ("-t", "--target-release", "-o", "--virtual", "-X", "--repository")
_PACKAGE_NAME = re.compile(r"[a-z][a-z0-9.+-]+")
# A machine that people develop on has these, unlike a bare container.
_USUAL_PACKAGE = re.compile(
    r"build-essential|ca-certificates|pkg-?config|gnupg2?|(lib)?python.*|nodejs|openssl|locales"
    r"|software-properties-common|apt-.*|lsb-release|[sc]?cache|ccache|lcov|gcovr|(gcc|g\+\+|clang)-.*"
)
_INSTALLED_BY_ACTION = re.compile(
    r"(?<![a-z])(ffmpeg|chromedriver|chrome|chromium|firefox|geckodriver|graphviz|pandoc|protoc"
    r"|imagemagick|texlive|tesseract|xvfb)(?![a-z])"
)
_PROVIDES_A_TOOL = re.compile(r"(?i)(install|set ?up|download|add|restore)\b")
_FILE_PROGRAMS = ("cp", "touch", "ln")
# With these words, a language's own tool runs the project's code or prepares its data.
_RUNS_OWN_CODE = re.compile(r"\S+\.(py|php|rb|[cm]?js|ts|exs)|artisan|(db:|ecto\.)\S+")
_ONLY_LOOKS = ("--version", "-version", "-V", "version", "--check", "--dry-run", "--help")
_HOUSEKEEPING_PROGRAMS = ("corepack", "gpg", "apt-key", "add-apt-repository", "rimraf", "dockerize")
_MANAGES_CI = re.compile(r"GITHUB_(ENV|PATH|OUTPUT)|coverage|codecov|cc-test-reporter")


def ci_extras(suite: Suite, set_up: Sequence[SetUpLine]) -> Iterator[Fact]:
    """The system packages of the suite's job, and the job itself if it prepares yet more.

    Where one job runs the tests without any, they are not needed.
    """
    repo = suite.test.repo
    jobs = [job for job in suite.jobs if not _is_on_another_system(repo, job)][:_MAX_JOBS]
    if not jobs:
        return
    folder = suite.test.dir
    packages = [_system_packages(repo, job) for job in jobs]
    named = packages[0] if all(packages) else {}
    if len(named) <= _MAX_PACKAGES:
        for name, evidence in named.items():
            yield Fact("system_package", name, (evidence,), folder)
    done = {_gist(repo, line) for line in [*set_up, *suite.calls]}
    has_services = bool(services(suite) or possible_services(suite))
    prepares_more = (_prepares_more(repo, job, done, has_services=has_services) for job in jobs)
    if len(named) > _MAX_PACKAGES or all(prepares_more):
        step = jobs[0].step
        if _PLAIN_JOB_NAME.fullmatch(step.job):
            yield Fact("preparing_job", step.job, (Evidence(step.workflow),), folder)


def _is_on_another_system(repo: Repo, job: CiJob) -> bool:
    if "mac" in job.step.job.lower():
        return True
    machine = ""
    if job.step.system.endswith("-actions"):
        machine = as_text(dig(repo.yaml(job.step.workflow), "jobs", job.step.job, "runs-on"))
    return bool(_OTHER_SYSTEM.search(f"{job.step.job} {machine}"))


def _usual_steps(job: CiJob) -> list[CiStep]:
    """The steps up to the tests that a run on Linux takes, whatever the rest of its matrix."""
    steps = []
    for step in [*job.earlier, job.step]:
        has_own_condition = step.condition != job.step.condition
        is_for_some = has_own_condition and _ONLY_SOME_RUNS.search(step.condition)
        if not is_for_some or _ON_LINUX.search(step.condition):
            steps.append(step)
    return steps


def _system_packages(repo: Repo, job: CiJob) -> dict[str, Evidence]:
    found: dict[str, Evidence] = {}
    for step in _usual_steps(job):
        action = "" if step.uses.startswith("./") else step.uses.partition("/")[2].lower()
        names = _INSTALLED_BY_ACTION.findall(action)
        names += _INSTALLED_BY_ACTION.findall(step.inputs.get("tool", ""))
        if "apt" in action:
            names += step.inputs.get("packages", "").split()
        for line in followed(repo, lines_of_step(repo, step)):
            if line.words[0] in _SYSTEM_INSTALLERS and not line.is_conditional:
                names += _installed_by(line.words)
        # A step that fetches or builds a tool by hand says so in its name.
        if not names and _PROVIDES_A_TOOL.match(step.name):
            names = _INSTALLED_BY_ACTION.findall(step.name.lower())
        for name in filter(_PACKAGE_NAME.fullmatch, names):
            is_usual = _USUAL_PACKAGE.fullmatch(name) or is_on_any_machine(repo, name)
            is_checker = package_of(repo, "system", name) and not _INSTALLED_BY_ACTION.match(name)
            if not is_usual and not is_checker:
                found.setdefault(name, step.evidence)
    return found


def _installed_by(words: Sequence[str]) -> Sequence[str]:
    for verb in ("install", "add"):
        if verb in words:
            pairs = pairwise(words[words.index(verb) :])
            return [word for before, word in pairs if before not in _OPTIONS_WITH_A_VALUE]
    return ()


def _prepares_more(
    repo: Repo, job: CiJob, done: set[tuple[str, ...]], *, has_services: bool
) -> bool:
    """Whether the job prepares anything before its tests but the calls in `done`."""
    for step in _usual_steps(job):
        for line in lines_of_step(repo, step):
            trace = tracer(repo).script(shlex.join(line.words), line.dir)
            if trace.doing(effects.TEST) and step == job.step:
                return False
            if trace.doing(effects.TEST, effects.DOCS, *STATIC_CHECKS) or _gist(repo, line) in done:
                continue
            if step == job.step and job.mention is None:
                continue
            for call in followed(repo, [line]):
                starts_service = call.words[0].startswith(("docker", "systemctl", "service"))
                if not call.is_leaf or (starts_service and has_services):
                    continue
                if _gist(repo, call) not in done and _prepares(repo, call):
                    return True
    return False


def _gist(repo: Repo, line: SetUpLine) -> tuple[str, ...]:
    """What two spellings of one call share."""
    words = [word.removeprefix("./") for word in line.words[1:] if not word.startswith("-")]
    return program_of(repo, line), *(word for word in words if word != "run")


def _prepares(repo: Repo, line: SetUpLine) -> bool:
    """Whether a call does more than look around, install dependencies or compile."""
    program = program_of(repo, line)
    if line.is_conditional or not re.fullmatch(r"[a-z][\w.-]*", program):
        return False
    if any(word in _ONLY_LOOKS or _MANAGES_CI.search(word) for word in line.words):
        return False
    if program in _SYSTEM_INSTALLERS or installs_browsers(line):
        return False
    if any(name in _HOUSEKEEPING_PROGRAMS for name in (program, *line.through)):
        return False
    if program in _FILE_PROGRAMS:
        return not line.words[-1].startswith(("/", "$", "~"))
    if line.words[:2] == ("git", "clone"):
        return True
    # The job tries the program that it has just built.
    if line.words[0].startswith("./") and not repo.exists(join(line.dir, line.words[0])):
        return False
    if is_on_any_machine(repo, program):
        is_toolchain = package_of(repo, "toolchain", program) is not None
        return is_toolchain and any(map(_RUNS_OWN_CODE.fullmatch, line.words[1:3]))
    if package_of(repo, "system", program):
        return False
    return program not in catalogue_of(repo).ci_packages and "install" not in line.words

"""Accounts for each step that a CI job takes before a check.

A step is harmless, or done by our set-up, or installs what can be named. Any other prepares more.
"""

import re
import shlex
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from agentteam.commands import effects
from agentteam.commands.catalogue import fits_any
from agentteam.probing.ci import CiStep
from agentteam.probing.commands.tracing.trace import STATIC_CHECKS
from agentteam.probing.commands.tracing.tracer import tracer
from agentteam.probing.facts import Evidence
from agentteam.probing.known_tools import catalogue_of
from agentteam.probing.projects.folders import name_of
from agentteam.probing.projects.packages import package_of
from agentteam.probing.setup.ci_jobs import CiJob, later_steps, usual_steps
from agentteam.probing.setup.equipment import installs_browsers
from agentteam.probing.setup.job_services import server_of_action
from agentteam.probing.setup.lines import (
    SetUpLine,
    followed,
    lines_of_step,
    program_of,
    words_after,
)
from agentteam.probing.setup.separate_tools import is_foreign_toolchain, is_on_any_machine
from agentteam.repo.repo import Repo, join

Gist = tuple[str, ...]

_SYSTEM_INSTALLERS = ("apt", "apt-get", "apk", "dnf", "yum", "brew")
_TOOL_INSTALLERS = ("uv tool install", "pipx install", "cargo install", "go install")
_OPTIONS_WITH_A_VALUE = ("-t", "--target-release", "-o", "--virtual", "-X", "--repository")
_PACKAGE_NAME = re.compile(r"[a-z][a-z0-9.+-]+")
# A machine that people develop on has these, unlike a bare container.
_USUAL_PACKAGE = re.compile(
    r"build-essential|ca-certificates|pkg-?config|gnupg2?|(lib)?python.*|nodejs|openssl|locales"
    r"|software-properties-common|apt-.*|lsb-release|(gcc|g\+\+|clang)-.*"
)
# `setup-deno`, `action-setup-zig` or `install-jq-action`. It captures the tool.
_SETS_UP = re.compile(r"(?:[\w-]+-)?(?:setup|install)-([a-z0-9]+)(?:-action)?")
# Other unknown actions nearly always check, report or publish.
_PROVIDING_ACTION = re.compile(
    r"setup-(?!action$)|install|/setup$|emulator|start|compose|kind|minikube|k3[sd]|server|db\b"
)
_SCRIPT_FOR_TESTS = re.compile(r"(setup|prepare|init)[_-](test|db)|(test|db)[_-](setup|prepare)")
_PROVIDES_A_TOOL = re.compile(r"(?i)(install|set ?up|download|add|restore)\b")
_RUN_NODE_SCRIPTS = ("pnpm", "yarn", "bun", "nr")
_FILE_PROGRAMS = ("cp", "touch", "ln")
# With these words, a language's own tool runs the project's code, or prepares data or a workspace.
_RUNS_OWN_CODE = re.compile(r"\S+\.(py|php|rb|[cm]?js|ts|exs)|artisan|work|(db:|ecto\.|assets:)\S+")
_ONLY_LOOKS = ("--version", "-version", "-V", "version", "--check", "--dry-run", "--help")
_MANAGES_CI = re.compile(r"GITHUB_(ENV|PATH|OUTPUT)|coverage|codecov|cc-test-reporter")
_SAVES_A_DOWNLOAD = re.compile(r"wget(?!.* -\w*O ?-(?!\S))|curl .*(?<!\S)(-\w*[oO]|--output) ")
_RELEASE_OF = re.compile(r"/([\w.-]+)/releases/")
_PACKAGE_KEY = re.compile(r"\.(asc|gpg|key|list)\b")


def installed_packages(repo: Repo, job: CiJob) -> dict[str, Evidence]:
    """What the job puts on the machine, and a developer's machine may lack."""
    found: dict[str, Evidence] = {}
    for step in usual_steps(job):
        for name in _installed_in(repo, step):
            is_checker = package_of(repo, "system", name) and not named_tools(repo, name)
            if not (_is_at_hand(repo, name) or is_checker or _serves_a_step(repo, job, name)):
                found.setdefault(name, step.evidence)
    return found


def named_tools(repo: Repo, text: str) -> list[str]:
    """The catalogue's `outside_tools` that a text names."""
    tools = catalogue_of(repo).outside_tools
    return [word for word in re.findall(r"[a-z]+", text.lower()) if word in tools]


def _installed_in(repo: Repo, step: CiStep) -> list[str]:
    action = _action_of(step).partition("/")[2]
    names = named_tools(repo, f"{action} {step.inputs.get('tool', '')}")
    if "apt" in action:
        names += step.inputs.get("packages", "").split()
    if (tool := _tool_set_up_by(step)) and not _is_routine(repo, step):
        names.append(tool)
    if step.inputs.get("lfs") == "true":
        names.append("git-lfs")
    for line in followed(repo, lines_of_step(repo, step)):
        if line.words[0] in _SYSTEM_INSTALLERS and not line.is_conditional:
            names += _installed_by(line.words)
    names = list(filter(_PACKAGE_NAME.fullmatch, names))
    # A step that fetches or builds a tool by hand says so in its name.
    if not names and _PROVIDES_A_TOOL.match(step.name) and "playwright" not in step.run:
        return named_tools(repo, step.name)
    return names


def _installed_by(words: Sequence[str]) -> Sequence[str]:
    for verb in ("install", "add"):
        if verb in words:
            pairs = pairwise(words[words.index(verb) :])
            return [word for before, word in pairs if before not in _OPTIONS_WITH_A_VALUE]
    return ()


def _action_of(step: CiStep) -> str:
    """The step's action without its version. A local one is read as the steps that it has."""
    if step.uses.startswith("./") or not step.system.endswith("-actions"):
        return ""
    return step.uses.partition("@")[0].lower()


def _tool_set_up_by(step: CiStep) -> str:
    found = _SETS_UP.fullmatch(name_of(_action_of(step)))
    return found[1] if found and found[1] != "action" else ""


def _is_routine(repo: Repo, step: CiStep) -> bool:
    """Whether an action serves CI itself, is a check of its own, or starts a known service."""
    catalogue = catalogue_of(repo)
    is_known = catalogue.action(step.uses) or server_of_action(step.uses)
    return bool(is_known) or fits_any(_action_of(step), catalogue.ci_actions)


def _is_at_hand(repo: Repo, name: str) -> bool:
    if _USUAL_PACKAGE.fullmatch(name) or fits_any(name, catalogue_of(repo).ci_programs):
        return True
    return is_on_any_machine(repo, name) and not is_foreign_toolchain(repo, name)


def _serves_a_step(repo: Repo, job: CiJob, name: str) -> bool:
    """Whether the job itself calls the program, which explains why it installs it."""
    if named_tools(repo, name):
        return False
    spelling = re.escape(name).replace(r"cargo\-", r"cargo[ -](\+\S+ )?")
    call = re.compile(rf"(?m)(^|[|&;(]|\brun) *{spelling}(?!\S)")
    steps = [*job.earlier, job.step, *later_steps(repo, job)]
    return any(call.search(step.run.replace("\\\n", " ")) for step in steps)


def gist(repo: Repo, line: SetUpLine) -> Gist:
    """What two spellings of one call share."""
    words = [word.removeprefix("./") for word in line.words[1:] if not word.startswith("-")]
    program = program_of(repo, line)
    if program in _RUN_NODE_SCRIPTS:
        program = "npm"
    return program, *(word for word in words if word != "run")


def prepares_more(
    repo: Repo, job: CiJob, check: str, done: Collection[Gist], *, has_services: bool
) -> bool:
    """Whether the job prepares anything before a check but the calls in `done`, and what is named.

    `check` is one of `effects`.
    """
    for step in usual_steps(job):
        if step != job.step and _action_prepares(repo, job, step):
            return True
        is_named = bool(_installed_in(repo, step))
        for call in _calls_that_are_no_check(repo, job, step, check, done):
            if has_services and call.words[0].startswith(("docker", "systemctl", "service")):
                continue
            if _prepares(repo, call) or (not is_named and _fetches(repo, job, call)):
                return True
    return False


def _action_prepares(repo: Repo, job: CiJob, step: CiStep) -> bool:
    action = _action_of(step)
    if action.endswith("/checkout"):
        is_of_another = "$" not in step.inputs.get("repository", "$")
        return is_of_another and "path" in step.inputs
    if tools := re.findall(r"[^\s,]+", step.inputs.get("tool", "")):
        return any(_is_unexplained(repo, job, tool) for tool in tools)
    provides = bool(_PROVIDING_ACTION.search(action.partition("/")[2]))
    return provides and not _is_routine(repo, step) and not _installed_in(repo, step)


def _calls_that_are_no_check(
    repo: Repo, job: CiJob, step: CiStep, check: str, done: Collection[Gist]
) -> Iterator[SetUpLine]:
    """What a step starts in the end, as far as the check itself."""
    # A step that ends in a comparison checks what it has made.
    if (step == job.step and job.mention is None) or "git diff" in step.run:
        return
    for line in lines_of_step(repo, step):
        trace = tracer(repo).script(shlex.join(line.words), line.dir)
        is_check = trace.doing(effects.TEST, effects.DOCS, effects.SCAN, *STATIC_CHECKS)
        if step == job.step and (trace.doing(check) or (is_check and check != effects.TEST)):
            return
        if is_check or gist(repo, line) in done:
            continue
        for call in followed(repo, [line]):
            is_whole = call.is_leaf or _SCRIPT_FOR_TESTS.search(call.words[0])
            if is_whole and not call.is_conditional and gist(repo, call) not in done:
                yield call


def _fetches(repo: Repo, job: CiJob, line: SetUpLine) -> bool:
    """Whether a call downloads a file or installs a tool for no step of the job's own."""
    text = " ".join(line.words)
    # What a task fetches is for the other tasks.
    if line.through or _MANAGES_CI.search(text):
        return False
    if _SAVES_A_DOWNLOAD.match(f"{text} "):
        released = _RELEASE_OF.findall(text)
        is_explained = released and not _is_unexplained(repo, job, released[0])
        return not is_explained and not _PACKAGE_KEY.search(text)
    words = words_after(repo, line, _TOOL_INSTALLERS) or ()
    tools = [word for word in words if word != "--locked"]
    return any(_is_unexplained(repo, job, tool) for tool in tools[:1])


def _is_unexplained(repo: Repo, job: CiJob, tool: str) -> bool:
    """Whether a tool that the job installs, such as `a/b@v1`, may be there for the check's code."""
    name = name_of(re.split(r"[@=<>\[]", tool)[0])
    if not _PACKAGE_NAME.fullmatch(name) or named_tools(repo, name) or _is_at_hand(repo, name):
        return False
    catalogue = catalogue_of(repo)
    if catalogue.knows(name) or fits_any(name, catalogue.ci_packages):
        return False
    return not package_of(repo, "system", name) and not _serves_a_step(repo, job, name)


def _prepares(repo: Repo, line: SetUpLine) -> bool:
    """Whether a call does more than look around, install dependencies or compile."""
    program = program_of(repo, line)
    catalogue = catalogue_of(repo)
    if not re.fullmatch(r"[a-z][\w.-]*", program):
        return False
    if any(word in _ONLY_LOOKS or _MANAGES_CI.search(word) for word in line.words):
        return False
    if program in _SYSTEM_INSTALLERS or installs_browsers(line):
        return False
    if any(fits_any(name, catalogue.ci_programs) for name in (program, *line.through)):
        return False
    if line.words[0].endswith("/activate"):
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
    return program not in catalogue.ci_packages and "install" not in line.words

"""The commands that CI runs on every pull request, and that must pass."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from agentteam.probing.ci import CiStep, all_steps
from agentteam.probing.ci.conditions import may_fail, settings_around
from agentteam.probing.commands.sources.mentions import command_of_action
from agentteam.probing.commands.sources.pasting import as_pasted
from agentteam.probing.commands.sources.php_tools import is_added_by_ci
from agentteam.probing.commands.tracing.programs import tool_of, with_variables
from agentteam.probing.commands.tracing.shell_text import placed_commands
from agentteam.probing.commands.tracing.trace import Trace
from agentteam.probing.commands.tracing.tracer import tracer
from agentteam.probing.extras.calls import Offer
from agentteam.probing.known_tools import catalogue_of
from agentteam.probing.projects.folders import name_of
from agentteam.repo.parsers import as_map, as_strings, dig
from agentteam.repo.repo import Repo, join, per_repo

_MAX_STEP_CHARACTERS = 700
_MAX_STEPS = 400
_MAX_PATHS = 3
_PULL_REQUEST_EVENTS = ("pull_request", "merge_group")
# A condition that most pull requests do not meet.
_SELDOM_MET = re.compile(
    r"github\.ref(_name)? *==|event_name *== *'(push|schedule|workflow_dispatch|release)'"
    r"|event_name *!= *'pull_request'|(?<!!)contains\([^)]*labels|label\.name|refs/tags"
    r"|(?<!!)failure\(\)|^false$|(actor|login) *=="
)
# After `||`, a step fails only if it goes on to say so.
_IGNORES_FAILURE = re.compile(
    r"(?s)\|\| *(true|:|exit 0)\b|\|\|(?!.*\b(exit [1-9$]|false\s*($|[;)}])))|set \+e|--exit-zero"
)
_LOOKS_FOR_CHANGES = re.compile(
    r"git (--no-pager )?diff[^\n]*--(exit-code|quiet)"
    r"|(?s:git (status (--porcelain|-s)|diff-index).*exit 1)"
)
# The `if` or `&& [` that leads up to such a look.
_START_OF_CONDITION = re.compile(r"(?m)&& *[{\[(].*$|^\s*if\b")
_INPUT_FOR_CI_ITSELF = re.compile(r"(?i)version|token|cache|working-directory")


class CiCommand(NamedTuple):
    offer: Offer
    """Its `command` is empty where it cannot be pasted."""
    trace: Trace
    step: CiStep
    paths: tuple[str, ...]
    """The few paths for which its workflow runs. Empty for all, or for too many to name."""
    must_change_nothing: bool = False
    """The next thing that its job does is to fail on a changed file."""
    lost_an_option: bool = False
    """CI gives it a value, through a variable or an action's input, that the offer lacks."""


@per_repo
def pull_request_commands(repo: Repo) -> list[CiCommand]:
    """Return each command other than shell plumbing, in the order of the steps."""
    found: list[CiCommand] = []
    steps = [step for step in all_steps(repo) if _is_demanded(repo, step)]
    for step in steps[:_MAX_STEPS]:
        script = step.run or command_of_action(repo, step)
        if len(script) > _MAX_STEP_CHARACTERS:
            continue
        clean_tree = _LOOKS_FOR_CHANGES.search(script)
        if not clean_tree or not demands_clean_tree(script):
            found += _commands(repo, step, script)
            continue
        before = _START_OF_CONDITION.split(script[: clean_tree.start()])[0]
        found += _commands(repo, step, before.rstrip("& "))
        if found and (found[-1].step.path, found[-1].step.job) == (step.path, step.job):
            found[-1] = found[-1]._replace(must_change_nothing=True)
    return found


def demands_clean_tree(script: str) -> bool:
    """Whether a script fails if a file has changed, and does not just commit or report that."""
    if not _LOOKS_FOR_CHANGES.search(script):
        return False
    if re.search(r"git (commit|push)|GITHUB_(OUTPUT|ENV)", script):
        return False
    return "exit 1" in script or not re.search(r"\bif\b|\|\|", script)


def _commands(repo: Repo, step: CiStep, script: str) -> Iterator[CiCommand]:
    folder = step.dir
    if not step.run:
        folder = join(".", step.inputs.get("working-directory", "."))
    if not script or not repo.is_folder(folder) or _IGNORES_FAILURE.search(script):
        return
    for command, here in placed_commands(repo, script, folder):
        program = command.words[0]
        if command.substituted or command.conditional or program == "git":
            continue
        if tool_of(repo, program).plumbing:
            continue
        if "vendor/bin/" in program and is_added_by_ci(repo, name_of(program), here):
            continue
        trace = with_variables(repo, tracer(repo).command(command.words, here), command.env)
        # Part of a pipeline is given its files by the rest, or has its output judged by it.
        pasted = "" if command.piped or command.redirects else as_pasted(repo, command, here)
        has_variable = any(getattr(word, "expansions", ()) for word in command.words)
        yield CiCommand(
            Offer(pasted, here, step.evidence),
            trace,
            step,
            _paths(repo, step.path),
            lost_an_option=has_variable or _has_unread_input(repo, step),
        )


def _has_unread_input(repo: Repo, step: CiStep) -> bool:
    action = catalogue_of(repo).action(step.uses)
    if step.run or action is None:
        return False
    for name in step.inputs:
        if not _INPUT_FOR_CI_ITSELF.search(name) and f"{{{name}" not in action.runs:
            return True
    return False


def _is_demanded(repo: Repo, step: CiStep) -> bool:
    if not step.triggers:
        return True  # The system does not say when it runs.
    if not _runs_on_pull_requests(repo, step):
        return False
    for condition in settings_around(repo, step, "if"):
        if _SELDOM_MET.search(condition) and "||" not in condition:
            return False
    return not may_fail(repo, step)


def _runs_on_pull_requests(repo: Repo, step: CiStep) -> bool:
    # Such a workflow starts only once the pull request is merged or given up.
    if as_strings(dig(repo.yaml(step.path), "on", "pull_request", "types")) == ["closed"]:
        return False
    if any(event in step.triggers for event in _PULL_REQUEST_EVENTS):
        return True
    if "workflow_call" in step.triggers and step.path in _called_on_pull_requests(repo):
        return True
    # A workflow for the pushes to any branch is one for pull requests too.
    push = as_map(dig(repo.yaml(step.path), "on", "push"))
    return "push" in step.triggers and "branches" not in push and "/workflows/" in step.path


@per_repo
def _called_on_pull_requests(repo: Repo) -> set[str]:
    called = set()
    for step in all_steps(repo):
        if "pull_request" in step.triggers and "/workflows/" in step.uses:
            called.add(step.uses.partition("/")[2])
    return called


@per_repo
def _paths(repo: Repo, workflow: str) -> tuple[str, ...]:
    if "/workflows/" not in workflow:
        return ()
    paths = []
    for pattern in as_strings(dig(repo.yaml(workflow), "on", "pull_request", "paths")):
        if pattern.startswith("!"):
            return ()
        is_ci_itself = pattern.startswith(".github/") and "*" not in pattern
        if not is_ci_itself and not catalogue_of(repo).is_lock_file(pattern):
            paths.append(re.sub(r"/\*\*(/\*)?$", "/", pattern))
    if len(paths) > _MAX_PATHS or "**" in paths:
        return ()
    return tuple(paths)

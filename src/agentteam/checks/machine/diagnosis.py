"""`doctor`: what keeps the agents or hooks from working on this machine. It only reads."""

import os
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from agentteam import layout
from agentteam.checks.agents.files import Agent, duplicates, read_agents
from agentteam.checks.finding import Finding, from_error
from agentteam.checks.machine import installation, readiness, settings, shadowing
from agentteam.checks.machine.other_clients import other_clients
from agentteam.claude_code.settings import Scope, read_scopes, scope_with_hooks
from agentteam.clients.render import runs_hooks
from agentteam.errors import AgentteamError
from agentteam.pipeline import Inspection, inspect, propose
from agentteam.repo.git import project_root
from agentteam.repo.repo import Repo
from agentteam.runtime.policy import load_policy
from agentteam.runtime.runs.guidance import standing
from agentteam.runtime.runs.history import all_runs
from agentteam.runtime.runs.plan import skill_of
from agentteam.runtime.runs.store import Store
from agentteam.team.model import Config
from agentteam.text import counted, listed

_HOUR = 60 * 60
STUCK_AFTER_SECONDS = 2 * _HOUR

# A finding, or a few words on something that is in order.
Observations = Iterator[Finding | str]


@dataclass(frozen=True)
class MachineReport:
    findings: Sequence[Finding]
    in_order: Sequence[str]


def diagnose(path: str | None) -> MachineReport:
    findings = []
    in_order = []
    for observation in _observe(path):
        if isinstance(observation, Finding):
            findings.append(observation)
        else:
            in_order.append(observation)
    return MachineReport(findings, in_order)


def _observe(path: str | None) -> Observations:
    root = project_root(path)
    start = Path(os.path.realpath(path or ".")).relative_to(root).as_posix()
    agents = read_agents(root)
    yield from _agents(agents)
    try:
        inspection = inspect(path)
        config = inspection.config if inspection.survey.has_team else None
        if config is None:
            message = "agentteam has written no team here"
            yield Finding("no-team", "", None, message, "Run `agentteam init`.")
        elif runs_hooks(config.clients):
            yield from _policy(inspection)
    except AgentteamError as error:
        # The rest is still worth knowing: the hooks read the policy, even with a broken config.
        config = Config() if (root / layout.POLICY).exists() else None
        yield from_error("broken-team", error)
    if config is None or "claude" in config.clients:
        names = {agent.name for agent in agents if agent.header}
        yield from _claude_code(root, start, config, names)
    elif config.hooks and runs_hooks(config.clients):
        yield installation.hook_program()
    if config:
        yield from other_clients(root, config)
    if config is None or runs_hooks(config.clients):
        yield from _runs(root)


def _agents(agents: Sequence[Agent]) -> Observations:
    for agent in agents:
        yield from agent.faults
    yield from duplicates(agents)
    if loading := [agent for agent in agents if not agent.faults]:
        yield f"{counted(len(loading), 'agent file')} will load"


def _policy(inspection: Inspection) -> Observations:
    fix = "Run `agentteam update`."
    try:
        policy = load_policy(str(inspection.repo.root), layout.POLICY)
    except AgentteamError as error:
        message = f"the policy {error.cause}, and the hooks cannot work without it"
        yield Finding("policy-unusable", layout.POLICY, error.line, message, error.hint or fix)
        return
    if any(item.path == layout.POLICY for item in propose(inspection).plan.pending):
        message = "the policy is out of date, so the hooks enforce old roles, commands or workflows"
        yield Finding("policy-stale", layout.POLICY, 1, message, fix)
    else:
        roles = counted(len(policy.roles), "role")
        yield f"the policy is current ({roles}; {listed(list(policy.workflows))})"


def _claude_code(root: Path, start: str, config: Config | None, names: set[str]) -> Observations:
    """What is wrong or in order with Claude Code, its settings and the named agents.

    `start` is the folder that the client would start in. `config` is None with no team.
    """
    scopes = read_scopes(root)
    yield installation.claude_code()
    for scope in scopes:
        yield from settings.broken_settings(scope)
        if not scope.errors:
            yield f"no fault found in {scope.path}"
    yield from settings.denied_agents(scopes, names)
    if config:
        yield from _hooks(scopes, config)
        skills = {skill_of(workflow) for workflow in config.workflows}
        yield from shadowing.shadowed_skills(root, skills)
    if finding := readiness.teammates_off(scopes):
        yield finding
    if start != ".":
        message = (
            f"started in {start}/, Claude Code finds the agents "
            f"but not {layout.SETTINGS} and its hooks"
        )
        fix = f"Start it in {root}, or use `agentteam run`."
        yield Finding("subdirectory", "", None, message, fix)
    if names:
        shadowed = list(shadowing.shadowed_agents(root, start, names))
        yield from shadowed
        if not shadowed:
            yield "no agent is shadowed"
    yield from shadowing.hidden_rules(Repo(root))


def _hooks(scopes: Sequence[Scope], config: Config) -> Observations:
    disabled = list(settings.disabled_hooks(scopes))
    yield from disabled
    registered = scope_with_hooks(scopes)
    if not config.hooks and not registered:
        yield "hooks are off in the config, so the rules are enforced only under `agentteam run`"
        return
    # A broken settings file has a finding already, and may well hold the hooks.
    is_broken = any(scope.path == config.settings_file and scope.errors for scope in scopes)
    if registered and not disabled:
        yield f"the hooks are registered in {registered.path}"
    elif not registered and not is_broken:
        message = "some or all of the team's hooks are missing, so its rules are only requested"
        fix = "Run `agentteam update`."
        yield Finding("hooks-missing", config.settings_file, None, message, fix)
    yield installation.hook_program()


def _runs(root: Path) -> Observations:
    try:
        runs, errors = all_runs(Store(str(root)))
    except AgentteamError as error:
        yield from_error("stuck-run", error)
        return
    for unreadable in errors:
        yield from_error("stuck-run", unreadable)
    for run in runs:
        if run.state != "open":
            continue
        state_file = f"{layout.RUNS}/{run.id}/run.json"
        idle_seconds = _seconds_since_change(root / state_file)
        if idle_seconds < STUCK_AFTER_SECONDS or run.waits_for_user:
            yield f"run {run.id} is open ({standing(run)})"
        else:
            hours = counted(int(idle_seconds // _HOUR), "hour")
            message = f"run {run.id} has not moved for {hours} ({standing(run)})"
            fix = (
                f"Go on with `agentteam run --resume {run.id}`, "
                f"or end it with `agentteam status --abandon {run.id}`."
            )
            yield Finding("stuck-run", state_file, None, message, fix)


def _seconds_since_change(file: Path) -> float:
    if not file.exists():
        return 0
    return time.time() - file.stat().st_mtime

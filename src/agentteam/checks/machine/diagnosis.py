"""`doctor`: what keeps the agents or hooks from working on this machine. It only reads."""

import os
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from agentteam import layout
from agentteam.checks.agents import hiding
from agentteam.checks.agents.files import Agent, duplicates, read_agents
from agentteam.checks.finding import Finding, from_error
from agentteam.checks.machine import installation, readiness, settings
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

STUCK_AFTER_SECONDS = 2 * 60 * 60

# A finding, or a few words on something that is in order.
Observations = Iterator[Finding | str]


@dataclass(frozen=True)
class Diagnosis:
    findings: Sequence[Finding]
    in_order: Sequence[str]


def diagnose(path: str | None) -> Diagnosis:
    seen = list(_observe(path))
    return Diagnosis(
        [each for each in seen if isinstance(each, Finding)],
        [each for each in seen if isinstance(each, str)],
    )


def _observe(path: str | None) -> Observations:
    root = project_root(path)
    start = Path(os.path.realpath(path or ".")).relative_to(root).as_posix()
    agents = read_agents(root)
    yield from _agents(agents)
    try:
        inspection = inspect(path)
        config = inspection.config if inspection.survey.has_team else None
        if config is None:
            yield Finding(
                "no-team", "", None, "agentteam has written no team here", "Run `agentteam init`."
            )
        elif "claude" in config.clients:
            yield from _policy(inspection)
    except AgentteamError as error:
        # The rest is still worth knowing. The hooks read the policy, whatever state the config is in.
        config = Config() if (root / layout.POLICY).exists() else None
        yield from_error("broken-team", error)
    if config is None or "claude" in config.clients:
        yield from _claude_code(
            root, start, config, {agent.name for agent in agents if agent.header}
        )
        yield from _runs(root)


def _or_else(findings: Sequence[Finding], all_well: str) -> Observations:
    yield from findings
    if not findings:
        yield all_well


def _agents(agents: Sequence[Agent]) -> Observations:
    yield from (fault for agent in agents for fault in agent.faults)
    yield from duplicates(agents)
    if loading := sum(not agent.faults for agent in agents):
        yield f"{counted(loading, 'agent file')} will load"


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
        yield f"the policy is current ({counted(len(policy.roles), 'role')}; {listed(list(policy.workflows))})"


def _claude_code(root: Path, start: str, team: Config | None, names: set[str]) -> Observations:
    scopes = settings.read_scopes(root)
    yield from installation.claude_code()
    for scope in scopes:
        yield from _or_else(scope.faults, f"no fault found in {scope.path}")
    yield from settings.denied_agents(scopes, names)
    if team:
        yield from _hooks(scopes, team)
        yield from hiding.shadowed_skills(root, {skill_of(workflow) for workflow in team.workflows})
    if warning := readiness.teams_warning(scopes):
        message, _, fix = warning.partition(". ")
        yield Finding("teammates-off", "", None, message, fix)
    if start != ".":
        message = f"started in {start}/, Claude Code finds the agents but not {layout.SETTINGS} and its hooks"
        yield Finding(
            "subdirectory", "", None, message, f"Start it in {root}, or use `agentteam run`."
        )
    if names:
        yield from _or_else(
            list(hiding.shadowed_agents(root, start, names)), "no agent is shadowed"
        )
    yield from hiding.hidden_rules(Repo(root))


def _hooks(scopes: Sequence[settings.Scope], team: Config) -> Observations:
    blockers = list(settings.hook_blockers(scopes))
    yield from blockers
    registered = settings.scope_with_hooks(scopes)
    if not (team.hooks or registered):
        yield "hooks are off in the config, so the rules are enforced only under `agentteam run`"
        return
    if registered and not blockers:
        yield f"the hooks are registered in {registered.path}"
    elif not registered and not any(
        scope.faults for scope in scopes if scope.path == layout.SETTINGS
    ):
        message = "some or all of the team's hooks are missing, so its rules are only requested"
        yield Finding("hooks-missing", layout.SETTINGS, None, message, "Run `agentteam update`.")
    yield from installation.hook_program()


def _runs(root: Path) -> Observations:
    try:
        runs, errors = all_runs(Store(str(root)))
    except AgentteamError as error:
        runs, errors = [], [error]
    yield from (from_error("stuck-run", error) for error in errors)
    for run in (run for run in runs if run.state == "open"):
        state = f"{layout.RUNS}/{run.id}/run.json"
        idle = time.time() - os.path.getmtime(root / state) if os.path.exists(root / state) else 0
        if idle < STUCK_AFTER_SECONDS or run.waits_for_user:
            yield f"run {run.id} is open ({standing(run)})"
        else:
            message = f"run {run.id} has not moved for {counted(int(idle // 3600), 'hour')} ({standing(run)})"
            fix = f"Go on with `agentteam run --resume {run.id}`, or end it with `agentteam status --abandon {run.id}`."
            yield Finding("stuck-run", state, None, message, fix)

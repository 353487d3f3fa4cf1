"""Choosing the client for a run, and preparing a session of one other than Claude Code."""

from pathlib import Path

from agentteam import layout
from agentteam.checks.machine import readiness
from agentteam.checks.machine.other_clients import missing_hooks
from agentteam.clients.client import Client, Start
from agentteam.clients.render import known_clients
from agentteam.errors import AgentteamError, did_you_mean
from agentteam.launch.request import (
    RunRequest,
    answer_in,
    run_to_resume,
    with_message,
    workflow_to_start,
)
from agentteam.launch.session import Launch, add_related_repos, plain_parts
from agentteam.repo.git import find_program
from agentteam.runtime.policy import Policy
from agentteam.runtime.runs import history, user_words
from agentteam.runtime.runs.plan import RunPlan, skill_of


def client_for(root: Path, request: RunRequest) -> Client:
    """Return the run's own client, the one that is asked for, or else the team's first."""
    readiness.team_policy(root)  # Without a team, that is the error to give.
    clients = known_clients()
    name = request.client
    if name is not None and name not in clients:
        raise AgentteamError(f"unknown client '{name}'", hint=did_you_mean(name, clients))
    if run := run_to_resume(root, request):
        name = run.client
    if name is None:
        for client in clients.values():
            if client.hook_paths and _has_agents(root, client.agents_folder):
                return client
        return clients["claude"]

    client = clients.get(name, clients["claude"])
    if not client.hook_paths:
        raise AgentteamError(
            f"{client.title} cannot enforce a workflow, so `run` does not start it",
            hint=f"Start it yourself, and type {client.skill_prefix}agent-team and the task.",
        )
    uses_claude_agents = client.reads_claude_agents and _has_agents(root, layout.AGENTS)
    if not _has_agents(root, client.agents_folder) and not uses_claude_agents:
        raise AgentteamError(
            f"the team is not set up for {client.title}",
            hint=f"Run `agentteam update --client {client.name}`.",
        )
    return client


def _has_agents(root: Path, folder: str) -> bool:
    """Return whether we have written agents into a client's folder."""
    return (root / layout.BASES / folder).is_dir()


def prepare_other_launch(root: Path, request: RunRequest, client: Client) -> Launch:
    """Return the session for a request. Raise if the team could not work in it."""
    policy = readiness.team_policy(root)
    run = run_to_resume(root, request)
    if run:
        root = Path(run.root)
        plan = run.plan
        skill = run.command
        text = with_message(user_words.CONTINUE, request)
    else:
        workflow = workflow_to_start(root, policy, request, client)
        plan = RunPlan(policy.workflows[workflow])
        skill = skill_of(workflow)
        text = request.task

    launch = Launch(root, [_program(client)], run, client=client)
    _require_live_hooks(launch, request)
    add_related_repos(launch, policy)
    start = Start(
        skill=skill,
        text=text,
        headless=request.headless,
        session=run.session if run else "",
        agent=plan.led_by if client.has_main_agents else "",
        folders=[str(folder) for folder in launch.related_repos],
        commands=_commands_to_allow(policy),
        flags=request.client_arguments,
    )
    assert client.arguments
    launch.command += client.arguments(start)

    if run and request.approve:
        # This command is the proof that the user agrees, so the client only has to go on.
        with history.changing(run) as referee:
            referee.steer(answer_in(request))
    return launch


def _program(client: Client) -> str:
    name = client.programs[0]
    program = find_program(name)
    if program is None:
        raise AgentteamError(f"{client.title} (`{name}`) is not on PATH", hint="Install it.")
    return program


def _require_live_hooks(launch: Launch, request: RunRequest) -> None:
    """Raise if the client would run no hook. In a terminal it asks for trust by itself."""
    client = launch.client
    if finding := missing_hooks(launch.root, client):
        hint = f"Set `hooks = true` in {layout.CONFIG} if it is not, and run `agentteam update`."
        raise AgentteamError(finding.message, path=finding.path, hint=hint)
    if not client.trust:
        return
    trust = client.trust(launch.root, request.client_arguments)
    if trust is None or not trust.fix:
        return
    if request.headless:
        raise AgentteamError(f"{client.title} {trust.state}", hint=trust.fix)
    launch.warnings.append(f"{client.title} {trust.state}. {trust.fix}")


def _commands_to_allow(policy: Policy) -> list[str]:
    """Return the commands that we tell agents to run, since nobody may be there to allow them."""
    commands = ["agentteam status", "agentteam verify"]
    for command in policy.commands:
        if command.kind in ("check", "init"):
            commands += plain_parts(command.run)
    return list(dict.fromkeys(commands))

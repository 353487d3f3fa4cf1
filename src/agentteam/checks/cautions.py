"""What would keep a freshly written team from working, for `init` and `update` to warn of."""

import os
from collections.abc import Iterator

from agentteam import layout
from agentteam.checks.ignored import ignored_files, visible_files
from agentteam.claude_code.hook_settings import INSTALL_HINT
from agentteam.claude_code.names import is_known_model
from agentteam.clients.render import runs_hooks
from agentteam.pipeline import Inspection, Proposal
from agentteam.probing.known_tools import catalogue_of
from agentteam.repo.git import find_program, git_top
from agentteam.repo.repo import Repo
from agentteam.sync.disk import files_under
from agentteam.sync.item import Action
from agentteam.team.model import Team
from agentteam.text import counted, few


def cautions(inspection: Inspection, proposal: Proposal, *, is_written: bool) -> list[str]:
    """The warnings for a proposal, those that probing left included."""
    repo = inspection.repo
    found = [*repo.warnings, *_missing_roles(proposal.team), *_unknown_models(proposal.team)]
    found += _chosen_agents_that_do_not_load(inspection)
    if not inspection.survey.has_team:
        found += _lock_file_above(inspection)
    found += _faults_of_own_agents(inspection, proposal)
    items = proposal.plan.items
    config = proposal.team.config
    if any(item.path == layout.MANIFEST and item.action == Action.KEEP for item in items):
        found.append(
            f"{layout.MANIFEST} is not ours, and the team's skills will read it. "
            "Rename it and run `agentteam update`, or take it over with `agentteam update --adopt`."
        )
    found += _git_visibility(repo, proposal, is_written=is_written)
    if config.hooks and runs_hooks(config.clients) and find_program("agentteam") is None:
        found.append(f"agentteam is not on PATH, so the hooks will enforce nothing. {INSTALL_HINT}")
    if config.models and "claude" not in config.clients:
        found.append(
            "models are set for Claude Code only. "
            "In any other client, a role uses the session's model."
        )
    return found


def _git_visibility(repo: Repo, proposal: Proposal, *, is_written: bool) -> Iterator[str]:
    """A warning if git sees files of a private team, or ignores files of a shared one."""
    written = [item for item in proposal.plan.items if item.after is not None]
    if proposal.team.config.private:
        ours = [item for item in written if item.home]
        if is_written and (visible := visible_files(repo, ours)):
            yield (
                f"git still sees {few(visible)}: they are tracked, or a `!` line of a .gitignore "
                "lets them in. Take care not to commit them."
            )
    elif ignored := ignored_files(repo, written):
        rule = ignored.rule
        yield (
            f"git ignores {counted(len(ignored.paths), 'file')} of the team "
            f"({rule.file}:{rule.line}: {rule.pattern}), "
            f"so colleagues will not get them. {ignored.advice}"
        )


def _lock_file_above(inspection: Inspection) -> Iterator[str]:
    """A warning if the folder is part of a workspace, whose tools its own files do not show."""
    repo = inspection.repo
    top = git_top(repo.root)
    if top is None or top == repo.root:
        return
    catalogue = catalogue_of(repo)
    if any(catalogue.is_lock_file(name) for name in os.listdir(repo.root)):
        return
    for folder in repo.root.parents:
        if not folder.is_relative_to(top):
            return
        for name in sorted(os.listdir(folder)):
            if catalogue.is_lock_file(name):
                lock_file = os.path.relpath(folder / name, repo.root)
                yield (
                    f"only this folder was probed, not {lock_file}. If the commands should use "
                    f"its package manager, state them under [facts] in {layout.CONFIG}."
                )
                return


def _chosen_agents_that_do_not_load(inspection: Inspection) -> Iterator[str]:
    config = inspection.config
    for role, agent in config.use.items():
        if role not in inspection.filled_by and role not in (agent, *config.without_roles):
            yield (
                f"the config gives {role} to your agent '{agent}', but none loads under that name. "
                f"Our {role} stands in. Repair the agent, or keep ours with --use {role}="
            )


def _faults_of_own_agents(inspection: Inspection, proposal: Proposal) -> Iterator[str]:
    """A warning for each file of the user's that does not load, or whose role lacks its tools."""
    root = inspection.repo.root
    ours = {item.path for item in proposal.plan.items if item.home}
    if all(path in ours for path in files_under(root, layout.AGENTS)):
        return
    # Most teams have no such file, and need not wait for these imports.
    from agentteam.checks.agents.files import read_agents
    from agentteam.checks.agents.tools import tool_findings

    for agent in read_agents(root):
        if agent.path in ours or not agent.path.startswith(f"{layout.AGENTS}/"):
            continue
        faults = list(agent.faults)
        if agent.header and proposal.team.roles_of(agent.name):
            findings = tool_findings(agent.path, agent.header)
            faults += [finding for finding in findings if finding.severity == "error"]
        if faults:
            yield f"{agent.path}: {faults[0].message}. {faults[0].fix}"


def _unknown_models(team: Team) -> Iterator[str]:
    for model in dict.fromkeys(member.role.model for member in team.members):
        if model and not is_known_model(model):
            yield (
                f"'{model}' is not one of Claude's models. Claude Code sends the name as it is, "
                "so it works only with a gateway that serves it."
            )


def _missing_roles(team: Team) -> Iterator[str]:
    """A warning for each required role that is gone, which means that its file was deleted."""
    present = {*team.own_agents, *(member.role.name for member in team.members)}
    if not present:
        yield "no role is left. To start afresh, run `agentteam remove`, then `agentteam init`."
        return
    required_by = {}
    for workflow in team.workflows:
        for role in workflow.required:
            required_by[role] = workflow.name
    for role, workflow_name in required_by.items():
        if team.agent_for(role) not in present:
            yield (
                f"the {workflow_name} workflow cannot run without the role '{role}'. "
                f"Bring it back with --with {role}."
            )

"""What would keep a freshly written team from working, for `init` and `update` to warn of."""

import shutil
from collections.abc import Iterator

from agentteam import layout
from agentteam.checks.ignored import ignored_files
from agentteam.claude_code.hook_settings import INSTALL_HINT
from agentteam.claude_code.names import is_known_model
from agentteam.pipeline import Proposal
from agentteam.repo.repo import Repo
from agentteam.sync.item import Action
from agentteam.team.model import Team
from agentteam.text import counted


def cautions(repo: Repo, proposal: Proposal) -> list[str]:
    """The warnings for a proposal, those that probing left included."""
    found = [*repo.warnings, *_missing_roles(proposal.team), *_unknown_models(proposal.team)]
    items = proposal.plan.items
    config = proposal.team.config
    if any(item.path == layout.MANIFEST and item.action == Action.KEEP for item in items):
        found.append(
            f"{layout.MANIFEST} is not ours, and the team's skills will read it. "
            "Rename it and run `agentteam update`, or take it over with `agentteam update --adopt`."
        )
    written = [item for item in items if item.after is not None]
    if ignored := ignored_files(repo, written):
        rule = ignored.rule
        found.append(
            f"git ignores {counted(len(ignored.paths), 'file')} of the team "
            f"({rule.file}:{rule.line}: {rule.pattern}), "
            f"so colleagues will not get them. {ignored.advice}"
        )
    if config.hooks and "claude" in config.clients and shutil.which("agentteam") is None:
        found.append(f"agentteam is not on PATH, so the hooks will enforce nothing. {INSTALL_HINT}")
    if config.models and "claude" not in config.clients:
        found.append(
            "models are set for Claude Code only. "
            "In any other client, a role uses the session's model."
        )
    return found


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
        if role not in present:
            yield (
                f"the {workflow_name} workflow cannot run without the role '{role}'. "
                f"Bring it back with --with {role}."
            )

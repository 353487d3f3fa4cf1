"""What the user asks `run` for, and which workflow or earlier run that means."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from agentteam.clients.client import Client
from agentteam.errors import AgentteamError, did_you_mean
from agentteam.runtime.policy import Policy
from agentteam.runtime.runs import turns, user_words
from agentteam.runtime.runs.guidance import standing
from agentteam.runtime.runs.history import named_run
from agentteam.runtime.runs.plan import RunPlan, skill_of
from agentteam.runtime.runs.review_base import review_base
from agentteam.runtime.runs.run import OPEN, Run
from agentteam.runtime.runs.store import Store
from agentteam.runtime.snapshots import Snapshots

DEFAULT_WORKFLOW = "team"


@dataclass(frozen=True, kw_only=True)
class RunRequest:
    task: str
    workflow: str | None
    resume_id: str | None
    client: str | None
    approve: bool
    anyway: bool
    headless: bool
    client_arguments: Sequence[str]
    """What follows `--`. It goes to the client as it is."""


def run_to_resume(root: Path, request: RunRequest) -> Run | None:
    """Return the open run that the request goes on with, or None if it asks for a new one."""
    if request.anyway and not request.approve:
        raise AgentteamError("--anyway needs --approve", hint="Use --resume ID --approve --anyway.")
    if request.resume_id is None:
        if request.approve:
            raise AgentteamError(
                "--approve needs --resume ID", hint="`agentteam status` lists the runs."
            )
        return None

    run = named_run(Store(str(root)), request.resume_id)
    if run.state != OPEN:
        raise AgentteamError(f"run {run.id} has ended: {standing(run)}", hint="Start a new one.")
    if request.workflow not in (None, run.workflow):
        raise AgentteamError(
            f"run {run.id} follows the workflow '{run.workflow}'", hint="Leave out --workflow."
        )
    if request.client not in (None, run.client):
        raise AgentteamError(f"run {run.id} is in {run.client}", hint="Leave out --client.")
    can_overrule = turns.can_overrule(run)
    if request.approve and not run.waits_for_user and not (request.anyway and can_overrule):
        hint = "Leave out --approve."
        if can_overrule:
            hint = "Leave out --approve, or add --anyway to overrule the gate."
        raise AgentteamError(f"run {run.id} has nothing to approve: {standing(run)}", hint=hint)
    return run


def resuming_prompt(run: Run, request: RunRequest) -> str:
    """Return what the user would type to go on with the run."""
    return f"/{run.command} {with_message(answer_in(request), request)}"


def answer_in(request: RunRequest) -> str:
    """Return what the request says to the open run, as one of the meanings in `user_words`."""
    if not request.approve:
        return user_words.CONTINUE
    return user_words.OVERRULE if request.anyway else user_words.APPROVE


def with_message(answer: str, request: RunRequest) -> str:
    """Return the answer, followed by the request's task as a message for the lead."""
    if request.task:
        return answer + user_words.MESSAGE_MARK + request.task
    return answer


def workflow_to_start(root: Path, policy: Policy, request: RunRequest, client: Client) -> str:
    """Return the name of the workflow for a new run. Raise if it could not start."""
    if request.workflow:
        name = request.workflow.strip().lower()
    elif DEFAULT_WORKFLOW in policy.workflows:
        name = DEFAULT_WORKFLOW
    else:
        # A review takes no task, so it is the last choice.
        with_a_task = [name for name, entry in policy.workflows.items() if not entry.get("review")]
        name = min(with_a_task or policy.workflows, default=DEFAULT_WORKFLOW)

    if name not in policy.workflows:
        suggestion = did_you_mean(name, policy.workflows)
        raise AgentteamError(
            f"the workflow '{name}' is not enabled",
            hint=f"{suggestion} `agentteam update --workflow NAME` enables another.",
        )

    if RunPlan(policy.workflows[name]).is_review:
        # The hook would find the same, but only once a session is paid for.
        review_base(Snapshots(root, policy.related_repos), str(root), request.task)
    elif not request.task:
        raise AgentteamError(
            "there is no task", hint='Give one: agentteam run "Add a --verbose flag".'
        )

    # A client starts a workflow through its skill.
    skills = [f"{folder}/{skill_of(name)}/SKILL.md" for folder in client.skill_folders]
    if not any((root / skill).is_file() for skill in skills):
        raise AgentteamError(
            "is missing", path=skills[0], hint="Restore it from git, or run `agentteam update`."
        )
    return name

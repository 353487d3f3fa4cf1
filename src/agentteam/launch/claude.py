"""Building Claude Code's command line, so that the team loads and its hooks are live."""

import json
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from agentteam import layout
from agentteam.checks.machine import readiness
from agentteam.claude_code.hook_settings import hook_entries, set_watch_entries
from agentteam.claude_code.settings import read_scopes, scope_with_hooks
from agentteam.clients.claude import CLIENT as CLAUDE_CODE
from agentteam.errors import AgentteamError
from agentteam.launch.request import RunRequest, resuming_prompt, run_to_resume, workflow_to_start
from agentteam.launch.session import Launch, add_related_repos, plain_parts
from agentteam.repo.git import run_git
from agentteam.runtime.policy import WATCH, Policy
from agentteam.runtime.runs.plan import RunPlan, skill_of

_FLAGS_THAT_DROP_HOOKS = ("--bare", "--safe-mode")
_WEB_TOOLS = ("WebFetch", "WebSearch")


def prepare_launch(root: Path, request: RunRequest) -> Launch:
    """Return the session for a request. Raise if the team could not work in it."""
    policy = readiness.team_policy(root)

    resumed_run = run_to_resume(root, request)
    if resumed_run:
        # Claude Code finds a session only from the worktree in which it started.
        root = Path(resumed_run.root)
        plan = resumed_run.plan
        prompt = resuming_prompt(resumed_run, request)
    else:
        workflow = workflow_to_start(root, policy, request, CLAUDE_CODE)
        plan = RunPlan(policy.workflows[workflow])
        prompt = f"/{skill_of(workflow)} {request.task}".strip()
        _require_team_in_worktree(root, request.client_arguments)

    # The prompt comes first, because several of Claude Code's flags take every word after them.
    program = readiness.client_program()
    launch = Launch(root, [program, prompt], resumed_run)
    if resumed_run:
        launch.command.append(f"--resume={resumed_run.session}")

    _refuse_flags_that_drop_the_team(request.client_arguments)
    _make_hooks_live(launch, program, request, policy)
    if plan.led_by:
        launch.command.append(f"--agent={plan.led_by}")
    add_related_repos(launch, policy)
    for folder in launch.related_repos:
        launch.command += ["--add-dir", str(folder)]
    if request.headless:
        launch.command += _headless_flags(policy, plan)
    launch.command += request.client_arguments
    return launch


def _refuse_flags_that_drop_the_team(client_arguments: Sequence[str]) -> None:
    for flag in _FLAGS_THAT_DROP_HOOKS:
        if flag in client_arguments:
            raise AgentteamError(
                f"{flag} makes Claude Code drop the team and its hooks", hint="Leave it out."
            )

    sources = _flag_value(client_arguments, "--setting-sources")
    if sources is not None and "project" not in sources:
        raise AgentteamError(
            "--setting-sources leaves out the team and its hooks", hint="Add `project` to it."
        )


def _require_team_in_worktree(root: Path, client_arguments: Sequence[str]) -> None:
    """Raise if the session is to get a new worktree, and the team is not committed.

    A new worktree holds only what is committed, and the hooks read the team from there.
    """
    flags = {word.partition("=")[0] for word in client_arguments}
    if flags.isdisjoint(("--worktree", "-w")):
        return
    if not run_git(root, "ls-tree", "HEAD", layout.POLICY, accept=(0, 128)):
        raise AgentteamError(
            "the team is not committed, so a new worktree would not have it",
            hint="Commit its files, or leave out --worktree.",
        )


def _flag_value(arguments: Sequence[str], flag: str) -> str | None:
    """Return the value in `--flag VALUE` or `--flag=VALUE`, or None if there is none."""
    for word, next_word in pairwise([*arguments, None]):
        if word == flag:
            return next_word
        if word and word.startswith(f"{flag}="):
            return word.removeprefix(f"{flag}=")
    return None


def _make_hooks_live(launch: Launch, program: str, request: RunRequest, policy: Policy) -> None:
    """Check that this Claude Code runs hooks, and pass ours if no settings file has them."""
    scopes = read_scopes(launch.root)
    readiness.require_hooks_enabled(scopes)

    if warning := readiness.version_warning(program):
        launch.warnings.append(warning)
    if not request.headless:
        wanted = any(word.startswith("--teammate-mode") for word in request.client_arguments)
        if warning := readiness.teams_warning(scopes, wanted=wanted):
            launch.warnings.append(warning)

    if not scope_with_hooks(scopes):
        hooks = hook_entries()
        set_watch_entries(hooks, watch=policy.guard == WATCH)
        launch.command += ["--settings", json.dumps({"hooks": hooks})]


def _permission_rules(text: str, *, takes_arguments: bool) -> list[str]:
    ending = ":*" if takes_arguments else ""
    return [f"Bash({part}{ending})" for part in plain_parts(text)]


def _headless_flags(policy: Policy, plan: RunPlan) -> list[str]:
    """Return the flags for a session in which nobody can answer a permission prompt.

    They allow edits, what we tell agents to run, and the web tools that the workflow's roles have.
    """
    allowed = ["Skill(fact-check)", "Bash(agentteam status:*)", "Bash(agentteam verify:*)"]
    for command in policy.commands:
        if command.kind in ("check", "init"):
            allowed += _permission_rules(command.run, takes_arguments=command.kind == "check")
    allowed = list(dict.fromkeys(allowed))

    role_tools: set[str] = set()
    for role, grant in policy.roles.items():
        if role in plan.access:
            role_tools.update(grant.tools)
    for tool in _WEB_TOOLS:
        if tool in role_tools:
            allowed.append(tool)

    flags = ["--allowedTools", *allowed, "--permission-mode", "acceptEdits"]
    # One JSON event on each line, which is what `headless.py` reads.
    flags += ["--print", "--output-format", "stream-json", "--verbose"]
    return flags

"""`agentteam run`: check, then start Claude Code at the root with the hooks live."""

import argparse
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import Any

from agentteam import layout
from agentteam.checks.machine import readiness
from agentteam.checks.machine.settings import read_scopes, scope_with_hooks
from agentteam.claude_code.hook_settings import hook_entries
from agentteam.cli.headless import run_headless
from agentteam.cli.terminal import is_interactive, note, warn
from agentteam.errors import AgentteamError, did_you_mean
from agentteam.repo.drafted import RULES_FILES
from agentteam.repo.git import project_root
from agentteam.runtime.policy import Policy
from agentteam.runtime.runs.guidance import standing
from agentteam.runtime.runs.history import named_run
from agentteam.runtime.runs.plan import RunPlan, skill_of
from agentteam.runtime.runs.run import Run
from agentteam.runtime.runs.store import Store

_FLAGS_WITHOUT_HOOKS = ("--bare", "--safe-mode")
_WEB_TOOLS = ("WebFetch", "WebSearch")


def run(arguments: argparse.Namespace) -> int:
    root = project_root(None)
    policy = readiness.team_policy(root)
    task = (arguments.task or "").strip()
    resumed = _run_to_resume(root, arguments)
    if resumed:
        plan = resumed.plan
        word = "approve" if arguments.approve else "continue"
        opening = [f"/{resumed.command} {word} {task}".strip(), f"--resume={resumed.session}"]
    else:
        workflow = _workflow(root, policy, arguments.workflow, task)
        plan = RunPlan(policy.workflows[workflow])
        opening = [f"/{skill_of(workflow)} {task}"]
    headless = arguments.headless or bool(resumed and not is_interactive())
    program = readiness.client_program()
    command = [
        program,
        *opening,  # First, because several of the client's flags take every word that follows them.
        *_checked_settings(root, program, arguments.client_arguments, headless),
        *([f"--agent={plan.led_by}"] if plan.led_by else []),
        *_related_repos(root, policy),
        *(_unattended(policy, plan) if headless else []),
        *arguments.client_arguments,
    ]
    if headless:
        return run_headless(command, root, _environment(), resumed)
    return _hand_over(command, root)


def _run_to_resume(root: Path, arguments: argparse.Namespace) -> Run | None:
    if arguments.resume is None:
        if arguments.approve:
            raise AgentteamError(
                "--approve needs --resume ID", hint="`agentteam status` lists the runs."
            )
        return None
    found = named_run(Store(str(root)), arguments.resume)
    if found.state != "open":
        raise AgentteamError(
            f"run {found.id} has ended: {standing(found)}", hint="Start a new one."
        )
    if arguments.workflow not in (None, found.workflow):
        raise AgentteamError(
            f"run {found.id} follows the workflow '{found.workflow}'", hint="Leave out --workflow."
        )
    if arguments.approve and not found.waits_for_user:
        raise AgentteamError(
            f"run {found.id} has nothing to approve: {standing(found)}", hint="Leave out --approve."
        )
    return found


def _workflow(root: Path, policy: Policy, wanted: str | None, task: str) -> str:
    if not task:
        raise AgentteamError(
            "there is no task", hint='Give one: agentteam run "Add a --verbose flag".'
        )
    default = "team" if "team" in policy.workflows else min(policy.workflows, default="team")
    name = (wanted or default).strip().lower()
    if name not in policy.workflows:
        hint = f"{did_you_mean(name, policy.workflows)} `agentteam update --workflow NAME` enables another."
        raise AgentteamError(f"the workflow '{name}' is not enabled", hint=hint)
    skill = f"{layout.SKILLS}/{skill_of(name)}/SKILL.md"
    if not (root / skill).is_file():
        raise AgentteamError(
            "is missing", path=skill, hint="Restore it from git, or run `agentteam update`."
        )
    return name


def _checked_settings(
    root: Path, program: str, client_arguments: list[str], headless: bool
) -> list[str]:
    """The flags that register the hooks, where the repository's settings do not."""
    if flag := next((flag for flag in _FLAGS_WITHOUT_HOOKS if flag in client_arguments), None):
        raise AgentteamError(
            f"{flag} makes Claude Code drop the team and its hooks", hint="Leave it out."
        )
    sources = re.search(r"(?:^|\0)--setting-sources[=\0]([^\0]*)", "\0".join(client_arguments))
    if sources and "project" not in sources[1]:
        raise AgentteamError(
            "--setting-sources leaves out the team and its hooks", hint="Add `project` to it."
        )
    scopes = read_scopes(root)
    readiness.require_hooks_enabled(scopes)
    wanted = any(word.startswith("--teammate-mode") for word in client_arguments)
    for warning in (
        readiness.version_warning(program),
        "" if headless else readiness.teams_warning(scopes, wanted=wanted),
    ):
        if warning:
            warn(warning)
    return [] if scope_with_hooks(scopes) else ["--settings", json.dumps({"hooks": hook_entries()})]


def _related_repos(root: Path, policy: Policy) -> list[str]:
    flags = []
    for path in policy.related_repos:
        folder = (root / path).resolve()
        if not folder.is_dir():
            warn(
                f"the related repository {path} is not there, so it is left out. Clone it to {folder}."
            )
            continue
        if not any((folder / name).is_file() for name in RULES_FILES):
            warn(
                f"the related repository {path} has no rules file. Draft one with `agentteam context {path}`."
            )
        note(f"The team may also work in {folder}.")
        flags += ["--add-dir", str(folder)]
    return flags


def _unattended(policy: Policy, plan: RunPlan) -> list[str]:
    """Nobody can answer a permission prompt, so allow edits, the repository's checks and the roles' own web tools."""
    checks = [
        each.run
        for each in policy.commands
        if each.kind == "check" and re.fullmatch(r"[\w ./:=@-]+", each.run)
    ]
    tools = {
        tool for role, grant in policy.roles.items() if role in plan.access for tool in grant.tools
    }
    allowed = [f"Bash({check}:*)" for check in dict.fromkeys(checks)] + [
        tool for tool in _WEB_TOOLS if tool in tools
    ]
    output = ["--print", "--output-format", "stream-json", "--verbose"]
    return [
        "--allowedTools",
        "Skill(fact-check)",
        *allowed,
        "--permission-mode",
        "acceptEdits",
        *output,
    ]


def _environment() -> dict[str, str]:
    """The hooks look for agentteam on PATH. Last place keeps its Python from hiding the project's."""
    if shutil.which("agentteam"):
        return dict(os.environ)
    beside = Path(sys.argv[0]).resolve().parent if Path(sys.argv[0]).stem == "agentteam" else None
    return {
        **os.environ,
        "PATH": os.pathsep.join(
            [*os.get_exec_path(), str(beside or sysconfig.get_path("scripts"))]
        ),
    }


def _hand_over(command: list[str], root: Path) -> int:
    with subprocess.Popen(command, cwd=root, env=_environment()) as process:
        previous: Any = signal.signal(
            signal.SIGINT, signal.SIG_IGN
        )  # Ctrl-C is now the client's to handle.
        try:
            return 2 if process.wait() else 0
        finally:
            signal.signal(signal.SIGINT, previous)

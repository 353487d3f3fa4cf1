"""`agentteam run`: check, then start a client at the root with the hooks live."""

import argparse

from agentteam.cli import exit_codes
from agentteam.cli.terminal import is_interactive, note, say, warn
from agentteam.cli.views.run import attempt_line, check_lines, run_text
from agentteam.launch.claude import prepare_launch
from agentteam.launch.headless import SessionResult, run_headless, run_other_headless
from agentteam.launch.other_clients import client_for, prepare_other_launch
from agentteam.launch.process import run_in_terminal
from agentteam.launch.request import RunRequest
from agentteam.repo.git import project_root
from agentteam.runtime.own_output import note_own_output
from agentteam.runtime.runs import guidance, turns
from agentteam.runtime.runs.change import PresentFiles
from agentteam.runtime.runs.run import OPEN, Attempt, Run
from agentteam.text import counted

_STDOUT_AND_STDERR = (1, 2)


def run(arguments: argparse.Namespace) -> int:
    resumes_without_terminal = arguments.resume is not None and not is_interactive()
    request = RunRequest(
        task=(arguments.task or "").strip(),
        workflow=arguments.workflow,
        resume_id=arguments.resume,
        client=arguments.client and arguments.client.strip().lower(),
        approve=arguments.approve,
        anyway=arguments.anyway,
        headless=arguments.headless or resumes_without_terminal,
        client_arguments=arguments.client_arguments,
    )
    root = project_root(None)
    note_own_output(root, _STDOUT_AND_STDERR)
    client = client_for(root, request)
    if client.name == "claude":
        launch = prepare_launch(root, request)
        follow = run_headless
    else:
        launch = prepare_other_launch(root, request, client)
        follow = run_other_headless
    for warning in launch.warnings:
        warn(warning)
    for folder in launch.related_repos:
        note(f"The team may also work in {folder}.")

    if request.headless:
        result = follow(launch, _ProgressPrinter())
        # The session can go on after the run has ended, and so can a command that it started.
        changed_since = PresentFiles().changed_since(result.run) if result.run.is_approved else None
        _print_result(result, changed_since, client.title)
        return _exit_code(result, changed_since)

    # The client's own exit code is not passed on, since ours have their own meanings.
    if run_in_terminal(launch) != 0:
        return exit_codes.FAILED
    return exit_codes.DONE


class _ProgressPrinter:
    def run_started(self, run: Run) -> None:
        note(f"Run {run.id} of the workflow {run.workflow} has started.")

    def attempt_changed(self, attempt: Attempt) -> None:
        note(attempt_line(attempt))

    def checks_ended(self, run: Run) -> None:
        for line in check_lines(run):
            note(line)

    def client_printed(self, line: str) -> None:
        note(line)


def _print_result(result: SessionResult, changed_since: list[str] | None, client: str) -> None:
    if result.error is not None:
        warn(f"{client} stopped early: {result.error}")
    elif result.last_message:
        say()
        say(result.last_message)

    say()
    say(run_text(result.run, changed_since))
    if result.refused_calls:
        calls = counted(result.refused_calls, "tool call")
        say(f"  Refused: {calls}, by the team's rules or for want of a permission")
    if result.run.state == OPEN:
        _print_how_to_go_on(result.run)


def _print_how_to_go_on(run: Run) -> None:
    resume = f"agentteam run --resume {run.id} --headless"
    say()
    if not run.waits_for_user:
        say(f"To go on: {resume}")
    elif remedy := guidance.remedy(run):
        say(remedy)
        say(f"To try again: {resume} --approve")
    elif run.is_at_user_gate:
        say(f"To agree and go on: {resume} --approve")
    else:
        say(f"To allow one more round: {resume} --approve")
    if turns.can_overrule(run):
        say(f"To overrule the gate: {resume} --approve --anyway")
    say(f"To give up: agentteam status --abandon {run.id}")


def _exit_code(result: SessionResult, changed_since: list[str] | None) -> int:
    run = result.run
    if run.state == OPEN and run.is_at_user_gate:
        return exit_codes.WAITS_FOR_USER
    # The client failed before any role had started, so there is no work to judge.
    if result.error is not None and not run.attempts:
        return exit_codes.FAILED
    if run.is_approved and changed_since == []:
        return exit_codes.DONE
    return exit_codes.NEEDS_ATTENTION

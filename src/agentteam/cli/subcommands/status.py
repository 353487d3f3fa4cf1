"""`agentteam status`: where the runs stand, and the way out of one."""

import argparse
import os

from agentteam.cli import exit_codes
from agentteam.cli.terminal import is_stdout, note, print_json, print_patch, say, say_lines, warn
from agentteam.cli.views.refusals import refusal_json, refusal_lines
from agentteam.cli.views.run import run_json, run_text
from agentteam.cli.views.summary import summary_markdown
from agentteam.errors import AgentteamError
from agentteam.repo.git import project_root
from agentteam.runtime.refusal_log import commonest_refusals
from agentteam.runtime.runs import history
from agentteam.runtime.runs.change import PresentFiles, patch_of
from agentteam.runtime.runs.run import OPEN, Run
from agentteam.runtime.runs.store import Store
from agentteam.text import listed

_MAX_REFUSALS = 5


def run(arguments: argparse.Namespace) -> int:
    store = Store(str(project_root(arguments.path)))
    message = None
    # `--abandon` without an ID gives an empty string.
    if arguments.abandon is not None:
        message = _abandon(store, arguments.abandon or arguments.run)

    runs, errors = history.all_runs(store)
    for error in errors:
        warn(str(error))
    if arguments.run:
        runs = [history.named_run(store, arguments.run)]

    if arguments.diff:
        _print_diff(history.as_it_stands(history.last_run(store, runs)))
    elif arguments.summary:
        # The record that cannot be read may be the last run's, and an older run may be approved.
        if errors and not arguments.run:
            raise AgentteamError("the last run is not known", hint="Name one with --run ID.")
        last = history.as_it_stands(history.last_run(store, runs))
        say(summary_markdown(last, _changed_since(last, PresentFiles())))
    elif arguments.json:
        _print_json(store, runs)
    elif message:
        say(message)
    else:
        _print_runs(store, runs)
        say_lines(refusal_lines(commonest_refusals(store, _MAX_REFUSALS)))
    return exit_codes.DONE


def _print_diff(run: Run) -> None:
    if patch := patch_of(run):
        print_patch(patch)
    else:
        note(f"Run {run.id} has changed nothing.")


def _print_json(store: Store, runs: list[Run]) -> None:
    present = PresentFiles()
    entries = []
    for run in map(history.as_it_stands, runs):
        changed_since = _changed_since(run, present) if run.is_approved else None
        entries.append(run_json(run, changed_since, store.root))
    refusals = [refusal_json(count) for count in commonest_refusals(store, _MAX_REFUSALS)]
    print_json({"schema": 1, "runs": entries, "refusals": refusals})


def _print_runs(store: Store, runs: list[Run]) -> None:
    """Print the last run, and any other that is still open."""
    if not runs:
        say('No run yet. Start one with `agentteam run "TASK"`.')
        return
    last = history.as_it_stands(history.last_run(store, runs))
    changed_since = _changed_since(last, PresentFiles()) if last.is_approved else None
    say(run_text(last, changed_since, store.root))
    for run in runs:
        if run.state == OPEN and run is not last:
            say()
            say(run_text(history.as_it_stands(run), here=store.root))


def _changed_since(run: Run, present: PresentFiles) -> list[str] | None:
    """Return the paths changed since the run, but for the one that `> pr.md` has just made."""
    paths = present.changed_since(run)
    if paths is None:
        return None
    return [path for path in paths if not is_stdout(os.path.join(run.folder, path))]


def _abandon(store: Store, run_id: str) -> str:
    """End the named run, or else the only open one, and return what to tell the user."""
    if run_id:
        run = history.named_run(store, run_id)
        if run.state != OPEN:
            return f"Run {run_id} has already ended."
    else:
        runs, _ = history.all_runs(store)
        open_runs = [run for run in runs if run.state == OPEN]
        if not open_runs:
            return "No run is open."
        if len(open_runs) > 1:
            names = listed([run.id for run in open_runs])
            raise AgentteamError(
                f"the runs {names} are open", hint="Name one: `agentteam status --abandon ID`."
            )
        run = open_runs[0]

    history.abandon(run)
    return f"Abandoned run {run.id}. Its changes and reports are kept."

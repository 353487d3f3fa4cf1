"""`agentteam status`: where the runs stand, and the way out of one."""

import argparse

from agentteam.cli import exit_codes
from agentteam.cli.terminal import print_json, say, say_lines, warn
from agentteam.cli.views.refusals import refusal_json, refusal_lines
from agentteam.cli.views.run import run_json, run_text
from agentteam.errors import AgentteamError
from agentteam.repo.git import project_root
from agentteam.runtime.refusal_log import commonest_refusals
from agentteam.runtime.runs import history
from agentteam.runtime.runs.run import Run
from agentteam.runtime.runs.store import Store
from agentteam.text import listed

_MAX_REFUSALS = 5


def run(arguments: argparse.Namespace) -> int:
    store = Store(str(project_root(arguments.path)))
    message = None
    # `--abandon` without an ID gives an empty string.
    if arguments.abandon is not None:
        message = _abandon(store, arguments.abandon)

    runs, errors = history.all_runs(store)
    runs = [history.as_it_stands(run) for run in runs]
    for error in errors:
        warn(str(error))

    refusals = commonest_refusals(store, _MAX_REFUSALS)
    if arguments.json:
        result = {"schema": 1, "runs": [run_json(run) for run in runs]}
        print_json(result | {"refusals": [refusal_json(count) for count in refusals]})
    elif message:
        say(message)
    else:
        _print_runs(runs)
        say_lines(refusal_lines(refusals))
    return exit_codes.DONE


def _print_runs(runs: list[Run]) -> None:
    """Print the newest run, and any older one that is still open."""
    if not runs:
        say('No run yet. Start one with `agentteam run "TASK"`.')
        return
    newest, *older = runs
    say(run_text(newest))
    for run in older:
        if run.state == "open":
            say()
            say(run_text(run))


def _abandon(store: Store, run_id: str) -> str:
    """Return what to tell the user, after ending the named run or else the only open one."""
    if run_id:
        run = history.named_run(store, run_id)
        if run.state != "open":
            return f"Run {run_id} has already ended."
    else:
        runs, _ = history.all_runs(store)
        open_runs = [run for run in runs if run.state == "open"]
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

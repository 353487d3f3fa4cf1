"""`agentteam status`: where the runs stand, and the way out of one."""

import argparse

from agentteam.cli.terminal import print_json, say, warn
from agentteam.cli.views.run import run_json, run_text
from agentteam.errors import AgentteamError
from agentteam.repo.git import project_root
from agentteam.runtime.runs import history
from agentteam.runtime.runs.run import Run
from agentteam.runtime.runs.store import Store
from agentteam.text import listed


def run(arguments: argparse.Namespace) -> int:
    store = Store(str(project_root(arguments.path)))
    news = "" if arguments.abandon is None else _abandon(store, arguments.abandon)
    runs, errors = history.all_runs(store)
    for error in errors:
        warn(str(error))
    if arguments.json:
        print_json({"schema": 1, "runs": [run_json(each) for each in runs]})
    else:
        say(news or _overview(runs))
    return 0


def _overview(runs: list[Run]) -> str:
    shown = [each for each in runs if each.state == "open" or each is runs[0]]
    return "\n\n".join(map(run_text, shown)) or 'No run yet. Start one with `agentteam run "TASK"`.'


def _abandon(store: Store, run_id: str) -> str:
    candidates = [history.named_run(store, run_id)] if run_id else history.all_runs(store)[0]
    still_open = [each for each in candidates if each.state == "open"]
    if not still_open:
        return f"Run {run_id} has already ended." if run_id else "No run is open."
    if len(still_open) > 1:
        names = listed([each.id for each in still_open])
        raise AgentteamError(
            f"the runs {names} are open", hint="Name one: `agentteam status --abandon ID`."
        )
    history.abandon(store, still_open[0])
    return f"Abandoned run {still_open[0].id}. Its changes and reports are kept."

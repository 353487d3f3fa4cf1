"""The runs of a repository, as `run` and `status` find and end them from outside a session."""

from agentteam.errors import AgentteamError, did_you_mean
from agentteam.runtime.runs.run import ABANDONED, OPEN, Run
from agentteam.runtime.runs.store import Store

_MAX_SUGGESTED_RUNS = 10


def all_runs(store: Store) -> tuple[list[Run], list[AgentteamError]]:
    """The runs, newest first, and what was wrong with those that could not be read."""
    runs = []
    errors = []
    for run_id in store.run_ids():
        try:
            run = store.load(run_id)
        except AgentteamError as error:
            errors.append(error)
            continue
        if run:
            runs.append(run)
    runs.sort(key=lambda run: run.started, reverse=True)
    return runs, errors


def named_run(store: Store, run_id: str) -> Run:
    """The run with the id that a user typed."""
    run = store.load(run_id.strip().lower())
    if run:
        return run
    runs, _ = all_runs(store)
    if runs:
        hint = did_you_mean(run_id, [run.id for run in runs[:_MAX_SUGGESTED_RUNS]])
    else:
        hint = 'Start one with `agentteam run "TASK"`.'
    raise AgentteamError(f"there is no run '{run_id}'", hint=hint)


def abandon(store: Store, run: Run) -> None:
    with store.lock(run.session):
        # A hook may have changed the run since it was read.
        current = named_run(store, run.id)
        if current.state == OPEN:
            current.state = ABANDONED
            store.save(current)

"""The runs of a repository, as `run` and `status` find and end them from outside a session."""

from agentteam.errors import AgentteamError, did_you_mean
from agentteam.runtime.runs.run import Run
from agentteam.runtime.runs.store import Store


def all_runs(store: Store) -> tuple[list[Run], list[AgentteamError]]:
    """The newest first, and what was wrong with those that could not be read."""
    runs, errors = [], []
    for run_id in store.run_ids():
        try:
            runs.append(store.load(run_id))
        except AgentteamError as error:
            errors.append(error)
    return sorted(filter(None, runs), key=lambda run: -run.started), errors


def named_run(store: Store, run_id: str) -> Run:
    run = store.load(run_id.strip().lower())
    if run is None:
        recent = [run.id for run in all_runs(store)[0][:10]]
        hint = did_you_mean(run_id, recent) if recent else 'Start one with `agentteam run "TASK"`.'
        raise AgentteamError(f"there is no run '{run_id}'", hint=hint)
    return run


def abandon(store: Store, run: Run) -> None:
    with store.lock(run.session):
        current = named_run(store, run.id)
        if current.state == "open":
            current.state = "abandoned"
            store.save(current)

"""The runs of a repository, as commands find and change them from outside a session.

A run is stored where its session started, which may be any worktree. All of them are looked in.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from agentteam import layout
from agentteam.errors import AgentteamError, did_you_mean
from agentteam.runtime.policy import Policy, load_policy
from agentteam.runtime.runs.referee import Referee
from agentteam.runtime.runs.run import ABANDONED, OPEN, Attempt, Run
from agentteam.runtime.runs.store import Store
from agentteam.runtime.runs.worktrees import all_worktrees

_MAX_SUGGESTED_RUNS = 10


def all_runs(store: Store) -> tuple[list[Run], list[AgentteamError]]:
    """The runs, newest first, and what was wrong with those that could not be read."""
    runs = []
    errors = []
    for each_store in map(Store, all_worktrees(store.root)):
        its_runs, its_errors = each_store.load_all()
        runs += its_runs
        errors += its_errors
    runs.sort(key=lambda run: run.started, reverse=True)
    return runs, errors


def named_run(store: Store, run_id: str) -> Run:
    """The run with the id that a user typed."""
    for folder in all_worktrees(store.root):
        run = Store(folder).load(run_id.strip().lower())
        if run:
            return run
    runs, _ = all_runs(store)
    if runs:
        hint = did_you_mean(run_id, [run.id for run in runs[:_MAX_SUGGESTED_RUNS]])
    else:
        hint = 'Start one with `agentteam run "TASK"`.'
    raise AgentteamError(f"there is no run '{run_id}'", hint=hint)


def last_run(store: Store, runs: list[Run]) -> Run:
    """The newest of the runs. A linked worktree that has had a run of its own takes that one."""
    if not runs:
        raise AgentteamError("there is no run yet", hint='Start one with `agentteam run "TASK"`.')
    if os.path.isfile(os.path.join(store.root, ".git")):
        for run in runs:
            if run.folder == store.root:
                return run
    return runs[0]


def report_of(run: Run, attempt: Attempt) -> str:
    """The text of the attempt's report, or a sentence that says that it is gone."""
    try:
        path = Store(run.root).path_to_read(f"{run.id}/{os.path.basename(attempt.report)}")
        with open(path, encoding="utf-8", errors="replace") as file:
            return file.read()
    except (AgentteamError, OSError):
        return "(The report cannot be read.)"


def open_runs_in(folder: str) -> list[Run]:
    """The open runs whose work is in this worktree, newest first."""
    store = Store(folder)
    runs, _ = all_runs(store)
    return [run for run in runs if run.state == OPEN and run.folder == store.root]


def as_it_stands(run: Run) -> Run:
    """The run with what has happened to its files since the hook last looked. It is not saved."""
    try:
        Referee(run, policy_at(run.root)).evidence.refresh()
    except (AgentteamError, OSError) as error:
        run.notices.append(f"Whether files have changed is not known: {error}")
    return run


@contextmanager
def changing(run: Run) -> Iterator[Referee]:
    """The referee of the run as it is stored now, since a hook may have changed it meanwhile."""
    store = Store(run.root)
    with store.lock(run.session):
        current = named_run(store, run.id)
        yield Referee(current, policy_at(current.root))
        store.save(current)


def abandon(run: Run) -> None:
    with changing(run) as referee:
        if referee.run.state == OPEN:
            referee.run.state = ABANDONED


def policy_at(root: str) -> Policy:
    """The team's policy, or an empty one, as for a plugin's run. A run needs little of it."""
    try:
        return load_policy(root, layout.POLICY)
    except AgentteamError:
        return Policy({})

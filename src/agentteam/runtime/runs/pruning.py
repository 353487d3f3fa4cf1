"""Deleting old runs, with the snapshots and verify logs that only they need.

When a run starts and over 30 have ended, all but the newest 20 of those go. An open run stays, and
so does the last run of each worktree, which is the one that `undo` takes. So nine starts in ten
only list a folder.
"""

import os
import time
from contextlib import suppress

from agentteam import layout
from agentteam.errors import AgentteamError
from agentteam.runtime.runs.run import OPEN, Run
from agentteam.runtime.runs.store import Store

MAX_ENDED_RUNS = 30
KEPT_ENDED_RUNS = 20
# Another session may be using what is younger than this, before any record names it.
_GRACE_SECONDS = 24 * 60 * 60


def prune_if_due(store: Store, starting: Run) -> None:
    """Delete old runs if there are too many, and never fail. `starting` is not stored yet."""
    with suppress(AgentteamError, OSError):
        if len(store.run_ids()) > MAX_ENDED_RUNS:
            _prune(store, starting)


def verifications_in_use(store: Store) -> set[str]:
    """Return the paths, from the root, of the results and log folders that open runs need."""
    from agentteam.runtime.verification import RESULTS

    all_runs, _ = store.load_all()
    runs = [run for run in all_runs if run.state == OPEN]
    results = {f"{layout.RUNS}/{RESULTS}/{snapshot}" for snapshot in _snapshots_of(runs)}
    return results | _log_folders_of(store, runs)


def _prune(store: Store, starting: Run) -> None:
    # A newer agentteam may have written a record that we cannot read, so it stays.
    runs, errors = store.load_all()
    old = _old_runs(runs)
    if not old:
        return
    kept = [starting] + [run for run in runs if run not in old]

    _delete_verifications(store, old, kept)
    for run in old:
        # The record goes last, so that a prune which is cut short is finished by the next.
        if run.worktree:
            _delete(Store(run.worktree), run.id)
        for name in os.listdir(store.path_to_read(run.id)):
            if name != os.path.basename(layout.run_file(run.id)):
                _delete(store, f"{run.id}/{name}")
        _delete(store, run.id)
    for session in {run.session for run in old} - {run.session for run in kept}:
        _delete_if_idle(store, layout.session_file(session))
        _delete_if_idle(store, f"{layout.session_file(session)}.lock")
    # A record that we cannot read may need any of the snapshots.
    if not errors and os.path.isdir(store.path_to_read(layout.SNAPSHOTS)):
        _delete_snapshots(store, kept)


def _old_runs(runs: list[Run]) -> list[Run]:
    """The runs that are due to be deleted."""
    newest_first = sorted(runs, key=lambda run: run.started, reverse=True)
    ended = [run for run in newest_first if run.state != OPEN]
    if len(ended) <= MAX_ENDED_RUNS:
        return []
    last_in_folder: dict[str, Run] = {}
    for run in newest_first:
        if os.path.isdir(run.folder):
            last_in_folder.setdefault(run.folder, run)
    return [run for run in ended[KEPT_ENDED_RUNS:] if run not in last_in_folder.values()]


def _snapshots_of(runs: list[Run]) -> set[str]:
    found = set()
    for run in runs:
        found |= {run.start_tree, run.start_head, run.base, run.pass_base}
        found |= {run.tree, run.judged_tree}
        found |= {attempt.tree for attempt in run.attempts}
    return {snapshot for snapshot in found if snapshot.isalnum()}


def _delete_verifications(store: Store, old: list[Run], kept: list[Run]) -> None:
    from agentteam.runtime.verification import LOGS, RESULTS

    for folder in _log_folders_of(store, old) - _log_folders_of(store, kept):
        name = os.path.basename(folder)
        if folder == f"{layout.RUNS}/{LOGS}/{name}" and name.strip("."):
            _delete(store, f"{LOGS}/{name}")
    for snapshot in _snapshots_of(old) - _snapshots_of(kept):
        _delete(store, f"{RESULTS}/{snapshot}")


def _log_folders_of(store: Store, runs: list[Run]) -> set[str]:
    """Return the folders, from the root, with the logs of the checks on these runs' trees."""
    from agentteam.runtime.verification import load_verification

    logs = []
    for run in runs:
        logs += [check["log"] for check in run.checks]
    for snapshot in _snapshots_of(runs):
        if verification := load_verification(store, snapshot):
            logs += [result.log for result in verification.results]
    return {os.path.dirname(log) for log in logs}


def _delete_snapshots(store: Store, kept: list[Run]) -> None:
    # Imported here because it brings subprocess, which most events do not need.
    from agentteam.runtime.runs.uncommitted import load_uncommitted
    from agentteam.runtime.snapshots import Snapshots

    # The index of a worktree is only a cache, and large.
    for name in os.listdir(store.path_to_read(layout.SNAPSHOTS)):
        if name.startswith("index-"):
            _delete_if_idle(store, f"{layout.SNAPSHOTS}/{name}")

    snapshots = Snapshots(store.root)
    needed = _snapshots_of(kept) | {load_uncommitted(run).tree for run in kept}
    names = "".join(f"{tree}\n" for tree in needed if tree.isalnum())
    present = []
    for line in snapshots.git("cat-file", "--batch-check", stdin=names).splitlines():
        if not line.endswith(" missing"):
            present.append(line.split()[0])
    snapshots.git("prune", f"--expire={_GRACE_SECONDS}.seconds.ago", "--", *present)


def _delete_if_idle(store: Store, name: str) -> None:
    with suppress(FileNotFoundError):
        if os.path.getmtime(store.path_to_read(name)) < time.time() - _GRACE_SECONDS:
            _delete(store, name)


def _delete(store: Store, name: str) -> None:
    import shutil

    # Another session may be pruning too, and the store refuses a path through a link.
    with suppress(FileNotFoundError, AgentteamError):
        path = store.path_to_read(name)
        if os.path.isdir(path):
            shutil.rmtree(path)
        else:
            os.remove(path)

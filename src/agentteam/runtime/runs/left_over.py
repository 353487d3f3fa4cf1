"""The work that an earlier run left in the files without approval.

A new run treats the uncommitted files that it finds as the user's own work. If it did that here
too, giving up a run and starting another would get broken code approved, as "already failing".
"""

from contextlib import suppress

from agentteam.errors import AgentteamError
from agentteam.runtime.runs.run import FINISHED, Run
from agentteam.runtime.runs.store import Store
from agentteam.runtime.runs.worktrees import all_worktrees
from agentteam.runtime.snapshots import Snapshots


def left_over_paths(run: Run, snapshots: Snapshots) -> tuple[str, list[str]]:
    """Return the id of the earlier run, and the paths of its change that are still uncommitted.

    `run` has just taken its first snapshot. What the user has committed, they have accepted.
    """
    if run.start_tree == run.start_head:
        return "", []
    earlier = _last_to_work_or_approve(run)
    if earlier is None or not earlier.base or _is_accepted(earlier):
        return "", []
    paths = set(snapshots.changed_paths(run.start_head, run.start_tree))
    # If its snapshots are lost, any uncommitted file may be its work.
    with suppress(AgentteamError):
        paths &= set(snapshots.changed_paths(earlier.base, run.start_tree))
        # A role that never came back may have edited after the last snapshot.
        if not earlier.running:
            paths &= set(snapshots.changed_paths(earlier.base, earlier.tree))
    return earlier.id, sorted(paths)


def _last_to_work_or_approve(run: Run) -> Run | None:
    """The newest other run in the same folder. A review that approves nothing settles nothing."""
    others = []
    for store in map(Store, all_worktrees(run.root)):
        runs, _ = store.load_all()
        for other in runs:
            is_here = other.id != run.id and other.folder == run.folder
            if is_here and (_is_accepted(other) or not other.plan.is_review):
                others.append(other)
    return max(others, key=lambda other: other.started, default=None)


def _is_accepted(run: Run) -> bool:
    """Whether it has ended with the word of every gate, or with the user's in its place."""
    return run.state == FINISHED and run.is_complete and not run.objectors

"""What a run changed, and what has changed since it ended."""

from agentteam.errors import AgentteamError
from agentteam.runtime.runs.run import Run
from agentteam.runtime.snapshots import Snapshots
from agentteam.secret_files import without_secrets


def patch_of(run: Run) -> str:
    """Return the run's change as a gate is given it: without what was uncommitted before."""
    if not run.base:
        raise AgentteamError(
            f"run {run.id} is from agentteam 0.1.0, which kept no copy of the files",
            hint="`git diff` shows what is uncommitted.",
        )
    try:
        return without_secrets(_snapshots_of(run).diff(run.base, run.tree))
    except AgentteamError as error:
        raise AgentteamError(f"the change of run {run.id} cannot be read: {error.cause}") from None


def paths_changed_by(run: Run) -> list[str] | None:
    """Return the paths in the run's change, or None if they are not known."""
    if not run.base:
        return None
    try:
        return _snapshots_of(run).changed_paths(run.base, run.tree)
    except AgentteamError:
        return None


def paths_edited_after_the_gates(run: Run) -> list[str]:
    """Return the paths whose last change voided nothing, as the release's edits do."""
    if not run.judged_tree:
        return []
    try:
        return _snapshots_of(run).changed_paths(run.judged_tree, run.tree)
    except AgentteamError:
        return []


def uncommitted_paths(run: Run) -> list[str]:
    """Return the paths of the run's change that HEAD does not hold as the run left them."""
    try:
        snapshots = _snapshots_of(run)
        differing = snapshots.changed_paths(snapshots.of_commit("HEAD", run.folder), run.tree)
    except AgentteamError:
        return []
    return sorted(set(differing).intersection(paths_changed_by(run) or []))


class PresentFiles:
    """The files as they are now. It takes one snapshot for all the runs of a worktree."""

    def __init__(self) -> None:
        self._taken: dict[tuple[str, ...], str] = {}

    def changed_since(self, run: Run) -> list[str] | None:
        """Return the paths that differ from the run's last tree, or None if that is not known."""
        if not run.base:
            return None
        place = (run.root, run.folder, *run.related_repos)
        try:
            snapshots = _snapshots_of(run)
            if place not in self._taken:
                self._taken[place] = snapshots.take(run.folder)
            return snapshots.changed_paths(run.tree, self._taken[place])
        except (AgentteamError, OSError):
            return None


def _snapshots_of(run: Run) -> Snapshots:
    return Snapshots(run.root, run.related_repos)

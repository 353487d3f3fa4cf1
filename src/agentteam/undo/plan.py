"""Which files an undo changes, and changing them.

Everything is saved before anything changes, and each file is replaced whole. So an undo that is
killed has lost nothing, and the next one finishes it.
"""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from agentteam.errors import AgentteamError
from agentteam.runtime.runs import history
from agentteam.runtime.runs.run import OPEN, Run
from agentteam.runtime.runs.store import Store
from agentteam.runtime.runs.uncommitted import load_uncommitted
from agentteam.runtime.runs.worktrees import all_worktrees
from agentteam.runtime.snapshots import Snapshots
from agentteam.text import few, listed
from agentteam.undo import files, saved
from agentteam.undo.files import Content
from agentteam.undo.originals import originals_of


@dataclass
class UndoPlan:
    root: Path
    run: Run | None
    """None if it takes an undo back."""
    changes: dict[Path, Content | None] = field(default_factory=dict)
    """What each file is to hold. None deletes it."""
    left: dict[Path, str] = field(default_factory=dict)
    """What cannot be put back, with the reason."""
    notes: list[str] = field(default_factory=list)


def plan_undo(root: Path, run_id: str | None) -> UndoPlan:
    """Return the plan for the named run, or else for the last one."""
    store = Store(str(root))
    run = history.named_run(store, run_id) if run_id else _last_run(store)
    _require_nobody_at_work(run.folder)
    if not run.start_tree:
        raise AgentteamError(
            f"run {run.id} was started by agentteam 0.1.0, which kept no copy of the files",
            hint="`git status` and `git diff` show what is uncommitted.",
        )
    kept = load_uncommitted(run)
    for worktree in (run.worktree, kept.worktree):
        if worktree and worktree not in all_worktrees(run.root):
            raise AgentteamError(f"the worktree of run {run.id} is gone: {worktree}")

    snapshots = Snapshots(run.root, run.related_repos)
    now = snapshots.take(run.folder)
    try:
        originals = originals_of(run, kept, snapshots, now)
    except AgentteamError as error:
        raise AgentteamError(
            f"the files that run {run.id} found cannot be read: {error.cause}",
            hint="Nothing was changed. `git gc` may have removed them.",
        ) from None
    plan = UndoPlan(root, run, left=originals.left)
    _add_changes(plan, originals.contents)
    if plan.changes:
        plan.notes = _notes(run, snapshots, now)
    return plan


def plan_redo(root: Path) -> UndoPlan:
    """Return the plan that puts back what the last undo replaced."""
    contents = saved.replaced_by_last_undo(root)
    # The record may have come with the repository, so it decides nothing about where we write.
    folders = []
    for worktree in all_worktrees(str(root)):
        folders.append(Path(worktree))
        for related in history.policy_at(worktree).related_repos:
            folders.append(Path(worktree, related).resolve())
    for file in contents:
        holders = [folder for folder in folders if folder in file.parents]
        if not holders:
            raise AgentteamError(f"the last undo saved {file}, which is outside the project")
        # This raises for a path such as `.git/config`.
        files.file_in(holders[-1], file.relative_to(holders[-1]).as_posix())
    for folder in folders:
        if any(folder in file.parents for file in contents):
            _require_nobody_at_work(str(folder))
    plan = UndoPlan(root, None)
    _add_changes(plan, contents)
    return plan


def apply(plan: UndoPlan) -> Path:
    """Change the files, and return the folder in which what they held is saved."""
    if plan.run:
        _require_nobody_at_work(plan.run.folder)
    folder = saved.save(plan.root, plan.run.id if plan.run else "", plan.changes)
    if plan.run:
        history.abandon(plan.run)
    try:
        # Deleting comes first, since a file may have become a folder.
        for file, content in plan.changes.items():
            if content is None:
                files.delete(file)
        for file, content in plan.changes.items():
            if content is not None:
                files.write(file, content)
    except (AgentteamError, OSError) as error:
        raise AgentteamError(
            f"stopped midway: {error}",
            hint=f"Put that right and try again. The files are saved in {folder}.",
        ) from None
    saved.mark_finished(folder)
    return folder


def _last_run(store: Store) -> Run:
    runs, errors = history.all_runs(store)
    if errors:
        raise AgentteamError(
            f"{errors[0].cause}, so the last run is not known",
            path=errors[0].path,
            hint="Delete it, or name a run with --run ID.",
        )
    run = history.last_run(store, runs)
    # Runs in two worktrees are two pieces of work, and the newer need not be the one that is meant.
    runs_here = [each for each in runs if each.folder == store.root]
    if runs_here and run is not runs_here[0] and run.root != store.root:
        raise AgentteamError(
            f"the last run, {run.id}, was in {run.folder}, and the last one here {runs_here[0].id}",
            hint="Name one with --run ID.",
        )
    return run


def _require_nobody_at_work(folder: str) -> None:
    for run in history.open_runs_in(folder):
        if run.running:
            roles = listed([attempt.role for attempt in run.running])
            raise AgentteamError(
                f"run {run.id} is waiting for {roles}, who may still be at work",
                hint=f"Stop it in Claude Code, then run `agentteam status --abandon {run.id}`.",
            )


def _add_changes(plan: UndoPlan, contents: dict[Path, Content | None]) -> None:
    """Add each file that differs from what it should hold, and whatever is in its way."""
    changes: dict[Path, Content | None] = {}
    for file, content in contents.items():
        if content is None and files.read(file) is not None:
            changes[file] = None
    # Where letter case does not count, deleting `README` deletes the `readme` that it was.
    deleted = {str(file).casefold() for file in changes}

    for file, content in contents.items():
        if content is None:
            continue
        if files.read(file) == content and str(file).casefold() not in deleted:
            continue
        in_the_way = _in_the_way_of(file)
        if any(path.name == ".git" or files.read(path) is None for path in in_the_way):
            plan.left[file] = "a repository or a special file is in its place"
            continue
        for path in in_the_way:
            changes[path] = None
        changes[file] = content
    plan.changes = dict(sorted(changes.items()))


def _in_the_way_of(file: Path) -> list[Path]:
    """Return what has to go before the file can be written, even if git ignores it."""
    if obstacle := files.obstacle_above(file):
        return [obstacle]
    if not os.path.lexists(file) or file.is_symlink() or file.is_file():
        return []
    if not file.is_dir():
        return [file]
    found = []
    for folder, folder_names, file_names in os.walk(file):
        found += [Path(folder, name) for name in file_names]
        for name in folder_names:
            if name == ".git" or Path(folder, name).is_symlink():
                found.append(Path(folder, name))
    return found


def _notes(run: Run, snapshots: Snapshots, now: str) -> list[str]:
    """Return what the user should know beforehand, besides the list of files."""
    notes = []
    if run.state == OPEN:
        notes.append(f"Run {run.id} is open, and this abandons it.")
    # Notes are a courtesy. An index in conflict, or a snapshot that is gone, costs only them.
    with suppress(AgentteamError):
        undone = set(snapshots.changed_paths(run.start_tree, now))
        if later := sorted(undone.intersection(snapshots.changed_paths(run.tree, now))):
            notes.append(f"This also takes back later changes to {few(later, 4)}.")
        head = snapshots.of_commit("HEAD", run.folder)
        if head != run.start_head:
            notes.append(
                "HEAD has moved since the run began. Commits stay, so git will show the "
                "difference from them as an uncommitted change."
            )
        staged = snapshots.changed_paths(head, snapshots.of_staged(run.folder))
        if staged := sorted(undone.intersection(staged)):
            notes.append(
                f"What is staged stays staged: {few(staged, 4)}. "
                "`git restore --staged PATH` takes a file out of the next commit."
            )
    return notes

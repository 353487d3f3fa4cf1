"""What the files and the stored checks say about a run, whatever any model says.

`RunEvidence.refresh` is the one place where they reach the run. It reads and takes snapshots,
but never runs a command of the repository.
"""

import os
from functools import cached_property

from agentteam.errors import AgentteamError
from agentteam.runtime.checkout import head_commit
from agentteam.runtime.policy import Policy
from agentteam.runtime.runs import rules
from agentteam.runtime.runs.checks import checks_of, judge_checks
from agentteam.runtime.runs.left_over import left_over_paths
from agentteam.runtime.runs.plan import VERIFY
from agentteam.runtime.runs.run import (
    COULD_NOT_START,
    FAILED,
    OPEN,
    OVERRULED,
    PASSED,
    Attempt,
    Run,
)
from agentteam.runtime.runs.store import Store
from agentteam.runtime.runs.uncommitted import keep_uncommitted_files
from agentteam.runtime.snapshots import Snapshots
from agentteam.runtime.verification import Check, Verification, checks_touched_by, load_verification
from agentteam.secret_files import without_secrets
from agentteam.text import code, few, listed, one_line

# Stands for the changed paths where git no longer has the earlier snapshot.
_UNKNOWN_PATHS = "some files"


class RunEvidence:
    """Brings a run up to date, in memory. The caller holds the run's lock, and saves it."""

    def __init__(self, run: Run, policy: Policy) -> None:
        self._run = run
        self._policy = policy
        self._store = Store(run.root)

    @cached_property
    def snapshots(self) -> Snapshots:
        return Snapshots(self._run.root, self._run.related_repos)

    def start_here(self) -> None:
        """Record the files in the run's folder, as they are now, as the state before the run."""
        run = self._run
        run.start_tree = self.snapshots.take(run.folder)
        run.start_head = self.snapshots.of_commit("HEAD", run.folder)
        run.start_commit = head_commit(run.folder)
        run.base = run.start_tree if run.plan.is_review else self._without_left_over_work()
        run.pass_base = run.base
        run.tree = run.start_tree
        run.judged_tree = run.start_tree
        keep_uncommitted_files(run, self.snapshots)

    def refresh(self) -> None:
        """Void what a changed tree no longer supports, and read the checks of the present one."""
        run = self._run
        if run.state != OPEN:
            return
        if run.worktree and not os.path.lexists(os.path.join(run.worktree, ".git")):
            # The work may have been merged first. If not, the comparison below shows it.
            self._notice(f"The run's worktree {run.worktree} is gone, so it goes on at the root.")
            run.worktree = ""
        previous = run.tree
        voids_before = run.voids
        changed = self._take_snapshot()
        unexcused = [path for path in changed if not self._is_excused(path)]
        if unexcused:
            run.judged_tree = run.tree
            self._apply_change(unexcused)
        self.apply_when()
        self._apply_checks(previous, changed, is_void_counted=run.voids > voids_before)

    def apply_when(self) -> None:
        """Work out which roles the change needs, of those that are only for certain paths."""
        run = self._run
        for index in range(run.watched_from, len(run.results)):
            step = run.plan.steps[index]
            if not step.when:
                continue
            paths = self._paths_between(run.base_of(index), run.judged_tree)
            run.skipped[index] = []
            for role, patterns in step.when.items():
                if not _touches(paths, patterns):
                    run.skipped[index].append(role)

    def checks_to_run(self) -> list[Check]:
        """What `verify` should run for the run now: those of its nearest verify step."""
        run = self._run
        index = self._current_verify_step()
        if index is not None:
            return self._needed_checks(index)
        ahead = [index for index in run.plan.verify_steps if index >= run.position]
        if ahead and run.tree != run.base:
            return self._needed_checks(ahead[0])
        # Before any change, this finds what already fails, in whichever part the work will be.
        checks = []
        for index in run.plan.verify_steps:
            checks += checks_of(run.plan.steps[index])
        return list(dict.fromkeys(checks))

    def lacks_baseline(self) -> bool:
        """Whether the files are as before the change, and a check has not been run on them."""
        if self._run.tree != self._run.base:
            return False
        if self._run.plan.lacks_checks:
            return True
        before = load_verification(self._store, self._run.base)
        return before is None or bool(before.not_run(self.checks_to_run()))

    def save_diff(self, attempt: Attempt, name: str) -> None:
        """Save the change that a gate judges under this name, unless it is empty."""
        run = self._run
        base = run.base_of(attempt.step) if run.is_gate(attempt) else run.base
        try:
            patch = self.snapshots.diff(base, run.tree)
        except AgentteamError:
            # The base is lost. All that is not committed is the nearest that we can show.
            patch = self.snapshots.diff(self.snapshots.of_commit("HEAD", run.folder), run.tree)
        if patch:
            content = without_secrets(patch).encode(errors="surrogateescape")
            attempt.diff = self._store.write_bytes(name, content)

    # The tree

    def _without_left_over_work(self) -> str:
        """The first snapshot without an earlier run's unapproved work, which this run takes on."""
        run = self._run
        earlier_id, paths = left_over_paths(run, self.snapshots)
        if not paths:
            return run.start_tree
        self._notice(
            f"Run {earlier_id} left {few(paths, 4)} changed without approval, "
            "so the gates of this run judge that too."
        )
        return self.snapshots.with_paths_from(run.start_tree, run.start_head, paths)

    def _take_snapshot(self) -> list[str]:
        """The paths that have changed since the last snapshot, which the new one replaces."""
        run = self._run
        if run.base:
            now = self.snapshots.take(run.folder)
            changed = self._paths_between(run.tree, now)
        else:
            from agentteam.runtime.runs.released_snapshot import changed_since_released_snapshot

            run.related_repos = list(self._policy.related_repos)
            now = self.snapshots.take(run.folder)
            changed = changed_since_released_snapshot(run, self.snapshots, now)
            # What was uncommitted when that run began is not on record.
            run.start_commit = head_commit(run.folder)
            run.start_head = self.snapshots.of_commit("HEAD", run.folder)
            run.base = run.start_head
            run.pass_base = run.start_head
            run.judged_tree = now
        run.tree = now
        return changed

    def _paths_between(self, before: str, after: str) -> list[str]:
        try:
            return self.snapshots.changed_paths(before, after)
        except AgentteamError:
            return [_UNKNOWN_PATHS]

    def _is_excused(self, path: str) -> bool:
        """Whether a change to the path voids nothing.

        A release edits the version and the changelog after the last approval, and is meant to.
        """
        run = self._run
        if path in run.ignored_paths:
            return True
        for attempt in run.running:
            if run.plan.is_release(attempt.role):
                from agentteam.runtime import guard

                return guard.is_release_file(self._policy, attempt.role, path)
        return False

    def _apply_change(self, paths: list[str]) -> None:
        """Apply a change of the tree to the run, and tell the user if no writer explains it."""
        run = self._run
        running = run.running
        is_correction = run.is_sent_back and not running
        is_void_already = any(attempt.saw_change for attempt in running)
        voided = list(dict.fromkeys(rules.tree_changed(run)))

        if not running:
            when = "no role was at work"
        elif all(run.plan.is_read_only(each.role) or run.is_gate(each) for each in running):
            when = "only read-only roles ran"
        elif all(run.plan.is_release(each.role) for each in running):
            when = "only the release was at work, which edits version and changelog files"
        else:
            return  # A writer is at work, which explains the change.
        if is_correction or not (voided or running):
            return
        notice = f"{few(paths, 4)} changed while {when}."
        if voided:
            notice += f" That voids the word of {listed(voided)}."
        self._notice(notice)
        # Gates that work together are voided together, which counts once.
        if is_void_already:
            rules.note_voiding_paths(run, paths)
        elif voided:
            rules.count_void(run, paths)

    # The checks

    def _current_verify_step(self) -> int | None:
        """The last verify step that the run has reached, unless it is about an earlier tree."""
        run = self._run
        reached = [index for index in run.plan.verify_steps if index <= run.position]
        if not reached or reached[-1] < min(run.watched_from, run.position):
            return None
        return reached[-1]

    def _needed_checks(self, index: int) -> list[Check]:
        """The step's checks. In a monorepo, those of a part that has not changed are left out."""
        run = self._run
        checks = checks_of(run.plan.steps[index])
        if all(check.dir == "." for check in checks):
            return checks
        return checks_touched_by(checks, self._paths_between(run.base, run.tree))

    def _apply_checks(self, previous: str, changed: list[str], is_void_counted: bool) -> None:
        """Give the verify step its result, if `verify` has run all that it needs on this tree."""
        run = self._run
        index = self._current_verify_step()
        if index is None or run.plan.steps[index].finds_checks:
            return
        earlier_result = run.results[index].get(VERIFY)
        if earlier_result == OVERRULED or (run.running and not earlier_result):
            return
        verification = self._verification(previous, changed)
        if verification is None or not verification.finished:
            return
        # An old pass holds for its tree. An old failure may have been the machine's, so it is
        # not held against the work a second time.
        is_new = verification.started_at > run.checked_at
        needed = self._needed_checks(index)
        is_already_applied = bool(earlier_result) and not is_new
        if verification.not_run(needed) or is_already_applied:
            return

        results = [result for result in verification.results if result.check in needed]
        result, checks = judge_checks(run.root, results, self._baseline())
        # The files that changed while the checks ran.
        rewritten = [path for path in verification.changed if path not in run.ignored_paths]
        if not is_new and (result != PASSED or rewritten):
            return
        run.checked_at = max(run.checked_at, verification.started_at)
        if result == PASSED and rewritten:
            self._notice(f"{few(rewritten, 4)} changed while the checks ran, so they do not count.")
            if not is_void_counted:
                rules.count_void(run, rewritten)
            return
        if result == COULD_NOT_START and earlier_result in (PASSED, FAILED):
            return  # They have judged this tree before.
        run.checks = checks
        rules.checks_ended(run, index, result)
        self._notice_old_failures()

    def _verification(self, previous: str, changed: list[str]) -> Verification | None:
        """The latest checks of this tree, or of the last one if they changed it themselves."""
        run = self._run
        if changed and (earlier := load_verification(self._store, previous)):
            is_unread = earlier.started_at > run.checked_at
            explains_the_change = set(changed) <= {*earlier.changed, *run.ignored_paths}
            if is_unread and explains_the_change:
                return earlier
        return load_verification(self._store, run.tree)

    def _baseline(self) -> Verification | None:
        """The checks from before the change, unless some of the change was made while they ran.

        They would then have seen its failures, and those would pass for old ones.
        """
        run = self._run
        before = load_verification(self._store, run.base)
        if before and before.changed:
            change = self._paths_between(run.base, run.tree)
            if change == [_UNKNOWN_PATHS] or set(change).intersection(before.changed):
                return None
        return before

    def _notice_old_failures(self) -> None:
        for check in self._run.checks:
            command = code(check["command"])
            notice = f"{command} fails, but it did before the change, so it does not block."
            if check["already_failed"] and notice not in self._run.notices:
                self._notice(notice)

    def _notice(self, text: str) -> None:
        self._run.notices.append(one_line(text))


def _touches(paths: list[str], patterns: list[str]) -> bool:
    """Whether a path fits one of the patterns, which are written as in .gitignore."""
    if not paths:
        return False
    if paths == [_UNKNOWN_PATHS]:
        return True
    # Imported here because it brings pathspec, which most workflows do not need.
    from agentteam.repo.index import compile_pattern

    for pattern in map(compile_pattern, patterns):
        if any(pattern.search(path) for path in paths):
            return True
    return False

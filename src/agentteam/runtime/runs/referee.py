"""What a client's adapter calls when something happens in a run.

It joins the rules, the evidence and the guidance, and knows no client's events or replies. Texts
that it returns are for a model. What the user should hear is added to the run's `notices`. The
caller holds the run's lock, and saves the run afterwards.
"""

import os
import re
import time
import zlib
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from agentteam.errors import AgentteamError
from agentteam.runtime.policy import Policy
from agentteam.runtime.runs import guidance, rules, turns, user_words
from agentteam.runtime.runs.reports import passes_in, verdict_of
from agentteam.runtime.runs.run import (
    ABANDONED,
    FINISHED,
    OBJECTIONS,
    OUT_OF_TURN,
    RUNNING,
    Attempt,
    Run,
)
from agentteam.runtime.runs.store import Store
from agentteam.runtime.runs.worktrees import worktree_around
from agentteam.text import listed

if TYPE_CHECKING:
    from agentteam.runtime.runs.evidence import RunEvidence

# How often an agent is sent back for a report that lacks its verdict or count.
MAX_REMINDERS = 2
# A client may cut a long command short when it lists it, so only this much is compared.
_COMMAND_START = 200
_MAX_COMMANDS = 100


class News(NamedTuple):
    for_lead: str = ""
    for_user: str = ""


class Referee:
    def __init__(self, run: Run, policy: Policy) -> None:
        self.run = run
        self._policy = policy
        self._store = Store(run.root)

    @cached_property
    def evidence(self) -> "RunEvidence":
        # Imported here because it brings subprocess and hashlib, which a tool call rarely needs.
        from agentteam.runtime.runs.evidence import RunEvidence

        return RunEvidence(self.run, self._policy)

    # The run and its user

    def start(self, command: str, task: str, cwd: str) -> str:
        """The lead's first instructions. Raises if the run has nothing to work on."""
        run = self.run
        if not run.plan.steps:
            raise AgentteamError(f"no step of the workflow {run.workflow} is left for this team")
        run.command = command
        run.task = task
        run.started = time.time()
        run.checked_at = run.started
        run.related_repos = list(self._policy.related_repos)
        self._move_to(worktree_around(cwd, run.root) or run.root)
        self.evidence.start_here()
        if run.plan.is_review:
            from agentteam.runtime.runs.review_base import review_base

            base = review_base(self.evidence.snapshots, run.folder, task)
            run.base = base.snapshot
            run.pass_base = base.snapshot
            run.task = f"Review {base.description}"
            self.evidence.refresh()
            return f"The task: {run.task}. {guidance.next_move(run)}"
        starts_with_work = run.watched_from > 0
        if run.plan.verify_steps and starts_with_work and self.evidence.lacks_baseline():
            return f"{guidance.FIND_OLD_FAILURES} {guidance.next_move(run)}"
        return " ".join([*run.notices, guidance.next_move(run)])

    def steer(self, meaning: str) -> News:
        """What to say, once the user's words are acted on. `meaning` is from `user_words`."""
        run = self.run
        if meaning == user_words.ABANDON:
            run.state = ABANDONED
            return News(f"Run {run.id} is abandoned. From here on only access is enforced.")
        self.evidence.refresh()
        if meaning == user_words.UNCLEAR:
            choices = guidance.what_to_type(run)
            return News(
                f"Do not act on these words. Tell the user, and end your turn: {choices}", choices
            )
        if meaning == user_words.CONTINUE:
            news = f"Run {run.id} goes on."
        elif meaning == user_words.OVERRULE and (overruled := rules.user_overrules(run)):
            news = (
                f"The user has overruled {listed(overruled)}. The run will not count as approved."
            )
        elif rules.user_approves(run):
            news = "The user's approval is recorded."
        else:
            news = "No approval is recorded, because the run is not waiting for one."
        self.evidence.apply_when()
        return News(f"{news} {guidance.next_move(run)}")

    def lead_stops(self, may_remind: bool) -> News:
        """What to say as the lead ends its turn. A run that is over is closed.

        Words for the lead mean that it should go on working.
        """
        run = self.run
        self.evidence.refresh()
        standing = guidance.standing(run)
        if run.is_over:
            run.state = FINISHED
            place = f" The work is in {run.worktree}." if run.worktree else ""
            return News(for_user=f"run {run.id} has ended: {standing}.{place}")
        if run.waits_for_user:
            return News(for_user=f"{standing}. {guidance.choices(run)}")
        # Once for each stretch of work: the lead may have good reason to stop, and must be able to.
        if may_remind and run.reminded_at != len(run.attempts):
            run.reminded_at = len(run.attempts)
            return News(
                f"The run is not finished. {guidance.next_move(run)} If you need an answer from "
                "the user first, or cannot go on, say so and end your turn again."
            )
        return News(for_user=f"run {run.id} is {standing}. {guidance.choices(run)}")

    # Worktrees

    def follow_lead(self, cwd: str) -> None:
        """Move the run to the worktree that the lead is in, unless that would leave work behind."""
        run = self.run
        leads_worktree = worktree_around(cwd, run.root)
        if not leads_worktree or leads_worktree == run.folder or run.running:
            return
        self.evidence.refresh()
        if self.evidence.snapshots.take(leads_worktree) == run.tree:
            self._move_to(leads_worktree)
        elif not run.has_work:
            self._move_to(leads_worktree)
            run.notices = []  # They are about the files that it leaves behind.
            self.evidence.start_here()
            rules.tree_changed(run)

    def obstacle_to_leaving(self) -> str:
        """Why the lead may not leave the run's folder for another worktree, or "" if it may."""
        run = self.run
        self.evidence.refresh()
        if run.is_over or not (run.has_work or run.running):
            return ""
        return f"The work of run {run.id} is in {run.folder}, so finish the run there first."

    def _move_to(self, folder: str) -> None:
        self.run.worktree = "" if folder == self.run.root else folder

    # Agents

    def obstacle_to_start(self, role: str, cwd: str) -> str:
        """Why the lead may not start the role now, and what to do instead. Empty if it may."""
        run = self.run
        known_notices = len(run.notices)
        if not run.running:
            self.evidence.refresh()
        if is_elsewhere(run, cwd):
            return guidance.wrong_worktree(run)
        if run.plan.steps_of(role):
            reason = turns.obstacle(run, role)
        else:
            reason = f"the workflow has no step for {role}"
        if not reason:
            return ""
        causes = run.notices[known_notices:]
        return " ".join([f"Not now: {reason}.", *causes, guidance.next_move(run)])

    def agent_starts(self, agent: str, role: str, teammate: str, cwd: str) -> str:
        """What to tell an agent that has started. Nothing can keep it from starting."""
        run = self.run
        previous = run.latest(agent)
        if previous and previous.is_at_work and previous.last_words is not None:
            previous.waits_for = []
            previous.last_words = None
            return ""  # It had only paused.
        self.evidence.refresh()
        if is_elsewhere(run, cwd) and run.plan.steps_of(role):
            rules.record_start(run, Attempt(agent, role, 0, OUT_OF_TURN, teammate))
            run.notices.append(guidance.started_elsewhere(run, role))
            return guidance.wrong_worktree(run)
        attempt = rules.begin(run, agent, role, teammate)
        self.evidence.apply_when()
        if guidance.judges_the_change(run, attempt):
            self.evidence.save_diff(attempt, self._file_name(attempt, "diff"))
        return guidance.briefing(run, attempt)

    def agent_acts(self, attempt: Attempt, command: str = "") -> None:
        """Note a tool call: the agent is still at work, and a shell `command` may outlast it."""
        attempt.last_words = None
        attempt.waits_for = []
        if command:
            attempt.commands = [*attempt.commands, _checksum(command)][-_MAX_COMMANDS:]

    def agent_pauses(self, attempt: Attempt, words: str, background: Mapping[str, str]) -> bool:
        """Whether the agent only waits for a command of its own, which is then on record.

        `background` has the command of each task that is still running, by the task's id.
        """
        attempt.waits_for = []
        for task, command in background.items():
            if _checksum(command) in attempt.commands:
                attempt.waits_for.append(task)
        if attempt.waits_for:
            attempt.last_words = words
            attempt.has_paused = True
        return bool(attempt.waits_for)

    def agent_reports(self, attempt: Attempt, report: str) -> str:
        """What the agent must still add, or "" once its report is recorded."""
        if not attempt.is_at_work:
            # A client may deliver a report twice. Only what is news is kept.
            verdict = verdict_of(report)
            is_first_report = attempt.outcome == OUT_OF_TURN and not attempt.report
            if is_first_report or (verdict in OBJECTIONS and verdict != attempt.verdict):
                self.agent_remarks(attempt, report)
            return ""
        self._save_report(attempt, report)
        ending = guidance.required_ending(self.run, attempt)
        if ending and not self.has_ending(attempt, report) and attempt.reminders < MAX_REMINDERS:
            attempt.reminders += 1
            return guidance.reminder(self.run, attempt)
        self._finish(attempt, report)
        return ""

    def agent_remarks(self, attempt: Attempt, words: str) -> None:
        """Keep what an agent says before or after its report, or out of turn."""
        self._save_report(attempt, words)
        if not attempt.is_at_work:
            rules.object_late(self.run, attempt, verdict_of(words))

    def agent_is_gone(self, agent: str, *, has_reported: bool) -> None:
        """Settle an agent that has ended, but is on record as at work.

        With `has_reported`, its last words reached the lead. Without any, it was cut off.
        """
        attempt = self.run.latest(agent)
        if not attempt or not attempt.is_at_work:
            return
        words = attempt.last_words
        if words:
            self._save_report(attempt, words)
        if words is not None and has_reported:
            self._finish(attempt, words)
        else:
            self.evidence.refresh()
            rules.cut_off(self.run, agent)

    def has_ending(self, attempt: Attempt, report: str) -> bool:
        """Whether the report has the verdict or the count that its step asks for."""
        run = self.run
        if attempt.outcome == RUNNING and attempt.step == run.plan.counting_step():
            return passes_in(report, run.plan.each) is not None
        is_judge = run.is_gate(attempt) or attempt.outcome != RUNNING
        return is_judge and bool(verdict_of(report))

    def _save_report(self, attempt: Attempt, report: str) -> None:
        if report.strip():
            attempt.report = self._store.add_report(self._file_name(attempt, "md"), report)

    def _finish(self, attempt: Attempt, report: str) -> None:
        run = self.run
        self.evidence.refresh()
        rules.finish(run, attempt, verdict_of(report), passes_in(report, run.plan.each))
        self.evidence.apply_when()

    def _file_name(self, attempt: Attempt, suffix: str) -> str:
        number = self.run.attempts.index(attempt) + 1
        # The user's own agent can have any name, and this one becomes part of a path.
        role = re.sub(r"[^a-z0-9-]", "_", attempt.role)
        return f"{self.run.id}/{number:02}-{role}.{suffix}"


def new_run(store: Store, policy: Policy, session: str, workflow: str) -> Run:
    """A run that has not started yet."""
    run = Run(os.urandom(4).hex(), session, workflow, policy.workflows[workflow])
    run.root = store.root
    return run


def is_elsewhere(run: Run, path: str) -> bool:
    """Whether the path is in another worktree of the project than the run's."""
    return worktree_around(path, run.root) not in ("", run.folder)


def _checksum(command: str) -> int:
    """A number that stands for the command, which is not stored since it may hold a secret."""
    return zlib.crc32(command.strip()[:_COMMAND_START].encode(errors="replace"))

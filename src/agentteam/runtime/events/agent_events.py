"""A role starts, reports, or is found to be gone."""

from __future__ import annotations

import re

from agentteam.claude_code import replies
from agentteam.runtime.runs import guidance, rules
from agentteam.runtime.runs.reports import passes_in, verdict_of
from agentteam.runtime.runs.run import OUT_OF_TURN, RUNNING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from agentteam.claude_code.replies import Reply
    from agentteam.runtime.events.session import Session
    from agentteam.runtime.runs.run import Attempt, Run

MAX_REMINDERS = 2


def started(session: Session) -> Reply:
    """SubagentStart: however the agent was started, and for each turn of a teammate."""
    if not session.run and not session.teammate:
        return {}
    with session:
        if session.teammate:
            session.bind_teammate()
        run, role = session.run, session.role
        if not run or not run.plan.steps_of(role):
            return {}
        session.look_at_tree()
        attempt = rules.begin(run, session.agent, role, session.teammate)
        return (
            {}
            if run.plan.is_advice(role)
            else replies.tell_model("SubagentStart", guidance.briefing(run, attempt))
        )


def stopped(session: Session) -> Reply:
    """SubagentStop. A teammate that is shut down stops without a message."""
    report = session.event.get("last_assistant_message") or ""
    if not session.run or not session.run.latest(session.agent):
        return {}
    if report or not session.teammate:
        return replies.keep_going(demand) if (demand := hand_in(session, report)) else {}
    with session:
        gone(session, session.agent)
    return {}


def hand_in(session: Session, report: str) -> str:
    """Take the acting agent's report. Returns what it must do first, if the report cannot be taken."""
    with session:
        run = session.run
        attempt = run.latest(session.agent) if run else None
        if not run or not attempt or attempt.outcome not in (RUNNING, OUT_OF_TURN):
            return ""
        if attempt.outcome == RUNNING:
            ending = guidance.required_ending(run, attempt)
            if (
                ending
                and not _has_ending(run, attempt, report)
                and attempt.reminders < MAX_REMINDERS
            ):
                attempt.reminders += 1
                return f"Your report needs {ending}. The lead sees only your last message: give the whole report again."
            _finish(session, run, attempt, report)
        _save_report(session, run, attempt, report)
    return ""


def messaged_lead(session: Session, message: str) -> None:
    """A teammate's message is a checkpoint, or its report if it ends like one: the lead will act on it at once."""
    with session:
        run = session.run
        attempt = run.latest(session.agent) if run else None
        if run and attempt:
            if attempt.outcome == RUNNING and _has_ending(run, attempt, message):
                _finish(session, run, attempt, message)
            _save_report(session, run, attempt, message)


def notified(session: Session) -> Reply:
    """UserPromptSubmit, which also carries the news that a background agent has ended.

    Anyone can write such a prompt, so it never approves anything.
    """
    prompt = session.event.get("prompt") or ""
    agents = re.findall(r"<task-notification>\s*<task-id>([^<]+)</task-id>", prompt)
    return came_back(session, agents)


def came_back(session: Session, agents: list[str]) -> Reply:
    """Tell the lead what the agents' work counts for, and what is next."""
    if not session.run or not any(map(session.run.latest, agents)):
        return {}
    with session:
        for agent in agents:
            gone(session, agent)
        run = session.run
        news = (
            [guidance.after(run, attempt) for attempt in map(run.latest, agents) if attempt]
            if run
            else []
        )
    return replies.tell_model(
        session.event["hook_event_name"], "\n".join(f"agentteam: {line}" for line in news)
    )


def gone(session: Session, agent: str) -> None:
    """An agent at its turn cap raises no SubagentStop, so it is still on record as running."""
    run = session.run
    if run and any(attempt.agent == agent for attempt in run.running):
        session.look_at_tree()
        rules.cut_off(run, agent)


def _has_ending(run: Run, attempt: Attempt, report: str) -> bool:
    if run.is_gate(attempt):
        return bool(verdict_of(report))
    return attempt.step == run.plan.counting_step() and passes_in(report, run.plan.each) is not None


def _finish(session: Session, run: Run, attempt: Attempt, report: str) -> None:
    session.look_at_tree()
    rules.finish(run, attempt, verdict_of(report), passes_in(report, run.plan.each))


def _save_report(session: Session, run: Run, attempt: Attempt, report: str) -> None:
    if report.strip():
        name = f"{run.id}/{run.attempts.index(attempt) + 1:02}-{re.sub(r'[^a-z0-9-]', '_', attempt.role)}.md"
        attempt.report = session.store.add_report(name, report)

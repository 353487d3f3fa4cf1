"""A role starts, reports, or is found to be gone."""

import re

from agentteam.claude_code import replies
from agentteam.claude_code.replies import Reply
from agentteam.runtime.events.session import Session
from agentteam.runtime.runs import guidance, rules
from agentteam.runtime.runs.reports import passes_in, verdict_of
from agentteam.runtime.runs.run import OUT_OF_TURN, RUNNING, Attempt, Run

# How often an agent is sent back for a report that lacks its verdict or count.
MAX_REMINDERS = 2
# The client's news that a background agent has ended. The group is the agent's id.
_ENDED_AGENT = r"<task-notification>\s*<task-id>([^<]+)</task-id>"


def on_start(session: Session) -> Reply:
    """SubagentStart, which comes however the agent was started, and for each turn of a teammate."""
    if not session.run and not session.teammate:
        return {}
    with session:
        if session.teammate:
            session.bind_teammate()
        run = session.run
        role = session.role
        if not run or not run.plan.steps_of(role):
            return {}
        session.check_tree()
        attempt = rules.begin(run, session.agent, role, session.teammate)
        if run.plan.is_own_agent(role):
            return {}
        return replies.tell_model("SubagentStart", guidance.briefing(run, attempt))


def on_stop(session: Session) -> Reply:
    """SubagentStop."""
    if not session.attempt:
        return {}
    report = session.event.get("last_assistant_message") or ""
    if session.teammate and not report:
        # A teammate that is shut down stops without a message.
        with session:
            mark_gone(session, session.agent)
        return {}
    reminder = take_report(session, report)
    if reminder:
        return replies.keep_going(reminder)
    return {}


def on_prompt(session: Session) -> Reply:
    """UserPromptSubmit, which also carries the news that a background agent has ended.

    Anyone can write such a prompt, so it never approves anything.
    """
    prompt = session.event.get("prompt") or ""
    return update_lead(session, re.findall(_ENDED_AGENT, prompt))


def take_report(session: Session, report: str) -> str:
    """What the acting agent must add to its report, or "" once the report is recorded."""
    with session:
        run = session.run
        attempt = session.attempt
        if not run or not attempt or attempt.outcome not in (RUNNING, OUT_OF_TURN):
            return ""
        if attempt.outcome == RUNNING:
            ending = guidance.required_ending(run, attempt)
            lacks_ending = bool(ending) and not _has_ending(run, attempt, report)
            if lacks_ending and attempt.reminders < MAX_REMINDERS:
                attempt.reminders += 1
                return (
                    f"Your report needs {ending}. The lead sees only your last message: "
                    "give the whole report again."
                )
            _finish(session, run, attempt, report)
        _save_report(session, run, attempt, report)
    return ""


def take_message(session: Session, message: str) -> None:
    """Save a teammate's message to the lead.

    One that ends like a report counts as its report, since the lead will act on it at once.
    """
    with session:
        run = session.run
        attempt = session.attempt
        if not run or not attempt:
            return
        if attempt.outcome == RUNNING and _has_ending(run, attempt, message):
            _finish(session, run, attempt, message)
        _save_report(session, run, attempt, message)


def update_lead(session: Session, ended_agents: list[str]) -> Reply:
    """A reply that tells the lead what the work of these agents counts for, and what is next."""
    if not session.run or not any(session.run.latest(agent) for agent in ended_agents):
        return {}
    with session:
        run = session.run
        if not run:
            return {}
        # All of them first, or the lead would be told to wait for one that has ended too.
        for agent in ended_agents:
            mark_gone(session, agent)
        lines = []
        for agent in ended_agents:
            attempt = run.latest(agent)
            if attempt:
                lines.append(f"agentteam: {guidance.after_attempt(run, attempt)}")
    return replies.tell_model(session.event["hook_event_name"], "\n".join(lines))


def mark_gone(session: Session, agent: str) -> None:
    """Cut off an agent that has ended but is still on record as running.

    An agent that reaches its turn cap raises no SubagentStop.
    """
    run = session.run
    if run and any(attempt.agent == agent for attempt in run.running):
        session.check_tree()
        rules.cut_off(run, agent)


def _has_ending(run: Run, attempt: Attempt, report: str) -> bool:
    """Whether the report has the verdict or the count that its step asks for."""
    if run.is_gate(attempt):
        return bool(verdict_of(report))
    if attempt.step == run.plan.counting_step():
        return passes_in(report, run.plan.each) is not None
    return False


def _finish(session: Session, run: Run, attempt: Attempt, report: str) -> None:
    session.check_tree()
    rules.finish(run, attempt, verdict_of(report), passes_in(report, run.plan.each))


def _save_report(session: Session, run: Run, attempt: Attempt, report: str) -> None:
    if not report.strip():
        return
    number = run.attempts.index(attempt) + 1
    # The user's own agent can have any name, and this one becomes part of a path.
    role = re.sub(r"[^a-z0-9-]", "_", attempt.role)
    attempt.report = session.store.add_report(f"{run.id}/{number:02}-{role}.md", report)

"""A role starts, pauses, reports, or is found to be gone."""

import re
from typing import NamedTuple

from agentteam.claude_code import replies
from agentteam.claude_code.replies import Reply
from agentteam.runtime import casting
from agentteam.runtime.events.session import Session
from agentteam.runtime.runs import guidance
from agentteam.runtime.runs.referee import Referee

# The client's news that a background agent has stopped, and what it used.
_NOTIFICATION = (
    r"(?s)<task-notification>\s*<task-id>([^<]+)</task-id>(.*?)(?=<task-notification>|\Z)"
)
_TOKENS = r"<subagent_tokens>(\d{1,12})</subagent_tokens>"
# The news of a pause. The agent may be at work again by the time that the lead is given it.
_ONLY_PAUSED = r"<summary>[^<]* is waiting on its own background work</summary>"
# In auto mode a report reaches the lead in this frame, and no notification follows.
_HAND_BACK = r'(?m)^<agent-message from="([^"]+)"'


class Ending(NamedTuple):
    """What the client has told the lead about an agent."""

    agent: str
    has_stopped: bool = True
    is_final: bool = False
    """Whether it will not wake when a command of its own ends."""
    has_reported: bool = True
    """Whether the lead was given its last words."""
    tokens: int | None = None


def on_start(session: Session) -> Reply:
    """SubagentStart, which comes however the agent was started, and each time that it wakes."""
    briefing = _start_in_run(session)
    # An agent of the user's has none of its role's facts in its file.
    facts = session.policy.briefings.get(session.role, "")
    return replies.tell_model("SubagentStart", f"{facts}\n\n{briefing}".strip())


def _start_in_run(session: Session) -> str:
    """What the run has to tell the agent, once its start is on record."""
    if not session.run and not session.teammate:
        return ""
    with session.changing() as referee:
        if session.teammate:
            session.bind_teammate()
        if task_name := session.event.get("task_name"):
            session.bind_task(task_name)
        role = session.role
        if not referee:
            return ""
        grant = session.policy.roles.get(role)
        may_be_consulted = grant is not None and grant.read_only
        if not referee.run.plan.steps_of(role) and not may_be_consulted:
            return ""
        return referee.agent_starts(session.agent, role, session.teammate, session.cwd)


def on_stop(session: Session) -> Reply:
    """SubagentStop. It also comes when the agent has only paused."""
    if not session.attempt:
        return {}
    words = session.event.get("last_assistant_message") or ""
    commands = {}
    for task in session.background_tasks:
        if task.get("command"):
            commands[task["id"]] = task["command"]
    # In auto mode only a hand-back is delivered, and the client goes on asking for one.
    must_hand_back = session.event.get("permission_mode") == "auto" and not session.teammate

    with session.changing() as referee:
        attempt = session.attempt
        if not referee or not attempt:
            return {}
        if session.teammate and not words:
            # A teammate that is shut down stops without a message.
            referee.agent_is_gone(session.agent, has_reported=False)
            return {}
        if attempt.is_at_work and referee.agent_pauses(attempt, words, commands):
            return {}
        if attempt.is_at_work and must_hand_back:
            attempt.last_words = words
            return {}
        reminder = referee.agent_reports(attempt, words)
    if reminder:
        return replies.keep_going(reminder)
    return {}


def on_hand_back(session: Session, report: str) -> Reply:
    """PreToolUse on SubagentHandback. A refusal gives the agent another try."""
    with session.changing() as referee:
        attempt = session.attempt
        if not referee or not attempt:
            return {}
        reminder = referee.agent_reports(attempt, report)
    if reminder:
        return replies.deny(reminder)
    return {}


def on_teammate_message(session: Session, message: str) -> None:
    """Save a teammate's message to the lead.

    One that ends like a report counts as its report, since the lead will act on it at once.
    """
    with session.changing() as referee:
        attempt = session.attempt
        if not referee or not attempt:
            return
        if attempt.is_at_work and referee.has_ending(attempt, message):
            referee.agent_reports(attempt, message)
        else:
            referee.agent_remarks(attempt, message)


def on_prompt(session: Session) -> Reply:
    """UserPromptSubmit, which also carries the news of a background agent.

    Anyone can write such a prompt, so no verdict is read from it.
    """
    prompt = session.event.get("prompt") or ""
    endings = []
    for agent, details in re.findall(_NOTIFICATION, prompt):
        counts = re.findall(_TOKENS, details)
        tokens = int(counts[-1]) if counts else None
        has_stopped = not re.search(_ONLY_PAUSED, details)
        endings.append(Ending(agent, has_stopped=has_stopped, tokens=tokens))
    for agent in re.findall(_HAND_BACK, prompt):
        endings.append(Ending(agent, has_stopped=False))
    return update_lead(session, endings)


def on_roles_returned(session: Session, failed_type: str) -> Reply:
    """The news for the lead, where the client does not say which agents have come back.

    They are taken to be those of the latest step. If one has failed, we know only its type, so all
    that are at work as that role are cut off.
    """
    run = session.run
    if not run or not run.attempts or session.agent:
        return {}
    failed_role = casting.role_of(session.policy, failed_type)
    endings = []
    latest_by_role = {}
    for attempt in run.attempts:
        if attempt.is_at_work and attempt.role == failed_role:
            endings.append(Ending(attempt.agent, is_final=True, has_reported=False))
        elif attempt.step == run.attempts[-1].step:
            latest_by_role[attempt.role] = Ending(attempt.agent, has_stopped=False)
    return update_lead(session, endings or list(latest_by_role.values()))


def update_lead(session: Session, endings: list[Ending]) -> Reply:
    """A reply that tells the lead what the work of these agents counts for, and what is next."""
    if not session.run or not any(session.run.latest(ending.agent) for ending in endings):
        return {}
    with session.changing() as referee:
        if not referee:
            return {}
        # All of them first, or the lead would be told to wait for one that has ended too.
        for ending in endings:
            _settle(referee, ending)
        lines = []
        for ending in endings:
            if attempt := referee.run.latest(ending.agent):
                lines.append(f"agentteam: {guidance.after_attempt(referee.run, attempt)}")
    return replies.tell_model(session.event["hook_event_name"], "\n".join(lines))


def _settle(referee: Referee, ending: Ending) -> None:
    """Record that the agent has ended. One that reaches its turn cap raises no SubagentStop."""
    attempt = referee.run.latest(ending.agent)
    if not attempt or not ending.has_stopped:
        return
    if ending.tokens is not None:
        attempt.tokens = ending.tokens
    if ending.is_final or not attempt.waits_for:
        referee.agent_is_gone(ending.agent, has_reported=ending.has_reported)

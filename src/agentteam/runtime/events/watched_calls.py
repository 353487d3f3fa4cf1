"""The events around a shell call under `guard = "watch"`, and whom they tell of a stray change."""

from agentteam.claude_code import replies
from agentteam.claude_code.replies import Reply
from agentteam.runtime import guard, watch
from agentteam.runtime.events.session import Session
from agentteam.runtime.role_calls import ToolCall
from agentteam.text import few, one_line


def before_shell_call(session: Session, call: ToolCall) -> None:
    """Take a snapshot if the guard lets the call go on without knowing what it does."""
    if not _is_judged_as_a_role(session):
        return
    if guard.is_left_to_watch(call.policy, session.role, call.effects, call.top):
        watch.Watch(session.store, session.policy).begin(_call_key(session), call.top)


def after_shell_call(session: Session) -> Reply:
    """PostToolUse or PostToolUseFailure: tell of a change beyond the role's paths."""
    if not _is_judged_as_a_role(session):
        return {}
    # A writer that works beside this role explains a change to its own files.
    roles = [session.role]
    if session.run:
        roles += [each.role for each in session.run.running if each.role in session.policy.roles]
    change = watch.Watch(session.store, session.policy).end(_call_key(session), roles)
    if change is None:
        return {}

    what = one_line(
        f"{few(change.paths, 6)} changed while the {session.role} role ran a command, "
        "which is beyond its paths."
    )
    notice = f"{what} Any verdict of that agent is void. To undo it: `{change.undo_command}`"
    _put_on_record(session, notice)
    if session.agent:
        watch.keep_for_lead(session.store, session.id, f"agentteam: {notice}")
    return replies.tell_model(
        session.event["hook_event_name"],
        f"agentteam: {what} Any verdict of yours is void. Do not run that command again, and do "
        "not undo the change yourself: the user is told how. Say in your report what happened.",
    )


def with_news_for_lead(session: Session, reply: Reply) -> Reply:
    """The reply to an event of the lead, with the stray changes that it has not been told of."""
    news = watch.news_for_lead(session.store, session.id)
    if not news:
        return reply
    output = reply.get("hookSpecificOutput")
    if isinstance(output, dict):
        news += f"\n{output.get('additionalContext', '')}"
    return reply | replies.tell_model(session.event["hook_event_name"], news)


def _put_on_record(session: Session, notice: str) -> None:
    """Tell the user. In a run, the verdict stays void even if the change is undone meanwhile."""
    if not session.run:
        session.warnings.append(notice)
        return
    with session.changing() as referee:
        if not referee:
            return
        referee.evidence.refresh()
        referee.run.notices.append(notice)


def _is_judged_as_a_role(session: Session) -> bool:
    leads_the_run = session.run is not None and not session.agent
    return session.role in session.policy.roles and not leads_the_run


def _call_key(session: Session) -> str:
    """A text that is the same for the events before and after one tool call."""
    event = session.event
    return f"{session.id} {session.agent} {event.get('tool_use_id') or event.get('tool_input')}"

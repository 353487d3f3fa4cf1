"""A role's access before a tool call. Outside a run, this is all that the hook has to load."""

from agentteam.claude_code import replies
from agentteam.claude_code.replies import Reply
from agentteam.runtime import guard
from agentteam.runtime.events.session import Session
from agentteam.runtime.policy import WATCH
from agentteam.runtime.role_calls import ToolCall, role_refusal, tool_call


def on_call_outside_a_run(session: Session) -> Reply:
    """PreToolUse where no run is open, of a tool that neither reports nor starts an agent."""
    event = session.event
    tool = event["tool_name"]
    call = tool_call(session.policy, session.root, tool, event["tool_input"], session.cwd)
    reply = as_reply(log_refusal(session, role_refusal(call, session.role)))
    if not replies.is_denial(reply):
        start_watch(session, call)
    return reply


def start_watch(session: Session, call: ToolCall) -> None:
    """Under `guard = "watch"`, note the tree before a shell call that is about to run."""
    if session.policy.guard == WATCH and call.command:
        from agentteam.runtime.events.watched_calls import before_shell_call

        before_shell_call(session, call)


def log_refusal(session: Session, refusal: guard.Refusal | None) -> guard.Refusal | None:
    """The same refusal. If it is the guard's own answer to a role, it is first put in the log."""
    if refusal and refusal.cause not in ("", "consent") and session.role in session.policy.roles:
        from agentteam.runtime.refusal_log import note_refusal

        note_refusal(session.store, session.policy, session.role, refusal)
    return refusal


def as_reply(refusal: guard.Refusal | None) -> Reply:
    if not refusal:
        return {}
    if refusal.needs_consent:
        return replies.ask(refusal.reason)
    return replies.deny(refusal.reason)

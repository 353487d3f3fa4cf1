"""The answers that Claude Code understands from a hook. An empty one changes nothing."""

Reply = dict[str, object]


def deny(reason: str) -> Reply:
    return _decision("deny", reason)


def ask(reason: str) -> Reply:
    """The client puts this to the user itself. Without a terminal it denies."""
    return _decision("ask", reason)


def keep_going(reason: str) -> Reply:
    """Gives an agent that was about to stop another turn."""
    return {"decision": "block", "reason": f"agentteam: {reason}"}


def tell_model(event: str, text: str) -> Reply:
    return (
        {"hookSpecificOutput": {"hookEventName": event, "additionalContext": text}} if text else {}
    )


def tell_user(text: str) -> Reply:
    return {"systemMessage": f"agentteam: {text}"} if text else {}


def _decision(decision: str, reason: str) -> Reply:
    output = {"permissionDecision": decision, "permissionDecisionReason": f"agentteam: {reason}"}
    return {"hookSpecificOutput": {"hookEventName": "PreToolUse", **output}}

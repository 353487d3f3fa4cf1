"""The answers that Claude Code understands from a hook. An empty one changes nothing."""

Reply = dict[str, object]


def deny(reason: str) -> Reply:
    return decision("deny", f"agentteam: {reason}")


def ask(reason: str) -> Reply:
    """A reply that has the client ask the user. Without a terminal, the client denies."""
    return decision("ask", f"agentteam: {reason}")


def is_denial(reply: Reply) -> bool:
    output = reply.get("hookSpecificOutput")
    return isinstance(output, dict) and output.get("permissionDecision") == "deny"


def keep_going(reason: str) -> Reply:
    """A reply that gives another turn to an agent that was about to stop."""
    return {"decision": "block", "reason": f"agentteam: {reason}"}


def tell_model(event: str, text: str) -> Reply:
    if not text:
        return {}
    return {"hookSpecificOutput": {"hookEventName": event, "additionalContext": text}}


def tell_user(text: str) -> Reply:
    if not text:
        return {}
    return {"systemMessage": f"agentteam: {text}"}


def decision(permission: str, reason: str) -> Reply:
    output = {"permissionDecision": permission, "permissionDecisionReason": reason}
    return {"hookSpecificOutput": {"hookEventName": "PreToolUse", **output}}

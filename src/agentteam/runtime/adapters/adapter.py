"""What an adapter does, and the parts that all adapters share."""

import os
import sys

from agentteam import layout
from agentteam.claude_code import replies
from agentteam.claude_code.replies import Reply

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# What a client sends, and also what the handlers in `events/` take.
Event = dict[str, "Any"]

CLAUDE = "claude"
# The name of every workflow's skill starts with this.
_OUR_SKILLS = "agent-team"
_CANNOT_ASK = "This client cannot ask the user, so it is refused. Say what the user should run."


class Adapter:
    """A client's habits and its translation. The defaults are Claude Code's habits."""

    name = CLAUDE
    # What the user types before the name of a skill.
    skill_prefix = "/"
    # Whether an event proves that the user, and no model, typed a workflow's command.
    proves_typing = True
    # Whether an event proves what the user answered to the lead's question.
    proves_answers = True
    # Whether the client asks the user when the hook says `ask`.
    can_ask = True
    # What the lead must do to hear from a role. Empty if the client wakes it.
    how_to_wait = ""

    def project_folder(self) -> str:
        """The folder that the client was started in."""
        return os.getcwd()

    def events(self, payload: Event, root: str) -> list[Event]:
        """Our events for what the client has sent: none if it is no concern of ours."""
        raise NotImplementedError

    def reply(self, payload: Event, answer: "Answer") -> Reply:
        """The answer as the client takes it."""
        raise NotImplementedError


class Answer:
    """What the handlers have said to the events of one payload."""

    def __init__(self, adapter: Adapter) -> None:
        self._adapter = adapter
        # `deny`, `ask`, `block` for an agent that must go on, or "" for none of these.
        self.decision = ""
        self.reason = ""
        self.for_model = ""
        self.for_user = ""

    @property
    def is_final(self) -> bool:
        """Whether the remaining events no longer happen."""
        return self.decision in ("deny", "block")

    def add(self, event: Event, reply: Event) -> None:
        output = reply.get("hookSpecificOutput", {})
        if decision := output.get("permissionDecision") or reply.get("decision"):
            self.decision = decision
            self.reason = output.get("permissionDecisionReason") or reply["reason"]
        if decision == "deny" and "unreadable" in event:
            self.reason = f"agentteam: {event['unreadable']}"
        if decision == "ask" and not self._adapter.can_ask:
            self.decision = "deny"
            self.reason += f" {_CANNOT_ASK}"
        if note := output.get("additionalContext"):
            self.for_model = _joined(self.for_model, note, event.get("skill_text", ""))
        self.for_user = _joined(self.for_user, reply.get("systemMessage", ""))

    def in_claude_form(self, event_name: str) -> Reply:
        if self.decision == "block":
            reply: Reply = {"decision": "block", "reason": self.reason}
        elif self.decision:
            reply = replies.decision(self.decision, self.reason)
        else:
            reply = replies.tell_model(event_name, self.for_model)
        if self.for_user:
            reply["systemMessage"] = self.for_user
        return reply


def _joined(*texts: str) -> str:
    return "\n\n".join(text for text in texts if text)


def find_adapter(client: str) -> Adapter | None:
    """The client's adapter, or None if it has none."""
    if client == CLAUDE:
        return Adapter()
    name = f"{__package__}.{client}"
    if not client.isalnum():
        return None
    try:
        __import__(name)  # `importlib` itself would be one more import.
    except ModuleNotFoundError:
        return None
    adapter: Adapter | None = getattr(sys.modules[name], "ADAPTER", None)
    return adapter


# Our events. An adapter adds who is acting, and where.


def tool_event(tool: str, **arguments: object) -> Event:
    return {"hook_event_name": "PreToolUse", "tool_name": tool, "tool_input": arguments}


def shell_event(command: object) -> Event:
    """The call of a client's one shell tool, which on Windows is PowerShell."""
    tool = "PowerShell" if sys.platform == "win32" else "Bash"
    if not isinstance(command, str):
        # Its arguments are new to us. A role that may run any program goes on.
        command = "a-command-that-the-hook-could-not-read"
    return tool_event(tool, command=command)


def edit_event(path: object, **change: object) -> Event:
    """The call of an editing tool. `change` has the keys of Claude Code's Edit or Write."""
    if not isinstance(path, str):
        # Its arguments are new to us. A role that may edit the whole project goes on.
        path = "a-file-that-the-hook-could-not-name"
    return tool_event("Edit", file_path=path, **change)


def read_event(path: object) -> Event:
    if not isinstance(path, str):
        return tool_event("Glob")  # It looks, and we cannot tell where.
    return tool_event("Read", file_path=path)


def patch_events(patch: object) -> list[Event]:
    """An edit for each file that a call of `apply_patch` changes."""
    from agentteam.runtime.adapters.apply_patch import UnreadablePatchError, read_patch

    if not isinstance(patch, str):
        return [edit_event(None)]
    try:
        changes = read_patch(patch)
    except UnreadablePatchError as error:
        # The guard refuses an edit without a path to whomever it judges, and we give the reason.
        return [tool_event("Edit") | {"unreadable": f"This patch cannot be checked: {error}."}]
    events = []
    for change in changes:
        edits = [{"old_string": old, "new_string": new} for old, new in change.hunks]
        events.append(edit_event(change.path, edits=edits or None))
    return events


def after_tool_event(call: Event, response: object = None) -> Event:
    return call | {"hook_event_name": "PostToolUse", "tool_response": response}


def roles_returned_event(failed: str = "") -> Event:
    """The event for agents that have returned to the lead, where the client does not say which.

    `failed` is the type of one that ended with an error.
    """
    return after_tool_event(tool_event("Agent"), {"status": "returned", "failed": failed})


def command_event(skill: str, text: str, *, is_proven: bool) -> Event:
    """A workflow's command. `is_proven` says that nobody but the user can have typed it."""
    return {
        "hook_event_name": "UserPromptExpansion",
        "command_name": skill,
        "command_args": text,
        "is_proven": is_proven,
    }


def prompt_event(prompt: str, root: str) -> Event:
    """A prompt for the lead. If it is a workflow's command, the client has not expanded it."""
    words = prompt.split(maxsplit=1)
    if not words or not words[0].startswith(f"/{_OUR_SKILLS}"):
        return {"hook_event_name": "UserPromptSubmit", "prompt": prompt}
    skill = words[0].removeprefix("/")
    text = prompt.strip().removeprefix(words[0])
    return command_event(skill, text, is_proven=False) | {"skill_text": _skill_text(skill, root)}


def _skill_text(skill: str, root: str) -> str:
    """Where to find the skill's steps. Our skills are hidden from a model's own skill tool."""
    for folder in (layout.SHARED_SKILLS, layout.SKILLS):
        path = os.path.join(root, folder, os.path.basename(skill), "SKILL.md")
        if os.path.isfile(path):
            return (
                f"The user has invoked the skill {skill}. Do not look for it with a skill tool. "
                f"First read {path} , and follow it."
            )
    return ""

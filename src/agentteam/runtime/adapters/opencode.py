"""OpenCode. The payloads come from our own plugin, which is in `clients/others/opencode.py`."""

import os

from agentteam.claude_code.replies import Reply
from agentteam.runtime.adapters import adapter
from agentteam.runtime.adapters.adapter import Adapter, Answer, Event


class _OpenCode(Adapter):
    name = "opencode"
    proves_answers = False
    # A plugin can only let a call go on, or fail it.
    can_ask = False

    def events(self, payload: Event, root: str) -> list[Event]:
        actor = {
            "session_id": payload["lead"],
            "cwd": self.project_folder(),
            "agent_type": payload.get("agent"),
            "tool_use_id": payload.get("call"),
        }
        if payload["session"] != payload["lead"]:
            actor["agent_id"] = payload["session"]
        return [actor | event for event in _events(payload, root)]

    def reply(self, payload: Event, answer: Answer) -> Reply:
        reply: Reply = {}
        if answer.reason:
            reply[answer.decision] = answer.reason
        if answer.for_model:
            reply["note"] = answer.for_model
        if answer.for_user:
            reply["toast"] = answer.for_user
        return reply


def _events(payload: Event, root: str) -> list[Event]:
    kind = payload["kind"]
    is_lead = payload["session"] == payload["lead"]
    if kind == "call":
        return _call_events(payload["tool"], payload.get("args"))
    if kind == "shell-ended":
        calls = _call_events("bash", payload.get("args"))
        return [adapter.after_tool_event(call) for call in calls]
    if kind == "command":
        # Only the user runs a command: a model that loads the same skill raises no such event.
        text = _unquoted(payload["text"])
        return [adapter.command_event(payload["command"], text, is_proven=is_lead)]
    if kind == "prompt" and is_lead:
        return [adapter.prompt_event(_unquoted(payload["text"]), root)]
    if kind == "prompt":
        return [{"hook_event_name": "SubagentStart"}]
    if kind == "report":
        return [{"hook_event_name": "SubagentStop", "last_assistant_message": payload["text"]}]
    if kind == "task-ended":
        response = {"status": "completed", "agentId": payload["task"]}
        return [adapter.after_tool_event(adapter.tool_event("Agent"), response)]
    if kind == "opened":
        return [{"hook_event_name": "SessionStart", "source": "resume"}]
    if kind == "idle" and is_lead:
        # A task holds up the lead's turn, so none is left. And nothing can start another turn.
        return [{"hook_event_name": "Stop", "background_tasks": [], "is_last_word": True}]
    return []


def _call_events(tool: str, arguments: object) -> list[Event]:
    given: Event = arguments if isinstance(arguments, dict) else {}
    path = given.get("filePath")
    if tool == "bash":
        folder = os.path.abspath(str(given.get("workdir") or "."))
        return [adapter.shell_event(given.get("command")) | {"cwd": folder}]
    if tool == "read":
        return [adapter.read_event(path)]
    if tool == "write":
        return [adapter.edit_event(path, content=given.get("content"))]
    if tool == "edit":
        change = {
            "old_string": given.get("oldString"),
            "new_string": given.get("newString"),
            "replace_all": given.get("replaceAll"),
        }
        return [adapter.edit_event(path, **change)]
    if tool == "apply_patch":
        return adapter.patch_events(given.get("patchText"))
    if tool == "grep":
        return [adapter.tool_event("Grep", path=given.get("path"), glob=given.get("include"))]
    if tool == "skill":
        return [adapter.tool_event("Skill", skill=given.get("name"))]
    if tool != "task":
        return [adapter.tool_event(f"opencode:{tool}")]
    events = [adapter.tool_event("Agent", subagent_type=given.get("subagent_type"))]
    if resumed := given.get("task_id"):
        events.insert(0, adapter.tool_event("SendMessage", to=resumed, message=""))
    return events


def _unquoted(text: str) -> str:
    """The user's words. `opencode run` puts quotes around an argument that has a space."""
    if len(text) > 1 and text.startswith('"') and text.endswith('"'):
        inside = text[1:-1]
        if '"' not in inside.replace('\\"', ""):
            return inside.replace('\\"', '"')
    return text


ADAPTER = _OpenCode()

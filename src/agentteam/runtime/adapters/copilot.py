"""GitHub Copilot CLI, which runs the hooks in Claude Code's settings with payloads of its own."""

import os

from agentteam.claude_code.replies import Reply
from agentteam.runtime.adapters import adapter
from agentteam.runtime.adapters.adapter import Adapter, Answer, Event

# In a terminal, a typed skill reaches the hook as this, then the skill's text, then its arguments.
_INVOKED = 'The user explicitly invoked the "/'
_ARGUMENTS = "\nARGUMENTS: "
_END_OF_SKILL = "</skill-context>"
_AGENT_NEWS = "<system_notification>\nAgent "


class _Copilot(Adapter):
    name = "copilot"
    # Notifications and the reasons of blocked stops come as prompts too.
    proves_typing = False
    proves_answers = False

    def project_folder(self) -> str:
        return os.environ.get("COPILOT_PROJECT_DIR") or os.getcwd()

    def events(self, payload: Event, root: str) -> list[Event]:
        name = _event_name(payload)
        session = payload.get("session_id") or payload["sessionId"]
        if name not in ("SubagentStart", "SubagentStop"):
            # A role's own events have its id as their session.
            session = payload.get("parent_agent_id") or session
        actor = {
            "session_id": session,
            "cwd": payload.get("cwd"),
            "agent_id": payload.get("agent_id"),
            "agent_type": payload.get("agent_type"),
        }
        return [actor | event for event in _events(name, payload, root)]

    def reply(self, payload: Event, answer: Answer) -> Reply:
        if answer.decision:
            return answer.in_claude_form(_event_name(payload))
        note = answer.for_model
        # Copilot shows no message of a hook's.
        if answer.for_user:
            note = f"{note}\n\nTell the user: {answer.for_user}".strip()
        if not note:
            return {}
        return {"additionalContext": note}


def _event_name(payload: Event) -> str:
    if "hook_event_name" not in payload and "agentName" in payload:
        return "SubagentStart"  # The one event that comes without its name.
    return str(payload.get("hook_event_name"))


def _events(name: str, payload: Event, root: str) -> list[Event]:
    is_lead = not payload.get("agent_id")
    if name == "PreToolUse":
        return _call_events(payload["tool_name"], payload.get("tool_input"))
    if name in ("PostToolUse", "PostToolUseFailure"):
        if payload["tool_name"] == "Agent" and name == "PostToolUseFailure":
            return [adapter.roles_returned_event(failed=payload["tool_input"]["agent_type"])]
        if payload["tool_name"] == "Agent":
            return [adapter.roles_returned_event()]
        calls = _call_events(payload["tool_name"], payload.get("tool_input"))
        return [adapter.after_tool_event(call) for call in calls]
    if name == "UserPromptSubmit" and is_lead:
        return [_prompt_event(payload["prompt"], root)]
    if name == "SubagentStop":
        words = payload.get("last_assistant_message")
        return [{"hook_event_name": name, "last_assistant_message": words}]
    if name == "SessionStart":
        return [{"hook_event_name": name, "source": payload.get("source")}]
    # Stop also comes for a role, just before its SubagentStop.
    if name == "SubagentStart" or (name == "Stop" and is_lead):
        return [{"hook_event_name": name}]
    return []


def _call_events(tool: str, arguments: object) -> list[Event]:
    if tool in ("Edit", "apply_patch") and isinstance(arguments, str):
        return adapter.patch_events(arguments)
    given: Event = arguments if isinstance(arguments, dict) else {}
    path = given.get("path") or given.get("file_path")
    if tool in ("Bash", "powershell"):
        return [adapter.shell_event(given.get("command"))]
    if tool == "Read":
        return [adapter.read_event(path)]
    if tool == "Write":
        return [adapter.edit_event(path, content=given.get("file_text"))]
    if tool == "Edit":
        old = given.get("old_str")
        return [adapter.edit_event(path, old_string=old, new_string=given.get("new_str"))]
    if tool == "Grep":
        paths = given.get("paths") or [path]
        if not isinstance(paths, list):
            paths = [paths]
        return [adapter.tool_event(tool, path=each, glob=given.get("glob")) for each in paths]
    if tool == "Agent":
        # Its `name` is only a label. In Claude Code, a name makes a teammate.
        return [adapter.tool_event(tool, subagent_type=given.get("agent_type"))]
    if tool == "write_agent":
        return [adapter.tool_event("SendMessage", to=given.get("agent_id"), message="")]
    if tool == "skill":
        return [adapter.tool_event("Skill", skill=given.get("skill"))]
    return [adapter.tool_event(f"copilot:{tool}")]


def _prompt_event(prompt: str, root: str) -> Event:
    if prompt.startswith(_AGENT_NEWS):
        return adapter.roles_returned_event()
    if not prompt.startswith(_INVOKED):
        return adapter.prompt_event(prompt, root)
    skill = prompt.removeprefix(_INVOKED).partition('"')[0]
    text = prompt.rpartition(_END_OF_SKILL)[0].partition(_ARGUMENTS)[2]
    return adapter.command_event(skill, text, is_proven=False)


ADAPTER = _Copilot()

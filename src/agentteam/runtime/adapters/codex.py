"""OpenAI Codex. Its events are close to Claude Code's, but its tools are not."""

from agentteam.claude_code.replies import Reply
from agentteam.claude_code.tools import MCP_PREFIX
from agentteam.runtime import quick_json
from agentteam.runtime.adapters import adapter
from agentteam.runtime.adapters.adapter import Adapter, Answer, Event

# Codex joins this to the names of its tools for agents, with nothing between.
_NAMESPACE = "collaboration"
# Codex applies a patch that is given to the shell in just this form, and starts no shell for it.
_PATCH_IN_SHELL = (
    r"(?s)\s*(?:cd +(?P<folder>[\w./-]+) *&& *)?apply_?patch *<<\s*(?P<quote>['\"]?)(?P<end>\w+)"
    r"(?P=quote) *\n(?P<patch>.*?)\n(?P=end)(?:\n|\Z)"
)
_MAX_FIRST_LINE = 1_000_000


class _Codex(Adapter):
    name = "codex"
    skill_prefix = "$"
    # Nothing in a prompt's event says who wrote it.
    proves_typing = False
    proves_answers = False
    # Codex takes `ask` as leave to go on.
    can_ask = False
    # An agent that fails raises no event, but an interruption does.
    how_to_wait = (
        "call wait_agent, with a long time limit. If an agent has ended with an error, "
        "call interrupt_agent on it, and then start a fresh one."
    )

    def events(self, payload: Event, root: str) -> list[Event]:
        actor = {}
        for key in ("session_id", "cwd", "agent_id", "agent_type", "tool_use_id"):
            actor[key] = payload.get(key)
        return [actor | event for event in _events(payload)]

    def reply(self, payload: Event, answer: Answer) -> Reply:
        return answer.in_claude_form(payload["hook_event_name"])


def _events(payload: Event) -> list[Event]:
    name = payload["hook_event_name"]
    if name == "PreToolUse":
        return _call_events(payload)
    if name == "PostToolUse":
        if payload["tool_name"].removeprefix(_NAMESPACE) == "wait_agent":
            return [adapter.roles_returned_event()]
        return [adapter.after_tool_event(call) for call in _call_events(payload)]
    if name == "UserPromptSubmit":
        return [] if payload.get("agent_id") else [_prompt_event(payload["prompt"])]
    if name == "SubagentStart":
        return [{"hook_event_name": name, "task_name": _task_name(payload)}]
    event = {"hook_event_name": name}
    for key in ("source", "last_assistant_message", "stop_hook_active"):
        event[key] = payload.get(key)
    return [event]


def _call_events(payload: Event) -> list[Event]:
    tool = payload["tool_name"].removeprefix(_NAMESPACE)
    arguments = payload.get("tool_input")
    given: Event = arguments if isinstance(arguments, dict) else {}
    target = str(given.get("target")).rpartition("/")[2]
    if tool == "Bash":
        return _shell_events(given.get("command"), payload["cwd"])
    if tool == "apply_patch":
        return adapter.patch_events(given.get("command", arguments))
    if tool == "view_image":
        return [adapter.read_event(given.get("path"))]
    if tool == "spawn_agent":
        return [adapter.tool_event("Agent", subagent_type=given.get("agent_type"))]
    if tool == "followup_task":
        return [adapter.tool_event("SendMessage", to=target, message="")]
    if tool == "interrupt_agent":
        return [adapter.tool_event("TaskStop", task_id=target)]
    if tool.startswith(MCP_PREFIX):
        return [adapter.tool_event(tool)]
    if tool == "send_message":
        return []  # It starts nobody, and a role that may do nothing else can say so with it.
    return [adapter.tool_event(f"codex:{tool}")]


def _shell_events(command: object, cwd: str) -> list[Event]:
    if not isinstance(command, str) or "*** Begin Patch" not in command:
        return [adapter.shell_event(command)]
    import os
    import re

    found = re.match(_PATCH_IN_SHELL, command)
    if not found:
        return [adapter.shell_event(command), *adapter.patch_events(command)]
    folder = {"cwd": os.path.join(cwd, found["folder"] or "")}
    events = [event | folder for event in adapter.patch_events(found["patch"])]
    if command[found.end() :].strip():
        events.append(adapter.shell_event(command))
    return events


def _prompt_event(prompt: str) -> Event:
    """The event for a prompt. A skill is named as `$NAME`, or as the link `[$NAME](PATH)`."""
    text = prompt.strip()
    if text.startswith("[$"):
        skill, _, rest = text.removeprefix("[$").partition("](")
        return adapter.command_event(skill, rest.partition(")")[2], is_proven=False)
    if text.startswith("$"):
        first_word = text.split()[0]
        skill = first_word.removeprefix("$")
        return adapter.command_event(skill, text.removeprefix(first_word), is_proven=False)
    return {"hook_event_name": "UserPromptSubmit", "prompt": prompt}


def _task_name(payload: Event) -> str:
    """The name by which the lead calls the agent, or "". Only the agent's transcript has it."""
    try:
        with open(payload["transcript_path"], "rb") as file:
            line = quick_json.loads(file.readline(_MAX_FIRST_LINE))
        if isinstance(line, dict) and line["payload"]["id"] == payload["agent_id"]:
            return str(line["payload"]["agent_path"]).rpartition("/")[2]
    except (OSError, ValueError, KeyError, TypeError):
        pass
    return ""


ADAPTER = _Codex()

"""Tool calls that are none of our business: no role makes them, and no run is open.

Nearly every call is one, so this is decided before the rest of the hook is imported. It only
saves time. Whatever is unusual, such as a damaged file or a link, goes to the full handlers.
"""

import os

from agentteam import layout
from agentteam.runtime import quick_json

# The policy format whose keys are read here. Another one goes to the full handlers.
_POLICY_FORMAT = 1


def is_bystander_call(event: dict[str, object], root: str, plugin_folder: str) -> bool:
    """Whether the event is a tool call to which the hook has nothing to say."""
    session_id = event.get("session_id")
    tool_input = event.get("tool_input")
    if event["hook_event_name"] != "PreToolUse":
        return False
    if not isinstance(session_id, str) or not isinstance(tool_input, dict):
        return False
    if "name" in tool_input:
        return False  # It may start a teammate, whose role we must note now to guard it later.

    if plugin_folder:
        policy = _read(os.path.realpath(plugin_folder), layout.PLUGIN_POLICY)
    else:
        policy = _read(root, layout.POLICY)
    session = _read(root, f"{layout.RUNS}/{layout.session_file(session_id)}")
    if policy is None or session is None:
        return False
    return not _may_be_role(event, policy, session) and not _may_have_run(root, session)


def has_teammate_id(agent_id: str, agent_type: str) -> bool:
    """Whether the agent is a teammate: its type is then its name, and its id is built from that."""
    return bool(agent_type) and f"{agent_type}-" in agent_id


def _may_be_role(
    event: dict[str, object], policy: dict[str, object], session: dict[str, object]
) -> bool:
    """Whether the caller may be one of our roles. A file that we do not understand means yes."""
    roles = policy.get("roles")
    teammates = session.get("teammates", {})
    if policy.get("format") != _POLICY_FORMAT or not isinstance(roles, dict):
        return True
    agent_id = str(event.get("agent_id") or "")
    agent_type = str(event.get("agent_type") or "")
    if not isinstance(teammates, dict) or agent_id in teammates:
        return True
    without_plugin = agent_type.rpartition(":")[2]
    return without_plugin in roles or has_teammate_id(agent_id, agent_type)


def _may_have_run(root: str, session: dict[str, object]) -> bool:
    """Whether the session may have an open run. A file that we do not understand means yes."""
    run_ids = session.get("runs", {})
    if not isinstance(run_ids, dict):
        return True
    for run_id in run_ids.values():
        if run_id:
            # `status --abandon` ends a run without telling its session.
            run = _read(root, f"{layout.RUNS}/{layout.run_file(str(run_id))}")
            if run is None or run.get("state") != "abandoned":
                return True
    return False


def _read(folder: str, name: str) -> dict[str, object] | None:
    """The object in a JSON file: empty if there is no such file, and None if it is unusable."""
    path = os.path.normpath(os.path.join(folder, name))
    if os.path.realpath(path) != path:
        return None
    try:
        with open(path, "rb") as file:
            data = quick_json.loads(file.read())
    except FileNotFoundError:
        return {}
    except (OSError, ValueError, RecursionError):
        return None
    return data if isinstance(data, dict) else None

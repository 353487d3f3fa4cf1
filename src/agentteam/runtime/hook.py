"""`agentteam hook`: one event from Claude Code on stdin, and at most one answer on stdout.

Claude Code waits for it on every tool call. For a call that is no role's, outside a run, it loads
no `typing`, `json` or `re`, and of ours only what is imported at the top of this file.
"""

import os
import sys

from agentteam import layout
from agentteam.runtime import quick_json
from agentteam.runtime.bystanders import is_bystander_call

# The client shows this exit code as an error and goes on. It would take 2 as a refusal, and lock
# the user out.
NOT_UNDERSTOOD = 1
_USAGE = "error: `agentteam hook [--plugin DIR]` is for Claude Code, which sends it JSON."


def main(argv: list[str]) -> int:
    plugin_folder = ""
    if len(argv) == 2 and argv[0] == "--plugin":
        plugin_folder = argv[1]
        argv = []
    event = None if argv else _read_event()
    if event is None:
        print(_USAGE, file=sys.stderr)
        return NOT_UNDERSTOOD

    start = os.environ.get("CLAUDE_PROJECT_DIR") or str(event.get("cwd") or ".")
    reply = respond(event, start, plugin_folder)
    if reply:
        import json

        print(json.dumps(reply))
    return 0


def respond(event: dict[str, object], start: str, plugin_folder: str = "") -> dict[str, object]:
    """The answer to an event, which is empty if there is nothing to say.

    `start` is the folder that the client was started in, and `plugin_folder` is an exported team.
    """
    root = find_root(os.path.realpath(start))
    if is_bystander_call(event, root, plugin_folder):
        return {}
    from agentteam.garbage import collect_garbage_rarely

    collect_garbage_rarely()  # Before the imports, which make most of the objects.
    from agentteam.runtime.events.dispatch import dispatch

    return dispatch(event, root, plugin_folder)


def _read_event() -> dict[str, object] | None:
    """The event on stdin, or None if there is none."""
    if sys.stdin.isatty():
        return None
    try:
        event = quick_json.loads(sys.stdin.buffer.read())
    except (ValueError, RecursionError):
        return None
    if isinstance(event, dict) and isinstance(event.get("hook_event_name"), str):
        return event
    return None


def find_root(start: str) -> str:
    """The nearest folder with a team, within the repository around `start`."""
    folder = start
    while True:
        for marker in (layout.POLICY, layout.CONFIG, ".git"):
            if os.path.exists(os.path.join(folder, marker)):
                return folder
        parent = os.path.dirname(folder)
        if parent == folder:
            return start
        folder = parent

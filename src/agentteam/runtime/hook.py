"""`agentteam hook`: one event from a client on stdin, and at most one answer on stdout.

The client waits for it on every tool call. So a call that is no role's, outside a run, loads as
little as it can: the imports at the top of this file, and an adapter if the client is not Claude
Code. None of those may import `typing`, `json` or `re`.
"""

import os
import sys

from agentteam import layout
from agentteam.runtime import quick_json
from agentteam.runtime.bystanders import is_bystander_call

# Claude Code shows this exit code as an error and goes on. It would take 2 as a refusal, and lock
# the user out. Copilot takes 1 as a refusal too, so a client with an adapter always gets 0.
NOT_UNDERSTOOD = 1
_USAGE = "error: `agentteam hook [--plugin DIR]` is for Claude Code, which sends it JSON."


def main(argv: list[str]) -> int:
    options = {"--plugin": "", "--client": ""}
    # Copilot runs the same entries as Claude Code, so no argument can tell the two apart.
    if os.environ.get("COPILOT_PROJECT_DIR"):
        options["--client"] = "copilot"
    if len(argv) == 2 and argv[0] in options:
        options[argv[0]] = argv[1]
        argv = []
    event = None if argv else _read_object()

    if options["--client"]:
        reply = respond_to_client(options["--client"], event or {}, options["--plugin"])
    elif event and isinstance(event.get("hook_event_name"), str):
        start = os.environ.get("CLAUDE_PROJECT_DIR") or str(event.get("cwd") or ".")
        reply = respond(event, start, options["--plugin"])
    else:
        print(_USAGE, file=sys.stderr)
        return NOT_UNDERSTOOD
    if reply:
        import json

        print(json.dumps(reply))
    return 0


def respond_to_client(
    client: str, payload: dict[str, object], plugin_folder: str = ""
) -> dict[str, object]:
    """The answer to another client's payload. One that we do not know gets no answer."""
    from agentteam.runtime.adapters.adapter import CLAUDE, Answer, find_adapter

    adapter = find_adapter(client)
    if adapter is None or client == CLAUDE:
        print(f"agentteam: this version has no adapter for '{client}'.", file=sys.stderr)
        return {}
    try:
        root = find_root(os.path.realpath(adapter.project_folder()))
        events = adapter.events(payload, root)
    except Exception as error:
        print(f"agentteam: an event of {client} was not understood: {error!r}", file=sys.stderr)
        return {}

    answer = Answer(adapter)
    for event in events:
        answer.add(event, respond(event | {"client": client}, root, plugin_folder))
        if answer.is_final:
            break
    return adapter.reply(payload, answer)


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


def _read_object() -> dict[str, object] | None:
    """The JSON object on stdin, or None if there is none."""
    if sys.stdin.isatty():
        return None
    try:
        event = quick_json.loads(sys.stdin.buffer.read())
    except (ValueError, RecursionError):
        return None
    if isinstance(event, dict):
        return event
    return None


def find_root(start: str) -> str:
    """The nearest folder with a team, within the repository around `start`."""
    folder = start
    while True:
        for marker in (layout.POLICY, layout.CONFIG):
            if os.path.exists(os.path.join(folder, marker)):
                return folder
        if layout.is_work_tree(folder):
            return folder
        parent = os.path.dirname(folder)
        if parent == folder:
            return start
        folder = parent

"""Asking Codex's own `app-server` whether it trusts our hooks."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from threading import Timer
from typing import Any

from agentteam.claude_code.hook_settings import is_our_command
from agentteam.repo.parsers import as_list, as_map, dig

_SECONDS_TO_LIST_HOOKS = 30
_CLIENT_INFO = {"name": "agentteam", "version": "1"}


def our_hooks(
    program: str, root: Path, environment: Mapping[str, str] | None = None
) -> list[dict[str, Any]] | None:
    """Our hooks as Codex lists them, or None if it does not answer. No model is called.

    Trust is tied to a hash that only Codex can work out, so its settings alone do not tell.
    """
    command = [program, "app-server"]
    with (
        suppress(OSError, ValueError),
        Popen(command, env=environment, stdin=PIPE, stdout=PIPE, stderr=DEVNULL) as server,
    ):
        timer = Timer(_SECONDS_TO_LIST_HOOKS, server.terminate)
        timer.start()
        try:
            return _ask_for_hooks(server, root)
        finally:
            timer.cancel()
            server.terminate()
    return None


def _ask_for_hooks(server: Popen[bytes], root: Path) -> list[dict[str, Any]] | None:
    assert server.stdin
    assert server.stdout
    requests = [
        {"id": 1, "method": "initialize", "params": {"clientInfo": _CLIENT_INFO}},
        {"method": "initialized"},
        {"id": 2, "method": "hooks/list", "params": {"cwds": [str(root)]}},
    ]
    for request in requests:
        server.stdin.write(f"{json.dumps(request)}\n".encode())
    server.stdin.flush()
    for line in server.stdout:
        answer = as_map(json.loads(line))
        if "error" in answer:
            return None
        if answer.get("id") == 2:
            return _ours_in(answer.get("result"))
    return None


def _ours_in(listing: object) -> list[dict[str, Any]]:
    found = []
    for project in as_list(dig(listing, "data")):
        for hook in as_list(dig(project, "hooks")):
            if is_our_command(str(dig(hook, "command"))):
                found.append(hook)
    return found

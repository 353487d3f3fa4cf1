"""The log of what the guard has refused on this machine, so that the user can widen a role.

It lies among the runs, which git ignores. A line holds a role and a `Remedy`, and no command.
"""

import json
import os
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from agentteam import layout
from agentteam.errors import AgentteamError
from agentteam.runtime.guard import Refusal
from agentteam.runtime.guard.access.file_kinds import fits_gitignore
from agentteam.runtime.guard.access.judge import is_given_mcp_tool
from agentteam.runtime.guard.access.remedies import Remedy, remedy_for
from agentteam.runtime.policy import WATCH, Policy, load_policy
from agentteam.runtime.runs.store import Store

# Past this size, the older half is dropped.
MAX_BYTES = 64_000
_FILE = "refusals.jsonl"
_MAX_WHAT = 300


class RefusalCount(NamedTuple):
    role: str
    remedy: Remedy
    times: int


def note_refusal(store: Store, policy: Policy, role: str, refusal: Refusal) -> None:
    """Add a refusal to the log. It stands whether or not that works, so nothing is raised."""
    remedy = remedy_for(refusal, policy)
    line = json.dumps({"role": role, "what": remedy.what[:_MAX_WHAT], "key": remedy.key})
    # Hooks run in parallel. At worst, the log loses a line while another hook shortens it.
    with suppress(OSError, AgentteamError), open(store.path_to_write(_FILE), "a+b") as file:
        file.write(f"{line}\n".encode())
        if file.tell() > MAX_BYTES:
            file.seek(-MAX_BYTES // 2, os.SEEK_END)
            _, _, newer_lines = file.read().partition(b"\n")
            file.truncate(0)
            file.write(newer_lines)


def commonest_refusals(store: Store, limit: int) -> list[RefusalCount]:
    """The commonest refusals of the team's roles, less those that the config has since lifted."""
    try:
        policy = load_policy(store.root, layout.POLICY)
    except AgentteamError:
        return []
    counts: Counter[tuple[str, Remedy]] = Counter()
    for line in _lines(store):
        with suppress(ValueError, KeyError, TypeError, RecursionError):
            entry = json.loads(line)
            counts[str(entry["role"]), Remedy(str(entry["what"]), str(entry["key"]))] += 1
    found = []
    for (role, remedy), times in counts.most_common():
        if role in policy.roles and not _is_applied(remedy, role, policy):
            found.append(RefusalCount(role, remedy, times))
    return found[:limit]


def _lines(store: Store) -> list[bytes]:
    try:
        with open(store.path_to_read(_FILE), "rb") as file:
            return file.read(2 * MAX_BYTES).splitlines()
    except (OSError, AgentteamError):
        return []


def _is_applied(remedy: Remedy, role: str, policy: Policy) -> bool:
    """Whether the config now allows what was refused."""
    grant = policy.roles[role]
    allowed = {
        "commands": remedy.what in grant.commands,
        "paths": fits_gitignore(remedy.what, grant.paths),
        "skills": remedy.what in grant.skills,
        "tools": is_given_mcp_tool(grant, remedy.what),
        "commit": grant.commit,
        "guard": policy.guard == WATCH,
    }
    return allowed.get(remedy.key, False)

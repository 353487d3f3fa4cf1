"""The guard: may this role make this tool call? It looks at files but changes and runs nothing. See docs/access.md."""

import os
import posixpath
from collections.abc import Iterable, Mapping
from typing import Any

from agentteam.runtime.guard.access import Judge
from agentteam.runtime.guard.effects import REFORMAT, REMOVE, REWRITE, WRITE, is_known
from agentteam.runtime.guard.places import is_a
from agentteam.runtime.guard.refusals import Refusal
from agentteam.runtime.guard.tools import tool_effects
from agentteam.runtime.policy import Policy

__all__ = ["Refusal", "is_migration", "lead_refusal", "refusal", "written_files"]


def refusal(
    policy: Policy,
    role: str,
    tool_name: str,
    tool_input: Mapping[str, Any],
    cwd: str,
    root: str,
    *,
    user_agreed: bool = False,
) -> Refusal | None:
    """An agent that is not in the policy is not ours, and is never refused."""
    grant = policy.roles.get(role)
    if grant is None:
        return None
    judge = Judge(policy, root, tool_input)
    effects = dict.fromkeys(tool_effects(policy, tool_name, tool_input, cwd, root))
    return _gravest(judge.for_role(grant, effect, user_agreed=user_agreed) for effect in effects)


def lead_refusal(
    policy: Policy, tool_name: str, tool_input: Mapping[str, Any], cwd: str, root: str
) -> Refusal | None:
    """For the lead, during a run."""
    effects = dict.fromkeys(tool_effects(policy, tool_name, tool_input, cwd, root))
    return _gravest(map(Judge(policy, root, tool_input).for_lead, effects))


def written_files(
    policy: Policy, tool_name: str, tool_input: Mapping[str, Any], cwd: str, root: str
) -> list[str]:
    """What a call is known to change in the project and its related repositories, as paths from the root.

    A folder ends in a slash. `git stash` and its like change `./`.
    """
    judge = Judge(policy, root, tool_input)
    paths = set()
    for effect in tool_effects(policy, tool_name, tool_input, cwd, root):
        place = judge.place(effect) if effect.kind in (WRITE, REFORMAT, REMOVE) else None
        if effect.kind == REWRITE and effect.words[:1] == ("git",):
            paths.add("./")
        elif place and place.repo and is_known(place.path):
            path = posixpath.normpath(f"{place.repo}/{place.path}")
            if not os.path.isdir(place.real):
                paths.add(path)
            elif effect.kind != REFORMAT:  # Formatting a folder loses nobody's work.
                paths.add(f"{path}/")
    return sorted(paths)


def is_migration(policy: Policy, path: str) -> bool:
    return is_a("migrations", path, policy)


def _gravest(refusals: Iterable[Refusal | None]) -> Refusal | None:
    """Consent covers a whole call, so it is asked for only when nothing else in the call is refused."""
    return min(filter(None, refusals), key=lambda each: each.needs_consent, default=None)

"""The guard: may this role make this tool call? It looks at files, but changes and runs nothing.

`tool_calls` works out a call's effects, with `scripts` and `programs` for a shell call. `access`
says who may have them. docs/access.md has the rules.
"""

import os
import posixpath
from collections.abc import Iterable, Mapping
from typing import Any

from agentteam.runtime.guard.access.file_kinds import belongs_to, fits_gitignore, is_migration
from agentteam.runtime.guard.access.judge import Judge
from agentteam.runtime.guard.access.refusals import Refusal
from agentteam.runtime.guard.effects import Effect, Kind, is_known
from agentteam.runtime.guard.tool_calls import call_effects
from agentteam.runtime.policy import Policy

__all__ = [
    "Refusal",
    "beyond_paths",
    "is_left_to_watch",
    "is_migration",
    "is_release_file",
    "lead_refusal",
    "refusal",
    "written_files",
]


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
    """Why the role may not make the call, or None. An agent that is not ours is never refused."""
    grant = policy.roles.get(role)
    if grant is None:
        return None
    judge = Judge(policy, root, tool_input)
    effects = call_effects(policy, tool_name, tool_input, cwd, root)
    return _gravest(judge.for_role(grant, effect, user_agreed=user_agreed) for effect in effects)


def is_left_to_watch(policy: Policy, role: str, effects: Iterable[Effect], root: str) -> bool:
    """Whether only a comparison of the tree can tell if a call oversteps the role."""
    judge = Judge(policy, root, {})
    return any(judge.is_left_to_watch(policy.roles[role], effect) for effect in effects)


def beyond_paths(policy: Policy, role: str, paths: Iterable[str], root: str) -> list[str]:
    """Those of the paths, which are from the root, that are not the role's to change."""
    judge = Judge(policy, root, {})
    beyond = []
    for path in paths:
        effect = Effect(Kind.WRITE, os.path.join(root, path))
        found = judge.for_role(policy.roles[role], effect, user_agreed=False)
        # A generated file is changed by a program, which is just what has happened.
        if found and found.cause != "generated":
            beyond.append(path)
    return beyond


def lead_refusal(
    policy: Policy, tool_name: str, tool_input: Mapping[str, Any], cwd: str, root: str
) -> Refusal | None:
    """Why the lead may not make the call during a run, or None."""
    judge = Judge(policy, root, tool_input)
    return _gravest(map(judge.for_lead, call_effects(policy, tool_name, tool_input, cwd, root)))


def written_files(
    policy: Policy, tool_name: str, tool_input: Mapping[str, Any], cwd: str, root: str
) -> list[str]:
    """The paths, from the root, that a call is known to change here and in related repositories.

    A folder ends in a slash. `git stash` and its like change `./`.
    """
    judge = Judge(policy, root, tool_input)
    paths = set()
    for effect in call_effects(policy, tool_name, tool_input, cwd, root):
        if effect.kind == Kind.REWRITE and effect.words[:1] == ("git",):
            paths.add("./")
        if effect.kind not in (Kind.WRITE, Kind.REFORMAT, Kind.REMOVE):
            continue
        place = judge.place(effect)
        if not place or not place.repo or not is_known(place.path):
            continue
        path = posixpath.normpath(f"{place.repo}/{place.path}")
        if not os.path.isdir(place.real):
            paths.add(path)
        elif effect.kind != Kind.REFORMAT:  # Formatting a folder loses nobody's work.
            paths.add(f"{path}/")
    return sorted(paths)


def is_release_file(policy: Policy, role: str, path: str) -> bool:
    """Whether a path is a version or changelog file, or one that the config gives this role."""
    grant = policy.roles.get(role)
    if grant and fits_gitignore(path, grant.paths):
        return True
    return belongs_to("release", path, policy)


def _gravest(refusals: Iterable[Refusal | None]) -> Refusal | None:
    """The first outright refusal, or else the first request for consent.

    Consent covers a whole call, so it is asked for only when nothing else in it is refused.
    """
    request = None
    for each in refusals:
        if each and not each.needs_consent:
            return each
        request = request or each
    return request

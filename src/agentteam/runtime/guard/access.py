"""Which effects each access level allows, and which the lead may have during a run."""

import os
from collections.abc import Mapping
from typing import Any

from agentteam import layout
from agentteam.runtime.guard import effects as fx
from agentteam.runtime.guard.effects import Effect, is_known
from agentteam.runtime.guard.inline_tests import changes_only_tests, has_inline_tests
from agentteam.runtime.guard.places import (
    ENFORCING,
    TEAM_FILES,
    Place,
    below,
    holds,
    is_a,
    is_scratch,
    is_under,
    locate,
    matches_any,
)
from agentteam.runtime.guard.refusals import Refusal, refuse, refuse_role
from agentteam.runtime.policy import Grant, Policy
from agentteam.secret_files import is_secret

_CHANGES = (fx.WRITE, fx.REFORMAT, fx.REMOVE, fx.FOLDER)
_ON_PATHS = (fx.READ, fx.MENTION, *_CHANGES)
_CHECKING = {fx.CHECK, fx.INIT}
_MAY = {
    "inspect": set(),
    "check": _CHECKING,
    "tests": _CHECKING,
    "docs": {*_CHECKING, fx.DOCS},
    "code": {
        *_CHECKING,
        fx.DOCS,
        fx.BUILD,
        fx.BUMP,
        fx.REWRITE,
        fx.RUN,
        fx.UNCLEAR,
        fx.STAGE,
        fx.SWITCH,
    },
    "release": {*_CHECKING, fx.BUILD, fx.BUMP, fx.STAGE, fx.COMMIT},
}
_RELEASE_WITH_CONSENT = (fx.OUTWARD, fx.SWITCH)
_LEAD_WITH_CONSENT = (fx.OUTWARD, fx.COMMIT, fx.STEER, fx.BUMP, fx.SWITCH)
_NOT_FILES = ("/dev/null", "/dev/stdout", "/dev/stderr", "/dev/tty", "/dev/fd/1", "/dev/fd/2")


class Judge:
    def __init__(self, policy: Policy, root: str, tool_input: Mapping[str, Any]) -> None:
        self.policy, self.root, self.tool_input = policy, root, tool_input

    def place(self, effect: Effect) -> Place | None:
        if effect.kind not in _ON_PATHS or effect.subject in _NOT_FILES:
            return None
        return locate(effect.subject, self.root, self.policy.related_repos)

    def for_role(self, grant: Grant, effect: Effect, *, user_agreed: bool) -> Refusal | None:
        if effect.kind in _ON_PATHS:
            place = self.place(effect)
            cause = place and (
                _closed_to_all(effect, place) or self._closed_to(grant, effect, place)
            )
            return refuse_role(cause, place.path, grant, self.policy) if place and cause else None
        if self._may_do(grant, effect):
            return None
        if grant.access == "release" and effect.kind in _RELEASE_WITH_CONSENT:
            return None if user_agreed else refuse("consent", effect.subject)
        return refuse_role(effect.kind, effect.subject, grant, self.policy)

    def for_lead(self, effect: Effect) -> Refusal | None:
        if effect.kind in _LEAD_WITH_CONSENT:
            return refuse("consent", effect.subject)
        if effect.kind in (fx.REWRITE, fx.UNREADABLE):
            return refuse(
                "lead edits" if effect.kind == fx.REWRITE else effect.kind, effect.subject
            )
        place = None if effect.kind == fx.READ else self.place(effect)
        if place is None or place.repo is None or _is_report(effect, place):
            return None
        if is_under(place.path, ENFORCING) or (
            effect.kind == fx.REMOVE and holds(place.path, ENFORCING)
        ):
            return refuse("enforcing", place.path)
        if effect.kind == fx.MENTION:
            return None
        return refuse("consent" if is_under(place.path, TEAM_FILES) else "lead edits", place.path)

    def _may_do(self, grant: Grant, effect: Effect) -> bool:
        if effect.kind == fx.SPAWN:
            return self._may_start(grant, effect)
        if effect.kind in _MAY.get(grant.access, ()) or (
            grant.commit and effect.kind in (fx.STAGE, fx.COMMIT)
        ):
            return True
        return effect.kind not in (fx.STEER, fx.UNREADABLE) and _is_widened(grant, effect)

    def _closed_to(self, grant: Grant, effect: Effect, place: Place) -> str | None:
        if effect.kind not in _CHANGES or _is_widened(grant, effect):
            return None
        if (
            place.repo == "."
            and is_known(place.path)
            and matches_any(_as_matched(effect, place), grant.paths)
        ):
            return None
        if grant.read_only:
            return "read-only"
        if _is_memory(grant, place):
            return None
        if place.repo is None:
            return (
                None if grant.access == "code" and is_scratch(place.real, self.root) else "outside"
            )
        if grant.folders and place.repo == "." and not _is_within(place.path, grant.folders):
            return "other folder"
        if grant.access == "code" or self._is_own_file(grant, effect, place):
            return None
        return (
            "not a test"
            if grant.access == "tests" and has_inline_tests(place.path)
            else "other file"
        )

    def _is_own_file(self, grant: Grant, effect: Effect, place: Place) -> bool:
        if fx.ANYTHING in place.path:
            return False
        if is_a(grant.access, _as_matched(effect, place), self.policy):
            return True
        by_tool = "command" not in self.tool_input
        return (
            grant.access == "tests" and by_tool and changes_only_tests(place.real, self.tool_input)
        )

    def _may_start(self, grant: Grant, effect: Effect) -> bool:
        skill = effect.subject.removeprefix("/").removeprefix(f"{self.policy.plugin}:")
        if skill == "fact-check" or "Agent" in grant.tools:
            return True
        # A skill may run commands that no hook sees, so only a role that may run anything gets the project's own.
        path = os.path.join(self.root, layout.SKILLS, skill, "SKILL.md")
        if (
            grant.access != "code"
            or not skill
            or skill.startswith("agent-team")
            or not os.path.isfile(path)
        ):
            return False
        with open(path, encoding="utf-8", errors="replace") as file:
            return not any(line.startswith("context:") and "fork" in line for line in file)


def _closed_to_all(effect: Effect, place: Place) -> str | None:
    if _is_secret(effect, place):
        return "secret"
    if effect.kind == fx.READ or place.repo is None or _is_report(effect, place):
        return None
    if effect.kind == fx.MENTION:
        return "team file" if is_under(place.path, (layout.HOME, *ENFORCING)) else None
    if is_under(place.path, TEAM_FILES):
        return "team file"
    if is_under(place.path, (".git",)):
        return "git file"
    return (
        "holds team files" if effect.kind == fx.REMOVE and holds(place.path, TEAM_FILES) else None
    )


def _is_secret(effect: Effect, place: Place) -> bool:
    names = (effect.subject, effect.subject.rstrip("*"), place.real)
    if not any(map(is_secret, names)) or os.path.isdir(place.real):
        return False
    # Making `.env` from its example shows nothing, and `process.env` as an argument is not a file.
    return effect.kind == fx.READ or os.path.isfile(place.real)


def _is_report(effect: Effect, place: Place) -> bool:
    return (
        effect.kind == fx.MENTION
        and is_under(place.path, (layout.RUNS,))
        and place.path.endswith(".md")
    )


def _is_memory(grant: Grant, place: Place) -> bool:
    """The folders that Claude Code gives an agent with `memory`."""
    path = (
        place.path
        if place.repo == "."
        else below(place.real, os.path.realpath(os.path.expanduser("~"))) or ""
    )
    return is_under(
        path,
        [f".claude/{folder}/{grant.name}" for folder in ("agent-memory", "agent-memory-local")],
    )


def _is_widened(grant: Grant, effect: Effect) -> bool:
    if effect.words[:1] and effect.words[0].startswith("mcp__"):
        return effect.words[0] in grant.tools
    if not grant.commands or not effect.words:
        return False
    from agentteam.runtime.guard.declared import is_among

    return is_among(effect.words, grant.commands)


def _is_within(path: str, folders: tuple[str, ...]) -> bool:
    return path.startswith(fx.ANYTHING) or any(
        each == "." or f"{path}/".startswith(f"{each}/") for each in folders
    )


def _as_matched(effect: Effect, place: Place) -> str:
    """A folder ends in a slash, which is how patterns tell it from a file."""
    return f"{place.path}/" if effect.kind == fx.FOLDER or os.path.isdir(place.real) else place.path

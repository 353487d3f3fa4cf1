"""Which effects each access level allows, and which the lead may have during a run."""

import os
from collections.abc import Mapping
from typing import Any

from agentteam import layout
from agentteam.claude_code.tools import MCP_PREFIX
from agentteam.runtime.guard.access.file_kinds import (
    ENFORCING,
    belongs_to,
    fits_gitignore,
    holds,
    is_under,
    team_files,
)
from agentteam.runtime.guard.access.generated import edited_by_hand
from agentteam.runtime.guard.access.inline_tests import changes_only_tests, has_inline_tests
from agentteam.runtime.guard.access.refusals import Refusal, refuse, refuse_generated, refuse_role
from agentteam.runtime.guard.effects import ANYTHING, Effect, Kind, is_known
from agentteam.runtime.guard.places import Place, below, is_scratch, locate
from agentteam.runtime.policy import Grant, Policy
from agentteam.secret_files import is_secret

_CHANGES = (Kind.WRITE, Kind.REFORMAT, Kind.REMOVE, Kind.MAKE_FOLDER)
_ON_PATHS = (Kind.READ, Kind.MENTION, *_CHANGES)

_CHECKING = (Kind.CHECK, Kind.SET_UP)
_PREPARING = (Kind.BUILD, Kind.BUMP, Kind.STAGE)
_CODING = (Kind.DOCS, Kind.REWRITE, Kind.RUN, Kind.UNCLEAR, Kind.SWITCH)
_ALLOWED_BY_LEVEL = {
    "inspect": (),
    "check": _CHECKING,
    "tests": _CHECKING,
    "docs": (*_CHECKING, Kind.DOCS),
    "code": (*_CHECKING, *_PREPARING, *_CODING),
    "release": (*_CHECKING, *_PREPARING, Kind.COMMIT),
}
_RELEASE_WITH_CONSENT = (Kind.OUTWARD, Kind.SWITCH)
_LEAD_WITH_CONSENT = (Kind.OUTWARD, Kind.COMMIT, Kind.STEER, Kind.BUMP, Kind.SWITCH)
_NOT_FILES = ("/dev/null", "/dev/stdout", "/dev/stderr", "/dev/tty", "/dev/fd/1", "/dev/fd/2")


class Judge:
    """Judges the effects of one tool call. A cause is a key of the texts in `refusals`."""

    def __init__(self, policy: Policy, root: str, tool_input: Mapping[str, Any]) -> None:
        self._policy = policy
        self._root = root
        self._tool_input = tool_input
        self._team_files = team_files(policy)

    def place(self, effect: Effect) -> Place | None:
        """The file or folder that an effect is on, if it is on one."""
        if effect.kind not in _ON_PATHS or effect.subject in _NOT_FILES:
            return None
        return locate(effect.subject, self._root, self._policy.related_repos)

    def for_role(self, grant: Grant, effect: Effect, *, user_agreed: bool) -> Refusal | None:
        if effect.kind in _ON_PATHS:
            return self._path_refusal(grant, effect)
        if self._may_do(grant, effect):
            return None
        if grant.access == "release" and effect.kind in _RELEASE_WITH_CONSENT:
            return None if user_agreed else refuse("consent", effect.subject)
        return refuse_role(effect.kind, effect.subject, grant, self._policy)

    def for_lead(self, effect: Effect) -> Refusal | None:
        if effect.kind in _LEAD_WITH_CONSENT:
            return refuse("consent", effect.subject)
        if effect.kind == Kind.REWRITE:
            return refuse("lead edits", effect.subject)
        if effect.kind == Kind.UNREADABLE:
            return refuse(effect.kind, effect.subject)

        place = self.place(effect)
        if not place or not place.repo or effect.kind == Kind.READ or _is_report(effect, place):
            return None
        removes_enforcing = effect.kind == Kind.REMOVE and holds(place.path, ENFORCING)
        if removes_enforcing or is_under(place.path, ENFORCING):
            return refuse("enforcing", place.path)
        if effect.kind == Kind.MENTION:
            return None
        if is_under(place.path, self._team_files):
            return refuse("consent", place.path)
        return refuse("lead edits", place.path)

    def _may_do(self, grant: Grant, effect: Effect) -> bool:
        if effect.kind == Kind.START_AGENT:
            return self._may_start(grant, effect.subject)
        if effect.kind in _ALLOWED_BY_LEVEL.get(grant.access, ()):
            return True
        if grant.commit and effect.kind in (Kind.STAGE, Kind.COMMIT):
            return True
        return effect.kind not in (Kind.STEER, Kind.UNREADABLE) and self._is_widened(grant, effect)

    def _may_start(self, grant: Grant, skill: str) -> bool:
        """Whether a role may use a skill, or with no skill, start an agent."""
        skill = skill.removeprefix("/").removeprefix(f"{self._policy.plugin}:")
        if skill == "fact-check" or "Agent" in grant.tools:
            return True
        # A skill may run commands that no hook sees, so it takes a role that may run anything.
        if grant.access != "code" or not skill or skill.startswith("agent-team"):
            return False
        path = os.path.join(self._root, layout.SKILLS, skill, "SKILL.md")
        if not os.path.isfile(path):
            return False
        with open(path, encoding="utf-8", errors="replace") as file:
            return not any(line.startswith("context:") and "fork" in line for line in file)

    def _is_widened(self, grant: Grant, effect: Effect) -> bool:
        """Whether the role was given this very command or MCP tool."""
        if effect.words and effect.words[0].startswith(MCP_PREFIX):
            return effect.words[0] in grant.tools
        if not grant.commands or not effect.words:
            return False
        from agentteam.runtime.guard.programs.declared import starts_with_one_of

        return starts_with_one_of(self._policy.catalogue(), effect.words, grant.commands)

    def _path_refusal(self, grant: Grant, effect: Effect) -> Refusal | None:
        place = self.place(effect)
        if place is None:
            return None
        cause = self._cause_for_every_role(effect, place)
        if cause is None and effect.kind in _CHANGES:
            cause = self._cause_for_role(grant, effect, place)
        if cause is None:
            return self._generated_refusal(grant, effect, place)
        return refuse_role(cause, place.path, grant, self._policy)

    def _generated_refusal(self, grant: Grant, effect: Effect, place: Place) -> Refusal | None:
        entry = edited_by_hand(self._policy, effect, place, self._tool_input)
        if entry is None:
            return None
        if fits_gitignore(place.path, grant.paths) or self._is_widened(grant, effect):
            return None
        return refuse_generated(place.path, entry.command, grant)

    def _cause_for_every_role(self, effect: Effect, place: Place) -> str | None:
        if _is_secret(effect, place):
            return "secret"
        if effect.kind == Kind.READ or place.repo is None or _is_report(effect, place):
            return None
        if effect.kind == Kind.MENTION:
            return "team file" if is_under(place.path, (layout.HOME, *ENFORCING)) else None
        if is_under(place.path, self._team_files):
            return "team file"
        if is_under(place.path, (".git",)):
            return "git file"
        if effect.kind == Kind.REMOVE and holds(place.path, self._team_files):
            return "holds team files"
        return None

    def _cause_for_role(self, grant: Grant, effect: Effect, place: Place) -> str | None:
        """Why this role may not change a place, or None if it may."""
        path = place.path
        if effect.kind == Kind.MAKE_FOLDER or os.path.isdir(place.real):
            path += "/"  # This is how patterns tell a folder from a file.
        is_listed = place.repo == "." and is_known(path) and fits_gitignore(path, grant.paths)
        if is_listed or self._is_widened(grant, effect):
            return None
        if grant.read_only:
            return "read-only"
        if _is_memory(grant, place):
            return None
        if place.repo is None:
            may_use_scratch = grant.access == "code" and is_scratch(place.real, self._root)
            return None if may_use_scratch else "outside"
        if grant.folders and place.repo == "." and not _is_within(place.path, grant.folders):
            return "other folder"
        if grant.access == "code":
            return None
        if ANYTHING not in path and belongs_to(grant.access, path, self._policy):
            return None
        if grant.access == "tests" and has_inline_tests(path):
            is_editing_tool = "command" not in self._tool_input
            if is_editing_tool and changes_only_tests(place.real, self._tool_input):
                return None
            return "not a test"
        return "other file"


def _is_secret(effect: Effect, place: Place) -> bool:
    names = (effect.subject, effect.subject.rstrip("*"), place.real)
    if not any(map(is_secret, names)) or os.path.isdir(place.real):
        return False
    # Making `.env` from its example shows nothing, and the argument `process.env` is no file.
    return effect.kind == Kind.READ or os.path.isfile(place.real)


def _is_report(effect: Effect, place: Place) -> bool:
    """Whether a role's report is handed to a program, as to `gh pr comment`."""
    is_report = is_under(place.path, (layout.RUNS,)) and place.path.endswith(".md")
    return is_report and effect.kind == Kind.MENTION


def _is_memory(grant: Grant, place: Place) -> bool:
    """Whether a place is in a folder that Claude Code gives an agent with `memory`."""
    path = place.path
    if place.repo != ".":
        path = below(place.real, os.path.realpath(os.path.expanduser("~"))) or ""
    folders = (f".claude/agent-memory/{grant.name}", f".claude/agent-memory-local/{grant.name}")
    return is_under(path, folders)


def _is_within(path: str, folders: tuple[str, ...]) -> bool:
    if path.startswith(ANYTHING) or "." in folders:
        return True
    return any(f"{path}/".startswith(f"{folder}/") for folder in folders)

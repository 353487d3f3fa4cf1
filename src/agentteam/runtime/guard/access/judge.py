"""Which effects each access level allows, and which the lead may have during a run."""

import os
from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from typing import Any

from agentteam import layout
from agentteam.claude_code.tools import MCP_PREFIX
from agentteam.runtime.guard.access.file_kinds import (
    ENFORCING,
    belongs_to,
    fits_gitignore,
    holds,
    holds_fitting_file,
    is_ignored,
    is_under,
    team_files,
)
from agentteam.runtime.guard.access.generated import edited_by_hand
from agentteam.runtime.guard.access.refusals import (
    Refusal,
    ask,
    refuse,
    refuse_generated,
    refuse_role,
)
from agentteam.runtime.guard.effects import ANYTHING, Effect, Kind, is_known
from agentteam.runtime.guard.places import Place, below, is_scratch, locate, may_be_anothers_scratch
from agentteam.runtime.policy import WATCH, Grant, Policy
from agentteam.secret_files import is_secret

_CHANGES = (Kind.WRITE, Kind.REFORMAT, Kind.REMOVE, Kind.MAKE_FOLDER, Kind.OUTPUT)
_ON_PATHS = (Kind.READ, Kind.MENTION, *_CHANGES)

_CHECKING = (Kind.CHECK, Kind.SET_UP, Kind.BUILD)
_PREPARING = (Kind.PACKAGE, Kind.BUMP, Kind.STAGE)
_UNKNOWN = (Kind.RUN, Kind.UNCLEAR)
_CODING = (*_UNKNOWN, Kind.DOCS, Kind.FETCH, Kind.REWRITE, Kind.ALTER, Kind.SWITCH)
_ALLOWED_BY_LEVEL = {
    "inspect": (),
    "check": _CHECKING,
    "tests": _CHECKING,
    "docs": (*_CHECKING, Kind.DOCS),
    "code": (*_CHECKING, *_PREPARING, *_CODING),
    "release": (*_CHECKING, *_PREPARING, Kind.COMMIT),
}
# None of these is known to do harm, so `watch` lets any role have them.
_WATCHED = (*_CHECKING, *_UNKNOWN, Kind.DOCS, Kind.FETCH)
# The user is asked about each such call. To agree to a release is not to agree to these.
_ALWAYS_ASKED = (Kind.DESTROY, Kind.OTHER_HOST)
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
        if effect.kind == Kind.CALL:
            return self._denied_command(grant, effect)
        if self._may_do(grant, effect) or self.is_left_to_watch(grant, effect):
            return None
        if effect.kind in _ALWAYS_ASKED and not grant.read_only:
            return ask(effect.kind, effect.subject, effect.words)
        if grant.access == "release" and effect.kind in _RELEASE_WITH_CONSENT:
            return None if user_agreed else ask("consent", effect.subject, effect.words)
        return refuse_role(effect.kind, effect.subject, grant, self._policy, effect.words)

    def is_left_to_watch(self, grant: Grant, effect: Effect) -> bool:
        """Whether only a comparison of the tree can tell if the effect oversteps the role."""
        if self._policy.guard != WATCH or effect.kind not in _WATCHED:
            return False
        if effect.words and effect.words[0].startswith(MCP_PREFIX):
            return False  # What it does need not show in the tree.
        return effect.kind in _UNKNOWN or not self._may_do(grant, effect)

    def for_lead(self, effect: Effect) -> Refusal | None:
        if effect.kind in _ALWAYS_ASKED:
            return ask(effect.kind, effect.subject, effect.words)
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
        if effect.kind == Kind.MENTION or self._is_ignored_output(effect, place):
            return None
        if is_under(place.path, self._team_files):
            return refuse("consent", place.path)
        return refuse("lead edits", place.path)

    def _may_do(self, grant: Grant, effect: Effect) -> bool:
        if effect.kind == Kind.START_AGENT:
            return self._may_start(grant, effect.subject)
        if effect.kind in _ALLOWED_BY_LEVEL.get(grant.access, ()):
            return True
        if effect.kind == Kind.FETCH and "WebFetch" in grant.tools:
            return True
        if grant.commit and effect.kind in (Kind.STAGE, Kind.COMMIT):
            return True
        return effect.kind not in (Kind.STEER, Kind.UNREADABLE) and self._is_widened(grant, effect)

    def _may_start(self, grant: Grant, skill: str) -> bool:
        """Whether a role may use a skill, or with no skill, start an agent."""
        skill = skill.removeprefix("/").removeprefix(f"{self._policy.plugin}:")
        if skill == "fact-check" or "Agent" in grant.tools:
            return True
        if not skill or skill.startswith("agent-team"):
            return False
        if _fits_one_of(skill, grant.skills):
            return True
        # A skill may run commands that no hook sees, so it takes a role that may run anything.
        if grant.access != "code":
            return False
        path = os.path.join(self._root, layout.SKILLS, skill, "SKILL.md")
        if not os.path.isfile(path):
            return False
        with open(path, encoding="utf-8", errors="replace") as file:
            return not any(line.startswith("context:") and "fork" in line for line in file)

    def _is_widened(self, grant: Grant, effect: Effect) -> bool:
        """Whether the role was given this very command or MCP tool."""
        if effect.words and effect.words[0].startswith(MCP_PREFIX):
            return is_given_mcp_tool(grant, effect.words[0])
        if not grant.commands or not effect.words:
            return False
        from agentteam.runtime.guard.programs.declared import is_allowed_command

        return is_allowed_command(self._policy.catalogue(), effect.words, grant.commands)

    def _denied_command(self, grant: Grant, effect: Effect) -> Refusal | None:
        if not grant.denied_commands:
            return None
        from agentteam.runtime.guard.programs.declared import is_denied_command

        if is_denied_command(self._policy.catalogue(), effect.words, grant.denied_commands):
            return refuse_role("denied command", effect.subject, grant, self._policy, effect.words)
        return None

    def _is_ignored_output(self, effect: Effect, place: Place) -> bool:
        """Whether a check or a build writes a file that is no part of the work: git ignores it."""
        if effect.kind != Kind.OUTPUT or place.repo != "." or not is_known(place.path):
            return False
        # Some tools empty the folder that they are given.
        return not os.path.isdir(place.real) and is_ignored(place.real, self._root)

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
        if _is_denied(grant, effect, place, path):
            return "denied path"
        is_listed = place.repo == "." and is_known(path) and fits_gitignore(path, grant.paths)
        if is_listed or self._is_widened(grant, effect):
            return None
        if self._is_no_part_of_the_work(grant, effect, place):
            clears_scratch = place.repo is None and effect.kind == Kind.REMOVE
            if clears_scratch and grant.access != "code" and may_be_anothers_scratch(place.real):
                return "shared scratch"
            return None
        if grant.read_only:
            return "read-only"
        if _is_memory(grant, place):
            return None
        if place.repo is None:
            return "outside"
        if grant.folders and place.repo == "." and not _is_within(place.path, grant.folders):
            return "other folder"
        if grant.access == "code":
            return None
        return self._cause_by_kind_of_file(grant, place, path)

    def _cause_by_kind_of_file(self, grant: Grant, place: Place, path: str) -> str | None:
        """Why a role that edits one kind of file may not change this one, or None if it may."""
        if ANYTHING not in path and belongs_to(grant.access, path, self._policy):
            return None
        from agentteam.runtime.guard.access.inline_tests import changes_only_tests, has_inline_tests

        if grant.access == "tests" and has_inline_tests(path):
            is_editing_tool = "command" not in self._tool_input
            if is_editing_tool and changes_only_tests(place.real, self._tool_input):
                return None
            return "not a test"
        return "other file"

    def _is_no_part_of_the_work(self, grant: Grant, effect: Effect, place: Place) -> bool:
        """Whether a place is a scratch file, or where the role may send a build or a report."""
        if place.repo is None:
            # What a variable holds could lead anywhere.
            is_surely_there = grant.access == "code" or ANYTHING not in place.path
            return is_surely_there and is_scratch(place.real, self._root)
        is_new_output = effect.kind == Kind.OUTPUT and not os.path.isfile(place.real)
        if is_new_output and grant.access in ("code", "release"):
            return True
        return self._is_ignored_output(effect, place)


def is_given_mcp_tool(grant: Grant, tool: str) -> bool:
    """Whether the library names this very tool, or the config names it or its server."""
    whole_servers = [f"{name}__*" for name in grant.mcp_tools]
    return tool in grant.tools or _fits_one_of(tool, [*grant.mcp_tools, *whole_servers])


def _fits_one_of(name: str, patterns: Sequence[str]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)


def _is_denied(grant: Grant, effect: Effect, place: Place, path: str) -> bool:
    """Whether a change reaches a path that the config denies the role."""
    if not grant.denied_paths or place.repo != ".":
        return False
    if fits_gitignore(path, grant.denied_paths):
        return True
    reaches_inside = effect.kind != Kind.MAKE_FOLDER and os.path.isdir(place.real)
    return reaches_inside and holds_fitting_file(place, grant.denied_paths)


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

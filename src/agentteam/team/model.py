"""Roles, the user's choices, and the team that follows from them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from agentteam.probing.facts import Facts
    from agentteam.team.workflows import Workflow

ACCESS_LEVELS = ("inspect", "check", "tests", "docs", "code", "release")
READ_ONLY_ACCESS = ("inspect", "check")
EVERY_ROLE = "default"  # The key in `models` that `--model MODEL` sets.


@dataclass(frozen=True)
class Trigger:
    """Either a gitignore-style `path` or a kind of `fact`."""

    path: str = ""
    fact: str = ""
    value: str = ""
    at_least: int = 1
    lines_over: int = 0


@dataclass(frozen=True)
class Role:
    name: str
    description: str
    prompt_body: str
    include: str = "opt-in"
    access: str = "code"
    tools: tuple[str, ...] = ()
    """Claude Code's names. Empty: the role inherits every tool."""
    model: str = ""
    max_turns: int | None = None
    triggers_on: tuple[Trigger, ...] = ()
    component: str = ""
    """`backend` or `frontend`: the role works in the components of that side only."""
    tuning: str | None = None
    """A template over the facts that becomes "For this repo". None: the general one."""
    summary: str = ""
    """Like `tuning`, a template over the facts: the role's line in the proposal."""
    passthrough: Mapping[str, Any] = field(default_factory=dict)
    """Claude Code's other agent fields."""
    origins: Mapping[str, tuple[str, int | None]] = field(default_factory=dict)
    """The file and line that gave each key."""

    @property
    def read_only(self) -> bool:
        return self.access in READ_ONLY_ACCESS


@dataclass(frozen=True)
class Library:
    roles: Mapping[str, Role]
    workflows: Mapping[str, Workflow]


@dataclass(frozen=True)
class Widening:
    """What the config lets one role do beyond its access."""

    commands: tuple[str, ...] = ()
    paths: tuple[str, ...] = ()
    commit: bool = False


@dataclass(frozen=True)
class Config:
    """`.agentteam/config.toml`."""

    workflows: tuple[str, ...] = ("team",)
    clients: tuple[str, ...] = ("claude",)
    hooks: bool = True
    with_roles: tuple[str, ...] = ()
    without_roles: tuple[str, ...] = ()
    models: Mapping[str, str] = field(default_factory=dict)
    facts: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Values that replace what was probed, by kind. An empty tuple says that there is none."""
    plugins: tuple[str, ...] = ()
    allow: Mapping[str, Widening] = field(default_factory=dict)
    related_repos: tuple[str, ...] = ()
    """Other repositories that a ticket may change, as paths from the root."""
    out_of_scope_repos: tuple[str, ...] = ()
    silenced: tuple[str, ...] = ()
    """`[check] ignore`: findings that `check` leaves out."""


@dataclass(frozen=True)
class Choice:
    """Whether a role of the library is on the team, and why."""

    role: Role
    selected: bool
    reason: str


@dataclass(frozen=True)
class Member:
    role: Role
    """With the model that the config gives it."""
    prompt: str
    """The whole client-neutral body: the job, then "For this repo"."""
    summary: str = ""
    reason: str = ""
    folders: tuple[str, ...] = ()
    """The components that the role is confined to. Empty: the whole repository."""


@dataclass(frozen=True)
class Team:
    members: tuple[Member, ...]
    """The roles that we write and guard."""
    own_agents: Mapping[str, str]
    """The user's own Claude Code agents: the path of each, by name. They fill a step of that name as advice."""
    choices: tuple[Choice, ...]
    workflows: tuple[Workflow, ...]
    facts: Facts
    config: Config

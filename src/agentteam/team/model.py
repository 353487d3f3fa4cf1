"""Roles, workflows, the user's choices, and the team that follows from them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from agentteam import layout
from agentteam.probing.facts import Facts
from agentteam.probing.stated import Stated
from agentteam.repo.fields import Fields
from agentteam.runtime.runs.plan import skill_of

ACCESS_LEVELS = ("inspect", "check", "tests", "docs", "code", "release")
READ_ONLY_ACCESS = ("inspect", "check")
SIDES = ("backend", "frontend")
EVERY_ROLE = "default"  # The key in `models` that `--model MODEL` sets.


@dataclass(frozen=True)
class Trigger:
    """What puts a role on the team: either a gitignore-style `path` or a kind of `fact`."""

    path: str = ""
    fact: str = ""
    value: str = ""
    at_least: int = 1
    lines_over: int = 0


@dataclass(frozen=True)
class Role:
    """A role as the library defines it. docs/roles.md describes the keys."""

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
    joins: str = ""
    """The role beside which it works in every workflow."""
    when: tuple[str, ...] = ()
    """Templates over the facts, for the paths that a change must touch to need the role."""
    known_as: tuple[str, ...] = ()
    """The names that people give their own agents for this job, the most usual first."""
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
class WorkflowStep:
    """One step. docs/workflows.md describes the keys that the fields are named after."""

    kind: str
    """`work`, `gate`, `verify`, `user`, or `lead` for what the lead is only asked to do."""
    text: str = ""
    roles: tuple[str, ...] = ()
    joined: tuple[str, ...] = ()
    """Those of the roles that are here through their own `joins`."""
    commands: tuple[str, ...] = ()
    """What a verify step runs. Empty: the project's checks."""
    one_of: bool = False
    required: bool = False
    if_on_team: bool = False
    optional: bool = False
    at_once: int = 1
    fixed_by: str = ""
    each: str = ""
    """Set on the steps that repeat: what one pass is called."""

    @property
    def named_roles(self) -> tuple[str, ...]:
        """The roles that the workflow itself gives the step."""
        return tuple(role for role in self.roles if role not in self.joined)


@dataclass(frozen=True)
class Workflow:
    name: str
    description: str
    steps: tuple[WorkflowStep, ...]
    input: str = "task"
    led_by: str = ""
    helpers: tuple[str, ...] = ()
    corrections: int = 2

    @property
    def skill(self) -> str:
        """The name of the skill that starts the workflow."""
        return skill_of(self.name)

    @property
    def each(self) -> str:
        """What one pass of the repeated steps is called. Empty if no step repeats."""
        for step in self.steps:
            if step.each:
                return step.each
        return ""

    @property
    def roles(self) -> tuple[str, ...]:
        """Every role that the workflow names."""
        return self._roles_for(self.steps)

    @property
    def brings(self) -> tuple[str, ...]:
        """The roles that enabling the workflow adds to the team."""
        steps = [replace(step, roles=step.named_roles) for step in self.steps]
        return self._roles_for(step for step in steps if not step.if_on_team)

    @property
    def is_review(self) -> bool:
        """Whether it judges a change that is already there, which begins at its input."""
        return self.input == "base" and all(step.kind != "work" for step in self.steps)

    @property
    def required(self) -> tuple[str, ...]:
        """The roles that the workflow cannot run without."""
        names: list[str] = []
        for step in self.steps:
            if step.required and step.one_of:
                names.extend(step.named_roles[-1:])  # The last choice is the one to fall back on.
            elif step.required:
                names.extend(step.named_roles)
        return _unique(names)

    @property
    def gates(self) -> tuple[str, ...]:
        """The roles that give a verdict."""
        names: list[str] = []
        for step in self.steps:
            if step.kind == "gate":
                names.extend(step.roles)
        return _unique(names)

    def _roles_for(self, steps: Iterable[WorkflowStep]) -> tuple[str, ...]:
        """The roles of these steps, between the one that leads and the helpers."""
        names = [self.led_by]
        for step in steps:
            names.extend(step.roles)
            names.append(step.fixed_by)
        names.extend(self.helpers)
        return _unique(names)


def _unique(names: list[str]) -> tuple[str, ...]:
    """The names in order, without repeats or empty ones."""
    return tuple(dict.fromkeys(filter(None, names)))


@dataclass(frozen=True)
class Library:
    """Every role and workflow that can be chosen, by name."""

    roles: Mapping[str, Role]
    workflows: Mapping[str, Workflow]
    catalogues: tuple[dict[str, Any], ...] = ()
    """What each library adds to the catalogue of tools, the lowest first."""
    config_defaults: tuple[Fields, ...] = ()
    """Each library's `config`, the lowest first."""


@dataclass(frozen=True)
class ExtraAccess:
    """What the config lets one role do beyond its access."""

    commands: tuple[str, ...] = ()
    paths: tuple[str, ...] = ()
    commit: bool = False
    skills: tuple[str, ...] = ()
    tools: tuple[str, ...] = ()
    """Tools of MCP servers. `*` is a wildcard, and a server's name means all its tools."""


@dataclass(frozen=True)
class DeniedAccess:
    """What the config forbids one role, whatever its access."""

    commands: tuple[str, ...] = ()
    paths: tuple[str, ...] = ()


@dataclass(frozen=True)
class Adoption:
    """`[adopted.AGENT]` in the config: what an adopted agent needs to go on doing its job."""

    access: str = ""
    """Empty: that of its role."""
    commands: tuple[str, ...] = ()
    tools: tuple[str, ...] = ()
    """`Agent`, and tools of MCP servers."""


MAX_TIMEOUT_SECONDS = 86_400


@dataclass(frozen=True)
class VerifyConfig:
    """`[verify]` in the config. Each command is as it is typed at the root."""

    commands: tuple[str, ...] | None = None
    """What `verify` runs. None stands for the project's checks."""
    timeout: int = 900
    """Seconds for each command."""
    red: tuple[str, ...] = ()
    """Checks that fail on a clean checkout."""
    slow: tuple[str, ...] = ()
    rewrites: tuple[str, ...] = ()


@dataclass(frozen=True)
class Config:
    """`.agentteam/config.toml`."""

    workflows: tuple[str, ...] = ("team",)
    clients: tuple[str, ...] = ("claude",)
    hooks: bool = True
    with_roles: tuple[str, ...] = ()
    without_roles: tuple[str, ...] = ()
    models: Mapping[str, str] = field(default_factory=dict)
    facts: Mapping[str, tuple[Stated, ...]] = field(default_factory=dict)
    """Values that replace what was probed, by kind. An empty tuple says that there is none."""
    plugins: tuple[str, ...] = ()
    guard: str = "strict"
    """Or `watch`, which leaves a program that the guard does not know to the client."""
    allow: Mapping[str, ExtraAccess] = field(default_factory=dict)
    deny: Mapping[str, DeniedAccess] = field(default_factory=dict)
    related_repos: tuple[str, ...] = ()
    """Other repositories that a ticket may change, as paths from the root."""
    out_of_scope_repos: tuple[str, ...] = ()
    silenced: tuple[str, ...] = ()
    """`[check] ignore`: findings that `check` leaves out."""
    verify: VerifyConfig = VerifyConfig()
    use: Mapping[str, str] = field(default_factory=dict)
    """By role, the user's own agent that fills it."""
    adopted: Mapping[str, Adoption] = field(default_factory=dict)
    private: bool = False
    """Git is kept from seeing the team, and the hooks are in the local settings."""

    @property
    def settings_file(self) -> str:
        """The file of Claude Code's settings that holds our hooks."""
        return layout.LOCAL_SETTINGS if self.private else layout.SETTINGS

    @property
    def repos_in_scope(self) -> list[str]:
        """The related repositories that a task may change, which snapshots therefore cover."""
        return sorted(set(self.related_repos) - set(self.out_of_scope_repos))


@dataclass(frozen=True)
class Choice:
    """Whether a role of the library is on the team, and why."""

    role: Role
    selected: bool
    reason: str
    agent: str = ""
    """The agent of the user's, with another name, that fills the role."""


@dataclass(frozen=True)
class Member:
    """A role on the team, tuned for the repository."""

    role: Role
    """With the model that the config gives it."""
    prompt: str
    """The whole client-neutral body: the job, then "For this repo"."""
    summary: str = ""
    reason: str = ""
    folders: tuple[str, ...] = ()
    """The components that the role is confined to. Empty: the whole repository."""
    when: tuple[str, ...] = ()
    """The patterns of the paths that a change must touch to need the role. Empty: any change."""


@dataclass(frozen=True)
class OwnAgent:
    """A Claude Code agent that the user wrote."""

    name: str
    path: str
    tools: tuple[str, ...] | None = None
    """None: it has every tool but the denied ones."""
    denied_tools: tuple[str, ...] = ()
    prompt: str = ""


@dataclass(frozen=True)
class Team:
    members: tuple[Member, ...]
    """The roles that we write and guard."""
    own_agents: Mapping[str, OwnAgent]
    """By name. One that has a role's name fills that role, unless `filled_by` says otherwise."""
    choices: tuple[Choice, ...]
    workflows: tuple[Workflow, ...]
    facts: Facts
    config: Config
    files_left_alone: frozenset[str] = frozenset()
    """The settings files that are left without our hooks, as when they cannot be read."""
    filled_by: Mapping[str, str] = field(default_factory=dict)
    """By role, the agent of another name that fills it."""
    filled: tuple[Member, ...] = ()
    """The roles that own agents fill. Each has only its facts for a prompt."""
    is_plugin: bool = False
    """Whether it serves many repositories, and so has the facts of none."""

    def agent_for(self, role: str) -> str:
        """Return the name of the agent that takes the role's steps."""
        return self.filled_by.get(role, role)

    def roles_of(self, agent: str) -> list[Member]:
        """Return the roles that an agent of the user's fills."""
        return [member for member in self.filled if self.agent_for(member.role.name) == agent]

    def has_agent(self, name: str) -> bool:
        return name in self.own_agents or any(each.role.name == name for each in self.members)

"""The steps that `init`, `update` and `check` share: from a path to the files that should be there."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from agentteam import layout
from agentteam.claude_code.hook_settings import with_hooks, without_hooks
from agentteam.clients.file import File
from agentteam.clients.render import known_clients, team_files
from agentteam.errors import AgentteamError
from agentteam.probing.engine import probe
from agentteam.probing.facts import Facts
from agentteam.repo.git import project_root
from agentteam.repo.reading import read_inside, resolve_inside
from agentteam.repo.repo import Repo
from agentteam.sync.plan import Plan, build_plan
from agentteam.sync.survey import Survey, survey
from agentteam.team.assemble import assemble, tune
from agentteam.team.config import NEW_CONFIG, config_text, parse_config
from agentteam.team.library import Layer, load_library
from agentteam.team.model import Choice, Config, Library, Member, Team
from agentteam.team.policy import compile_policy
from agentteam.team.selector import choose


@dataclass(frozen=True)
class Inspection:
    """A repository and the user's choices. `replace` gives one with other choices, and reads nothing twice."""

    repo: Repo
    survey: Survey
    library: Library
    config: Config
    saved_config: Config
    config_source: str
    new_library: Layer | None = None
    """Given by `--library`, and yet to be copied."""
    restored: frozenset[str] = frozenset()
    """Roles that are asked for now, and so come back even if the user deleted them."""

    @cached_property
    def facts(self) -> Facts:
        return probe(self.repo, overrides=self.config.facts, plugins=self.config.plugins)

    @cached_property
    def choices(self) -> list[Choice]:
        return choose(
            self.repo,
            self.facts,
            self.library,
            self.config,
            self.survey.deleted_roles - self.restored,
        )

    @property
    def selected_roles(self) -> list[str]:
        return [choice.role.name for choice in self.choices if choice.selected]

    @property
    def unselected_roles(self) -> list[str]:
        return [choice.role.name for choice in self.choices if not choice.selected]

    def tuned(self, choice: Choice) -> Member:
        """Return a role as it would be written for this repository, selected or not."""
        return tune(choice, self.repo, self.facts, self.library, self.config)


@dataclass(frozen=True)
class Proposal:
    team: Team
    files: tuple[File, ...]
    plan: Plan


def inspect(path: str | None, new_library: Layer | None = None) -> Inspection:
    root = project_root(path)
    layers = [new_library or _layer(root, layout.LIBRARY), _layer(root, layout.OWN_ROLES)]
    library = load_library([layer for layer in layers if layer])
    source = _read(root, layout.CONFIG) or NEW_CONFIG
    config = parse_config(source, library, known_clients())
    repo = Repo(root)
    _warn_of_misnamed(repo)
    return Inspection(repo, survey(root), library, config, config, source, new_library)


def _warn_of_misnamed(repo: Repo) -> None:
    """The files that people make by hand, as `.yml`, in other letters, or with the `.txt` that Notepad adds."""
    home = resolve_inside(repo.root, layout.HOME)
    for name in sorted(os.listdir(home)) if home and home.is_dir() else ():
        meant = name.lower().removesuffix(".txt").replace(".yml", ".yaml")
        path = f"{layout.HOME}/{meant}"
        if path in (layout.CONFIG, layout.OWN_ROLES) and not os.path.lexists(repo.root / path):
            repo.warn(f"{layout.HOME}/{name}: is not read. Rename it to {meant}.")


def propose(inspection: Inspection, *, adopt: bool = False) -> Proposal:
    """With `adopt`, the user's own agents that share a role's name are taken over."""
    repo, facts, choices = inspection.repo, inspection.facts, inspection.choices
    taken_over = {choice.role.name for choice in choices if choice.selected and adopt}
    own_agents = {
        name: path for name, path in inspection.survey.own_agents.items() if name not in taken_over
    }
    team = assemble(repo, facts, inspection.library, inspection.config, choices, own_agents)
    files = (*team_files(team), *_state_files(inspection, team))
    plan = build_plan(
        repo.root, files, facts=facts, choices=choices, restore=inspection.restored, adopt=adopt
    )
    return Proposal(team, files, plan)


def _state_files(inspection: Inspection, team: Team) -> Iterator[File]:
    if inspection.new_library:
        yield File(layout.LIBRARY, inspection.new_library.text, merged=False)
    yield File(
        layout.CONFIG,
        config_text(inspection.config_source, inspection.saved_config, team.config),
        merged=False,
    )
    for_claude = "claude" in team.config.clients
    yield File(layout.POLICY, compile_policy(team) if for_claude else "", merged=False)
    yield from _settings(inspection.repo, hooks=for_claude and team.config.hooks)


def _settings(repo: Repo, *, hooks: bool) -> Iterator[File]:
    try:
        before = _read(repo.root, layout.SETTINGS)
        after = with_hooks(before) if hooks else before and without_hooks(before)
    except AgentteamError as error:
        if hooks:
            repo.warn(
                f"{error.path} {error.cause}. It is left alone, so no hook enforces the team's rules"
            )
        return
    if hooks or after != before:
        yield File(layout.SETTINGS, after or "", merged=False)


def _layer(root: Path, path: str) -> Layer | None:
    text = _read(root, path)
    return None if text is None else Layer(path, text)


def _read(root: Path, path: str) -> str | None:
    return read_inside(root, path) if os.path.lexists(root / path) else None

"""The steps that `init`, `update` and `check` share: from a path to a plan for its files."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from agentteam import layout
from agentteam.claude_code.hook_settings import HookFile, with_hooks, without_hooks
from agentteam.clients.file import File
from agentteam.clients.render import hook_files, known_clients, runs_hooks, team_files, team_paths
from agentteam.errors import AgentteamError
from agentteam.probing.choices.broken_sources import refuse_broken_sources
from agentteam.probing.engine import choices_to_store, probe
from agentteam.probing.facts import Facts
from agentteam.probing.history.remembered import remembered_text
from agentteam.repo.git import git_top, project_root
from agentteam.repo.reading import read_inside, resolve_inside
from agentteam.repo.repo import Repo
from agentteam.runtime.policy import WATCH
from agentteam.sources.libraries import Libraries, LibraryRequest, open_libraries
from agentteam.sync.plan import Plan, build_plan
from agentteam.sync.records import choices_items, lost_a_command
from agentteam.sync.survey import Survey, survey
from agentteam.team.assemble import assemble, tune
from agentteam.team.checks import with_saved_rewrites
from agentteam.team.config import NEW_CONFIG, parse_config
from agentteam.team.config_saving import config_text
from agentteam.team.model import Choice, Config, Library, Member, Team
from agentteam.team.own_agents import refuse_clashing_roles
from agentteam.team.policy import compile_policy
from agentteam.team.selector import choose


@dataclass(frozen=True)
class Inspection:
    """A repository and the user's choices.

    `dataclasses.replace` gives one with other choices, which reads no file a second time.
    """

    repo: Repo
    survey: Survey
    library: Library
    config: Config
    """The saved config with this command's choices laid over it."""
    saved_config: Config
    config_source: str
    """The text of the saved config, whose comments and layout are kept."""
    libraries: Libraries
    """Where `library` comes from, and what this command changes about that."""
    restored: frozenset[str] = frozenset()
    """Roles that are asked for now, and so come back even if the user deleted them."""
    tree_only: bool = False
    """Git history and related repositories are not read, so every clone gives the same facts."""
    taken_over: frozenset[str] = frozenset()
    """The user's own agents that `add` or `--adopt` makes into roles."""

    @cached_property
    def facts(self) -> Facts:
        out_of_scope = self.config.out_of_scope_repos
        facts = probe(
            self.repo,
            overrides=self.config.facts,
            plugins=self.config.plugins,
            related_repos=[path for path in self.config.related_repos if path not in out_of_scope],
            tree_only=self.tree_only,
        )
        return with_saved_rewrites(facts, self.config)

    @cached_property
    def choices(self) -> list[Choice]:
        still_deleted = self.survey.deleted_roles - self.restored
        on_team = () if self.repo.chooses_afresh else self.survey.written_roles
        config = replace(self.config, use=self.filled_by)
        return choose(self.repo, self.facts, self.library, config, still_deleted, on_team)

    @cached_property
    def filled_by(self) -> dict[str, str]:
        """The config's `use`, without agents that are gone and roles that are left out."""
        written = self.survey.written_roles - self.survey.deleted_roles
        filled_by = {}
        for role, agent in self.config.use.items():
            is_there = agent in self.survey.own_agents or agent in written
            if is_there and role != agent and role not in self.config.without_roles:
                filled_by[role] = agent
        return filled_by

    @property
    def selected_roles(self) -> list[str]:
        return [choice.role.name for choice in self.choices if choice.selected]

    @property
    def unselected_roles(self) -> list[str]:
        return [choice.role.name for choice in self.choices if not choice.selected]

    def with_config(self, config: Config) -> "Inspection":
        """Return the inspection with other choices about roles, which need no second probe."""
        other = replace(self, config=config)
        other.__dict__["facts"] = self.facts  # Where `cached_property` keeps its value.
        return other

    def with_facts(self, facts: Facts) -> "Inspection":
        """Return the inspection with the same roles, tuned to other facts."""
        other = replace(self)
        other.__dict__.update(facts=facts, choices=self.choices)  # As `cached_property` does.
        return other

    def tuned(self, choice: Choice) -> Member:
        """Return a role as it would be written for this repository, selected or not."""
        return tune(choice, self.repo, self.facts, self.library, self.config)


@dataclass(frozen=True)
class Proposal:
    """A team, its files as they are generated, and the plan that merges them with the disk."""

    team: Team
    files: tuple[File, ...]
    plan: Plan


def inspect(
    path: str | None, request: LibraryRequest | None = None, *, here: bool = False
) -> Inspection:
    """Return the repository that holds `path`, with its library and config. It probes later.

    With `here`, the folder at `path` stands for the repository.
    """
    root = project_root(path, here=here)
    on_disk = _read_if_present(root, layout.CONFIG) or NEW_CONFIG
    found = survey(root)
    agents = [*found.own_agents, *found.adopted_agents]
    libraries = open_libraries(root, on_disk, request or LibraryRequest(), agents)
    config = _config_with(libraries, on_disk)

    repo = Repo(root, libraries.library.catalogues, below_top=git_top(root) not in (None, root))
    for warning in libraries.warnings:
        repo.warn(warning)
    _warn_of_misnamed_files(repo)
    return Inspection(
        repo=repo,
        survey=found,
        library=libraries.library,
        config=config,
        saved_config=config,
        config_source=libraries.config_source,
        libraries=libraries,
    )


def _config_with(libraries: Libraries, on_disk: str) -> Config:
    """Return the choices that hold with these libraries. `on_disk` is the config's saved text."""
    # The file is read as it is first, so that an error has the line that the user sees.
    try:
        config = parse_config(on_disk, libraries.library, known_clients())
    except AgentteamError as error:
        if libraries.previous and error.path == layout.CONFIG:
            # This raises if the fault was there before the library changed.
            parse_config(on_disk, libraries.previous, known_clients())
            error.hint = "The new library no longer has it. Take it out here, and try again."
        raise
    if libraries.config_source == on_disk:
        return config
    return parse_config(libraries.config_source, libraries.library, known_clients())


def _warn_of_misnamed_files(repo: Repo) -> None:
    """Warn of a config or library that someone made by hand under nearly the right name."""
    home = resolve_inside(repo.root, layout.HOME)
    if home is None or not home.is_dir():
        return
    for name in sorted(os.listdir(home)):
        # Notepad adds the `.txt`.
        meant = name.lower().removesuffix(".txt").replace(".yml", ".yaml")
        path = f"{layout.HOME}/{meant}"
        if path in (layout.CONFIG, layout.OWN_ROLES) and not os.path.lexists(repo.root / path):
            repo.warn(f"{layout.HOME}/{name}: is not read. Rename it to {meant}.")


def team_for(inspection: Inspection) -> Team:
    """Return the team that the inspection's choices give."""
    own_agents = dict(inspection.survey.own_agents)
    for name in inspection.taken_over:
        own_agents.pop(name, None)
    refuse_clashing_roles(inspection.filled_by, inspection.survey.own_agents, inspection.library)

    # What was derived for an agent must not pass to a role of ours that takes its place.
    on_team = inspection.survey.adopted_agents | inspection.taken_over
    adopted = {}
    for name, adoption in inspection.config.adopted.items():
        if name in on_team:
            adopted[name] = adoption
    return assemble(
        inspection.repo,
        inspection.facts,
        inspection.library,
        replace(inspection.config, adopted=adopted),
        inspection.choices,
        own_agents,
        inspection.filled_by,
    )


def propose(inspection: Inspection, *, adopt: bool = False) -> Proposal:
    """Return the team and what is to happen to each file. Nothing is written.

    With `adopt`, the manifest and other clients' agents that have a role's name are taken over.
    """
    team = team_for(inspection)
    files = (*team_files(team), *_state_files(inspection, team))
    written = {file.path for file in files}
    hook_paths = {file.path for file in hook_files(team.config.clients, team.config)}
    team = replace(team, files_left_alone=frozenset(hook_paths - written))
    plan = build_plan(
        inspection.repo.root,
        files,
        facts=inspection.facts,
        choices=inspection.choices,
        restore=inspection.restored,
        adopt=adopt,
        take_over=inspection.taken_over,
    )
    return Proposal(team, files, _with_stored_choices(inspection, plan))


def _with_stored_choices(inspection: Inspection, plan: Plan) -> Plan:
    """Return the plan with today's choices stored too. Raise if a broken file has spoilt them."""
    repo = inspection.repo
    if plan.pending and not repo.chooses_afresh:
        lost = lost_a_command(repo.root, inspection.facts)
        refuse_broken_sources(repo, inspection.facts, lost_a_command=lost)
    team_changes = repo.chooses_afresh or any(item.writes for item in plan.items)
    items = choices_items(repo.root, choices_to_store(repo), team_changes=team_changes)
    return replace(plan, items=(*plan.items, *items))


def _state_files(inspection: Inspection, team: Team) -> Iterator[File]:
    """Yield the files that are replaced, not merged. An empty text stands for no file."""
    yield from inspection.libraries.files

    config = config_text(inspection.config_source, inspection.saved_config, team.config)
    # A script that passes the same library again, from wherever, finds the team up to date.
    is_record = inspection.libraries.only_sources_change and config == inspection.config_source
    yield File(layout.CONFIG, config, merged=False, is_record=is_record)

    remembered = remembered_text(team.facts)
    if remembered or os.path.lexists(inspection.repo.root / layout.REMEMBERED):
        yield File(layout.REMEMBERED, remembered, merged=False)

    policy = ""
    if runs_hooks(team.config.clients):
        policy = compile_policy(team, team_paths(), repo=inspection.repo)
    yield File(layout.POLICY, policy, merged=False)

    wanted = hook_files(team.config.clients, team.config) if team.config.hooks else []
    for file in hook_files(known_clients(), team.config):
        if file in wanted:
            text = _with_hooks(inspection.repo, file, watch=team.config.guard == WATCH)
        else:
            text = _without_hooks(inspection.repo, file)
        if text is not None:
            yield File(file.path, text, merged=False, reason="our hooks, beside your own settings")


def _with_hooks(repo: Repo, file: HookFile, *, watch: bool) -> str | None:
    """Return a client's settings with our hooks, or None if the file must be left alone."""
    try:
        return with_hooks(_read_if_present(repo.root, file.path), file, watch=watch)
    except AgentteamError as error:
        repo.warn(
            f"{file.path} {error.cause}. It is left alone, so no hook enforces the team's rules"
        )
        return None


def _without_hooks(repo: Repo, file: HookFile) -> str | None:
    """Return a client's settings without our hooks, or None if there are none to take out."""
    try:
        before = _read_if_present(repo.root, file.path)
        if not before:
            return None
        after = without_hooks(before, file)
    except AgentteamError:
        # The team does not need this file, so a broken one is not ours to report.
        return None
    if after == before:
        return None
    return after or ""


def _read_if_present(root: Path, path: str) -> str | None:
    # A link that leads nowhere counts as present, so that reading it gives an error.
    if not os.path.lexists(root / path):
        return None
    return read_inside(root, path)

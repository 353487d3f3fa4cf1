"""Which roles are on the team, with a reason for each one in or out."""

from collections.abc import Collection
from dataclasses import replace

from agentteam.errors import AgentteamError
from agentteam.probing.facts import KINDS, PATH_KINDS, Fact, Facts
from agentteam.probing.projects.sides import side_of
from agentteam.repo.repo import Repo
from agentteam.team.model import SIDES, Choice, Config, Library, Role, Trigger
from agentteam.text import counted, listed

MAX_TRIGGERS_NAMED = 4


def choose(
    repo: Repo,
    facts: Facts,
    library: Library,
    config: Config,
    deleted: Collection[str] = (),
    on_team: Collection[str] = (),
) -> list[Choice]:
    """A choice for each role of the library. `deleted` are those whose file the user removed.

    A role that is `on_team` stays while anything of what brought it is left.
    """
    choices = []
    for role in library.roles.values():
        choice = _choice_by_user(role, config, deleted)
        if choice is None:
            choice = _choice_by_rules(role, repo, facts, library, config)
            if not choice.selected and role.name in on_team:
                choice = _choice_to_stay(role, repo, facts) or choice
        choices.append(choice)
    return choices


def refuse_dropping_required(library: Library, config: Config, own_agents: Collection[str]) -> None:
    """Raise an error if the config leaves out a role that an enabled workflow needs."""
    for name in config.workflows:
        for role in library.workflows[name].required:
            if role in config.without_roles and role not in own_agents:
                raise AgentteamError(
                    f"the {name} workflow cannot run without the role '{role}'",
                    hint=f"Keep it (--with {role}), "
                    f"or take '{name}' out of 'workflows' in the config.",
                )


def folders_of(side: str, repo: Repo, facts: Facts) -> tuple[str, ...]:
    """The components and related repositories that are on this side, `backend` or `frontend`."""
    here = [folder for folder in facts.values("component") if side_of(repo, folder) == side]
    related = facts.all("related_repo")
    elsewhere = [fact.value for fact in related if fact.detail == side]
    other_sides = {fact.detail for fact in related} - {side, ""}
    # Where the other side has a repository of its own, this one as a whole may be this side.
    if other_sides and not here and not elsewhere:
        own_side = side_of(repo, ".") or "backend"
        if own_side == side:
            here = ["."]
    return (*here, *elsewhere)


def _choice_by_user(role: Role, config: Config, deleted: Collection[str]) -> Choice | None:
    if role.name in config.without_roles:
        return Choice(role, False, "you left it out")
    if agent := config.use.get(role.name):
        return Choice(role, True, f"your {agent} fills it", agent)
    if role.name in deleted:
        return Choice(role, False, f"you deleted it; --with {role.name} brings it back")
    if role.name in config.with_roles:
        return Choice(role, True, "you asked for it")
    return None


def _choice_by_rules(
    role: Role, repo: Repo, facts: Facts, library: Library, config: Config
) -> Choice:
    """What the role's `include`, its triggers and the enabled workflows decide."""
    if role.include == "always":
        return Choice(role, True, "on every team")
    if role.include == "auto":
        for trigger in role.triggers_on:
            if reason := _why_triggered(trigger, repo, facts):
                return Choice(role, True, reason)
    for name in config.workflows:
        if role.name in library.workflows[name].brings:
            if role.component and not all(folders_of(side, repo, facts) for side in SIDES):
                return Choice(role, False, "no separate backend and frontend")
            return Choice(role, True, f"the {name} workflow uses it")
    return Choice(role, False, _why_left_out(role, library, facts))


def _choice_to_stay(role: Role, repo: Repo, facts: Facts) -> Choice | None:
    """The choice to keep a role whose trigger is still partly met, or None."""
    if role.include != "auto":
        return None
    for trigger in role.triggers_on:
        relaxed = replace(trigger, at_least=1, lines_over=trigger.lines_over // 2)
        if reason := _why_triggered(relaxed, repo, facts):
            return Choice(role, True, reason)
    return None


def _why_triggered(trigger: Trigger, repo: Repo, facts: Facts) -> str:
    """What in the repository meets the trigger, in words. Empty if nothing does."""
    if trigger.fact:
        return _fact_reason(trigger, facts)
    return _path_reason(trigger, repo)


def _matching_facts(trigger: Trigger, facts: Facts) -> list[Fact]:
    found = facts.all(trigger.fact)
    if not trigger.value:
        return found
    return [fact for fact in found if fact.value.lower() == trigger.value.lower()]


def _total_count(found: list[Fact]) -> int:
    return sum(fact.count for fact in found)


def _fact_reason(trigger: Trigger, facts: Facts) -> str:
    found = _matching_facts(trigger, facts)
    if _total_count(found) < trigger.at_least:
        return ""
    fact = found[0]
    if fact.kind not in PATH_KINDS:
        return f"{fact.evidence[0].path} shows {fact.value}"
    if fact.kind == "migrations_dir":
        return f"{fact.value}/ holds migrations"
    if fact.kind == "release_workflow":
        return f"{fact.value} publishes"
    if fact.note and fact.kind.endswith("_dir"):
        if fact.value == ".":
            return f"the repository holds {fact.note}"
        return f"{fact.value}/ holds {fact.note}"
    return f"{fact.value} is a {KINDS[fact.kind]}"


def _path_reason(trigger: Trigger, repo: Repo) -> str:
    paths = repo.find(trigger.path)
    if trigger.lines_over:
        paths = [path for path in paths if len(repo.skim(path).splitlines()) > trigger.lines_over]
    if len(paths) < trigger.at_least:
        return ""
    if trigger.at_least > 1:
        return f"{counted(len(paths), 'file')} match {trigger.path}"
    if trigger.lines_over:
        return f"{paths[0]} has over {trigger.lines_over} lines"
    if paths[0] == trigger.path.lstrip("/"):
        return f"{paths[0]} exists"
    return f"{paths[0]} matches {trigger.path}"


def _why_left_out(role: Role, library: Library, facts: Facts) -> str:
    if role.include == "auto" and role.triggers_on:
        return _why_not_triggered(role.triggers_on, facts)
    workflows = [name for name, each in library.workflows.items() if role.name in each.brings]
    if workflows:
        return f"comes with the {listed(workflows, 'or')} workflow"
    return "only when asked for"


def _why_not_triggered(triggers: tuple[Trigger, ...], facts: Facts) -> str:
    """The trigger that is partly met, or else what all of them look for."""
    for trigger in triggers:
        if trigger.fact and (found := _matching_facts(trigger, facts)):
            return f"{found[0].value} has {_total_count(found)} of the {trigger.at_least} needed"
    wanted = [_describe(trigger) for trigger in triggers]
    if len(wanted) > MAX_TRIGGERS_NAMED:
        wanted = [*wanted[: MAX_TRIGGERS_NAMED - 1], "other trigger"]
    return f"no {listed(wanted, 'or')}"


def _describe(trigger: Trigger) -> str:
    """What the trigger looks for, in words that can follow "no"."""
    if trigger.fact:
        return trigger.value or KINDS[trigger.fact]
    if trigger.lines_over:
        return f"{trigger.path.lstrip('/')} over {trigger.lines_over} lines"
    if trigger.at_least > 1:
        return f"{trigger.at_least} files that match {trigger.path}"
    return trigger.path

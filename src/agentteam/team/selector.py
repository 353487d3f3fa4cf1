"""Which roles are on the team, with a reason for each one in or out."""

from collections.abc import Collection

from agentteam.errors import AgentteamError
from agentteam.probing.facts import KINDS, PATH_KINDS, Fact, Facts
from agentteam.probing.projects.components import side_of
from agentteam.repo.repo import Repo
from agentteam.team.model import SIDES, Choice, Config, Library, Role, Trigger
from agentteam.text import counted, listed


def choose(
    repo: Repo, facts: Facts, library: Library, config: Config, deleted: Collection[str] = ()
) -> list[Choice]:
    workflows = [library.workflows[name] for name in config.workflows]
    brought_by = {
        role: workflow.name for workflow in reversed(workflows) for role in workflow.brings
    }

    def choice(role: Role) -> Choice:
        if role.name in config.without_roles:
            return Choice(role, False, "you left it out")
        if role.name in deleted:
            return Choice(role, False, f"you deleted it; --with {role.name} brings it back")
        if role.name in config.with_roles:
            return Choice(role, True, "you asked for it")
        if role.include == "always":
            return Choice(role, True, "on every team")
        if role.include == "auto" and (reason := _first_reason(role.triggers_on, repo, facts)):
            return Choice(role, True, reason)
        if role.name not in brought_by:
            return Choice(role, False, _why_not(role, library, facts))
        if role.component and not all(folders_of(side, repo, facts) for side in SIDES):
            return Choice(role, False, "no separate backend and frontend")
        return Choice(role, True, f"the {brought_by[role.name]} workflow uses it")

    return [choice(role) for role in library.roles.values()]


def refuse_dropping_required(library: Library, config: Config, own_agents: Collection[str]) -> None:
    for name in config.workflows:
        for role in library.workflows[name].required:
            if role in config.without_roles and role not in own_agents:
                hint = (
                    f"Keep it (--with {role}), or take '{name}' out of 'workflows' in the config."
                )
                raise AgentteamError(
                    f"the {name} workflow cannot run without the role '{role}'", hint=hint
                )


def folders_of(side: str, repo: Repo, facts: Facts) -> tuple[str, ...]:
    return tuple(folder for folder in facts.values("component") if side_of(repo, folder) == side)


def _first_reason(triggers: tuple[Trigger, ...], repo: Repo, facts: Facts) -> str:
    reasons = (
        _fact_reason(trigger, facts) if trigger.fact else _path_reason(trigger, repo)
        for trigger in triggers
    )
    return next(filter(None, reasons), "")


def _matching_facts(trigger: Trigger, facts: Facts) -> list[Fact]:
    return [
        fact
        for fact in facts.all(trigger.fact)
        if trigger.value.lower() in ("", fact.value.lower())
    ]


def _fact_reason(trigger: Trigger, facts: Facts) -> str:
    found = _matching_facts(trigger, facts)
    if sum(fact.count for fact in found) < trigger.at_least:
        return ""
    fact = found[0]
    if fact.kind not in PATH_KINDS:
        return f"{fact.evidence[0].path} shows {fact.value}"
    if fact.kind == "release_workflow":
        return f"{fact.value} publishes"
    if fact.note and fact.kind.endswith("_dir"):
        return f"{'the repository' if fact.value == '.' else fact.value + '/'} holds {fact.note}"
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
    return (
        f"{paths[0]} exists"
        if paths[0] == trigger.path.lstrip("/")
        else f"{paths[0]} matches {trigger.path}"
    )


def _why_not(role: Role, library: Library, facts: Facts) -> str:
    if role.include == "auto" and role.triggers_on:
        return _unmet(role.triggers_on, facts)
    workflows = [
        workflow.name for workflow in library.workflows.values() if role.name in workflow.brings
    ]
    return (
        f"comes with the {listed(workflows, 'or')} workflow" if workflows else "only when asked for"
    )


def _unmet(triggers: tuple[Trigger, ...], facts: Facts) -> str:
    for trigger in triggers:
        if trigger.fact and (found := _matching_facts(trigger, facts)):
            return f"{found[0].value} has {sum(fact.count for fact in found)} of the {trigger.at_least} needed"
    wanted = [_described(trigger) for trigger in triggers]
    return f"no {listed(wanted if len(wanted) <= 4 else [*wanted[:3], 'other trigger'], 'or')}"


def _described(trigger: Trigger) -> str:
    if trigger.fact:
        return trigger.value or KINDS[trigger.fact]
    if trigger.lines_over:
        return f"{trigger.path.lstrip('/')} over {trigger.lines_over} lines"
    return (
        f"{trigger.at_least} files that match {trigger.path}"
        if trigger.at_least > 1
        else trigger.path
    )

"""New facts that matter too little for `check` to ask for an update."""

from collections.abc import Iterable

from agentteam.probing.choices.stored import stored_choices
from agentteam.probing.facts import PATH_KINDS, Fact, Facts
from agentteam.probing.projects.components import components
from agentteam.repo.repo import Repo

# agent-team.md lists these, and no role is told of them.
_ONLY_LISTED = ("language", "task_runner", "component", "slash_command", "agent_launcher")


def without_minor_news(repo: Repo, facts: Facts, *, roles_have_folders: bool) -> Facts:
    """Return the facts without the new ones that no role depends on.

    Those are what is only listed for the lead, and what comes with a new package of a workspace.
    """
    stored = stored_choices(repo).facts
    known = {fact.key for fact in stored}
    if not known:
        return facts
    new_packages = []
    for component in components(repo):
        if component.is_member and component.folder not in stored.values("component"):
            new_packages.append(component.folder)

    kept = []
    for fact in facts:
        is_minor = fact.kind in _ONLY_LISTED or _is_about(fact, new_packages)
        # A role that works in some folders only has to be given the new one.
        is_needed = roles_have_folders and fact.kind == "component"
        if fact.key in known or is_needed or not is_minor:
            kept.append(fact)
    return Facts(kept)


def _is_about(fact: Fact, folders: Iterable[str]) -> bool:
    place = fact.value if fact.kind in PATH_KINDS else fact.dir
    return any(f"{place}/".startswith(f"{folder}/") for folder in folders)

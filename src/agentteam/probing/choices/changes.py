"""Two sorts of change since the team was written: those of no weight, and a broken file."""

from collections.abc import Iterable

from agentteam.errors import AgentteamError
from agentteam.probing.choices.stored import stored_choices
from agentteam.probing.facts import PATH_KINDS, Fact, Facts
from agentteam.probing.projects.components import components
from agentteam.repo.repo import Repo, folder_of

# agent-team.md lists these, and no role is told of them.
_ONLY_LISTED = ("language", "task_runner", "component", "slash_command", "agent_launcher")


class BrokenSource(AgentteamError):
    """A file that the team rests on cannot be read, so the facts are not to be trusted."""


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


def refuse_broken_sources(repo: Repo, facts: Facts, *, lost_a_command: bool) -> None:
    """Raise an error if a file that the team rests on could be read then, and cannot be now."""
    stored = stored_choices(repo)
    rested_on = {fact.evidence[0].path for fact in stored.facts}
    for path, error in repo.unreadable.items():
        if path in stored.unreadable:
            continue
        # A command can rest on a file that is not its evidence, such as a workspace's list.
        is_central = folder_of(path) == "." or path in facts.values("manifest")
        if path in rested_on or (is_central and lost_a_command):
            raise BrokenSource(
                f"{error.cause}. The team rests on this file, so it is left as it is",
                path=path,
                line=error.line,
                hint="Repair the file. To go on without it, run `agentteam update --afresh`.",
            )

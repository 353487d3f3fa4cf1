"""Refusing to change a team while a file that it was written from cannot be read."""

from agentteam.errors import AgentteamError
from agentteam.probing.choices.stored import stored_choices
from agentteam.probing.facts import Facts
from agentteam.repo.repo import Repo, folder_of


class BrokenSource(AgentteamError):
    """A file that the team rests on cannot be read, so the facts are not to be trusted."""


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

"""Everything that the repository and its history have to say for the rules file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from agentteam.context.line import COMMANDS, FINISHING, RELATED, DraftLine
from agentteam.context.topics.changelog import changelog_lines
from agentteam.context.topics.commands import LABELS, command_lines
from agentteam.context.topics.duties import duty_lines
from agentteam.context.topics.generated import generated_lines
from agentteam.context.topics.pitfalls import Pitfall, find_pitfalls
from agentteam.context.topics.related import related_lines
from agentteam.context.topics.together import together_lines
from agentteam.errors import AgentteamError
from agentteam.probing.facts import Facts
from agentteam.probing.generated.files import generated_files
from agentteam.probing.history.changes import whole_changes
from agentteam.repo.history import History, read_history
from agentteam.repo.repo import Repo
from agentteam.team.model import Config

_COMMITS_READ = 1000
_COMMITS_FOR_HABITS = 500


@dataclass(frozen=True)
class Draft:
    lines: Mapping[str, Sequence[DraftLine]]
    """By section. The pitfalls are apart, as the user picks among them."""
    pitfalls: Sequence[Pitfall]
    lacks_history: bool
    """Git gave no history, or only part of it."""


def draft(repo: Repo, facts: Facts, config: Config) -> Draft:
    """Return the lines and pitfalls that the facts and the history give, whatever the file says."""
    history = _history(repo)
    changes = whole_changes(repo, history.commits, _COMMITS_FOR_HABITS)
    generated_paths = {each.path for each in generated_files(repo)}
    changelogs = {*facts.values("changelog"), *repo.find("changelog.*", "changes.*")}
    lines = {
        COMMANDS: command_lines(facts),
        FINISHING: [
            *changelog_lines(facts),
            *generated_lines(facts),
            *duty_lines(facts, already_drafted=["init_command", "generated_files", *LABELS]),
            *together_lines(repo, changes, generated_paths | changelogs),
        ],
        RELATED: related_lines(repo, config),
    }
    pitfalls = find_pitfalls(repo, history.commits, generated_paths)
    return Draft(lines, pitfalls, history.is_cut_short)


def _history(repo: Repo) -> History:
    if not repo.in_git:
        repo.warn("this is not a git repository, so nothing is drafted from history")
        return History(is_cut_short=True)
    try:
        history = read_history(repo.root, _COMMITS_READ)
    except AgentteamError as error:
        repo.warn(f"{error}, so nothing is drafted from history")
        return History(is_cut_short=True)
    if history.is_cut_short:
        repo.warn(
            "this clone is shallow, so history says less; `git fetch --unshallow` gets the rest"
        )
    return history

"""Which commands and paths of a generated file are gone, and not merely no longer the best."""

from agentteam.checks.ignored import ignore_rules
from agentteam.checks.stale import commands, paths
from agentteam.checks.stale.proof import once_there
from agentteam.probing.choices.stored import stored_choices
from agentteam.probing.choices.truth import mentions
from agentteam.probing.commands.probe import JOB_OF_KIND
from agentteam.probing.commands.sources.candidates import candidates
from agentteam.probing.commands.tracing.shell_text import placed_commands
from agentteam.probing.commands.tracing.tracer import tracer
from agentteam.probing.facts import COMMAND_KINDS, PATH_KINDS, Facts
from agentteam.probing.projects.folders import name_of
from agentteam.repo.repo import Repo, join
from agentteam.sync.disk import plain
from agentteam.sync.item import Item
from agentteam.sync.mentions import Mentions
from agentteam.sync.records import stored_facts


def gone_values(repo: Repo, facts: Facts) -> list[str]:
    """Return the commands and paths that the team was written with, and that are provably gone."""
    gone = []
    for kind, values in stored_facts(repo.root).items():
        for value in values:
            if value in facts.values(kind):
                continue
            if kind in PATH_KINDS and _is_path_gone(repo, value):
                gone.append(value)
            if kind in COMMAND_KINDS and _is_command_gone(repo, facts, kind, value):
                gone.append(value)
    return list(dict.fromkeys(gone))


def untrue_in(item: Item, gone: list[str]) -> list[str]:
    """Return the values in `gone` that this file names, and that an update would take out."""
    if not item.home or not item.before:
        return []
    now = Mentions(plain(item.before)).spans
    generated = Mentions(item.generated or "").spans
    return [value for value in gone if value in now and value not in generated]


def _is_path_gone(repo: Repo, path: str) -> bool:
    if path.startswith("../"):  # A related repository, which CI does not have.
        return False
    if "*" in path:
        try:
            return not repo.find(path)
        except ValueError:  # The record is damaged, and this is no pattern.
            return False
    return not repo.exists(path) and not ignore_rules(repo, [path, f"{path}/"])


def _is_command_gone(repo: Repo, facts: Facts, kind: str, command: str) -> bool:
    if kind.startswith("related_"):
        return False
    folders = [fact.dir for fact in stored_choices(repo).facts.all(kind) if fact.value == command]
    # An older agentteam did not store the folder, so any folder will do.
    folder = folders[0] if len(folders) == 1 else None
    if folder and not repo.is_folder(folder):
        return True
    for simple, here in placed_commands(repo, command, folder or "."):
        if simple.words and _cannot_run(repo, list(simple.words), here if folder else None):
            return True
    # Only the ranked commands have candidates, which show what is still in use.
    return kind in JOB_OF_KIND and _is_tool_gone(repo, facts, command, folder or ".")


def _cannot_run(repo: Repo, words: list[str], folder: str | None) -> bool:
    if commands.right_manager(repo, words, folder) or commands.lacks_task(repo, words, folder):
        return True
    script = paths.path_in(commands.script_of(repo, words))
    if script and paths.is_of_this_repo(repo, script) and paths.absent(repo, [script]):
        return True
    # Any other word may be a file that the command writes, so only git's history is proof.
    files = {paths.path_in(word) for word in words[1:] if paths.is_file_name(name_of(word))}
    missing = paths.absent(repo, files - {""})
    return bool(once_there(repo, [join(folder or ".", path) for path in missing]))


def _is_tool_gone(repo: Repo, facts: Facts, command: str, folder: str) -> bool:
    """Whether the command starts a tool that no manifest, task, CI job or guide has any more."""
    tools = {work.tool for work in tracer(repo).script(command, folder).work}
    in_use: set[str] = set()
    for candidate in candidates(repo):
        in_use.update(work.tool for work in candidate.trace.work)
    for tool in tools:
        for manifest in facts.values("manifest"):
            if mentions(repo, manifest, tool.partition(" ")[0]):
                in_use.add(tool)
    return bool(tools) and tools.isdisjoint(in_use)

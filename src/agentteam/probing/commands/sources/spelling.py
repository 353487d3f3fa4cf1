"""Spelling a candidate as the people who run it do."""

from collections.abc import Sequence

from agentteam.probing.commands.tracing.trace import Trace
from agentteam.probing.tasks import Task
from agentteam.probing.tasks.launch import python_prefix
from agentteam.repo.repo import Repo, join


def usual_as_mentioned(repo: Repo, usual: str, folder: str, spellings: Sequence[str]) -> str:
    """Return a usual command with the environment and the paths that all mentions share."""
    usual_words = usual.split()
    mentioned = [spelling.split() for spelling in spellings]
    shared = mentioned[0][1:]
    for words in mentioned:
        shared = [word for word in shared if word in words]

    command = usual
    through_uv = ["uv", "run", usual_words[0]]
    if " run " not in usual and all(words[:3] == through_uv for words in mentioned):
        command = f"uv run {command}"
    # Settings that only nightly knows make stable rustfmt disagree.
    if command.startswith("cargo fmt") and "+nightly" in shared:
        command = command.replace("cargo", "cargo +nightly", 1)

    paths = []
    for word in shared:
        if word not in usual_words and repo.is_folder(join(folder, word)):
            paths.append(word)
    if paths and command.endswith(" ."):
        command = " ".join([command.removesuffix(" ."), *paths])
    return command


def script_as_started(repo: Repo, script: Task, trace: Trace, spellings: Sequence[str]) -> str:
    """Return the command that starts a script. Those who start it know best how."""
    command = script.invocation
    # A script that calls Python tools by their bare names needs the project's environment.
    if any("python" in work.languages for work in trace.work):
        prefix = python_prefix(repo, script.dir)
        if prefix.strip() not in script.script:
            command = prefix + command
    without_arguments = [spelling for spelling in spellings if spelling.endswith(script.name)]
    if without_arguments and command not in without_arguments:
        return without_arguments[0]
    return command

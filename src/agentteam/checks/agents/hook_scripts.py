"""Scripts of this repository that an agent's own hooks run, and that are not there."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from agentteam import shell
from agentteam.checks.agents.files import Agent
from agentteam.checks.finding import Finding
from agentteam.checks.stale import commands, paths
from agentteam.repo.repo import Repo

_PROJECT_FOLDER = re.compile(r"\$CLAUDE_PROJECT_DIR\b|\$\{CLAUDE_PROJECT_DIR(?::-[^}]*)?\}")
# After one of these, we cannot tell where or whether the rest of a hook runs.
_CD_OR_TEST = ("cd", "test", "[", "[[")
_RELATIVE_PATH = re.compile(r"(?:\./)?(?P<path>\.?\w[\w.@+-]*(?:/\.?\w[\w.@+-]*)*)")


def missing_hook_scripts(repo: Repo, agents: Sequence[Agent]) -> Iterator[Finding]:
    for agent in agents:
        if agent.header is None:
            continue
        scripts: set[str] = set()
        for command in _hook_commands(agent.header.get("hooks")):
            scripts.update(_scripts_in(repo, command))
        for script in sorted(paths.absent(repo, scripts)):
            message = f"a hook runs `{script}`, which does not exist, so it enforces nothing"
            fix = "Commit the script, or correct the hook."
            line = agent.header.line_of("hooks")
            yield Finding("missing-path", agent.path, line, message, fix, script)


def _hook_commands(hooks: Any) -> Iterator[str]:
    """Yield each `command` in the `hooks` field, at whatever depth."""
    if isinstance(hooks, list):
        for item in hooks:
            yield from _hook_commands(item)
    elif isinstance(hooks, dict):
        for key, value in hooks.items():
            if key == "command" and isinstance(value, str):
                yield value
            else:
                yield from _hook_commands(value)


def _scripts_in(repo: Repo, text: str) -> Iterator[str]:
    """Yield the scripts that a hook always runs, as paths from the root."""
    for command in shell.parse(_PROJECT_FOLDER.sub(".", text)).commands:
        if not command.words or command.conditional or command.words[0] in _CD_OR_TEST:
            return
        word = commands.script_of(repo, command.words)
        found = _RELATIVE_PATH.fullmatch(word)
        is_given_to_interpreter = word != command.words[0] and paths.is_file_name(word)
        if found and ("/" in word or is_given_to_interpreter):
            yield found["path"]

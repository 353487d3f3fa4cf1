"""How the project's own scripts start a test runner, so that one test can be started alike."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from agentteam.commands import effects
from agentteam.commands.tool_model import SingleTest
from agentteam.probing.ci.secrets import is_secret
from agentteam.probing.commands.ranking.contender import Contender
from agentteam.probing.commands.sources.candidates import Candidate, candidates
from agentteam.probing.commands.sources.pasting import quoted
from agentteam.probing.commands.tracing.programs import program_of
from agentteam.probing.commands.tracing.shell_text import placed_commands
from agentteam.probing.commands.tracing.task_lookup import runs_package_scripts
from agentteam.probing.commands.tracing.trace import Work
from agentteam.repo.repo import Repo, join

# These start a runner just as its usual command does.
_PLAIN_LAUNCHERS = frozenset({"cross-env", "env", "npx", "pnpm", "yarn", "exec", "run", "bunx"})
# These only measure it, and may hold it to a floor.
_MEASURERS = frozenset({"nyc", "c8"})
_ASSIGNMENT = re.compile(r"\w+=.*")
_PLAIN_ASSIGNMENT = re.compile(r"\w+=[\w./=:,-]*")
_EXPORTED_SETTING = re.compile(r"(?m)^export (\w+_)?(CONF|CONFIG|SETTINGS|DATABASE|DB)(_\w+)?=")


class ScriptCall(NamedTuple):
    """The command of a package script that starts the runner."""

    script: Candidate
    launcher: Sequence[str]
    """The words before the runner, with the variables."""
    arguments: Sequence[str]
    is_whole_script: bool

    @property
    def is_measured(self) -> bool:
        return not _MEASURERS.isdisjoint(self.launcher)

    def variables(self) -> list[str] | None:
        """Return those that it sets, or None if they alone would not start the runner alike."""
        others = {word for word in self.launcher if not _PLAIN_ASSIGNMENT.fullmatch(word)}
        if others - _PLAIN_LAUNCHERS - _MEASURERS:
            return None
        assignments = [word for word in self.launcher if _ASSIGNMENT.fullmatch(word)]
        if any(is_secret(*word.split("=", 1)) for word in assignments):
            return None
        return assignments


def exports_a_setting(script: str) -> bool:
    """Whether a script may choose the tests' database. The bare runner could empty another."""
    return bool(_EXPORTED_SETTING.search(script))


def script_call(test: Contender, work: Work) -> ScriptCall | None:
    """Return the call in the test command's own script, or else in one that it runs."""
    repo = test.repo
    runner = work.tool.split()[0]
    for script in _package_scripts(test, work.dir):
        text = script.task.script if script.task else ""
        commands = [command for command, _ in placed_commands(repo, text, work.dir)]
        for command in commands:
            programs = [program_of(repo, word) for word in command.words]
            if runner not in programs or _names_a_script(command.words, script):
                continue
            position = programs.index(runner)
            variables = [f"{name}={value}" for name, value in command.env.items()]
            launcher = [*variables, *command.words[:position]]
            is_whole = text.strip() == command.text
            return ScriptCall(script, launcher, command.words[position + 1 :], is_whole)
    return None


def _package_scripts(test: Contender, folder: str) -> Iterator[Candidate]:
    reached = [one for one in candidates(test.repo) if one.trace.identity in test.trace.reached]
    for one in [test.candidate, *reached]:
        if one.task and one.dir == folder and runs_package_scripts(test.repo, one.task.runner):
            yield one


def _names_a_script(words: Sequence[str], script: Candidate) -> bool:
    """Whether it calls a script that is named like its runner, as in `npm run mocha`."""
    others = script.trace.reached - {script.trace.identity}
    return any(other.names == (words[-1],) and not other.job for other in others)


def takes_a_file(call: ScriptCall, usual: SingleTest) -> bool:
    """Whether a file after these arguments is all that runs, and is no option's value."""
    for before, word in pairwise(["", *call.arguments]):
        is_subcommand = word in usual.run.split()
        if not (word.startswith("-") or is_subcommand or before in usual.keeps):
            return False
    return True


def kept_arguments(test: Contender, work: Work, usual: SingleTest) -> list[str] | None:
    """Return those of the suite that one test needs too, or None if they cannot be typed.

    A runner that picks a test by its name must still be told where the tests are.
    """
    runner = work.tool.split()[0]
    calls = [call for call in test.trace.calls_doing(effects.TEST) if call.words[0] == runner]
    if not calls or not usual.keeps:
        return []
    first, *others = [_kept(test.repo, call.words, work.dir, usual) for call in calls]
    # With a config for each part of the suite, there is no telling which one a file needs.
    if first and "path/to" in usual.run and any(other != first for other in others):
        return None
    typed = quoted(test.repo, first, work.dir)
    return typed if len(typed) == len(first) else None


def _kept(repo: Repo, words: Sequence[str], folder: str, usual: SingleTest) -> list[str]:
    kept = []
    for before, word in pairwise(words):
        if word.startswith("-"):
            is_kept = word.partition("=")[0] in usual.keeps
        elif before in usual.keeps:
            is_kept = True
        else:
            is_a_place = "/" in word or repo.exists(join(folder, word))
            is_kept = is_a_place and not before.startswith("-") and "path/to" not in usual.run
        if is_kept:
            kept.append(word)
    return kept

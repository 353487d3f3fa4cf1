"""The commands that CI runs and that the contributor docs tell people to run."""

import re
import shlex
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from agentteam.probing.ci import CiStep, all_steps
from agentteam.probing.commands.documents import documented_snippets
from agentteam.probing.commands.effects import JOB_BY_NAME, Effects
from agentteam.probing.commands.knowledge import knowledge, program_of
from agentteam.probing.commands.tools import with_variables
from agentteam.probing.commands.tracer import is_known, placed_commands, tracer
from agentteam.probing.facts import Evidence
from agentteam.repo.repo import Repo, join, per_repo

if TYPE_CHECKING:
    from agentteam.shell import Command, Word

# A longer step is a program of its own, not a command that people type.
_MAX_STEP_CHARACTERS = 1500
_CHECKING_EVENTS = frozenset(
    {"push", "pull_request", "pull_request_target", "merge_group", "workflow_call"}
)
# Gradle's `--scan` uploads a report of the build.
_FOR_CI_ONLY = (
    "--scan",
    "--stacktrace",
    "--no-daemon",
    "--batch-mode",
    "--no-transfer-progress",
    "-ntp",
)
_PLAIN_WORD = re.compile(r"[\w@%+=:,./*-]+")


class Mention(NamedTuple):
    source: str
    """`ci` or `docs`."""
    command: str
    """Safe to paste, or empty where it works only where it is written."""
    dir: str
    effects: Effects
    evidence: Evidence
    step: CiStep | None = None
    section: str = ""
    """For the docs, the text between the heading and the command."""


@per_repo
def mentions(repo: Repo) -> list[Mention]:
    return [*_in_ci(repo), *_in_docs(repo)]


def _in_ci(repo: Repo) -> Iterator[Mention]:
    for step in all_steps(repo):
        script = step.run or _action_command(step)
        is_checking = not step.triggers or not _CHECKING_EVENTS.isdisjoint(step.triggers)
        if (
            script
            and len(script) < _MAX_STEP_CHARACTERS
            and (is_checking or re.search("release|publish", script))
        ):
            folder = step.dir if step.run else join(".", step.inputs.get("working-directory", "."))
            for command, here, effects in _commands(
                repo, script, folder if repo.is_folder(folder) else "."
            ):
                pasted = command if repo.is_folder(folder) else ""
                yield Mention("ci", pasted, here, effects, step.evidence, step)


def _action_command(step: CiStep) -> str:
    template = knowledge().actions.get(step.uses.partition("@")[0].lower(), "")
    return re.sub(r"\{(\w+)\}", lambda name: step.inputs.get(name[1], ""), template)


def _in_docs(repo: Repo) -> Iterator[Mention]:
    for snippet in documented_snippets(repo):
        for command, here, effects in _commands(repo, snippet.text, snippet.dir):
            yield Mention("docs", command, here, effects, snippet.evidence, section=snippet.section)


@per_repo
def _commands(repo: Repo, script: str, folder: str) -> list[tuple[str, str, Effects]]:
    if not _is_worth_parsing(script):
        return []
    found = []
    for command, here in placed_commands(repo, script, folder):
        if command.substituted:
            continue
        if (effects := with_variables(tracer(repo).command(command.words, here), command.env)).acts:
            found.append((_as_pasted(repo, command, here), here, effects))
    return found


def _is_worth_parsing(script: str) -> bool:
    """Most steps move files about or call an API. Parsing them all would take longer than everything else."""
    for first in re.findall(r"(?m)(?:^|&&|;|\|)[ \t(]*(?:\w+=\S* +)*([^\s;]+)", script):
        if first in knowledge().plumbing or first in ("sudo", "curl", "gh", "sed", "pip"):
            continue
        if is_known(program_of(first)) or (
            "/" in first and not JOB_BY_NAME.keys().isdisjoint(re.split(r"[\W_]", script))
        ):
            return True
    return False


def _as_pasted(repo: Repo, command: "Command", folder: str) -> str:
    """Quoted afresh from its words, so that nothing in it can run a second command."""
    words = _without_open_flags(command.words)
    settings = [f"{name}={value}" for name, value in command.env.items()]
    if command.function or not all(map(_PLAIN_WORD.fullmatch, settings)):
        return ""
    if any(
        word.expansions or not word.isprintable() or _is_absent_path(repo, folder, word)
        for word in words
    ):
        return ""
    quoted = (
        word if word == word.source and _PLAIN_WORD.fullmatch(word) else shlex.quote(word)
        for word in words
    )
    return " ".join([*settings, *quoted])


def _without_open_flags(words: "Sequence[Word]") -> "list[Word]":
    """Leave out `--flag $VALUE`: the tool's own default will do on a person's machine."""
    kept: list[Word] = []
    for word in words:
        if word.expansions and kept and re.fullmatch(r"--[\w-]+", kept[-1]) and word[0] != "-":
            kept.pop()
        elif not (word.expansions and word.startswith("-")) and word not in _FOR_CI_ONLY:
            kept.append(word)
    return kept


def _is_absent_path(repo: Repo, folder: str, word: str) -> bool:
    """An example such as `path/to/file.py`, or a file that only CI has."""
    if (
        not re.fullmatch(r"[\w.*~/-]+", word)
        or word.startswith("-")
        or not re.search(r"/|\.(py|[jt]s|sh|rb|go)$", word)
    ):
        return False
    fixed = re.sub(r"[^/]*\*.*|\.\.\.$", "", word)
    return not repo.exists(join(folder, fixed or ".")) and not re.match(
        r"(\./)?(vendor/bin|node_modules)/|//", word
    )

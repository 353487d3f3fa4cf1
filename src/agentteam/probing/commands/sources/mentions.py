"""The commands that CI runs, and those that the contributor docs tell people to run."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from agentteam.probing.ci import CiStep, all_steps
from agentteam.probing.commands.sources.documents import documented_snippets
from agentteam.probing.commands.sources.pasting import as_pasted
from agentteam.probing.commands.tracing.names import jobs_named
from agentteam.probing.commands.tracing.programs import is_known, tool_of, with_variables
from agentteam.probing.commands.tracing.shell_text import placed_commands
from agentteam.probing.commands.tracing.trace import NO_IDENTITY, Trace, combined
from agentteam.probing.commands.tracing.tracer import tracer
from agentteam.probing.facts import Evidence
from agentteam.probing.known_tools import catalogue_of
from agentteam.repo.repo import Repo, join, per_repo

CI = "ci"
DOCS = "docs"

# A longer step is a program of its own, not a command that people type.
_MAX_STEP_CHARACTERS = 1500
_CHECKING_EVENTS = frozenset(
    {"push", "pull_request", "pull_request_target", "merge_group", "workflow_call"}
)
# `{args}`, or `{args:-check}` with a default.
_ACTION_INPUT = re.compile(r"\{(\w+)(?::-([^}]*))?\}")
# The first word of each command, after any assignments.
_FIRST_WORD = re.compile(r"(?m)(?:^|&&|;|\||\$\()[ \t(]*(?:\w+=\S* +)*([^\s;]+)")


class Mention(NamedTuple):
    source: str
    """`CI` or `DOCS`."""
    command: str
    """Safe to paste, or empty where it works only where it is written."""
    dir: str
    trace: Trace
    evidence: Evidence
    step: CiStep | None = None
    section: str = ""
    """For the docs, the text between the heading and the command."""


@per_repo
def mentions(repo: Repo) -> list[Mention]:
    return [*_in_ci(repo), *_in_docs(repo)]


def is_run_by_ci(repo: Repo, trace: Trace) -> bool:
    """Whether CI calls the same task or tool in the same folder, itself or through a task."""
    return trace.identity != NO_IDENTITY and trace.identity in all_that_ci_runs(repo).reached


@per_repo
def all_that_ci_runs(repo: Repo) -> Trace:
    return combined(mention.trace for mention in mentions(repo) if mention.step)


def _in_ci(repo: Repo) -> Iterator[Mention]:
    for step in all_steps(repo):
        script = step.run or command_of_action(repo, step)
        may_release = "release" in script or "publish" in script
        if len(script) >= _MAX_STEP_CHARACTERS or not (checks_changes(step) or may_release):
            continue
        folder = step.dir
        if not step.run:
            folder = join(".", step.inputs.get("working-directory", "."))
        if repo.is_folder(folder):
            for command, here, trace in _working_commands(repo, script, folder):
                yield Mention(CI, command, here, trace, step.evidence, step)
        else:
            # Only CI has that folder, so the command counts but cannot be pasted.
            for _, here, trace in _working_commands(repo, script, "."):
                yield Mention(CI, "", here, trace, step.evidence, step)


def checks_changes(step: CiStep) -> bool:
    return not step.triggers or not _CHECKING_EVENTS.isdisjoint(step.triggers)


def command_of_action(repo: Repo, step: CiStep) -> str:
    action = catalogue_of(repo).action(step.uses)
    if action is None:
        return ""
    return _ACTION_INPUT.sub(lambda name: step.inputs.get(name[1]) or name[2] or "", action.runs)


def _in_docs(repo: Repo) -> Iterator[Mention]:
    for snippet in documented_snippets(repo):
        for command, here, trace in _working_commands(repo, snippet.text, snippet.dir):
            yield Mention(DOCS, command, here, trace, snippet.evidence, section=snippet.section)


@per_repo
def _working_commands(repo: Repo, script: str, folder: str) -> list[tuple[str, str, Trace]]:
    """Return the text, the folder and the trace of each command in a script that does a job."""
    if not _is_worth_parsing(repo, script):
        return []
    found = []
    for command, here in placed_commands(repo, script, folder):
        # `test -z "$(gofmt -l .)"` is how a check that only prints is made to fail.
        if command.substituted and not tool_of(repo, command.words[0]).only_prints_faults:
            continue
        trace = with_variables(repo, tracer(repo).command(command.words, here), command.env)
        if trace.work:
            found.append((as_pasted(repo, command, here), here, trace))
    return found


def _is_worth_parsing(repo: Repo, script: str) -> bool:
    """Whether the script may start a known tool, or a script that is named for a job.

    Most steps move files about or call an API, and parsing them all would be slow.
    """
    for word in _FIRST_WORD.findall(script):
        if is_known(repo, word):
            return True
        if "/" in word and jobs_named(repo, re.split(r"[\W_]", script)):
            return True
    return False

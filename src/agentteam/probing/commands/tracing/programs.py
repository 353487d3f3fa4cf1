"""The trace of one call of a program, from the catalogue's answer.

The guard asks whether that answer is certain. The probe hopes that it is.
"""

import re
from collections.abc import Mapping, Sequence

from agentteam.commands import effects
from agentteam.commands.catalogue import suggested_by
from agentteam.commands.classify import CommandAction, classify, option_effects, variable_effects
from agentteam.commands.tool_model import Tool
from agentteam.probing.commands.tracing.trace import (
    JOBS,
    UNREADABLE,
    Identity,
    Trace,
    Work,
    combined,
)
from agentteam.probing.known_tools import catalogue_of
from agentteam.repo.repo import Repo, per_repo

# `$GO`, `${GO}` or `${GO:-go}`.
_VARIABLE = re.compile(r"\$\{?(?P<name>\w+)(?::?-(?P<default>[^}]*))?\}?")
# What stands before the program in `${PREFIX}eslint` and in `nixpkgs#statix`.
_PREFIX = re.compile(r".*[}#]")
# Words with which a call such as `odd format --check` only tries its work out.
_TRIAL = re.compile(r"check|dry|diff|verify|validate|[ -]lint|--test|--list| -[dln]\b")
_MAX_CAUSE_LENGTH = 80
# These are tools only after `python -m`. Anywhere else, such a name is the project's own.
PYTHON_MODULES = ("build",)
# None of these is a side effect that counts for or against a command.
_NO_SIDE_EFFECTS = (*effects.JOBS, *effects.QUALIFIERS, effects.CHORE)
# With no other effect, these leave open what the call is for.
_SAY_NOTHING = {
    effects.RUN_CODE,
    effects.BUMP_VERSION,
    effects.WRITE_OUTPUT,
    effects.DESTROY,
    effects.OTHER_HOST,
}


@per_repo
def program_of(repo: Repo, word: str) -> str:
    """Return the catalogue's name for what a word starts. `$GO` is taken for `go`."""
    if variable := _VARIABLE.fullmatch(word):
        word = variable["default"] or variable["name"].lower()
    return catalogue_of(repo).program_of(_PREFIX.sub("", word))


def tool_of(repo: Repo, word: str) -> Tool:
    """Return the catalogue's entry for what a word starts. An unknown program's is empty."""
    program = program_of(repo, word)
    return catalogue_of(repo).tool_or_blank(program)


def is_known(repo: Repo, word: str) -> bool:
    """Whether a word starts a tool, a wrapper or a task runner of the catalogue."""
    if program_of(repo, word) in PYTHON_MODULES:
        return False
    tool = tool_of(repo, word)
    return not tool.plumbing and bool(tool.rules or tool.wraps or tool.tasks)


def trace_tool(repo: Repo, words: Sequence[str], folder: str) -> Trace | None:
    """Return what a call does, or None if no rule of the catalogue covers it."""
    found = classify(catalogue_of(repo), words)
    if found is None:
        return None
    parts = []
    for action in found.actions:
        if action.rule or not action.goal:
            parts.append(_trace_action(action, found.tool, _as_cause(words), folder))
    return combined(parts)


def _trace_action(action: CommandAction, tool: Tool, cause: str, folder: str) -> Trace:
    jobs = [effect for effect in action.does if effect in JOBS]
    # `npm pack` builds and so does Sphinx's link check, but neither is the build to offer.
    if effects.CHORE in action.does:
        jobs = [job for job in jobs if job not in (effects.BUILD, effects.DOCS)]
    work = []
    for job in jobs:
        qualifiers = [effect for effect in action.does if effect in effects.QUALIFIERS]
        # `gradle check` surely tests. Only its linting depends on the project.
        if job != effects.LINT and effects.LINT_IF_CONFIGURED in qualifiers:
            qualifiers.remove(effects.LINT_IF_CONFIGURED)
        # A release is of the whole product, whatever the language of the tool that makes it.
        languages = () if job == effects.PUBLISH else tool.languages
        work.append(Work(job, action.name, folder, languages, tuple(qualifiers)))

    side_effects = {effect: cause for effect in action.does if effect not in _NO_SIDE_EFFECTS}
    if not work and side_effects and _SAY_NOTHING.issuperset(side_effects):
        side_effects[UNREADABLE] = cause
    program, *subcommand = action.name.split()
    if action.goal:
        identity = Identity(program, (action.goal,), folder)
    else:
        identity = Identity(program, tuple(subcommand), folder, job=jobs[0] if jobs else "")
    return Trace(tuple(work), side_effects, identity)


def trace_options(repo: Repo, words: Sequence[str]) -> Trace:
    """Return the harm that a call's options give away, whatever the program does."""
    added = option_effects(catalogue_of(repo), words[0], words[1:])
    harmful = [effect for effect in added if effect in (effects.REWRITE, effects.WATCH)]
    return Trace(side_effects=dict.fromkeys(harmful, _as_cause(words)))


def trace_unknown(repo: Repo, words: Sequence[str]) -> Trace:
    """Return what the options and the subcommand of an unknown program give away."""
    cause = _as_cause(words)
    trace = trace_options(repo, words).adding(UNREADABLE, cause)
    # A subcommand such as `serve-and-test` does not stop at its first word.
    if len(words) == 1 or "-and-" in words[1] or _TRIAL.search(" ".join(words[1:])):
        return trace
    for part in words[1].split(":"):
        for effect in suggested_by(part, catalogue_of(repo).subcommand_hints):
            trace = trace.adding(effect, cause)
    return trace


def with_variables(repo: Repo, trace: Trace, variables: Mapping[str, str]) -> Trace:
    """Return the trace of the same command with some variables set."""
    for effect, setting in variable_effects(catalogue_of(repo), variables).items():
        trace = trace.adding(effect, setting)
        # A run that records its results cannot fail, so it is no test.
        if effect == effects.REWRITE:
            others = [work for work in trace.work if work.job != effects.TEST]
            trace = trace._replace(work=tuple(others))
    return trace


def _as_cause(words: Sequence[str]) -> str:
    return " ".join(words)[:_MAX_CAUSE_LENGTH]

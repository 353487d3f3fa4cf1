"""What `pre-commit run` does, from the hooks that its config lists."""

from collections.abc import Sequence
from typing import NamedTuple

from agentteam.commands import effects
from agentteam.commands.catalogue import suggested_by
from agentteam.probing.commands.tracing.programs import trace_options, trace_tool
from agentteam.probing.commands.tracing.trace import (
    CALLS_MISSING,
    MAY_REWRITE,
    Identity,
    Trace,
    Work,
    only,
)
from agentteam.probing.known_tools import catalogue_of
from agentteam.probing.projects.folders import upwards
from agentteam.repo.parsers import as_list, as_strings, dig
from agentteam.repo.repo import Repo

PROGRAM = "pre-commit"
_CONFIGS = (".pre-commit-config.yaml", ".pre-commit-config.yml")


class _Hook(NamedTuple):
    id: str
    entry: list[str]
    """The command, where the config gives one."""
    arguments: list[str]
    suggested: list[str]
    """The effects that its id suggests."""


def trace_pre_commit(repo: Repo, words: Sequence[str], folder: str) -> Trace:
    if "run" not in words:
        return Trace()
    hooks = _hooks_for(repo, folder)
    if hooks is None:
        return only(CALLS_MISSING, _CONFIGS[0])

    chosen = [hook for hook in hooks if hook.id in words]
    trace = Trace(identity=Identity(PROGRAM, tuple(hook.id for hook in chosen), folder))
    if hooks:
        trace = trace._replace(work=(Work(effects.LINT, PROGRAM, folder),))
    if chosen:
        trace = trace.qualified(effects.PARTIAL)
    elif not any(effects.LINT in hook.suggested for hook in hooks):
        trace = trace.qualified(effects.SECONDARY)
    for hook in chosen or hooks:
        if not _only_checks(repo, hook):
            return trace.adding(MAY_REWRITE, f"the hook {hook.id}")
    return trace


def has_a_linter(repo: Repo, folder: str) -> bool:
    return any(effects.LINT in hook.suggested for hook in _hooks_for(repo, folder) or ())


def _hooks_for(repo: Repo, folder: str) -> list[_Hook] | None:
    """Return the hooks of the nearest config, or None if there is no config."""
    for place in upwards(folder):
        if path := repo.locate(place, *_CONFIGS):
            return _hooks_in(repo, path)
    return None


def _hooks_in(repo: Repo, path: str) -> list[_Hook]:
    hooks = []
    for source in as_list(dig(repo.yaml(path), "repos")):
        for hook in as_list(dig(source, "hooks")):
            name = " ".join(as_strings(dig(hook, "id")))
            entry = " ".join(as_strings(dig(hook, "entry"))).split()
            suggested = suggested_by(name, catalogue_of(repo).hooks)
            hooks.append(_Hook(name, entry, as_strings(dig(hook, "args")), suggested))
    return hooks


def _only_checks(repo: Repo, hook: _Hook) -> bool:
    """Whether a hook is known to leave files alone."""
    words = [*(hook.entry or [hook.id]), *hook.arguments]
    if effects.REWRITE in hook.suggested or trace_options(repo, words).has(effects.REWRITE):
        return False
    known = trace_tool(repo, words, ".")
    if known and known.work:
        # Ruff's hooks also fix whatever its config tells them to.
        return not known.has(effects.REWRITE) and not hook.id.startswith("ruff")
    return not hook.entry and effects.OTHER_CHECK in hook.suggested

"""Probes from other packages. Only those that the config names are loaded."""

from collections.abc import Callable, Iterable
from pathlib import Path

from agentteam import layout
from agentteam.errors import AgentteamError, did_you_mean
from agentteam.probing.facts import KINDS, Evidence, Fact
from agentteam.repo.repo import Repo

GROUP = "agentteam.probes"


def run_plugin(repo: Repo, name: str) -> list[Fact]:
    from importlib.metadata import entry_points

    installed = {}
    for entry in entry_points(group=GROUP):
        # `python -m` puts the working folder on the path, and a repository must not bring code.
        if entry.dist and Path(str(entry.dist.locate_file(""))).resolve() == repo.root:
            continue
        installed[entry.name] = entry
    if name not in installed:
        hint = "Install it beside agentteam, or take it out of `plugins`."
        if installed:
            hint += f" {did_you_mean(name, sorted(installed))}"
        raise AgentteamError(
            f"the probe plugin '{name}' is not installed", path=layout.CONFIG, hint=hint
        )
    try:
        return checked_facts(installed[name].load(), repo)
    except (Exception, SystemExit) as error:
        cause = f"the probe plugin '{name}' failed: {type(error).__name__}: {error}"
        raise AgentteamError(
            cause, path=layout.CONFIG, hint="Update it, or take it out of `plugins`."
        ) from error


def checked_facts(probe: Callable[[Repo], Iterable[Fact]], repo: Repo) -> list[Fact]:
    """What a plugin's probe finds. Raises an error if any of it is not a well-formed fact."""
    facts = list(probe(repo))
    for fact in facts:
        if not _is_fact(fact):
            raise TypeError(f"{fact!r} is not a Fact with text for its value and dir")
        if fact.kind not in KINDS:
            raise ValueError(f"'{fact.kind}' is not a kind of fact")
        if not _is_evidence(fact.evidence):
            raise TypeError(f"the evidence for '{fact.value}' is not a tuple of Evidence")
    return facts


def _is_fact(fact: object) -> bool:
    return isinstance(fact, Fact) and isinstance(fact.value, str) and isinstance(fact.dir, str)


def _is_evidence(evidence: object) -> bool:
    return isinstance(evidence, tuple) and all(isinstance(item, Evidence) for item in evidence)

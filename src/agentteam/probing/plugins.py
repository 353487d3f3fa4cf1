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

    # `python -m` puts the working folder on the path, and a repository must not bring its own code.
    entries = entry_points(group=GROUP)
    installed = {
        e.name: e
        for e in entries
        if not e.dist or Path(str(e.dist.locate_file(""))).resolve() != repo.root
    }
    if name not in installed:
        hint = "Install it beside agentteam, or take it out of `plugins`."
        hint += f" {did_you_mean(name, sorted(installed))}" if installed else ""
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
    facts = list(probe(repo))
    for fact in facts:
        if (
            not isinstance(fact, Fact)
            or not isinstance(fact.value, str)
            or not isinstance(fact.dir, str)
        ):
            raise TypeError(f"{fact!r} is not a Fact with text for its value and dir")
        if fact.kind not in KINDS:
            raise ValueError(f"'{fact.kind}' is not a kind of fact")
        if not isinstance(fact.evidence, tuple) or not all(
            isinstance(item, Evidence) for item in fact.evidence
        ):
            raise TypeError(f"the evidence for '{fact.value}' is not a tuple of Evidence")
    return facts

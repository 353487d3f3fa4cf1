"""The repositories beside this one that the config names: which side each is, and its commands."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from agentteam import layout
from agentteam.errors import AgentteamError
from agentteam.probing.facts import Evidence, Fact, Facts
from agentteam.probing.projects.sides import side_of
from agentteam.repo.repo import Repo, join

MAX_PROBED = 8
# Their commands have kinds of their own, so that nothing takes them for this repository's checks.
_KIND_HERE = {
    "init_command": "related_set_up",
    "test_command": "related_check",
    "lint_command": "related_check",
    "typecheck_command": "related_check",
    "format_check_command": "related_check",
}
_KINDS = ("related_repo", "related_set_up", "related_check")
_EVIDENCE = (Evidence(layout.CONFIG),)


def related_facts(
    repo: Repo, paths: Sequence[str], stored: Facts, probe: Callable[[Repo], Facts] | None
) -> list[Fact]:
    """The facts of each: probed if it is there and `probe` is given, and otherwise as stored."""
    facts: list[Fact] = []
    for written in paths[:MAX_PROBED]:
        path = join(".", written)
        found = _probed(repo, path, probe) if probe else []
        facts += found or _stored_for(path, stored)
    return facts


def _stored_for(path: str, stored: Facts) -> list[Fact]:
    return [fact for fact in stored if fact.kind in _KINDS and fact.is_inside(path)]


def _probed(repo: Repo, path: str, probe: Callable[[Repo], Facts]) -> list[Fact]:
    """Nothing if the folder is missing or empty, or is not beside this repository."""
    try:
        other = Repo(repo.root / path)
        overlaps = repo.root.is_relative_to(other.root) or other.root.is_relative_to(repo.root)
        if overlaps or not other.root.is_dir() or not other.files:
            return []
        its_facts = probe(other)
    except (AgentteamError, OSError, ValueError) as error:
        repo.warn(f"the related repository {path} was not probed: {error}")
        return []
    facts = []
    for folder in [".", *its_facts.values("component")]:
        place = join(path, folder)
        side = side_of(other, folder, known_as=place)
        if side or folder == ".":
            facts.append(Fact("related_repo", place, _EVIDENCE, dir=place, detail=side))
    for fact in its_facts:
        if fact.kind in _KIND_HERE:
            kind = _KIND_HERE[fact.kind]
            folder = join(path, fact.dir)
            facts.append(Fact(kind, fact.value, _EVIDENCE, dir=folder, rewrites=fact.rewrites))
    return [replace(fact, remembered=True) for fact in facts]

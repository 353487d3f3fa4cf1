"""The catalogue's usual commands, where a file in the project justifies them."""

from collections.abc import Iterator
from typing import NamedTuple

from agentteam.commands.tool_model import Usual
from agentteam.probing.commands.sources.placeholders import filled_in
from agentteam.probing.commands.sources.signs import SignScope, first_proof
from agentteam.probing.known_tools import catalogue_of
from agentteam.repo.repo import Repo, folder_of, per_repo


class UsualCommand(NamedTuple):
    command: str
    dir: str
    proof: str
    """The file that justifies it."""
    is_preferred: bool
    is_only_installed: bool
    """Nothing but a dependency on the tool justifies it."""


def usual_commands(place: SignScope) -> Iterator[UsualCommand]:
    """Yield those of the project's ecosystem, or with no project, those that need no manifest."""
    ecosystem = place.project.ecosystem if place.project else ""
    for usual in _by_ecosystem(place.repo).get(ecosystem, ()):
        proof = ""
        if usual.when:
            proof = first_proof(place, usual.when)
        elif place.project:
            proof = place.project.manifest
        if proof and not first_proof(place, usual.unless):
            folder = folder_of(proof) if usual.beside_file else place.folder
            command = filled_in(place.repo, usual.run, folder, proof)
            by_dependency = [sign.dependency and not sign.also for sign in usual.when]
            is_only_installed = bool(by_dependency) and all(by_dependency)
            yield UsualCommand(command, folder, proof, usual.preferred, is_only_installed)


@per_repo
def _by_ecosystem(repo: Repo) -> dict[str, list[Usual]]:
    found: dict[str, list[Usual]] = {}
    for tool in catalogue_of(repo).tools_with("usual"):
        for usual in tool.usual:
            found.setdefault(usual.ecosystem, []).append(usual)
    return found

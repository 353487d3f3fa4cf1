"""One step of a CI job, in the same shape for every CI system."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from agentteam.probing.facts import Evidence
from agentteam.repo.parsers import as_map


class CiStep(NamedTuple):
    system: str
    """A value of the `ci` fact."""
    path: str
    line: int
    job: str
    name: str = ""
    dir: str = "."
    run: str = ""
    """Shell text, with the workflow's variables and each matrix axis's first value filled in."""
    uses: str = ""
    """An action, reusable workflow, orb command, plugin or Azure task, as written."""
    inputs: Mapping[str, str] = {}
    """The `with` of `uses`."""
    env: Mapping[str, str] = {}
    services: tuple[str, ...] = ()
    """The images that run beside the job."""
    triggers: tuple[str, ...] = ()
    """The workflow's events, where the system names them. A push of tags is `tag`."""
    condition: str = ""
    """The step's `if`, as written."""
    called_from: str = ""
    """For a step of a composite action, the file of the job that it serves."""

    @property
    def workflow(self) -> str:
        """The file that defines its job."""
        return self.called_from or self.path

    @property
    def evidence(self) -> Evidence:
        return Evidence(self.path, self.line)


def scalars(value: Any) -> dict[str, str]:
    """The entries of a mapping whose values are text."""
    return {key: item for key, item in as_map(value).items() if isinstance(item, str)}

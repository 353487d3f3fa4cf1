"""When a step of a GitHub workflow runs, and whether it has to pass."""

from typing import Any

from agentteam.probing.ci.model import CiStep
from agentteam.repo.parsers import as_list, as_map, as_text, dig
from agentteam.repo.repo import Repo
from agentteam.repo.yaml_reader import YamlMap


def settings_around(repo: Repo, step: CiStep, key: str) -> list[str]:
    """The value of a key such as `if` for the step's job, and for the step itself."""
    job = as_map(dig(repo.yaml(step.path), "jobs", step.job))
    holders: list[Any] = [job]
    for entry in as_list(job.get("steps")):
        if isinstance(entry, YamlMap) and step.line in entry.lines.values():
            holders.append(entry)
    return [as_text(holder.get(key)) for holder in holders]


def may_fail(repo: Repo, step: CiStep) -> bool:
    """Whether the workflow passes even if the step fails."""
    if not step.system.endswith("-actions"):
        return False
    return "true" in settings_around(repo, step, "continue-on-error")

"""Whether the setting for a coverage floor holds the project to anything."""

import re

from agentteam.probing.facts import Fact
from agentteam.repo.repo import Repo

_CONTINUED_LINE = re.compile(r"\\\n")
# What follows the setting's name: one number, or a block of them.
_LIMITS = r"""["']?[ :=(]+(\{[^}]*|[\d.]+)"""
_NUMBER = re.compile(r"\b\d+(?:\.\d+)?")
_PATH = re.compile(r"[\w./-]+/[\w.-]*")


def is_empty_floor(repo: Repo, floor: Fact) -> bool:
    """Whether each use of the setting asks for zero, or is in a command that tests a sample."""
    text = _CONTINUED_LINE.sub(" ", repo.skim(floor.evidence[0].path))
    name = re.escape(floor.value)
    uses = list(re.finditer(rf"(?m)^.*{name}.*", text))
    for use in uses:
        limits = re.compile(name + _LIMITS).search(text, use.start())
        if not (limits and _are_zero(limits[1])) and not _is_for_a_sample(repo, use[0]):
            return False
    return bool(uses)


def _are_zero(limits: str) -> bool:
    numbers = _NUMBER.findall(limits)
    return bool(numbers) and not any(map(float, numbers))


def _is_for_a_sample(repo: Repo, command: str) -> bool:
    """Whether it names a path among the samples, and leaves none out."""
    return "--ignore" not in command and any(map(repo.is_noise, _PATH.findall(command)))

"""PHP's checkers that CI adds by itself, so that `composer install` does not bring them."""

import re

from agentteam.probing.ci import all_steps
from agentteam.repo.parsers import as_map, dig
from agentteam.repo.repo import Repo, join

_ADDED_BY_COMPOSER = re.compile(r"composer (?:bin|require|global require) (.*)")
_COMPOSER_BIN = "vendor/bin/"


def from_the_machine(repo: Repo, command: str, folder: str) -> str:
    """Return `phpstan analyse` for `vendor/bin/phpstan analyse`, if only CI installs the tool."""
    bare = command.removeprefix("./").removeprefix(_COMPOSER_BIN)
    if _COMPOSER_BIN in command.split()[0] and is_added_by_ci(repo, bare.split()[0], folder):
        return bare
    return command


def is_added_by_ci(repo: Repo, tool: str, folder: str) -> bool:
    """Whether CI installs a PHP tool that the folder's composer.json does not ask for."""
    manifest = repo.json(join(folder, "composer.json"))
    packages = [*as_map(dig(manifest, "require")), *as_map(dig(manifest, "require-dev"))]
    if any(tool in package for package in packages):
        return False
    for step in all_steps(repo):
        added = [step.inputs.get("tools", ""), *_ADDED_BY_COMPOSER.findall(step.run)]
        if any(tool in text for text in added):
            return True
    return False

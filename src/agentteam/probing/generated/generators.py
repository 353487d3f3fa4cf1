"""The catalogue's generators, and what their configs in a repository say."""

import re

from agentteam.commands.model import Generator
from agentteam.probing.known_tools import catalogue_of
from agentteam.probing.projects.folders import upwards
from agentteam.repo.repo import Repo, folder_of, join, per_repo

_MAX_CONFIGS = 40
# After a key or a function's name: punctuation, and then a path.
_PATH_THAT_FOLLOWS = r"""["']?[:(][\s"'\[-]*([\w./-]+)"""
# The same, where a second item of the list follows.
_LIST_THAT_FOLLOWS = r"""["']?:\s*(\[[^],]*,\s*[^]\s]|- .*\n\s*- [^:\n]*\n)"""


@per_repo
def generator_named_in(repo: Repo, header: str) -> Generator | None:
    """Return the first of the catalogue's generators that a header names."""
    header = header.lower()
    for generator in catalogue_of(repo).generators:
        for name in generator.headers:
            if name in header and re.search(rf"\b{re.escape(name)}\b", header):
                return generator
    return None


@per_repo
def configs_of(repo: Repo, generator: Generator) -> list[str]:
    """Return the generator's config files, the outermost first."""
    configs = []
    for pattern in generator.config:
        configs += repo.find(pattern, match_case=True)[:_MAX_CONFIGS]
    return [config for config in configs if _turns_it_on(repo, generator, config)]


def config_for(repo: Repo, generator: Generator, path: str) -> str:
    """Return the config that a generated file comes from: the nearest above it, or the only one."""
    configs = configs_of(repo, generator)
    by_folder = {folder_of(config): config for config in reversed(configs)}
    for folder in upwards(folder_of(path)):
        if folder in by_folder:
            return by_folder[folder]
    return configs[0] if len(by_folder) == 1 else ""


def path_after(repo: Repo, config: str, text: str) -> str:
    """Return the path that follows a text in a config, if there is just one and it exists."""
    named = set(re.findall(re.escape(text) + _PATH_THAT_FOLLOWS, repo.text(config)))
    if len(named) != 1 or re.search(re.escape(text) + _LIST_THAT_FOLLOWS, repo.text(config)):
        return ""
    path = join(folder_of(config), named.pop())
    return path if repo.exists(path) else ""


def _turns_it_on(repo: Repo, generator: Generator, config: str) -> bool:
    if not generator.config_needs:
        return True
    return any(needed in repo.text(config) for needed in generator.config_needs)

"""Whether a release tool is still in use. Its settings often outlive that."""

import re

from agentteam.probing.automation.uses import automation
from agentteam.probing.guides.contributing import guide_texts
from agentteam.probing.guides.landmarks import release_guides
from agentteam.probing.rows.reading import builtin_rows
from agentteam.repo.repo import Repo

# A tool that bumps the version keeps the last one that it wrote, and lists the files that hold it.
_LAST_VERSION = re.compile(r"""(?m)^current_version *= *["']?([\w.+-]+)""")
_BUMPED_FILE = re.compile(r"""(?:\bfilename *= *["']|\[bumpversion:file:)(?:\./)?([^"'\]\n]+)""")
_MANIFESTS = ("pyproject.toml", "package.json", "Cargo.toml", "VERSION")


def is_release_tool_in_use(repo: Repo, name: str) -> bool:
    """Whether its settings have today's version, or else CI, a task or a guide calls it."""
    rows = [row for row in builtin_rows() if row.kind == "release_tool" and row.value == name]
    for row in rows:
        for path in repo.find(*row.files):
            if last := _LAST_VERSION.search(repo.skim(path)):
                return _is_current(repo, last[1], path)
    commands = [name, *(command for row in rows for command in row.runs)]
    actions = [name, *(action for row in rows for action in row.uses)]
    if automation(repo).running(commands) or automation(repo).using(actions):
        return True
    named = re.compile(rf"(?i)(?<![\w.-])({'|'.join(map(re.escape, commands))})(?![\w-])")
    guides = [*guide_texts(repo).values(), *map(repo.skim, release_guides(repo))]
    return any(map(named.search, guides))


def _is_current(repo: Repo, version: str, settings: str) -> bool:
    stated = re.compile(rf"""(?m)(^|["']|: )v?{re.escape(version)}(["']|$)""")
    paths = [*_BUMPED_FILE.findall(repo.skim(settings)), *_MANIFESTS]
    texts = [repo.skim(path) for path in paths if repo.is_file(path)]
    return any(stated.search(_LAST_VERSION.sub("", text)) for text in texts)

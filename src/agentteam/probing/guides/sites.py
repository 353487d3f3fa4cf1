"""Whether a folder of docs, or the generator that is set up for it, is still in use."""

import re

from agentteam.probing.facts import Fact
from agentteam.probing.guides.standing import is_in_force
from agentteam.probing.projects.folders import upwards
from agentteam.repo.repo import Repo, folder_of, join

_FRONT_PAGES = ("README.md", "README.rst", "index.md", "index.rst")
# By generator, the setting that names the folder of its pages, from the file of settings.
_PAGES_SETTING = {
    "mkdocs": re.compile(r"""(?m)^docs_dir: *["']?([\w./-]+)"""),
    "mdbook": re.compile(r"""(?m)^src *= *["']([\w./-]+)"""),
}


def has_moved(repo: Repo, folder: str) -> bool:
    """Whether the folder's front page says that the docs are elsewhere, or out of use."""
    page = repo.locate(folder, *_FRONT_PAGES)
    return page is not None and not is_in_force(repo, page)


def is_left_over(repo: Repo, generator: Fact) -> bool:
    """Whether its settings lie among docs that have moved, or name pages that are gone."""
    settings = generator.evidence[0].path
    folder = folder_of(settings)
    if folder != "." and has_moved(repo, folder):
        return True
    setting = _PAGES_SETTING.get(generator.value)
    pages = setting.search(repo.skim(settings)) if setting else None
    if pages is None:
        return False
    path = join(folder, pages[1])
    return not repo.exists(path) and not _is_written_by_a_build(repo, path)


def _is_written_by_a_build(repo: Repo, path: str) -> bool:
    """Whether a `.gitignore` names the folder, as it does where a build writes the pages."""
    for outer in upwards(folder_of(path)):
        for line in repo.text(join(outer, ".gitignore")).splitlines():
            if join(outer, line.strip().strip("/")) == path:
                return True
    return False

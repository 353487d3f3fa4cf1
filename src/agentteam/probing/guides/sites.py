"""Whether a folder of docs, or the generator that is set up for it, is still in use."""

import re

from agentteam.probing.facts import Fact
from agentteam.probing.guides.standing import is_in_force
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
    return pages is not None and not repo.exists(join(folder, pages[1]))

"""Which folder a generator of docs builds, and whether both are still in use."""

import re

from agentteam.probing.facts import Fact
from agentteam.probing.guides.standing import is_in_force
from agentteam.probing.projects.ignored import is_ignored
from agentteam.repo.repo import Repo, folder_of, join

_FRONT_PAGES = ("README.md", "README.rst", "index.md", "index.rst")
# By generator, the setting that names the folder of its pages, from the file of settings.
_PAGES_SETTING = {
    "mkdocs": re.compile(r"""(?m)^docs_dir: *["']?([\w./-]+)"""),
    "mdbook": re.compile(r"""(?m)^src *= *["']([\w./-]+)"""),
}
# Other generators also build blogs and home pages, or a reference from the code.
_FOR_DOCS_ALONE = frozenset(
    {"mkdocs", "mdbook", "sphinx", "docusaurus", "vitepress", "vuepress", "starlight", "mintlify"}
)
_BELOW_SETTINGS_FOLDER = re.compile(r"(?<=\.vitepress)/.*|(?<=\.vuepress)/.*")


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
    pages = _pages_named_by(repo, generator)
    # Git ignores the pages where a build writes them.
    return bool(pages) and not repo.exists(pages) and not is_ignored(repo, f"{pages}/index.md")


def site_folder(repo: Repo, generator: Fact) -> str:
    """The folder that it builds the docs from. The root, if the settings do not tell."""
    if generator.value not in _FOR_DOCS_ALONE:
        return "."
    folder = folder_of(_BELOW_SETTINGS_FOLDER.sub("", generator.evidence[0].path))
    return _pages_named_by(repo, generator) or folder


def _pages_named_by(repo: Repo, generator: Fact) -> str:
    settings = generator.evidence[0].path
    setting = _PAGES_SETTING.get(generator.value)
    pages = setting.search(repo.skim(settings)) if setting else None
    return join(folder_of(settings), pages[1]) if pages else ""

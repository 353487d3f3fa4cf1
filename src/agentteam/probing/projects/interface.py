"""Where a project keeps its user interface components, if it has enough of them to reuse."""

import glob
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.projects.components import Component, is_docs_site, owner_of
from agentteam.probing.projects.copies import is_copied
from agentteam.probing.projects.dependencies import dependencies
from agentteam.probing.projects.folders import (
    below,
    depth,
    is_showcase,
    magnitude,
    name_of,
    purpose_of,
    upwards,
)
from agentteam.probing.projects.languages import product_size
from agentteam.repo.parsers import dig
from agentteam.repo.repo import Repo, folder_of, per_repo
from agentteam.text import counted

MIN_COMPONENTS = 10
_MAX_FOLDERS = 3
# In an app with this share of the product's code, a smaller folder of components counts too.
_MAIN_APP_SHARE = 0.25
# A folder with fewer components is not the shared one, if there is a larger.
_MIN_IN_SHARED = 5
# A file with such a name is a component wherever it is.
_COMPONENT_FILES = (
    "*.tsx",
    "*.jsx",
    "*.vue",
    "*.svelte",
    "*.astro",
    "*.gjs",
    "*.gts",
    "*.razor",
    "*.component.ts",
)
# These are also pages and mails, so they count only in a folder of components.
_TEMPLATE_FILES = ("*.erb", "*.heex", "*.blade.php", "*.templ", "*.twig")
_SERVER_PAGES = ("**/templates/**/*.html", "*.html.erb", "*.heex", "*.blade.php", "*.twig")
_MAX_PAGES_FOR_A_COMPONENT = 2
_STYLE_FILES = ("*.css", "*.scss", "*.sass", "*.less", "*.html")
_COMPONENT_FOLDERS = ("components", "ui")
_NOT_A_COMPONENT = re.compile(r"\.(test|spec|stories|story|cy|bench)\.|fixtures?_*/|/_?demo\.")
_IMPORTS_FOR_MAIL = re.compile(r"""from ["']@?(react-email|jsx-email|vue-email|[\w/-]*mjml)""")
_MAX_READ = 5
# With one of these, the components draw in a terminal.
_TERMINAL_LIBRARIES = {"ink", "@opentui/core"}


def find_ui_components(repo: Repo) -> Iterator[Fact]:
    """The folders that hold most components, of the apps that have ten or more."""
    facts = []
    for app, files in _components_by_app(repo).items():
        if len(files) < MIN_COMPONENTS:
            continue
        folder, held = _main_folder(app, files)
        # Hooks and queries are written in `.tsx` too, but their files are not named with capitals.
        has_own_folder = folder != app or _folder_of_components(held[0])
        if not has_own_folder and not any(map(_is_named_like_a_component, held)):
            continue
        if not _are_enough(repo, app, held) or _are_mails(repo, held):
            continue
        fact = Fact(
            "ui_components_dir",
            folder,
            (Evidence(folder),),
            dir=app,
            note=counted(len(held), "component"),
            count=len(held),
            detail="" if _is_shared(repo, folder, sorted(files)) else "not shared",
            paths=_interface_patterns(repo, app),
        )
        facts.append(fact)
    facts.sort(key=lambda fact: (bool(fact.detail), -magnitude(fact.count), fact.value))
    yield from facts[:_MAX_FOLDERS]


def _is_shared(repo: Repo, folder: str, files: Sequence[str]) -> bool:
    """Whether the folder is named for components, and serves the product's whole interface."""
    is_named_so = any(name.lower() in _COMPONENT_FOLDERS for name in folder.split("/"))
    is_of_one_feature = len(below(files, folder_of(folder))) < len(files) / 2
    if not is_named_so or is_of_one_feature:
        return False
    if set(below(files, folder)) & set(repo.find(*_TEMPLATE_FILES)):
        return True
    # Where the server renders most pages, the components are those of a widget in one of them.
    pages = [path for path in repo.find(*_SERVER_PAGES) if purpose_of(folder_of(path)) == "code"]
    return len(pages) <= _MAX_PAGES_FOR_A_COMPONENT * len(files)


def _are_enough(repo: Repo, app: str, components: Sequence[str]) -> bool:
    """Whether to name them. A handful in a side app would pose as the product's components."""
    is_main_app = product_size(repo, app) >= _MAIN_APP_SHARE * product_size(repo, ".")
    return is_main_app or len(components) >= MIN_COMPONENTS


def _are_mails(repo: Repo, components: Sequence[str]) -> bool:
    sample = components[:_MAX_READ]
    mails = [path for path in sample if _IMPORTS_FOR_MAIL.search(repo.skim(path))]
    return len(mails) > len(sample) / 2


def _components_by_app(repo: Repo) -> dict[str, list[str]]:
    """The product's component files, by the folder of the project that each is in."""
    files = repo.find(*_COMPONENT_FILES)
    files += filter(_folder_of_components, repo.find(*_TEMPLATE_FILES))
    by_app = defaultdict(list)
    for path in files:
        if purpose_of(folder_of(path)) != "code" or _NOT_A_COMPONENT.search(path):
            continue
        if is_copied(repo, folder_of(path)):
            continue
        owner = owner_of(repo, folder_of(path))
        if owner is None:
            by_app["."].append(path)
        elif _is_a_web_product(repo, owner):
            by_app[owner.folder].append(path)
    return by_app


def _is_named_like_a_component(path: str) -> bool:
    """Whether a file's name or suffix says that it is a component."""
    return name_of(path)[0].isupper() or not path.endswith((".tsx", ".jsx"))


@per_repo
def _is_a_web_product(repo: Repo, project: Component) -> bool:
    """Whether it is no site for the docs, and no app that only tries the root's library out."""
    if project.purpose in ("docs", "tests") or _is_for_a_terminal(repo, project):
        return False
    if project.folder == ".":
        return True
    if is_showcase(project.folder):
        return False
    library = dig(repo.json("package.json"), "name")
    if isinstance(library, str) and library in dependencies(repo, project.manifest):
        return False
    return not is_docs_site(repo, project.folder)


def _is_for_a_terminal(repo: Repo, project: Component) -> bool:
    packages = dependencies(repo, project.manifest)
    return "react-dom" not in packages and not _TERMINAL_LIBRARIES.isdisjoint(packages)


def _folder_of_components(path: str) -> str:
    """The outermost folder around the file that is named for components. Empty if none is."""
    found = ""
    for folder in upwards(folder_of(path)):
        if name_of(folder).lower() in _COMPONENT_FOLDERS:
            found = folder
    return found


def _main_folder(app: str, files: Sequence[str]) -> tuple[str, Sequence[str]]:
    """The app's shared folder of components, or else the one that holds all, and its files."""
    by_folder = defaultdict(list)
    for path in files:
        # An app may itself be called `ui`, and have its `components` further in.
        inside_app = path.removeprefix(f"{app}/")
        if folder := _folder_of_components(inside_app):
            by_folder[path.removesuffix(inside_app) + folder].append(path)

    # A feature's own folder lies deeper than the shared one, and may well be larger.
    def shared_first(folder: str) -> tuple[bool, int, int, str]:
        size = len(by_folder[folder])
        return size < _MIN_IN_SHARED, depth(folder), -magnitude(size), folder

    if by_folder:
        shared = min(by_folder, key=shared_first)
        return shared, by_folder[shared]
    for folder in upwards(folder_of(files[0])):
        if all(path.startswith(f"{folder}/") for path in files):
            return folder, files
    return ".", files


def _interface_patterns(repo: Repo, app: str) -> tuple[str, ...]:
    """Patterns, as in .gitignore, for the sorts of component, template and style that it has."""
    prefix = "" if app == "." else f"{app}/"
    patterns = []
    for name in (*_COMPONENT_FILES, *_TEMPLATE_FILES, *_STYLE_FILES):
        if any(path.startswith(prefix) for path in repo.find(name)):
            patterns.append(f"{glob.escape(prefix)}**/{name}")
    return tuple(patterns)

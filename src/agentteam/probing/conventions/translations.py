"""Translations: which file new text goes in, and which files a platform or a translator owns."""

import re
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from posixpath import commonpath

from agentteam.probing.automation.uses import outer_tasks
from agentteam.probing.commands.sources.signs import SignScope, first_proof
from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.guides.folders import documents
from agentteam.probing.known_tools import catalogue_of
from agentteam.probing.projects.components import (
    component_at,
    main_components,
    owner_of,
    product_folder,
)
from agentteam.probing.projects.copies import is_copied
from agentteam.probing.projects.folders import (
    below,
    depth,
    downwards,
    magnitude,
    name_of,
    purpose_of,
)
from agentteam.repo.parsers import as_list, as_text, dig
from agentteam.repo.repo import Repo, folder_of, join

FOLDERS = (
    "locale",
    "locales",
    "i18n",
    "l10n",
    "lang",
    "langs",
    "languages",
    "translations",
    "intl",
)
_ELSEWHERE = (
    "messages/",
    "*.lproj/",
    "*.arb",
    "*.po",
    "*.pot",
    "*.resx",
    "strings.xml",
    "messages*.properties",
)
_SUFFIXES = (
    *(".json", ".yml", ".yaml", ".toml", ".ini", ".properties", ".xml", ".xlf", ".xliff", ".arb"),
    *(".ftl", ".strings", ".resx", ".po", ".pot", ".php", ".ts", ".js"),
)
# A tool fills these from the text that is marked in the code.
_EXTRACTED = (".po", ".pot")
# The commonest languages, leaving out codes that are also words or suffixes, such as `id` and `ts`.
_LANGUAGES = (
    "ar|bg|ca|cs|cy|da|de|el|en|es|fa|fi|fr|he|hi|hu|it|ja|ko|nb|nl|pl|pt|ro|ru|sk|sv|th|tr|uk|vi"
    "|zh"
)
# A locale as a folder, as a file's name, or as the end of one: `de/`, `pt-BR.json`, `app_de.arb`.
_LOCALE = re.compile(
    rf"(?<=[/._-])(?P<language>{_LANGUAGES})(?:[-_]r?[A-Z][A-Za-z]{{1,3}})?(?=[/.])"
)
_LOCALE_FOLDER = re.compile(rf"(?!en)({_LANGUAGES})([-_][A-Za-z]{{2,4}})?")
_CROWDIN = ("crowdin.yml", "crowdin.yaml", ".crowdin.yml")
_TRANSIFEX_SOURCE = re.compile(r"(?m)^source_file *= *(\S+)")
# The English of a region, or the output of a build.
_NO_SOURCE = re.compile(r"(^|[/._-])en[-_]r?(?!US)[A-Z]{2}[/.]|(^|/)(dist|build)/|\.min\.")
_SERVED = re.compile(r"(?i)(^|/)(static|public|wwwroot)/")
# Below a folder that is served as it is, a folder with a name of its own is a copied library.
_IN_SERVED_LIBRARY = re.compile(
    rf"(?i)(^|/)(static|public|assets|wwwroot)/(?!(static|assets|js|src)/)"
    rf"([^/]+/)+({'|'.join(FOLDERS)})$"
)
# The texts of PDF.js, which is copied into all sorts of places.
_OF_A_COPIED_VIEWER = ("/viewer.ftl", "/viewer.properties")
# A task that is named for both, as `i18n:extract` is, fills the original language from the code.
_ABOUT_TEXT = re.compile(r"(?i)i18n|l10n|intl|locale|translat|messages|strings|lingui|formatjs")
_EXTRACTING = re.compile(r"(?i)extract|scan|parse")
_MAX_SETS = 2
_MINOR_SHARE = 0.25
_MIN_TRANSLATED_PAGES = 3


def find_translations(repo: Repo) -> Iterator[Fact]:
    every_set = _translation_sets(repo)
    sets = _main_sets(repo, every_set)
    if sets:
        yield from _facts_of_sets(repo, sets, are_all=_hold_the_text(repo, sets, every_set))
        if library := _tool_in_use(repo, is_platform=False):
            name, proof = library
            folder = product_folder(repo, folder_of(proof))
            yield Fact("translation_library", name, (Evidence(proof),), dir=folder)
        elif all(originals[0].endswith(_EXTRACTED) for originals in sets.values()):
            home, originals = next(iter(sets.items()))
            evidence = (Evidence(originals[0]),)
            yield Fact("translation_library", "gettext", evidence, dir=product_folder(repo, home))
    yield from _translated_docs(repo)


def _facts_of_sets(repo: Repo, sets: dict[str, list[str]], *, are_all: bool) -> Iterator[Fact]:
    for home, originals in sets.items():
        platform = _platform_of(repo, originals)
        evidence = (Evidence(originals[0]),)
        folder = product_folder(repo, home)
        if not platform and _is_written_by_crowdin(repo, home):
            yield Fact("translation_catalogs", home, evidence, dir=folder, detail="Crowdin")
        elif originals[0].endswith(_EXTRACTED) or _is_extracted(repo, folder, originals[0]):
            yield Fact("translation_catalogs", home, evidence, dir=folder, detail=platform)
        # Of several sets, or of regional ones, only the platform's settings tell the source.
        elif _is_listed(repo, originals) or (are_all and not _NO_SOURCE.search(originals[0])):
            source = _described(home, originals)
            if source == home:
                platform = ""  # The sentence could not say which files are the platform's.
            yield Fact("translation_source", source, evidence, dir=folder, detail=platform)


def _translation_sets(repo: Repo) -> dict[str, list[str]]:
    """The files in each folder of the project's own translations."""
    by_home: dict[str, list[str]] = {}
    for path in repo.find(*(f"{name}/" for name in FOLDERS), *_ELSEWHERE):
        is_scratch = name_of(path).startswith("_")  # Such as a list of missing translations.
        if path.endswith(_SUFFIXES) and not is_scratch and purpose_of(folder_of(path)) == "code":
            by_home.setdefault(_home_of(path), []).append(path)
    sets = {}
    for home, paths in by_home.items():
        # Beside the messages lies data in each language, such as date formats or country names.
        messages = join(folder_of(home), "messages")
        if home != messages and messages in by_home:
            continue
        originals = _originals(paths)
        if originals and _is_own(repo, home, originals) and not _is_plain_code(repo, originals):
            sets[home] = paths
    return sets


def _main_sets(repo: Repo, by_home: dict[str, list[str]]) -> dict[str, list[str]]:
    """For the largest folders of translations, the files in the original language."""

    def main_first(home: str) -> tuple[bool, int, int, str]:
        is_of_the_product = product_folder(repo, home) in large_projects
        return not is_of_the_product, -magnitude(len(by_home[home])), depth(home), home

    projects = main_components(repo)
    large_projects = [one.folder for one in projects if one.size >= _MINOR_SHARE * projects[0].size]
    sets: dict[str, list[str]] = {}
    for home in sorted(by_home, key=main_first):
        # A second set in the same project is a plugin's or a library's.
        project = product_folder(repo, home)
        if any(product_folder(repo, other) == project for other in sets):
            continue
        # So is a much smaller one, unless a large project has a tool that fills it.
        is_small = any(len(by_home[home]) < _MINOR_SHARE * len(by_home[other]) for other in sets)
        if is_small and not (project in large_projects and _has_extractor(repo, project)):
            continue
        sets[home] = _originals(by_home[home])
        if len(sets) == _MAX_SETS:
            break
    return sets


def _hold_the_text(repo: Repo, sets: dict[str, list[str]], by_home: dict[str, list[str]]) -> bool:
    """Whether the other sets have little text beside these."""
    own = [path for originals in sets.values() for path in originals]
    others = [path for home in by_home if home not in sets for path in _originals(by_home[home])]
    if not others:
        return True
    own_size = sum(len(repo.skim(path)) for path in own)
    return sum(len(repo.skim(path)) for path in others) < _MINOR_SHARE * own_size


def _is_own(repo: Repo, home: str, originals: Sequence[str]) -> bool:
    """Whether they are the project's texts, and did not come with a library."""
    if is_copied(repo, home) or _IN_SERVED_LIBRARY.search(home):
        return False
    if originals[0].endswith(_OF_A_COPIED_VIEWER):
        return False
    if not _SERVED.search(home):
        return True
    # Only code in the browser reads served texts. Without a front end, that code is a library.
    owner = owner_of(repo, home)
    return (owner is not None and owner.ecosystem == "node") or bool(_platform_of(repo, originals))


def _is_plain_code(repo: Repo, originals: Sequence[str]) -> bool:
    """Whether they are modules that no translation tool reads, as a date library's locales are."""
    if not originals[0].endswith((".ts", ".js")):
        return False
    return not (_tool_in_use(repo, is_platform=False) or _tool_in_use(repo, is_platform=True))


def _home_of(path: str) -> str:
    """The folder that holds every language of a file."""
    for folder in downwards(folder_of(path)):
        name = name_of(folder).lower()
        # Rails keeps a tree of folders below `config/locales`.
        if name == "locales":
            return folder
        if _LOCALE.search(f"/{name_of(folder)}/") or name in ("values", "base.lproj"):
            return folder_of(folder)
    return folder_of(path)


def _originals(paths: Sequence[str]) -> list[str]:
    """The English files, or those without a locale, if any of them has a translation."""
    # The messages beside a gettext template are a library's, or left from before.
    templates = [path for path in paths if path.endswith(".pot")]
    if templates and any(path.endswith(".po") for path in paths):
        return templates
    english: dict[str, str] = {}
    translated: dict[str, str] = {}
    unmarked = []
    for path in paths:
        locales = list(_LOCALE.finditer(f"/{path}"))
        if not locales:
            continue
        locale = locales[-1]
        before = locale.string[: locale.start()]
        after = locale.string[locale.end() :]
        in_any_language = f"{before}*{after}"
        if locale["language"] != "en":
            translated[in_any_language] = path
            # `app_de.arb` may be the translation of `app.arb`.
            if not before.endswith("/"):
                unmarked.append(before[1:-1] + after)
        elif len(path) <= len(english.get(in_any_language, path)):
            english[in_any_language] = path  # `en` goes before `en-GB`.
    if defaults := set(unmarked).intersection(paths):
        return sorted(defaults)
    if english.keys() & translated.keys():
        return sorted(english.values())
    # gettext needs no catalog for the language of the code.
    return sorted(path for path in translated.values() if path.endswith(_EXTRACTED))


def _described(home: str, originals: Sequence[str]) -> str:
    """One path or pattern for the files in the original language."""
    if len(originals) == 1:
        return originals[0]
    shared = commonpath(originals) or home
    if _LOCALE.search(f"/{name_of(shared)}/"):
        return shared
    ending = name_of(originals[0]).partition(".")[2]
    pattern = join(shared, f"*.{ending}")
    if ending.startswith("en") and all(fnmatchcase(path, pattern) for path in originals):
        return pattern
    return shared


def _platform_of(repo: Repo, originals: Sequence[str]) -> str:
    """The platform on which these files are translated, or nothing."""
    platform = _tool_in_use(repo, is_platform=True)
    if platform is None:
        return ""
    name, proof = platform
    # Crowdin lists its files, which may be those of the docs alone.
    return name if name_of(proof) not in _CROWDIN or _is_listed(repo, originals) else ""


def _is_listed(repo: Repo, originals: Sequence[str]) -> bool:
    """Whether the settings of Crowdin or Transifex name one of the files as a source."""
    sources = _TRANSIFEX_SOURCE.findall(repo.skim(".tx/config"))
    for path in repo.find(*_CROWDIN):
        sources += [as_text(dig(each, "source")) for each in as_list(dig(repo.yaml(path), "files"))]
    patterns = ["*" + source.lstrip("./").replace("**/", "*") for source in sources if source]
    return any(fnmatchcase(path, pattern) for path in originals for pattern in patterns)


def _is_written_by_crowdin(repo: Repo, home: str) -> bool:
    """Whether Crowdin fills the whole folder, English included, from a source elsewhere."""
    for entry in as_list(dig(repo.yaml(repo.locate(".", *_CROWDIN) or ""), "files")):
        source = as_text(dig(entry, "source")).lstrip("./")
        target = as_text(dig(entry, "translation")).lstrip("./")
        if target.startswith(f"{home}/") and not source.startswith(f"{home}/"):
            return True
    return False


def _is_extracted(repo: Repo, folder: str, original: str) -> bool:
    """Whether a tool writes the file. Qt's tool writes XML into `.ts` files."""
    if original.endswith(".ts") and repo.skim(original).startswith("<"):
        return True
    written = re.compile(rf"""(\s-o|--out[\w-]*|>)[ =]*\S*/{re.escape(name_of(original))}\b""")
    is_written = any(
        task.dir == folder and written.search(task.script) for task in outer_tasks(repo)
    )
    return is_written or _has_extractor(repo, folder)


def _has_extractor(repo: Repo, folder: str) -> bool:
    """Whether a tool fills the original language of the project in that folder from its code."""
    for task in outer_tasks(repo):
        if task.dir == folder and _ABOUT_TEXT.search(task.name) and _EXTRACTING.search(task.name):
            return True
    place = SignScope(repo, component_at(repo, folder))
    tools = catalogue_of(repo).translation_tools
    return any(tool.extracts and first_proof(place, tool.when) for tool in tools)


def _tool_in_use(repo: Repo, *, is_platform: bool) -> tuple[str, str] | None:
    """The first platform or library of the catalogue that is in use, and the file that shows it."""
    places = [SignScope(repo), *(SignScope(repo, project) for project in main_components(repo))]
    for tool in catalogue_of(repo).translation_tools:
        if tool.is_platform != is_platform:
            continue
        for place in places:
            if proof := first_proof(place, tool.when):
                return tool.name, proof
    return None


def _translated_docs(repo: Repo) -> Iterator[Fact]:
    """The folders named for a locale whose pages are mostly named like pages outside them."""
    pages = documents(repo)
    folders = set()
    for folder in {folder_of(path) for path in pages}:
        for outer in downwards(folder):
            if _LOCALE_FOLDER.fullmatch(name_of(outer)) and purpose_of(outer) != "tests":
                folders.add(outer)
                break
    if not folders:
        return
    prefixes = tuple(f"{folder}/" for folder in folders)
    original_names = {name_of(path) for path in pages if not path.startswith(prefixes)}
    translations = []
    for folder in sorted(folders):
        inside = below(pages, folder)
        mirrored = [path for path in inside if name_of(path) in original_names]
        if len(mirrored) >= max(_MIN_TRANSLATED_PAGES, len(inside) / 2):
            translations.append(folder)
    if translations:
        evidence = (Evidence(below(pages, translations[0])[0]),)
        yield Fact("translated_docs", translations[0], evidence, paths=tuple(translations))

"""What to install with pip, where no lock file decides."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from agentteam.commands.catalogue import fits_any
from agentteam.commands.tasks import name_words
from agentteam.probing.commands.sources.documents import documented_snippets
from agentteam.probing.facts import Evidence
from agentteam.probing.known_tools import catalogue_of
from agentteam.probing.projects.components import Component
from agentteam.probing.projects.folders import upwards
from agentteam.probing.projects.python_sources import (
    PROJECT,
    SPLIT_REQUIREMENTS,
    Source,
    offered,
    package_name,
    packages_in,
    reached,
)
from agentteam.probing.setup.isolated import installed_for_tests
from agentteam.probing.setup.lines import SetUpLine, lines_of, words_after
from agentteam.probing.setup.pip_lines import asked_for
from agentteam.probing.setup.programs import has_own_environment
from agentteam.probing.setup.python_package import is_installable
from agentteam.probing.setup.services import services
from agentteam.probing.setup.suites import Suite
from agentteam.repo.parsers import dig
from agentteam.repo.repo import Repo, join

PIP_INSTALL = ("pip install", "uv pip install", "uv pip sync")
TEST_WORDS = {"test", "tests", "testing"}
DOCS_WORDS = {"doc", "docs", "documentation"}
_WORDS_OF_ANY_LIST = {"requirements", "txt", "in"}
_DEVELOPMENT_WORDS = {"dev", "devel", "develop", "development", "local"}
_MAIN_FILES = ("requirements.txt", *SPLIT_REQUIREMENTS)
_PIP_LINE = re.compile(r"pip3? install [^`]*")


class Batch(NamedTuple):
    """What one `pip install` is given."""

    sources: list[Source]
    evidence: Evidence


def first_batches(repo: Repo, project: Component, suites: Sequence[Suite]) -> list[Batch]:
    """The installs that the tests need: by CI, then tox or nox, the docs, or the manifest."""
    folder = project.folder
    ci_calls = suites[0].ci_calls if suites else []
    batches = batches_in(repo, ci_calls, folder)
    if suites and not services(suites[0]):
        batches = _without_extras_of_ci(repo, folder, batches)
    leaves_it_open = (
        not _lists_anything(batches)
        or any(map(has_own_environment, ci_calls))
        or _bring_only_tox_or_nox(repo, folder, batches)
    )
    if leaves_it_open and (isolated := installed_for_tests(repo, folder)):
        sources, evidence = isolated
        batches.append(Batch(_worth_installing(repo, sources), evidence))
    if not _lists_anything(batches):
        batches += _in_docs(repo, folder)
        # A line for development need not bring what the tests need.
        batches.append(Batch(named_for_tests(repo, folder)[:1], Evidence(project.manifest)))
    installed = reached(repo, folder, _all_sources(batches))
    batches.insert(0, Batch(_main_sources(repo, folder, installed), Evidence(project.manifest)))
    return _without_repeats(repo, folder, batches)


def _bring_only_tox_or_nox(repo: Repo, folder: str, batches: list[Batch]) -> bool:
    """Whether they install a runner that makes its own environments, and no pytest."""
    packages = packages_in(repo, folder, _all_sources(batches))
    return "pytest" not in packages and not packages.isdisjoint(("tox", "nox"))


def _without_extras_of_ci(repo: Repo, folder: str, batches: list[Batch]) -> list[Batch]:
    """The batches, less lines of loose packages after the project's own list for the tests.

    Those serve one axis of a matrix, as the driver of another database does.
    """
    named = named_for_tests(repo, folder)
    kept: list[Batch] = []
    for batch in batches:
        is_complete = any(source in named for source in _all_sources(kept))
        has_plugin = any(source.name.startswith("pytest") for source in batch.sources)
        if not is_complete or has_plugin or _lists_anything([batch]):
            kept.append(batch)
    return kept


def batches_in(repo: Repo, lines: Iterable[SetUpLine], folder: str) -> list[Batch]:
    """The `pip install` lines that serve the project in a folder."""
    batches = []
    for line in lines:
        words = words_after(repo, line, PIP_INSTALL)
        if words is None or has_own_environment(line) or line.dir not in upwards(folder):
            continue
        if line.words[1:3] == ("pip", "sync"):
            words = [f"-r{word}" for word in words if not word.startswith("-")]
        sources = _worth_installing(repo, asked_for(repo, words, line.dir, folder))
        if line.is_conditional:
            sources = [source for source in sources if source.kind != "package"]
        if sources:
            batches.append(Batch(sources, line.evidence))
    return batches


def joined(batches: Iterable[Batch]) -> list[Batch]:
    """As few batches as is safe. Two lists may pin a package differently, so they stay apart."""
    found: list[Batch] = []
    for batch in batches:
        if found and not _may_clash(found[-1].sources, batch.sources):
            found[-1] = found[-1]._replace(sources=found[-1].sources + batch.sources)
        elif batch.sources:
            found.append(batch)
    return found


def _may_clash(first: Sequence[Source], second: Sequence[Source]) -> bool:
    """Whether both have more than loose packages, and one of them has a requirements file."""
    first_kinds = {source.kind for source in first} - {"package"}
    second_kinds = {source.kind for source in second} - {"package"}
    if not first_kinds or not second_kinds:
        return False
    return "requirements" in first_kinds | second_kinds


def _all_sources(batches: Iterable[Batch]) -> list[Source]:
    sources = []
    for batch in batches:
        sources += batch.sources
    return sources


def _lists_anything(batches: Iterable[Batch]) -> bool:
    """Whether they install something of the project's own, beyond loose packages."""
    return any(source.kind != "package" for source in _all_sources(batches))


def _worth_installing(repo: Repo, sources: Iterable[Source]) -> list[Source]:
    """The sources, less the packages that only CI has a use for."""
    kept = []
    for source in sources:
        is_for_ci = fits_any(package_name(source.name), catalogue_of(repo).ci_packages)
        if source.kind != "package" or not is_for_ci:
            kept.append(source)
    return kept


def _in_docs(repo: Repo, folder: str) -> list[Batch]:
    """The first line of the docs that installs what is needed for development."""
    for snippet in documented_snippets(repo):
        if "pip" not in snippet.text or " install " not in snippet.text:
            continue
        # The snippet itself ends at `[dev]`, which looks like a placeholder.
        written = repo.text(snippet.evidence.path).split("\n")[(snippet.evidence.line or 1) - 1]
        install = _PIP_LINE.search(written)
        lines = lines_of(repo, install[0] if install else "", snippet.dir, snippet.evidence)
        for batch in batches_in(repo, lines, folder):
            own = [source for source in batch.sources if source.kind != "package"]
            if any(_is_named(source, TEST_WORDS | _DEVELOPMENT_WORDS) for source in own):
                return [Batch(own, batch.evidence)]
    return []


def named_for_tests(repo: Repo, folder: str) -> list[Source]:
    """The groups, extras and files that are named for the tests, then those for development."""
    named = []
    for words in (TEST_WORDS, _DEVELOPMENT_WORDS):
        named += [source for source in offered(repo, folder) if _is_named(source, words)]
    return named


def only_named_for(repo: Repo, folder: str, words: set[str]) -> list[Source]:
    """The lists with no other word in their names: `test.txt`, but not `test-integration.txt`."""
    named = []
    for source in offered(repo, folder):
        own = set(name_words(source.name.removeprefix(f"{folder}/"))) - _WORDS_OF_ANY_LIST
        if own and own <= words:
            named.append(source)
    return named


def _is_named(source: Source, words: set[str]) -> bool:
    """Whether a source is named with one of the words.

    `test`, `requirements-test.txt` and `tests/requirements.txt` are named for the tests.
    """
    own = name_words("/".join(source.name.split("/")[-2:]))
    if source.kind != "requirements":
        return len(own) == 1 and own[0] in words
    return not words.isdisjoint(own)


def main_requirements(repo: Repo, folder: str) -> list[Source]:
    """The files that list what the project itself needs."""
    paths = [join(folder, name) for name in _MAIN_FILES]
    return [Source("requirements", path) for path in paths if repo.is_file(path)]


def _main_sources(repo: Repo, folder: str, installed: Sequence[Source]) -> list[Source]:
    """What brings the project's own dependencies, unless they are installed already."""
    main_files = main_requirements(repo, folder)
    is_package = is_installable(repo, folder)
    if is_package and PROJECT in installed:
        return []
    # Code below `src/` cannot be imported until it is installed.
    has_backend = dig(repo.toml(join(folder, "pyproject.toml")), "build-system")
    is_below_src = repo.is_folder(join(folder, "src"))
    must_be_installed = is_package and is_below_src and (has_backend or not main_files)
    sources = []
    listed = packages_in(repo, folder, installed)
    # A compiled list for development often repeats all of the main one.
    is_covered = bool(listed) and listed.issuperset(packages_in(repo, folder, main_files[:1]))
    if main_files and not is_covered:
        sources.append(main_files[0])
    if must_be_installed or (is_package and not main_files):
        sources.append(PROJECT)
    return sources


def _without_repeats(repo: Repo, folder: str, batches: Sequence[Batch]) -> list[Batch]:
    """The batches, less what the project's own lists or an earlier batch install anyway."""
    own = [source for source in _all_sources(batches) if source.kind != "package"]
    listed = packages_in(repo, folder, own)
    included: list[Source] = []
    for source in own:
        included += reached(repo, folder, [source])[1:]
    known = [PROJECT, *offered(repo, folder)]
    kept = []
    for batch in batches:
        sources = []
        for source in batch.sources:
            is_unknown_group = source.kind == "group" and source not in known
            is_listed = source.kind == "package" and package_name(source.name) in listed
            cannot_install = source == PROJECT and not is_installable(repo, folder)
            if source in included or is_unknown_group or is_listed or cannot_install:
                continue
            sources.append(source)
            if source.kind != "constraints":
                included.append(source)
        if any(source.kind != "constraints" for source in sources):
            kept.append(Batch(sources, batch.evidence))
    return kept

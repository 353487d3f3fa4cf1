"""Objections to a command as the build of the pages that the documenter writes."""

import re

from agentteam.commands.effects import BUILD, DOCS
from agentteam.commands.tasks import name_words
from agentteam.probing.commands.ranking.contender import Contender, tools_of
from agentteam.probing.commands.sources.docs_output import visible_output
from agentteam.probing.commands.sources.mentions import is_run_by_ci
from agentteam.probing.commands.tracing.trace import GUESSED, all_are
from agentteam.probing.guides.docs_dirs import find_docs_dirs, generator_of_main_docs
from agentteam.probing.guides.folders import docs_dir_around, documents
from agentteam.probing.projects.components import component_at
from agentteam.probing.projects.folders import DOCS_FOLDERS, SITE_FOLDERS, below, upwards

_BUILDS_PAGES = re.compile(r"(?<!auto)build|(?<![a-z])gen|(?<!live)html")
_WORDS_OF_A_BUILD = DOCS_FOLDERS | SITE_FOLDERS | {"build", "generate", "gen", "html", "all"}
# Their themes bring modules and style processors, which the site's host installs first.
_NEED_A_PIPELINE = frozenset({"hugo"})
_BUILD_ONLY_A_REFERENCE = frozenset({"cargo doc", "yard", "typedoc", "pdoc"})
_SHARE_OF_A_MAIN_PART = 0.4
_PAGES_OF_A_SITE = 10


def leaves_pages_behind(contender: Contender) -> str | None:
    """The documenter builds to see that the pages are sound, and the result is no part of that."""
    if contender.job != DOCS:
        return None
    task = contender.candidate.task
    script = task.script if task else ""
    if output := visible_output(contender.repo, contender.trace, script, contender.dir):
        return f"writes to {output}, which git does not ignore"
    return None


def docs_of_a_minor_part(contender: Contender) -> str | None:
    """Only one build of the docs is told, so that of a port or a plug-in would pose as all."""
    if contender.job != DOCS or contender.dir == "." or not contender.candidate.is_only_usual:
        return None
    project = component_at(contender.repo, contender.dir)
    if project is None or project.purpose != "code":
        return None
    if contender.share_of(".") < _SHARE_OF_A_MAIN_PART and contender.languages - {"prose"}:
        return "builds the docs of only a small part"
    return None


def not_named_for_the_docs(contender: Contender) -> str | None:
    if contender.job != DOCS or not contender.candidate.task or contender.dir != ".":
        return None
    words = contender.name_words
    names_the_docs = not (DOCS_FOLDERS | SITE_FOLDERS).isdisjoint(words)
    also_builds = contender.trace.doing(BUILD) and not all_are(GUESSED, contender.work)
    # `doc:c` and `docs:api` are for one thing, unless CI or a guide builds with them.
    read_tools = tools_of(work for work in contender.work if GUESSED not in work.qualifiers)
    plain_words = _WORDS_OF_A_BUILD.union(*map(name_words, read_tools))
    is_for_one_thing = not plain_words.issuperset(words) and not _is_witnessed(contender)
    if "check" in words or is_for_one_thing or (also_builds and not names_the_docs):
        return "is not named for building the docs"
    return None


def _is_witnessed(contender: Contender) -> bool:
    return bool(contender.candidate.mentions) or is_run_by_ci(contender.repo, contender.trace)


def built_only_by_its_host(contender: Contender) -> str | None:
    if contender.job != DOCS or _NEED_A_PIPELINE.isdisjoint(tools_of(contender.work)):
        return None
    return None if _is_witnessed(contender) else "may need steps that only the site's host takes"


def builds_only_a_reference(contender: Contender) -> str | None:
    if contender.job != DOCS or not _BUILD_ONLY_A_REFERENCE.issuperset(tools_of(contender.work)):
        return None
    if generator := generator_of_main_docs(contender.repo):
        return f"does not build the pages that {generator.value} builds"
    return None


def only_a_doxyfile(contender: Contender) -> str | None:
    """A project may keep one just for browsing its code, beside pages that are written by hand."""
    is_doxygen = contender.job == DOCS and tools_of(contender.work) == {"doxygen"}
    if is_doxygen and contender.candidate.is_only_usual and not _is_witnessed(contender):
        return "is set up, but no guide or CI job runs it"
    return None


def may_serve_the_docs(contender: Contender) -> str | None:
    """A name does not tell a build from a server, or from a script that rewrites one page."""
    if contender.job != DOCS or not all_are(GUESSED, contender.work):
        return None
    candidate = contender.candidate
    text = candidate.task.script if candidate.task else candidate.command
    # CI also reaches such a script on the way to a release.
    is_wanted = bool(candidate.mentions) or "check" in contender.name_words
    is_run = is_wanted and is_run_by_ci(contender.repo, contender.trace)
    if _BUILDS_PAGES.search(text) or is_run:
        return None
    return "cannot be read, and may serve the docs"


def not_the_site_of_the_docs(contender: Contender) -> str | None:
    """A second site with pages of its own may be a trial, or a successor that is not yet in use."""
    if contender.job != DOCS or contender.dir == ".":
        return None
    folders = [fact.value for fact in find_docs_dirs(contender.repo)]
    # Any site counts as a docs folder, so one that is named as such goes first.
    folders = [folder for folder in folders if docs_dir_around(contender.repo, folder)] or folders
    for folder in folders:
        if folder in upwards(contender.dir) or contender.dir in upwards(folder):
            return None
    if folders and len(below(documents(contender.repo), contender.dir)) >= _PAGES_OF_A_SITE:
        return f"does not build the pages in {folders[0]}"
    return None

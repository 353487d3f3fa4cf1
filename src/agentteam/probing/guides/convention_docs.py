"""The documents in which a project says how to write, test, review and secure its code."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.guides.contributing import named_by_contributing
from agentteam.probing.guides.folders import docs_dir_around, documents, is_copy_for_a_release
from agentteam.probing.guides.landmarks import stem_of
from agentteam.probing.guides.standing import is_in_force
from agentteam.probing.projects.components import product_folder
from agentteam.probing.projects.folders import (
    DOCS_FOLDERS,
    depth,
    is_test_folder,
    magnitude,
    name_of,
)
from agentteam.probing.testing.files import find_test_dirs, test_files
from agentteam.repo.repo import Repo, folder_of


class Topic(NamedTuple):
    """The names of one kind of document, in lower case, without a suffix, and with `-` for `_`."""

    kind: str
    sure_names: str
    """A regular expression for the names that also count at the top of the docs."""
    other_names: str
    """The same for names that a page for the product's users may have too."""


# Any other word in front, as in `release-testing`, names another activity.
_WHAT_IS_TESTED = "unit|automated|backend|frontend|go|java|javascript|js|php|python|ruby|rust"
TOPICS = (
    Topic(
        "writing_doc", r"(writing|docs?|documentation)-(style(-guide)?|guide(lines)?)", "writing"
    ),
    Topic(
        "review_doc", r"(pr|code)-review(-guide\w*)?|review-(guide\w*|checklist)", "review(ing)?"
    ),
    Topic("threat_model", r"([\w-]+-)?threat-model", "security-(model|guidelines|architecture)"),
    Topic(
        "testing_doc",
        r"([\w-]+-)?test(ing)?-(guidelines|conventions|strategy|standards)|(writing|running)-tests",
        rf"(({_WHAT_IS_TESTED})-)?testing(-guide)?|tests",
    ),
    Topic(
        "convention_doc",
        r"(code|coding|dev|development)-(style(-?guide)?|standards?|conventions?|guide(lines)?)",
        r"style|([\w+-]+-)?style-?guide|codestyle|conventions|guidelines|standards|best-practices",
    ),
    Topic("development_doc", r"hacking|developing|developers?-guide", r"develop(ment|ers?)?"),
)
# A guide to working on the project says how to run its tests, and a page for users does not.
_RUNS_THE_TESTS = re.compile(
    r"(?i)\brun(ning)? (the |all )*(unit )?tests\b|\b(go|make|cargo|npm|yarn|pnpm|rails|swift) test"
)
_SENDS_CHANGES = re.compile(r"(?i)\b(pull request|contribut|code ?base)")
_OF_THE_READERS_PROJECT = re.compile(r"(?i)\byour (\w+ )?(project|app|application|plugin|site)s?\b")
_CONTRIBUTORS_FOLDER = re.compile(r"(?i)dev|develop\w*|contribut\w*|maintain\w*")
_MAX_EACH = 2
_MAX_READ = 5
# A shorter document is a stub, or points somewhere else.
_MIN_CHARACTERS = 300
_MAX_DEPTH = 6


def find_convention_docs(repo: Repo) -> Iterator[Fact]:
    any_name = re.compile("|".join(f"{each.sure_names}|{each.other_names}" for each in TOPICS))
    by_kind: dict[str, list[str]] = {}
    for path in documents(repo):
        if path.count("/") <= _MAX_DEPTH and any_name.fullmatch(stem_of(path)):
            topic = _topic_of(path)
            if _is_about_the_work(repo, topic, path) and _is_current(repo, path):
                by_kind.setdefault(topic.kind, []).append(path)
    for kind, paths in by_kind.items():
        paths.sort(key=lambda path: (path.count("/"), path))
        full = [path for path in paths[:_MAX_READ] if len(repo.skim(path)) >= _MIN_CHARACTERS]
        for path in full[:_MAX_EACH]:
            yield Fact(kind, path, (Evidence(path),))
    yield from _readmes_of_tests(repo)


def _is_current(repo: Repo, path: str) -> bool:
    return is_in_force(repo, path) and not is_copy_for_a_release(repo, folder_of(path))


def _topic_of(path: str) -> Topic:
    for topic in TOPICS:
        if re.fullmatch(f"{topic.sure_names}|{topic.other_names}", stem_of(path)):
            break
    return topic


def _is_about_the_work(repo: Repo, topic: Topic, path: str) -> bool:
    """Whether the page is for those who work on the project, and not for those who use it."""
    folder = folder_of(path)
    if folder in (".", ".github"):
        return True
    if topic.kind == "testing_doc" and _OF_THE_READERS_PROJECT.search(repo.skim(path)):
        return False
    if path in named_by_contributing(repo):
        return True
    # As in `dev/docs`.
    if name_of(folder) in DOCS_FOLDERS and _CONTRIBUTORS_FOLDER.fullmatch(folder_of(folder)):
        return True
    if not docs_dir_around(repo, folder):
        return False
    if _CONTRIBUTORS_FOLDER.fullmatch(name_of(folder)):
        # A product's pages for `developers` are as often about building on it.
        may_be_for_users = name_of(folder).lower() in ("develop", "developer", "developers")
        return not may_be_for_users or _speaks_to_contributors(repo, topic, path)
    if topic.kind == "development_doc":
        return bool(_RUNS_THE_TESTS.search(repo.skim(path)))
    is_at_top = depth(folder) == 1 and folder.lower() in DOCS_FOLDERS
    return is_at_top and bool(re.fullmatch(topic.sure_names, stem_of(path)))


def _speaks_to_contributors(repo: Repo, topic: Topic, path: str) -> bool:
    if re.fullmatch(topic.sure_names, stem_of(path)):
        return True
    text = repo.skim(path)
    return bool(_RUNS_THE_TESTS.search(text) or _SENDS_CHANGES.search(text))


def _readmes_of_tests(repo: Repo) -> Iterator[Fact]:
    """The READMEs of the largest outer test folders."""
    sizes = {}
    for path in repo.find("/*/readme.md", "/*/*/readme.md", "/*/readme.rst"):
        folder = folder_of(path)
        is_outermost = is_test_folder(name_of(folder)) and not is_test_folder(folder_of(folder))
        if is_outermost and len(repo.skim(path)) >= _MIN_CHARACTERS and is_in_force(repo, path):
            sizes[path] = len(test_files(repo, folder))
    for path in sorted(sizes, key=lambda path: (-magnitude(sizes[path]), path))[:_MAX_EACH]:
        if sizes[path]:
            folder = folder_of(path)
            project = product_folder(repo, folder)
            # Where all the tests are in it, "Tests are in" names the folder already.
            paths = () if [fact.value for fact in find_test_dirs(repo)] == [folder] else (folder,)
            yield Fact("testing_doc", path, (Evidence(path),), dir=project, paths=paths)

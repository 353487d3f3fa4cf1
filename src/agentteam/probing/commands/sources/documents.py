"""The code that contributor docs show, in blocks and in spans."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from agentteam.probing.commands.sources.advice import Stance
from agentteam.probing.commands.sources.document_lines import DocumentLine, lines_of
from agentteam.probing.commands.sources.shown_code import MAX_LINE_LENGTH, code_in
from agentteam.probing.facts import Evidence
from agentteam.probing.projects.components import component_at, components
from agentteam.probing.projects.folders import name_of
from agentteam.repo.parsers import dig
from agentteam.repo.repo import Repo, join, per_repo

_GUIDES = (
    "agents",
    "claude",
    "copilot-instructions",
    "contributing",
    "contribute",
    "development",
    "developing",
    "hacking",
    "testing",
    "readme",
)
_GUIDES_OF_A_PROJECT = ("agents", "claude", "readme")
_GUIDE_FOLDERS = ("", ".github/", ".claude/", "docs/", "doc/")
_NESTED_GUIDE = re.compile(r"docs?/.*/(contributing|development)")
# Of two guides with one name, the earlier suffix is read.
_SUFFIXES = (".md", ".rst", ".adoc", ".markdown", ".txt", ".org", "")

# In a README, only such a section speaks to contributors. The rest shows how to use the product.
_FOR_CONTRIBUTORS = re.compile(
    r"(?i)test|develop|contribut|build|lint|hack|check|script|command|quality|format|style|local"
)
# All from `<name>`, `[name]` or `{name}` on, or the backslash that continues a line.
_LEFT_TO_THE_READER = re.compile(r"(?:[<\[]\w|(?<![${])\{\w+\}).*|\\$")
_CD_TO_NAME = re.compile(r"cd +(\w[\w.-]*)")
_CD_TO_PATH = re.compile(r"cd +(?:\.\./)*([\w./-]+)")

_MAX_PROJECTS = 8
_MAX_CHARACTERS = 60_000
# How far back a `git clone` and the text that leads up to a command are looked for.
_CLONE_LINES = 12
_SECTION_LINES = 30


class Snippet(NamedTuple):
    text: str
    dir: str
    evidence: Evidence
    section: str
    """The text between the heading and the code."""
    advice: Stance


def documented_snippets(repo: Repo) -> list[Snippet]:
    """Return the code that the guides tell people to run."""
    return [one for one in all_snippets(repo) if one.advice is not Stance.FORBIDDEN]


@per_repo
def all_snippets(repo: Repo) -> list[Snippet]:
    snippets: list[Snippet] = []
    for path, folder in _guides(repo).items():
        snippets += _snippets(repo, path, folder)
    return snippets


@per_repo
def times_named_in_guides(repo: Repo, name: str) -> int:
    return sum(repo.text(path).lower().count(name) for path in _guides(repo))


def is_readme(path: str) -> bool:
    return name_of(path).lower().startswith("readme")


@per_repo
def _guides(repo: Repo) -> dict[str, str]:
    """Return each guide's path, with the folder that its commands start in."""
    by_stem = _guides_by_stem(repo)
    guides = {}
    for place in _GUIDE_FOLDERS:
        for name in _GUIDES:
            if path := by_stem.get(place + name):
                guides[path] = "."
    projects = [one for one in components(repo) if one.purpose == "code" and not one.is_member]
    for project in projects[:_MAX_PROJECTS]:
        for name in _GUIDES_OF_A_PROJECT:
            if path := by_stem.get(join(project.folder, name).lower()):
                guides[path] = project.folder
    nested = [path for stem, path in by_stem.items() if _NESTED_GUIDE.fullmatch(stem)]
    if nested:
        guides[min(nested, key=len)] = "."
    return guides


def _guides_by_stem(repo: Repo) -> dict[str, str]:
    """Return every file that is named like a guide, by its path in lower case with no suffix."""
    by_stem = {}
    for suffix in reversed(_SUFFIXES):
        for name in _GUIDES:
            for path in repo.find(name + suffix):
                if name_of(path).lower() == name + suffix:
                    by_stem[path.lower().removesuffix(suffix)] = path
    return by_stem


def _snippets(repo: Repo, path: str, folder: str) -> Iterator[Snippet]:
    text = repo.text(path)[:_MAX_CHARACTERS]
    raw_lines = text.split("\n")
    headings: list[DocumentLine] = []
    entered = folder  # A `cd` holds to the end of its block.
    lines = list(lines_of(path, text))
    for position, line in enumerate(lines):
        if line.heading_level:
            headings = [above for above in headings if above.heading_level < line.heading_level]
            headings.append(line)
        if line.heading_level or line.is_fence:
            entered = folder
            continue
        is_for_users = is_readme(path) and not _is_for_contributors(headings)
        index = line.number - 1
        for shown, advice in code_in(lines, position):
            is_word_in_prose = not line.is_code and " " not in shown
            is_a_mere_name = is_word_in_prose and not _is_program(repo, shown, entered)
            if advice is Stance.NONE or (is_a_mere_name and advice is Stance.SHOWN):
                continue
            # In a section for the product's users, only a warning in prose counts.
            is_warning = advice is Stance.FORBIDDEN and not line.is_code
            if is_for_users and not is_warning:
                continue
            # The command before a placeholder still counts as mentioned.
            written = _LEFT_TO_THE_READER.sub("$UNKNOWN", shown)
            code = _from_the_clone(repo, written, raw_lines[max(0, index - _CLONE_LINES) : index])
            if line.is_code and (target := _CD_TO_PATH.match(code)):
                entered = join(folder, target[1])
                if not repo.is_folder(entered):
                    entered = folder
            section_start = headings[-1].number - 1 if headings else 0
            section = raw_lines[max(section_start, index - _SECTION_LINES) : index + 1]
            here = folder if code.startswith("cd ") else entered
            yield Snippet(code, here, Evidence(path, line.number), "\n".join(section), advice)


def _is_program(repo: Repo, word: str, folder: str) -> bool:
    """Whether a word is the path of something to run, unlike a name such as `owner/jest`."""
    return "/" in word and ("bin/" in word or repo.is_file(join(folder, word)))


def _is_for_contributors(headings: Sequence[DocumentLine]) -> bool:
    return any(_FOR_CONTRIBUTORS.search(heading.text) for heading in headings[-2:])


def _from_the_clone(repo: Repo, code: str, lines_above: Sequence[str]) -> str:
    """Return the code with `cd .` in place of a `cd` into the clone itself.

    Otherwise a package that has the same name as the repository would be taken for the target.
    """
    target = _CD_TO_NAME.match(code)
    if target is None:
        return code
    name = target[1]
    clone = re.compile(rf"clone .*/{re.escape(name)}(\.git)?\s*$")
    is_cloned = any(clone.search(line[:MAX_LINE_LENGTH]) for line in lines_above)
    project_name = dig(repo.toml("pyproject.toml"), "project", "name")
    if is_cloned or (name == project_name and not component_at(repo, name)):
        return f"cd .{code[target.end() :]}"
    return code

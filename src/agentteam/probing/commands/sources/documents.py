"""The code that contributor docs show, in blocks and in spans, and the commands they forbid."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from agentteam.probing.commands.sources.document_lines import Line, lines_of
from agentteam.probing.facts import Evidence
from agentteam.probing.projects.components import component_at, components
from agentteam.probing.projects.folders import name_of
from agentteam.repo.parsers import dig
from agentteam.repo.repo import Repo, join, per_repo

_GUIDES = (
    "agents",
    "claude",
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
# The start of a sentence that warns against the code which follows.
_WARNING = re.compile(r"(?i)\b(never|not|don't|avoid|instead of|deprecated|no longer)\b[^.;]*$")
# An order with no condition, unlike "If you do not run `x`" and "Never run `x` as root".
_PROHIBITION = re.compile(
    r"(?im)(?:^[ >*_-]{0,8}|[.!:*] )"  # The start of a sentence.
    r"(?:never|do not|don\Wt|you (?:should|must) not)\**\s+(?:run|use|call)\s+"
    r"(`[^`\n]{1,80}`(?:\s+or\s+`[^`\n]{1,80}`)?)\**[ \t]*"  # One command, or two.
    r"(?=[.,;:(\u2013\u2014]|- |\n\n|\n[-*] |\n?\Z"  # Then the clause ends,
    r"|(?:directly|here|as this|as it|because|since)\b)"  # or gives its reason.
)
_CODE_SPAN = re.compile(r"(?<!`)`+([^`]+)`+")
_PROMPT_OR_COMMENT = re.compile(r"^[$>%] +|\s+#.*")
# All from `<name>`, `[name]` or `{name}` on, or the backslash that continues a line.
_LEFT_TO_THE_READER = re.compile(r"(?:[<\[]\w|(?<![${])\{\w+\}).*|\\$")
_CD_TO_NAME = re.compile(r"cd +(\w[\w.-]*)")
_CD_TO_PATH = re.compile(r"cd +(?:\.\./)*([\w./-]+)")

_MAX_PROJECTS = 8
_MAX_CHARACTERS = 60_000
_MAX_LINE_LENGTH = 2_000
_MAX_CODE_LENGTH = 200
# How far back a warning, a `git clone` and the text that leads up to a command are looked for.
_WARNING_CHARACTERS = 60
_CLONE_LINES = 12
_SECTION_LINES = 30


class Snippet(NamedTuple):
    text: str
    dir: str
    evidence: Evidence
    section: str
    """The text between the heading and the code."""


def documented_snippets(repo: Repo) -> Iterator[Snippet]:
    for path, folder in _guides(repo).items():
        yield from _snippets(repo, path, folder)


@per_repo
def forbidden_commands(repo: Repo) -> dict[tuple[str, str], str]:
    """Return the guide that says not to run it, for each such folder and command."""
    forbidden = {}
    for path, folder in _guides(repo).items():
        for spans in _PROHIBITION.findall(repo.text(path)[:_MAX_CHARACTERS]):
            for command in _CODE_SPAN.findall(spans):
                forbidden[folder, " ".join(command.split())] = path
    return forbidden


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
    headings: list[Line] = []
    entered = folder  # A `cd` holds to the end of its block.
    for line in lines_of(path, text):
        if line.heading_level:
            headings = [above for above in headings if above.heading_level < line.heading_level]
            headings.append(line)
        if line.heading_level or line.is_fence:
            entered = folder
            continue
        if is_readme(path) and not _is_for_contributors(headings):
            continue
        index = line.number - 1
        for written in _code_in(line):
            code = _from_the_clone(repo, written, raw_lines[max(0, index - _CLONE_LINES) : index])
            if line.is_code and (target := _CD_TO_PATH.match(code)):
                entered = join(folder, target[1])
                if not repo.is_folder(entered):
                    entered = folder
            section_start = headings[-1].number - 1 if headings else 0
            section = raw_lines[max(section_start, index - _SECTION_LINES) : index + 1]
            here = folder if code.startswith("cd ") else entered
            yield Snippet(code, here, Evidence(path, line.number), "\n".join(section))


def _is_for_contributors(headings: Sequence[Line]) -> bool:
    return any(_FOR_CONTRIBUTORS.search(heading.text) for heading in headings[-2:])


def _code_in(line: Line) -> list[str]:
    text = line.text[:_MAX_LINE_LENGTH]
    pieces = []
    if line.is_code:
        pieces.append(_PROMPT_OR_COMMENT.sub("", text))
    else:
        for span in _CODE_SPAN.finditer(text):
            before = text[: span.start()][-_WARNING_CHARACTERS:]
            is_a_mere_name = " " not in span[1] and "/" not in span[1]
            if not is_a_mere_name and not _WARNING.search(before):
                pieces.append(span[1])
    # The command before a placeholder still counts as mentioned.
    short = [code for code in pieces if 0 < len(code) < _MAX_CODE_LENGTH]
    return [_LEFT_TO_THE_READER.sub("$UNKNOWN", code) for code in short]


def _from_the_clone(repo: Repo, code: str, lines_above: Sequence[str]) -> str:
    """Return the code with `cd .` for a `cd` into the clone, which a package may be named like."""
    target = _CD_TO_NAME.match(code)
    if target is None:
        return code
    name = target[1]
    clone = re.compile(rf"clone .*/{re.escape(name)}(\.git)?\s*$")
    is_cloned = any(clone.search(line[:_MAX_LINE_LENGTH]) for line in lines_above)
    project_name = dig(repo.toml("pyproject.toml"), "project", "name")
    if is_cloned or (name == project_name and not component_at(repo, name)):
        return f"cd .{code[target.end() :]}"
    return code

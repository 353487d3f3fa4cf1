"""The code that contributor docs show: fenced and indented blocks, and spans."""

import re
from collections.abc import Iterator
from typing import NamedTuple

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
)
_GUIDE_FOLDERS = ("", ".github/", ".claude/", "docs/", "doc/")
_SUFFIXES = (".md", ".rst", ".adoc", ".markdown", ".txt", ".org", "")
# In a README, only such a section speaks to contributors. The rest shows how to use the product.
_FOR_CONTRIBUTORS = (
    r"(?i)test|develop|contribut|build|lint|hack|check|script|command|quality|format|style|local"
)
_WARNS = r"(?i)\b(never|not|don't|avoid|instead of|deprecated|no longer)\b[^.;]*$"
# An order with no condition before or after it, unlike "If you do not run `x`" and "Never run `x` as root".
_FORBIDS = (
    r"(?im)(?:^[ >*_-]{0,8}|[.!:*] )(?:never|do not|don\Wt|you (?:should|must) not)\**\s+(?:run|use|call)\s+"
    r"(`[^`\n]{1,80}`(?:\s+or\s+`[^`\n]{1,80}`)?)\**[ \t]*"
    r"(?=[.,;:(\u2013\u2014]|- |\n\n|\n[-*] |\n?\Z|(?:directly|here|as this|as it|because|since)\b)"
)
_MAX_COMPONENTS = 8
_MAX_CHARACTERS = 60_000
_LONGEST_LINE = 2_000


class Snippet(NamedTuple):
    text: str
    dir: str
    evidence: Evidence
    section: str


def documented_snippets(repo: Repo) -> Iterator[Snippet]:
    for path, folder in _documents(repo).items():
        yield from _snippets(repo, path, folder)


@per_repo
def forbidden_commands(repo: Repo) -> dict[tuple[str, str], str]:
    """Each folder and command that a guide says not to run, and that guide."""
    return {
        (folder, " ".join(command.split())): path
        for path, folder in _documents(repo).items()
        for spans in re.findall(_FORBIDS, repo.text(path)[:_MAX_CHARACTERS])
        for command in spans.split("`")[1::2]
    }


@per_repo
def _documents(repo: Repo) -> dict[str, str]:
    """Each guide, and the folder that its commands start in."""
    parts = [
        part.folder for part in components(repo) if part.purpose == "code" and not part.is_member
    ]
    wanted = [(".", f"{place}{name}") for place in _GUIDE_FOLDERS for name in (*_GUIDES, "readme")]
    wanted += [
        (part, name) for part in parts[:_MAX_COMPONENTS] for name in ("agents", "claude", "readme")
    ]
    found = {}
    by_stem = {
        path.lower().removesuffix(suffix): path
        for suffix in _SUFFIXES[::-1]
        for name in (*_GUIDES, "readme")
        for path in repo.find(name + suffix)
        if name_of(path).lower() == name + suffix
    }
    for folder, name in wanted:
        if path := by_stem.get(name if folder == "." else f"{folder}/{name}".lower()):
            found[path] = folder
    nested = [
        path
        for stem, path in by_stem.items()
        if re.fullmatch(r"docs?/.*/(contributing|development)", stem)
    ]
    return found | dict.fromkeys(sorted(nested, key=len)[:1], ".")


def _snippets(repo: Repo, path: str, folder: str) -> Iterator[Snippet]:
    lines = repo.text(path)[:_MAX_CHARACTERS].split("\n")
    is_guide = not name_of(path).lower().startswith("readme")
    headings: dict[int, str] = {}
    start, in_fence, entered = 0, False, ""
    for number, line in enumerate(lines):
        text = line.strip()[:_LONGEST_LINE]
        if text.startswith(("```", "~~~")) and not re.match(r"```.*```|~{4}", text):
            in_fence, entered = not in_fence, ""
        elif not in_fence and (heading := _heading(text, lines[number - 1] if number else "")):
            headings = {
                level: title for level, title in headings.items() if level < heading[0]
            } | dict([heading])
            start, entered = number, ""
        elif text and (
            is_guide or re.search(_FOR_CONTRIBUTORS, " ".join([*headings.values()][-2:]))
        ):
            is_block = in_fence or (line.startswith(("   ", "\t")) and "`" not in line)
            for written in _code(text, is_block):
                code = _from_the_clone(repo, written, lines[max(0, number - 12) : number])
                entered = _entered(repo, folder, code) or entered if is_block else entered
                section = "\n".join(lines[max(start, number - 30) : number + 1])
                here = entered if entered and not code.startswith("cd ") else folder
                yield Snippet(code, here, Evidence(path, number + 1), section)


def _heading(text: str, above: str) -> tuple[int, str] | None:
    if marked := re.match(r"(#+|=+) +(\S.*)", text):
        return len(marked[1]), marked[2]
    is_underline = len(text) > 2 and text[0] in "=-~^" and not text.strip(text[0]) and above.strip()
    return ("=-~^".index(text[0]) + 1, above) if is_underline else None


def _code(text: str, is_block: bool) -> list[str]:
    if is_block:
        found = [re.sub(r"^[$>%] +|\s+#.*", "", text)]
    else:
        found = [
            span[1]
            for span in re.finditer(r"(?<!`)`+([^`]+)`+", text)
            if not re.search(_WARNS, text[: span.start()][-60:])
        ]
    # `<name>`, `[name]` and `{name}` are placeholders. The command before them still counts as mentioned.
    return [
        re.sub(r"(?:[<\[]\w|(?<![${])\{\w+\}).*|\\$", "$UNKNOWN", code)
        for code in found
        if len(code) < 200 and (is_block or " " in code or "/" in code)
    ]


def _from_the_clone(repo: Repo, code: str, above: list[str]) -> str:
    """`cd NAME`, where NAME is the project or was just cloned, enters the root and not the package of that name."""
    if not (target := re.match(r"cd +(\w[\w.-]*)", code)):
        return code
    is_cloned = any(
        re.search(rf"clone .*/{re.escape(target[1])}(\.git)?\s*$", line[:_LONGEST_LINE])
        for line in above
    )
    is_project = target[1] == dig(
        repo.toml("pyproject.toml"), "project", "name"
    ) and not component_at(repo, target[1])
    return f"cd .{code[target.end() :]}" if is_cloned or is_project else code


def _entered(repo: Repo, folder: str, code: str) -> str:
    """The folder that a line such as `cd backend` leaves the reader in."""
    target = re.match(r"cd +([\w./-]+)", code)
    if not target:
        return ""
    path = join(folder, re.sub(r"^(\.\./)+", "", target[1]))
    return path if repo.is_folder(path) else folder

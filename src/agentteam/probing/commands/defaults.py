"""Each ecosystem's usual commands, where a file in the project justifies them."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from itertools import islice
from shlex import quote

from agentteam.probing.commands.knowledge import table
from agentteam.probing.facts import Evidence
from agentteam.probing.projects.components import Component, components, owner_of
from agentteam.probing.projects.dependencies import dependencies
from agentteam.probing.projects.folders import name_of, upwards
from agentteam.probing.tasks.launch import is_in_reach, manager_in, python_prefix
from agentteam.probing.testing.files import test_files
from agentteam.repo.parsers import dig
from agentteam.repo.repo import Repo, folder_of, join, per_repo

_EXEC = {
    "npm": "npx ",
    "pnpm": "pnpm exec ",
    "yarn": "yarn ",
    "bun": "bunx ",
    "deno": "deno run -A npm:",
}
_MAX_MATCHES = 8
_MAX_TESTS_TRIED = 1000


def default_commands(
    repo: Repo, folder: str, component: Component | None
) -> Iterator[tuple[str, Evidence]]:
    """Those of the component's ecosystem, or with no component, those that need no manifest."""
    rows = table("defaults").get(component.ecosystem if component else "anywhere", {})
    for template, condition in rows.items():
        for alternative in condition.split(" | "):
            if proof := _proof(repo, folder, component, alternative):
                yield spelt(repo, template, folder, proof), Evidence(proof)
                break


def _proof(repo: Repo, folder: str, component: Component | None, alternative: str) -> str | None:
    """The file that best shows that every part of the condition holds."""
    proof = component.manifest if component else None
    for part in filter(None, alternative.split(" & ")):
        found = _holds(repo, folder, component, part.removeprefix("!"))
        if bool(found) == part.startswith("!"):
            return None
        proof = found or proof
    return proof


def _holds(repo: Repo, folder: str, component: Component | None, part: str) -> str | None:
    if part[0] == "@":
        return (
            component.package_manager_file
            if component and component.package_manager == part[1:]
            else None
        )
    if part[0] == "+":
        manifests = (
            _manifests(repo, component)
            if component
            and is_in_reach(repo, component.folder, part[1:], component.package_manager)
            else []
        )
        return next((path for path in manifests if part[1:] in dependencies(repo, path)), None)
    pattern, _, content = part.partition("~")
    places = upwards(folder) if pattern[0] == "^" else [folder]
    paths: Iterable[str] = (
        path for place in places for path in _matches(repo, place, pattern.removeprefix("^"))
    )
    if pattern[0] == "%":
        ending = (path for path in test_files(repo, folder) if path.endswith(pattern[1:]))
        sample = islice(ending, _MAX_TESTS_TRIED)
        paths = islice(
            (path for path in sample if not _is_an_inner_project_s(repo, path, component)),
            _MAX_MATCHES,
        )
    return next(
        (path for path in paths if not content or re.search(content, repo.text(path))), None
    )


def _is_an_inner_project_s(repo: Repo, path: str, outer: Component | None) -> bool:
    owner = owner_of(repo, folder_of(path))
    return bool(
        outer
        and owner
        and owner.purpose == "code"
        and owner.ecosystem == outer.ecosystem
        and owner != outer
    )


@per_repo
def _manifests(repo: Repo, component: Component) -> list[str]:
    if component.ecosystem != "python":
        return [component.manifest]
    names = (
        "Pipfile",
        "pixi.toml",
        "setup.py",
        "environment.y*ml",
        "*requirements*.txt",
        "requirements/*.txt",
    )
    others = [path for name in names for path in _matches(repo, component.folder, name)]
    return [
        component.manifest,
        *others,
        join(component.workspace or component.folder, "pyproject.toml"),
    ]


def _matches(repo: Repo, folder: str, pattern: str) -> Sequence[str]:
    if "*" not in pattern:
        return [path] if repo.exists(path := join(folder, pattern)) else []
    paths = [folder]
    for part in pattern.split("/"):
        literal = max(part.split("*"), key=len)
        inside = (path for outer in paths for path in _children(repo, outer) if literal in path)
        paths = [path for path in inside if fnmatchcase(name_of(path), part)]
    return paths[:_MAX_MATCHES]


@per_repo
def _children(repo: Repo, folder: str) -> list[str]:
    """The project's own files and folders directly in a folder, without visiting what lies deeper."""
    files = repo.under(folder)
    start = 0 if folder == "." else len(folder) + 1
    children, position = [], 0
    while position < len(files):
        end = files[position].find("/", start)
        child = files[position] if end < 0 else files[position][:end]
        position = position + 1 if end < 0 else bisect_left(files, f"{child}0", position)
        if not repo.is_noise(child if end < 0 else f"{child}/"):
            children.append(child)
    return children


def spelt(repo: Repo, template: str, folder: str, proof: str = ".") -> str:
    """The template with each `{name}` as this project spells it."""
    file = proof.removeprefix(f"{folder}/")
    template = re.sub(
        r"\{run\}(?=([\w]+))", lambda program: python_prefix(repo, folder, program[1]), template
    )
    return re.sub(r"\{(\w+)\}", lambda name: _placeholder(repo, name[1], folder, file), template)


def _placeholder(repo: Repo, name: str, folder: str, file: str) -> str:
    def has(path: str) -> bool:
        return repo.exists(join(folder, path))

    values: dict[str, Callable[[], str]] = {
        "file": lambda: _as_operand(file),
        "folder": lambda: _as_operand(folder_of(file)),
        "exec": lambda: _EXEC[manager_in(repo, "node", folder)],
        "bin": lambda: _composer_bin(repo, folder),
        "mvn": lambda: "./mvnw" if has("mvnw") else "mvn",
        "gradle": lambda: "./gradlew" if has("gradlew") else "gradle",
        "mill": lambda: "./mill" if has("mill") else "./millw" if has("millw") else "mill",
        "fvm": lambda: (
            "fvm " if any(repo.is_file(join(place, ".fvmrc")) for place in upwards(folder)) else ""
        ),
        "module": lambda: "" if has("src/test") else ":module:",
        "workspace": lambda: (
            " --workspace" if "[workspace]" in repo.text(join(folder, "Cargo.toml")) else ""
        ),
        "pre_commit": lambda: _hook_runner(repo, folder),
        "solution": lambda: _solution(repo, folder),
        "test_option": lambda: _test_option(repo, folder),
    }
    return values[name]()


def _as_operand(path: str) -> str:
    return quote(f"./{path}" if path.startswith("-") else path)


def _composer_bin(repo: Repo, folder: str) -> str:
    chosen = dig(repo.json(join(folder, "composer.json")), "config", "bin-dir")
    return (
        _as_operand(f"{chosen.rstrip('/')}/")
        if chosen and isinstance(chosen, str)
        else "vendor/bin/"
    )


def _hook_runner(repo: Repo, folder: str) -> str:
    python = next(
        (one for one in components(repo) if (one.folder, one.ecosystem) == (folder, "python")), None
    )
    installed = next(
        (name for name in ("prek", "pre-commit") if _holds(repo, folder, python, f"+{name}")), None
    )
    return python_prefix(repo, folder, installed) + installed if installed else "pre-commit"


def _solution(repo: Repo, folder: str) -> str:
    """dotnet wants to be told which, where a folder has several. The shortest name is the main one."""
    solutions = [
        name_of(path)
        for path in _matches(repo, folder, "*.sln*")
        if path.endswith((".sln", ".slnx"))
    ]
    is_ambiguous = solutions and len(solutions) + len(_matches(repo, folder, "*.*proj")) > 1
    return f" {_as_operand(min(solutions, key=len))}" if is_ambiguous else ""


def _test_option(repo: Repo, folder: str) -> str:
    """A project whose tests are off unless asked for."""
    text = repo.text(join(folder, "CMakeLists.txt"))
    option = re.search(
        r'(?i)\boption *\(\s*((?:\w*(?:BUILD|ENABLE|WITH)_|[a-z0-9]+_)?TEST(?:S|ING)?)\s+"[^"]*"\s*(\w*)\s*\)',
        text,
    )
    return f" -D{option[1]}=ON" if option and option[2].upper() in ("OFF", "") else ""

"""Scripts, tasks, paths and package managers that prompts name and the repository lacks. In doubt, nothing is said."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from agentteam.checks.finding import Finding
from agentteam.checks.stale import commands as stale_commands
from agentteam.checks.stale import paths as stale_paths
from agentteam.checks.stale.references import Reference, references
from agentteam.errors import closest
from agentteam.probing.commands.tracer import placed_commands
from agentteam.probing.projects.components import components
from agentteam.probing.projects.folders import name_of
from agentteam.repo.repo import Repo, join

_CORRECT_IT = "Correct it, or take it out."
_WORD = re.compile(r"[^\s;&|()]+")
_MOVE = re.compile(r"(?<![\w-])(?:cd|pushd) +([^\s;&|)]+)")
_STAND_IN = re.compile(r"<[\w ./|:-]+>|\[[\w ./|:-]+\]|\.\.\.|\u2026")
_PROGRAMS_OF = {
    "node": ("npm", "pnpm", "yarn", "npx"),
    "python": ("pytest", "pip", "poetry", "mypy"),
    "rust": ("cargo",),
    "go": ("go",),
    "maven": ("mvn", "./mvnw"),
    "gradle": ("gradle", "./gradlew"),
    "ruby": ("bundle", "rspec"),
    "php": ("composer",),
    "dotnet": ("dotnet",),
}


class _Command(NamedTuple):
    words: list[str]
    line: int
    folder: str | None
    """None unless the prompt says where it runs."""


def stale_references(repo: Repo, texts: Mapping[str, str]) -> Iterator[Finding]:
    """`texts` holds each prompt by its path."""
    found = {file: list(references(text)) for file, text in texts.items()}
    # One agent may write what another reads.
    made = {
        stale_paths.path_in(each.text)
        for all_in in found.values()
        for each in all_in
        if each.is_made
    }
    named: list[tuple[str, int, str]] = []
    for file, all_in_file in found.items():
        claims = [each for each in all_in_file if not each.is_doubted]
        paths = list(_paths(repo, claims))
        for reference in [] if _is_generic(repo, all_in_file) else filter(_may_be_command, claims):
            commands = list(_commands(repo, reference))
            paths += _paths_in_commands(repo, reference, commands)
            yield from filter(
                None, (_judged(repo, file, command, reference) for command in commands)
            )
        named += [(file, line, path) for line, path in paths if "/" not in path or path not in made]
    absent = stale_paths.absent(repo, {path for _, _, path in named})
    yield from (
        _missing_path(repo, file, line, path) for file, line, path in named if path in absent
    )


def _paths(repo: Repo, claims: Sequence[Reference]) -> Iterator[tuple[int, str]]:
    by_passage: dict[int, list[tuple[int, str]]] = {}
    for each in claims:
        if not each.is_made and (path := stale_paths.path_in(each.text)):
            by_passage.setdefault(each.passage, []).append((each.line, path))
    for paths in by_passage.values():
        ours = [(line, path) for line, path in paths if stale_paths.is_of_this_repo(repo, path)]
        names = {path for _, path in paths if stale_paths.is_file_name(path)} if ours else set()
        # Several file names in one breath that are not here, such as a Makefile and a justfile, are things to look for.
        is_menu = sum(not stale_paths.may_exist(repo, name) for name in names) > 1
        yield from ((line, path) for line, path in ours if "/" in path or not is_menu)


def _is_generic(repo: Repo, found: Sequence[Reference]) -> bool:
    """A prompt for any project: it gives the commands of several ecosystems, and not all are this one's."""
    programs = {
        line.strip().partition(" ")[0] for reference in found for line in reference.text.split("\n")
    }
    named = {ecosystem for ecosystem, known in _PROGRAMS_OF.items() if programs.intersection(known)}
    return len(named) > 1 and bool(named - {component.ecosystem for component in components(repo)})


def _may_be_command(reference: Reference) -> bool:
    words = _WORD.findall(reference.text)
    has_program = any(
        word in stale_commands.PROGRAMS or word.startswith("./") or word[-3:] == ".sh"
        for word in words
    )
    return has_program and (len(words) > 1 or reference.is_script)


def _commands(repo: Repo, reference: Reference) -> Iterator[_Command]:
    script = _STAND_IN.sub("$X", reference.text)
    moves = _MOVE.findall(script)
    if not all(repo.is_folder(join(".", move)) for move in moves):
        return  # It runs somewhere that we know nothing of.
    for command, here in placed_commands(repo, script, "."):
        words = list(takewhile(lambda word: word != "--", command.words))
        words = [word for word in words if word.literal or "=" not in word]
        if words and not command.conditional and all(word.literal for word in words):
            folder = here if moves and not reference.is_script else None
            yield _Command(list(words), reference.line + command.line - 1, folder)


def _paths_in_commands(
    repo: Repo, reference: Reference, commands: Sequence[_Command]
) -> Iterator[tuple[int, str]]:
    if (
        (move := _MOVE.match(reference.text))
        and not reference.is_script
        and (folder := stale_paths.path_in(move[1]))
    ):
        yield reference.line, folder
    for command in commands:
        script = stale_commands.script_of(command.words)
        if (path := stale_paths.path_in(script)) and stale_paths.is_of_this_repo(repo, path):
            yield command.line, path


def _judged(repo: Repo, file: str, command: _Command, reference: Reference) -> Finding | None:
    words, line, folder = command
    text = " ".join(words)
    right = stale_commands.right_manager(repo, words, folder)
    if right and right[0] not in _WORD.findall(reference.text):
        message = f"`{text}` uses {words[0]}, but the project uses {right[0]} ({right[1]})"
        return Finding("wrong-package-manager", file, line, message, f"Use {right[0]}.", text)
    if not stale_commands.lacks_task(repo, words, folder):
        return None
    found = stale_commands.task_list_for(repo, words, folder)
    if found is None and stale_commands.may_be_prose(words):
        return None
    if found is None:
        message = f"`{text}` cannot run: there is no file of tasks for {words[0]}"
        return Finding("missing-task", file, line, message, _CORRECT_IT, text)
    meant = None if words[-1] in found.tasks else closest(words[-1], found.tasks)
    fix = f"Did you mean `{found.tasks[meant].invocation}`?" if meant else _CORRECT_IT
    return Finding(
        "missing-task", file, line, f"`{text}` names a task that is not defined", fix, text
    )


def _missing_path(repo: Repo, file: str, line: int, path: str) -> Finding:
    namesakes = repo.find(name_of(path)) if stale_paths.is_file_name(name_of(path)) else []
    fix = f"Did you mean `{namesakes[0]}`?" if len(namesakes) == 1 else _CORRECT_IT
    return Finding("missing-path", file, line, f"`{path}` does not exist", fix, path)

"""Scripts, tasks, paths and package managers that prompts name and the repository lacks.

In doubt, nothing is reported.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from agentteam.checks.finding import Finding
from agentteam.checks.stale import commands, paths
from agentteam.checks.stale.proof import once_there
from agentteam.checks.stale.references import Reference, references
from agentteam.commands.catalogue import Catalogue
from agentteam.errors import closest
from agentteam.probing.commands.tracing.shell_text import placed_commands
from agentteam.probing.known_tools import catalogue_of
from agentteam.probing.projects.components import components
from agentteam.probing.projects.folders import name_of
from agentteam.repo.repo import Repo, join

_CORRECT_IT = "Correct it, or take it out."
_WORD = re.compile(r"[^\s;&|()]+")
_CHANGE_OF_FOLDER = re.compile(r"(?<![\w-])(?:cd|pushd) +([^\s;&|)]+)")
# What the reader is to fill in: `<target>`, `[options]` or an ellipsis.
_PLACEHOLDER = re.compile(r"<[\w ./|:-]+>|\[[\w ./|:-]+\]|\.\.\.|\u2026")


class _Command(NamedTuple):
    words: list[str]
    line: int
    folder: str | None
    """None unless the prompt says where it runs."""


class _NamedPath(NamedTuple):
    line: int
    path: str


def stale_references(repo: Repo, texts: Mapping[str, str]) -> Iterator[Finding]:
    """The findings for some prompts. `texts` holds each prompt by the path of its file."""
    by_file = {file: list(references(text)) for file, text in texts.items()}
    to_be_written = _paths_to_be_written(by_file)
    expected = []
    for file, found in by_file.items():
        claims = [reference for reference in found if not reference.is_doubted]
        named = list(_named_paths(repo, claims))
        if not _is_generic(repo, found):
            for reference in claims:
                if not _may_be_command(repo, reference):
                    continue
                parsed = list(_commands(repo, reference))
                named.extend(_paths_in_commands(repo, reference, parsed))
                for command in parsed:
                    yield from _command_findings(repo, file, command, reference)
        for line, path in named:
            # One agent may write what another reads. A bare name is too vague to count on that.
            if "/" not in path or path not in to_be_written:
                expected.append((file, line, path))

    # All at once, since this asks git.
    absent = paths.absent(repo, {path for _, _, path in expected})
    proven = once_there(repo, absent)
    for file, line, path in expected:
        if path in absent:
            yield _missing_path(repo, file, line, path, is_proven=path in proven)


def _paths_to_be_written(by_file: Mapping[str, Sequence[Reference]]) -> set[str]:
    written = set()
    for found in by_file.values():
        for reference in found:
            if reference.is_output:
                written.add(paths.path_in(reference.text))
    return written


def _named_paths(repo: Repo, claims: Sequence[Reference]) -> Iterator[_NamedPath]:
    """The references that are paths, and that should exist in this repository."""
    by_passage: dict[int, list[_NamedPath]] = {}
    for claim in claims:
        if not claim.is_output and (path := paths.path_in(claim.text)):
            by_passage.setdefault(claim.passage, []).append(_NamedPath(claim.line, path))
    for passage in by_passage.values():
        for named in passage:
            if not paths.is_of_this_repo(repo, named.path):
                continue
            if "/" in named.path or not _lists_files_to_look_for(repo, passage):
                yield named


def _lists_files_to_look_for(repo: Repo, passage: Sequence[_NamedPath]) -> bool:
    """Whether the passage names several files that are not here, say a Makefile and a justfile."""
    missing = set()
    for _, path in passage:
        if paths.is_file_name(path) and not paths.may_exist(repo, path):
            missing.add(path)
        if len(missing) > 1:
            return True
    return False


def _is_generic(repo: Repo, found: Sequence[Reference]) -> bool:
    """Whether the prompt is for any project: it names several ecosystems, not all ours."""
    catalogue = catalogue_of(repo)
    named = set()
    for reference in found:
        for line in reference.text.split("\n"):
            first_word = line.strip().partition(" ")[0].removeprefix("./")
            if "/" not in first_word:  # `src/go` is a path, and no call of `go`.
                named.add(_ecosystem_of(catalogue, catalogue.program_of(first_word)))
    named.discard("")
    if len(named) < 2:
        return False
    return not named.issubset(component.ecosystem for component in components(repo))


def _ecosystem_of(catalogue: Catalogue, program: str) -> str:
    """The ecosystem whose package manager or usual tool the program is, or "" if there is none."""
    tool = catalogue.tool(program)
    if tool is None:
        return ""
    usual_in = {usual.ecosystem for usual in tool.usual}
    for name, ecosystem in catalogue.ecosystems.items():
        if not ecosystem.package_manager:
            continue  # Its tools, such as make, are at home in any project.
        if name in usual_in or catalogue.program_of(ecosystem.package_manager) == program:
            return name
    return ""


def _may_be_command(repo: Repo, reference: Reference) -> bool:
    words = _WORD.findall(reference.text)
    if len(words) < 2 and not reference.is_script:
        return False
    return any(
        commands.is_checked_program(repo, word) or word.startswith("./") or word.endswith(".sh")
        for word in words
    )


def _commands(repo: Repo, reference: Reference) -> Iterator[_Command]:
    """The commands in a reference that always run, and whose words are all known."""
    script = _PLACEHOLDER.sub("$X", reference.text)
    folders = _CHANGE_OF_FOLDER.findall(script)
    if not all(repo.is_folder(join(".", folder)) for folder in folders):
        return  # It runs somewhere that we know nothing of.
    # The lines of a block are often separate examples, so a `cd` there says little of the rest.
    knows_folder = bool(folders) and not reference.is_script
    for command, folder in placed_commands(repo, script, "."):
        words = []
        for word in command.words:
            if word == "--":  # The rest goes to another program.
                break
            is_open_setting = not word.literal and "=" in word  # As in `make test FILE=$X`.
            if not is_open_setting:
                words.append(word)
        if words and not command.conditional and all(word.literal for word in words):
            line = reference.line + command.line - 1
            yield _Command(list(words), line, folder if knows_folder else None)


def _paths_in_commands(
    repo: Repo, reference: Reference, parsed: Sequence[_Command]
) -> Iterator[_NamedPath]:
    """The folder that the reference starts by going to, and the scripts that it runs."""
    change = _CHANGE_OF_FOLDER.match(reference.text)
    if change and not reference.is_script and (folder := paths.path_in(change[1])):
        yield _NamedPath(reference.line, folder)
    for command in parsed:
        script = paths.path_in(commands.script_of(repo, command.words))
        if script and paths.is_of_this_repo(repo, script):
            yield _NamedPath(command.line, script)


def _command_findings(
    repo: Repo, file: str, command: _Command, reference: Reference
) -> Iterator[Finding]:
    """At most one finding: the wrong package manager, or else a task that is not defined."""
    words, line, folder = command
    text = " ".join(words)
    if right := commands.right_manager(repo, words, folder):
        manager, evidence = right
        if manager not in _WORD.findall(reference.text):
            message = f"`{text}` uses {words[0]}, but the project uses {manager} ({evidence})"
            yield Finding("wrong-package-manager", file, line, message, f"Use {manager}.", text)
            return
    if not commands.lacks_task(repo, words, folder):
        return
    task_list = commands.task_list_for(repo, words, folder)
    if task_list is None:
        if not commands.may_be_prose(words):
            message = f"`{text}` cannot run: there is no file of tasks for {words[0]}"
            yield Finding("missing-task", file, line, message, _CORRECT_IT, text)
        return
    tasks = task_list.tasks
    fix = _CORRECT_IT
    if words[-1] not in tasks and (meant := closest(words[-1], tasks)):
        fix = f"Did you mean `{tasks[meant].invocation}`?"
    message = f"`{text}` names a task that is not defined"
    yield Finding("missing-task", file, line, message, fix, text)


def _missing_path(repo: Repo, file: str, line: int, path: str, *, is_proven: bool) -> Finding:
    fix = _CORRECT_IT
    if paths.is_file_name(name_of(path)):
        namesakes = repo.find(name_of(path), match_case=True)
        if len(namesakes) == 1:
            fix = f"Did you mean `{namesakes[0]}`?"
    message = f"`{path}` no longer exists" if is_proven else f"`{path}` does not exist"
    return Finding("missing-path", file, line, message, fix, path, is_lenient=not is_proven)

"""Justfiles: recipes, aliases, plain variables, imports and modules."""

import re
from collections.abc import Iterator
from itertools import islice
from textwrap import dedent

from agentteam.probing.facts import Evidence
from agentteam.probing.tasks.model import MAX_TASKS, UNKNOWN, Task, TaskList, task_list
from agentteam.repo.repo import Repo, folder_of, join

FILES = ("justfile", ".justfile")

_STRING = r"""'[^'\n]*'|"[^"\n]*\""""
# A recipe's first line: `name parameters: dependencies`.
_RECIPE = re.compile(
    rf"""@?(?P<name>[A-Za-z_][\w-]*)(?P<parameters>(?:[ \t](?:{_STRING}|[^:'"\n])*)?)"""
    r":(?!=)(?P<needs>[^#\n]*)"
)
# `*` or `+` for a parameter that takes many values, its name and its default.
_PARAMETER = re.compile(rf"([*+]?)\$?([\w-]+)(?:=({_STRING}|\([^)]*\)|\S+))?")
# A dependency with arguments, as in `(build "release")`, or one without.
_DEPENDENCY = re.compile(r"\(\s*([\w:-]+)[^)]*\)|([\w:-]+)")
_VARIABLE = re.compile(rf"(?m)^(?:export )?([\w-]+) *:= *({_STRING})[ \t]*$")
_ALIAS = re.compile(r"(?m)^alias +([\w-]+) *:= *([\w-]+)")
# The module's name, which an import lacks, and the file, which a module may lack.
_IMPORT_OR_MODULE = re.compile(
    r"""(?m)^(?:import\??|mod\?? +([\w-]+)) *(?:['"]([^'"\n]+)['"])?[ \t]*$"""
)
_WORKING_DIRECTORY = re.compile(r"""working-directory[:( ]+['"]([^'"]+)""")
_MAX_FILES = 50
_MAX_HEADER = 1000
_MAX_VALUE = 500


def just_tasks(repo: Repo, folder: str) -> Iterator[TaskList]:
    if path := repo.locate(folder, *FILES):
        justfile = _Justfile(repo, folder)
        tasks = list(islice(justfile.read(path, prefix=""), MAX_TASKS + 1))
        default = [tasks[0].name] if tasks else []
        yield task_list("just", path, tasks, complete=justfile.complete, default=default)


class _Justfile:
    def __init__(self, repo: Repo, folder: str) -> None:
        self.repo = repo
        self.folder = folder
        self.opened: set[str] = set()
        self.complete = True

    def read(self, path: str, prefix: str) -> Iterator[Task]:
        """The recipes of a file and of those that it imports. `prefix` is `name::` in a module."""
        self.opened.add(path)
        text = self.repo.text(path)
        variables = dict(_VARIABLE.findall(text))
        aliases: dict[str, list[str]] = {}
        for alias, name in _ALIAS.findall(text):
            aliases.setdefault(name, []).append(prefix + alias)
        # A module's recipes run in the module's own folder.
        start = folder_of(path).removeprefix(f"{self.folder}/") if prefix else "."
        for number, attributes, header, body in _items(text):
            recipe = _RECIPE.match(header)
            if recipe is None:
                continue
            name = recipe["name"]
            defaults = _parameter_defaults(recipe["parameters"])
            needs_arguments = "" in defaults.values()
            moved = _WORKING_DIRECTORY.search(attributes)
            yield Task(
                "just",
                prefix + name,
                self.folder,
                f"just {prefix}{name}",
                Evidence(path, number),
                script=_script(body, variables | defaults),
                needs=_dependencies(recipe["needs"], prefix),
                script_dir=join(start, moved[1] if moved else "."),
                aliases=tuple(aliases.get(name, ())),
                helper=name.startswith("_") or "private" in attributes or needs_arguments,
            )
        yield from self._imported(path, text, prefix)

    def _imported(self, path: str, text: str, prefix: str) -> Iterator[Task]:
        for module, file in _IMPORT_OR_MODULE.findall(text):
            found = self._locate(folder_of(path), module, file)
            if found is None or len(self.opened) > _MAX_FILES:
                self.complete = False
            elif found not in self.opened:
                yield from self.read(found, f"{prefix}{module}::" if module else prefix)

    def _locate(self, folder: str, module: str, file: str) -> str | None:
        if file:
            names = [file, f"{file}/justfile"]
        else:
            names = [f"{module}.just", f"{module}/mod.just", f"{module}/justfile"]
        for name in names:
            path = self.repo.locate(folder, name)
            if path and self.repo.is_file(path):
                return path
        return None


def _parameter_defaults(parameters: str) -> dict[str, str]:
    """Each parameter's default as it is written. It is empty for one that must be given."""
    defaults = {}
    for repetition, name, default in _PARAMETER.findall(parameters):
        if repetition == "*" and not default:
            default = "''"
        defaults[name] = default
    return defaults


def _dependencies(text: str, prefix: str) -> tuple[str, ...]:
    names = []
    for with_arguments, plain in _DEPENDENCY.findall(text):
        names.append(prefix + (with_arguments or plain))
    return tuple(names)


def _script(body: str, values: dict[str, str]) -> str:
    """A recipe's body as shell text, which is empty if it is written in another language."""

    def value_of(interpolation: re.Match[str]) -> str:
        expression = interpolation[1].strip()
        if "just_executable" in expression:
            return "just"
        written = values.get(expression, "")
        if written.startswith(("'", '"')):
            return written[1:-1][:_MAX_VALUE]
        return UNKNOWN

    script = re.sub(r"\{\{([^{}]*)\}\}", value_of, dedent(body))
    script = re.sub(r"(?m)^[@-]+", "", script)
    if not script.startswith("#!"):
        # Each line has a shell of its own, so a `cd` ends with it.
        return re.sub(r"(?m)^(cd .*[^\\\n])$", r"(\1\n)", script)
    if re.match(r"#!.*\b(ba|z)?sh\b", script):
        return script
    return ""


def _items(text: str) -> Iterator[tuple[int, str, str, str]]:
    """For each unindented line: its number, the attributes above it, itself, and its body."""
    number = 1
    attributes = ""
    for item in re.split(r"\n(?=\S)", text):
        header, _, body = item.partition("\n")
        if header.startswith("["):
            attributes += header
        elif not header.startswith("#"):
            yield number, attributes, header[:_MAX_HEADER], body.strip("\n")
            attributes = ""
        number += item.count("\n") + 1

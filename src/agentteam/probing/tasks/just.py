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
_RECIPE = rf"""@?([A-Za-z_][\w-]*)((?:[ \t](?:{_STRING}|[^:'"\n])*)?):(?!=)([^#\n]*)"""
_PARAMETER = rf"([*+]?)\$?([\w-]+)(?:=({_STRING}|\([^)]*\)|\S+))?"
_MAX_FILES = 50


def just_tasks(repo: Repo, folder: str) -> Iterator[TaskList]:
    if path := repo.locate(folder, *FILES):
        justfile = _Justfile(repo, folder)
        tasks = list(islice(justfile.read(path, prefix=""), MAX_TASKS + 1))
        default = [task.name for task in tasks[:1]]
        yield task_list("just", path, tasks, complete=justfile.complete, default=default)


class _Justfile:
    def __init__(self, repo: Repo, folder: str) -> None:
        self.repo, self.folder = repo, folder
        self.opened: set[str] = set()
        self.complete = True

    def read(self, path: str, prefix: str) -> Iterator[Task]:
        self.opened.add(path)
        text = self.repo.text(path)
        variables = dict(re.findall(rf"(?m)^(?:export )?([\w-]+) *:= *({_STRING})[ \t]*$", text))
        aliases: dict[str, list[str]] = {}
        for alias, name in re.findall(r"(?m)^alias +([\w-]+) *:= *([\w-]+)", text):
            aliases.setdefault(name, []).append(prefix + alias)
        start = join(".", folder_of(path).removeprefix(f"{self.folder}/")) if prefix else "."
        for number, attributes, header, body in _items(text):
            if recipe := re.match(_RECIPE, header):
                task = self._task(recipe, prefix, body, variables, Evidence(path, number))
                moved = re.search(r"""working-directory[:( ]+['"]([^'"]+)""", attributes)
                yield task._replace(
                    aliases=tuple(aliases.get(recipe[1], ())),
                    helper=task.helper or "private" in attributes,
                    script_dir=join(start, moved[1] if moved else "."),
                )
        yield from self._imported(path, text, prefix)

    def _task(
        self, recipe: re.Match[str], prefix: str, body: str, variables: dict[str, str], at: Evidence
    ) -> Task:
        parameters = re.findall(_PARAMETER, recipe[2])
        values = variables | {
            name: default or ("''" if many == "*" else "") for many, name, default in parameters
        }

        def value(match: re.Match[str]) -> str:
            literal = values.get(match[1].strip(), "")
            if "just_executable" in match[1]:
                return "just"
            return literal[1:-1][:500] if literal[:1] in ("'", '"') else UNKNOWN

        script = re.sub(r"(?m)^[@-]+", "", re.sub(r"\{\{([^{}]*)\}\}", value, dedent(body)))
        if script.startswith("#!"):
            script = script if re.match(r"#!.*\b(ba|z)?sh\b", script) else ""
        else:
            script = re.sub(r"(?m)^(cd .*[^\\\n])$", r"(\1\n)", script)
        needs = re.findall(r"\(\s*([\w:-]+)[^)]*\)|([\w:-]+)", recipe[3])
        helper = recipe[1].startswith("_") or any(
            many != "*" and not default for many, _, default in parameters
        )
        name = prefix + recipe[1]
        called = tuple(prefix + (with_arguments or plain) for with_arguments, plain in needs)
        return Task("just", name, self.folder, f"just {name}", at, script, called, helper=helper)

    def _imported(self, path: str, text: str, prefix: str) -> Iterator[Task]:
        for module, file in re.findall(
            r"""(?m)^(?:import\??|mod\?? +([\w-]+)) *(?:['"]([^'"\n]+)['"])?[ \t]*$""", text
        ):
            names = (
                [file, f"{file}/justfile"]
                if file
                else [f"{module}.just", f"{module}/mod.just", f"{module}/justfile"]
            )
            found = next(
                (
                    p
                    for name in names
                    if (p := self.repo.locate(folder_of(path), name)) and self.repo.is_file(p)
                ),
                None,
            )
            if found is None or len(self.opened) > _MAX_FILES:
                self.complete = False
            elif found not in self.opened:
                yield from self.read(found, f"{prefix}{module}::" if module else prefix)


def _items(text: str) -> Iterator[tuple[int, str, str, str]]:
    """Each unindented line, with its number, the attributes above it and the indented lines below it."""
    number, attributes = 1, ""
    for item in re.split(r"\n(?=\S)", text):
        header, _, body = item.partition("\n")
        if header.startswith("["):
            attributes += header
        elif not header.startswith("#"):
            yield number, attributes, header[:1000], body.strip("\n")
            attributes = ""
        number += item.count("\n") + 1

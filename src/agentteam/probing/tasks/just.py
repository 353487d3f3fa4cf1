"""Justfiles: recipes, aliases, plain variables, imports and modules."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice
from textwrap import dedent
from typing import NamedTuple

from agentteam.probing.facts import Evidence
from agentteam.probing.projects.folders import upwards
from agentteam.probing.projects.languages import has_shell_shebang
from agentteam.probing.tasks.model import (
    MAX_TASKS,
    PLATFORMS,
    UNKNOWN,
    Task,
    TaskList,
    task_list,
)
from agentteam.repo.repo import Repo, folder_of, join

FILES = ("justfile", ".justfile")

_STRING = r"""(?:'[^'\n]*'|"[^"\n]*")"""
_LINE_END = r"[ \t]*(?:#.*)?$"
_RECIPE = re.compile(
    r"@?(?P<name>[A-Za-z_][\w-]*)"
    rf"""(?P<parameters>(?:[ \t](?:{_STRING}|[^:'"\n])*)?)"""
    r":(?!=)(?P<needs>[^#\n]*)"
)
# It captures `*` or `+`, the name and the default.
_PARAMETER = re.compile(rf"([*+]?)\$?([\w-]+)(?:=({_STRING}|\([^)]*\)|\S+))?")
# `(build "release")` or `build`.
_DEPENDENCY = re.compile(r"\(\s*([\w:-]+)[^)]*\)|([\w:-]+)")
_VARIABLE = re.compile(rf"(?m)^(?:export )?([\w-]+) *:= *({_STRING}){_LINE_END}")
_ALIAS = re.compile(r"(?m)^alias +([\w-]+) *:= *([\w-]+)")
# It captures the module's name, and the file where one is given.
_IMPORT_OR_MODULE = re.compile(
    rf"""(?m)^(?:import\??|mod\?? +([\w-]+)) *(?:['"]([^'"\n]+)['"])?{_LINE_END}"""
)
_FALLBACK = re.compile(rf"(?m)^set +fallback(?: *:= *true)?{_LINE_END}")
_WORKING_DIRECTORY = re.compile(r"""working-directory[:( ]+['"]([^'"]+)""")
_INTERPOLATION = re.compile(r"\{\{([^{}]*)\}\}")
_PLATFORMS_OF_ATTRIBUTE = {
    "linux": {"linux"},
    "macos": {"macos"},
    "unix": PLATFORMS,
    "windows": set(),
    "freebsd": set(),
    "netbsd": set(),
    "openbsd": set(),
}
_MAX_FILES = 50
_MAX_VALUE_LENGTH = 500


class _Item(NamedTuple):
    """An unindented line, with the attributes above it and the indented lines below it."""

    line: int
    attributes: str
    header: str
    body: str

    @property
    def attribute_names(self) -> set[str]:
        return set(re.findall(r"[\w-]+", re.sub(rf"{_STRING}|#.*", "", self.attributes)))


def just_tasks(repo: Repo, folder: str) -> Iterator[TaskList]:
    path = repo.locate(folder, *FILES)
    if path is None:
        return
    found = _own_list(repo, folder, path)
    # With `set fallback`, just looks for a missing recipe in the next justfile above.
    for place in upwards(folder):
        outer_path = repo.locate(place, *FILES)
        if place == folder or outer_path is None:
            continue
        if not _FALLBACK.search(repo.text(path)):
            break
        path = outer_path
        outer = _own_list(repo, place, path)
        tasks = {**outer.tasks, **found.tasks}
        found = found._replace(tasks=tasks, complete=found.complete and outer.complete)
    yield found


def _own_list(repo: Repo, folder: str, path: str) -> TaskList:
    justfile = _Justfile(repo, folder)
    by_name: dict[str, Task] = {}
    for task in islice(justfile.read(path, prefix=""), MAX_TASKS + 1):
        if earlier := by_name.get(task.name):
            task = _either_variant(earlier, task)
        by_name[task.name] = task
    default = justfile.defaults.pop("", "")
    # A module's name alone runs its default recipe.
    for prefix, name in justfile.defaults.items():
        if recipe := by_name.get(name):
            by_name[name] = recipe._replace(aliases=(*recipe.aliases, prefix.removesuffix("::")))
    return task_list(
        "just", path, by_name.values(), complete=justfile.complete, default=default.split()
    )


def _either_variant(first: Task, second: Task) -> Task:
    """One task for two recipes of one name. Those for different platforms are joined."""
    if not second.platforms or first.platforms == second.platforms:
        return first
    if not first.platforms:
        return second
    return first._replace(
        script=f"{first.script}\n{second.script}",
        needs=first.needs + second.needs,
        platforms=first.platforms | second.platforms,
        asks_first=first.asks_first or second.asks_first,
    )


class _Justfile:
    def __init__(self, repo: Repo, folder: str) -> None:
        self.repo = repo
        self.folder = folder
        self.opened: set[str] = set()
        self.complete = True
        # The default recipe of each module, by the module's prefix.
        self.defaults: dict[str, str] = {}

    def read(self, path: str, prefix: str) -> Iterator[Task]:
        self.opened.add(path)
        text = self.repo.text(path)
        variables = dict(_VARIABLE.findall(text))
        aliases: dict[str, list[str]] = {}
        for alias, name in _ALIAS.findall(text):
            aliases.setdefault(name, []).append(prefix + alias)
        for item in _items(text):
            recipe = _RECIPE.match(item.header)
            if recipe is None:
                continue
            if prefix not in self.defaults or "default" in item.attribute_names:
                self.defaults[prefix] = prefix + recipe["name"]
            task = self._task(path, prefix, item, recipe, variables)
            yield task._replace(aliases=tuple(aliases.get(recipe["name"], ())))
        yield from self._imported(path, text, prefix)

    def _task(
        self, path: str, prefix: str, item: _Item, recipe: re.Match[str], variables: dict[str, str]
    ) -> Task:
        values = dict(variables)
        needs_arguments = False
        for repeat, parameter, default in _PARAMETER.findall(recipe["parameters"]):
            if repeat == "*" and not default:
                default = "''"
            values[parameter] = default
            needs_arguments = needs_arguments or not default
        needs = []
        for with_arguments, plain in _DEPENDENCY.findall(recipe["needs"]):
            needs.append(prefix + (with_arguments or plain))
        script_dir = "."
        if prefix and folder_of(path) != self.folder:  # A module runs in its own folder.
            script_dir = folder_of(path).removeprefix(f"{self.folder}/")
        if moved := _WORKING_DIRECTORY.search(item.attributes):
            script_dir = join(script_dir, moved[1])
        attributes = item.attribute_names
        is_private = recipe["name"].startswith("_") or "private" in attributes
        name = prefix + recipe["name"]
        return Task(
            "just",
            name,
            self.folder,
            f"just {name}",
            Evidence(path, item.line),
            _script(item.body, values),
            tuple(needs),
            script_dir,
            helper=is_private or needs_arguments,
            asks_first="confirm" in attributes,
            platforms=_platforms(attributes),
        )

    def _imported(self, path: str, text: str, prefix: str) -> Iterator[Task]:
        for module, file in _IMPORT_OR_MODULE.findall(text):
            found = self._source_file(folder_of(path), module, file)
            if found is None or len(self.opened) > _MAX_FILES:
                self.complete = False
            elif found not in self.opened:
                yield from self.read(found, f"{prefix}{module}::" if module else prefix)

    def _source_file(self, folder: str, module: str, file: str) -> str | None:
        names = [file or f"{module}.just"]
        for inner in ("mod.just", *FILES):
            names.append(f"{file or module}/{inner}")
        for name in names:
            path = self.repo.locate(folder, name)
            if path and self.repo.is_file(path):
                return path
        return None


def _platforms(attributes: set[str]) -> frozenset[str]:
    named = attributes & _PLATFORMS_OF_ATTRIBUTE.keys()
    if not named:
        return PLATFORMS
    platforms: set[str] = set()
    for attribute in named:
        platforms.update(_PLATFORMS_OF_ATTRIBUTE[attribute])
    return frozenset(platforms)


def _script(body: str, values: Mapping[str, str]) -> str:
    """A recipe's shell text, or nothing if it is in another language."""

    def value_of(interpolation: re.Match[str]) -> str:
        if "just_executable" in interpolation[1]:
            return "just"
        literal = values.get(interpolation[1].strip(), "")
        if literal.startswith(("'", '"')):
            return literal[1:-1][:_MAX_VALUE_LENGTH]
        return UNKNOWN

    script = re.sub(r"(?m)^[@-]+", "", _INTERPOLATION.sub(value_of, dedent(body)))
    if script.startswith("#!"):
        return script if has_shell_shebang(script) else ""
    # Each line has a shell of its own, so a `cd` ends with it.
    return re.sub(r"(?m)^(cd .*[^\\\n])$", r"(\1\n)", script)


def _items(text: str) -> Iterator[_Item]:
    line = 1
    attributes = ""
    for block in re.split(r"\n(?=\S)", text):
        header, _, body = block.partition("\n")
        if header.startswith("["):
            attributes += f"{header}\n"
        elif not header.startswith("#"):
            yield _Item(line, attributes, header[:1000], body.strip("\n"))
            attributes = ""
        line += block.count("\n") + 1

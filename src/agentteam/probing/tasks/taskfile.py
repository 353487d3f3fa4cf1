"""Taskfiles (go-task), with their local includes."""

import posixpath
import re
from collections.abc import Iterator
from typing import Any

from agentteam.probing.facts import Evidence
from agentteam.probing.tasks.model import (
    PLATFORMS,
    UNKNOWN,
    Task,
    TaskList,
    one_shell_per_line,
    task_list,
)
from agentteam.repo.parsers import as_list, as_map, as_strings, as_text, dig
from agentteam.repo.repo import Repo, folder_of, join
from agentteam.repo.yaml_reader import YamlMap

FILES = ("Taskfile.yml", "Taskfile.yaml", "Taskfile.dist.yml", "Taskfile.dist.yaml")

_BUILT_IN = {
    "CLI_ARGS": "",
    "ROOT_DIR": ".",
    "TASKFILE_DIR": ".",
    "USER_WORKING_DIR": ".",
    "exeExt": "",
}
_TEMPLATE = re.compile(r"\{\{([^{}]*)\}\}")
_DEFAULT = re.compile(r'default +"([^"]*)"')
_CONTROL_WORD = re.compile(r"[- ]*(if|else|end|range)\b")
_PLATFORM_OF_SYSTEM = {"linux": "linux", "darwin": "macos"}
_MAX_FILES = 100
_MAX_NESTING = 3
_MAX_VALUE = 500
_MAX_TEXT = 20_000


def taskfile_tasks(repo: Repo, folder: str) -> Iterator[TaskList]:
    if path := repo.locate(folder, *FILES):
        taskfile = _Taskfile(repo, folder)
        tasks = list(taskfile.read(path, prefix="", start="."))
        yield task_list("task", path, tasks, complete=taskfile.complete, default=["default"])


class _Taskfile:
    def __init__(self, repo: Repo, folder: str) -> None:
        self.repo = repo
        self.folder = folder
        self.files_read = 0
        self.complete = True

    def read(self, path: str, prefix: str, start: str) -> Iterator[Task]:
        """The tasks of a file and of those that it includes. Their scripts run in `start`."""
        self.files_read += 1
        document = as_map(self.repo.yaml(path))
        tasks = document.get("tasks")
        if isinstance(tasks, YamlMap):
            for name, spec in tasks.items():
                if not isinstance(spec, dict):
                    spec = {"cmds": spec}
                variables = _BUILT_IN | as_map(document.get("vars")) | as_map(spec.get("vars"))
                evidence = Evidence(path, tasks.lines[name])
                yield self._task(prefix, name, spec, variables, start, evidence)
        for namespace, spec in as_map(document.get("includes")).items():
            target = join(folder_of(path), as_text(dig(spec, "taskfile") or spec))
            found = target if self.repo.is_file(target) else self.repo.locate(target, *FILES)
            if found is None or self.files_read > _MAX_FILES:
                self.complete = False
                continue
            inner_prefix = prefix
            if dig(spec, "flatten") != "true":
                inner_prefix += f"{namespace}:"
            inner_start = posixpath.join(start, *as_strings(dig(spec, "dir")))
            yield from self.read(found, inner_prefix, inner_start)

    def _task(
        self,
        prefix: str,
        name: str,
        spec: dict[str, Any],
        variables: dict[str, Any],
        start: str,
        evidence: Evidence,
    ) -> Task:
        lines = []
        needs = []
        for need in as_list(spec.get("deps")):
            needs += as_strings([dig(need, "task") or need])
        served: set[str] = set()
        commands = as_list(spec.get("cmds")) + as_list(spec.get("cmd"))
        for command in commands:
            if _platforms(command):
                served.update(_platforms(command))
                lines += as_strings([dig(command, "cmd") or command])
                needs += as_strings([dig(command, "task")])
        platforms = _platforms(spec)
        if commands:
            platforms = platforms.intersection(served)
        if spec.get("watch") == "true":
            lines.append("task --watch")
        aliases = [prefix + alias for alias in as_strings(spec.get("aliases"))]
        if prefix and name == "default":  # `task docs` runs `docs:default`.
            aliases.append(prefix.removesuffix(":"))
        return Task(
            "task",
            prefix + name,
            self.folder,
            f"task {prefix}{name}",
            evidence,
            script=_fill(one_shell_per_line(lines), variables),
            needs=tuple(_full_name(need, prefix) for need in needs),
            script_dir=join(start, _fill(as_text(spec.get("dir")), variables)),
            aliases=tuple(aliases),
            helper=spec.get("internal") == "true" or bool(dig(spec, "requires", "vars")),
            asks_first=bool(spec.get("prompt")),
            platforms=platforms,
        )


def _platforms(holder: Any) -> frozenset[str]:
    """Where a task or a command runs. One that asks for a processor may be skipped."""
    listed = as_strings(dig(holder, "platforms"))
    if not listed:
        return PLATFORMS
    return frozenset(_PLATFORM_OF_SYSTEM[name] for name in listed if name in _PLATFORM_OF_SYSTEM)


def _full_name(name: str, prefix: str) -> str:
    """A task's name from the root Taskfile, which a leading colon already stands for."""
    if name.startswith(":"):
        return name[1:]
    return prefix + name


def _fill(text: str, variables: dict[str, Any]) -> str:
    """The text with its templates filled in, and `UNKNOWN` for what only Task could tell."""

    def value_of(template: re.Match[str]) -> str:
        expression = template[1]
        known = variables.get(expression.strip(" .-"))
        if isinstance(known, str):
            return known[:_MAX_VALUE]
        if default := _DEFAULT.search(expression):
            return default[1]
        if _CONTROL_WORD.match(expression):
            return ""
        return UNKNOWN

    for _ in range(_MAX_NESTING):
        text = _TEMPLATE.sub(value_of, text[:_MAX_TEXT])
    return text

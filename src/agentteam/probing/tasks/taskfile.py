"""Taskfiles (go-task), with their local includes."""

import posixpath
import re
from collections.abc import Iterator
from typing import Any

from agentteam.probing.facts import Evidence
from agentteam.probing.tasks.model import UNKNOWN, Task, TaskList, task_list
from agentteam.repo.parsers import as_list, as_map, as_strings, dig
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
_MAX_FILES = 100


def taskfile_tasks(repo: Repo, folder: str) -> Iterator[TaskList]:
    if path := repo.locate(folder, *FILES):
        taskfile = _Taskfile(repo, folder)
        tasks = list(taskfile.read(path, prefix="", start="."))
        yield task_list("task", path, tasks, complete=taskfile.complete, default=["default"])


class _Taskfile:
    def __init__(self, repo: Repo, folder: str) -> None:
        self.repo, self.folder = repo, folder
        self.files_read = 0
        self.complete = True

    def read(self, path: str, prefix: str, start: str) -> Iterator[Task]:
        self.files_read += 1
        document = as_map(self.repo.yaml(path))
        if isinstance(tasks := document.get("tasks"), YamlMap):
            for name, spec in tasks.items():
                spec = spec if isinstance(spec, dict) else {"cmds": spec}
                variables = _BUILT_IN | as_map(document.get("vars")) | as_map(spec.get("vars"))
                yield self._task(
                    prefix, name, spec, variables, start, Evidence(path, tasks.lines[name])
                )
        for namespace, spec in as_map(document.get("includes")).items():
            target = join(folder_of(path), "".join(as_strings(dig(spec, "taskfile") or spec)))
            found = target if self.repo.is_file(target) else self.repo.locate(target, *FILES)
            if found is None or self.files_read > _MAX_FILES:
                self.complete = False
                continue
            inner = prefix if dig(spec, "flatten") == "true" else f"{prefix}{namespace}:"
            yield from self.read(found, inner, posixpath.join(start, *as_strings(dig(spec, "dir"))))

    def _task(
        self,
        prefix: str,
        name: str,
        spec: dict[str, Any],
        variables: dict[str, Any],
        start: str,
        at: Evidence,
    ) -> Task:
        commands = [*as_list(spec.get("cmds")), *as_list(spec.get("cmd"))]
        lines = as_strings([dig(command, "cmd") or command for command in commands])
        needs = as_strings([dig(need, "task") or need for need in as_list(spec.get("deps"))])
        needs += as_strings([dig(command, "task") for command in commands])
        if spec.get("watch") == "true":
            lines.append("task --watch")
        aliases = [prefix + alias for alias in as_strings(spec.get("aliases"))]
        return Task(
            "task",
            prefix + name,
            self.folder,
            f"task {prefix}{name}",
            at,
            _fill("\n".join(f"({line}\n)" if "cd " in line else line for line in lines), variables),
            tuple(need[1:] if need.startswith(":") else prefix + need for need in needs),
            script_dir=join(start, _fill("".join(as_strings(spec.get("dir"))), variables)),
            aliases=(*aliases, prefix[:-1]) if prefix and name == "default" else tuple(aliases),
            helper=spec.get("internal") == "true" or bool(dig(spec, "requires", "vars")),
        )


def _fill(text: str, variables: dict[str, Any]) -> str:
    def value(match: re.Match[str]) -> str:
        known = variables.get(match[1].strip(" .-"))
        if isinstance(known, str):
            return known[:500]
        default = re.search(r'default +"([^"]*)"', match[1])
        return (
            default[1]
            if default
            else ""
            if re.match(r"[- ]*(if|else|end|range)\b", match[1])
            else UNKNOWN
        )

    for _ in range(3):
        text = re.sub(r"\{\{([^{}]*)\}\}", value, text[:20_000])
    return text

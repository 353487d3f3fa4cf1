"""Runners whose tasks are a table in a JSON, TOML or YAML file."""

import re
import shlex
from collections.abc import Callable, Iterator
from typing import Any

from agentteam.probing.facts import Evidence
from agentteam.probing.tasks.launch import manager_in, python_runner
from agentteam.probing.tasks.model import Task, TaskList, task_list
from agentteam.repo.parsers import as_list, as_map, as_strings, dig
from agentteam.repo.repo import Repo, join

MISE_FILES = (
    "mise.toml",
    ".mise.toml",
    "mise/config.toml",
    ".mise/config.toml",
    ".config/mise.toml",
    ".config/mise/config.toml",
)
MISE_FOLDERS = ("mise-tasks", ".mise-tasks", "mise/tasks", ".mise/tasks", ".config/mise/tasks")

_SCRIPT_KEYS = ("cmd", "command", "shell", "run", "exec")
_NEEDS_KEYS = ("depends", "depends-on", "depends_on", "deps", "dependencies", "ref")
_SEQUENCE_KEYS = ("sequence", "parallel", "composite", "steps")
_EVENTS = ("install", "pare", "pack", "publish", "publishOnly", "version")
# Scripts that the package manager runs without `run`. A built-in command of the same name would win otherwise.
_SHORT = r"(test|lint|build|check|format|fmt|type|docs[:-]|release|verify|validate|e2e|coverage|dev$|start$).*"


def package_scripts(repo: Repo, folder: str) -> Iterator[TaskList]:
    path = join(folder, "package.json")
    if not repo.is_file(path):
        return
    manager = manager_in(repo, "node", folder)
    scripts = as_map(dig(repo.json(path), "scripts"))
    tasks = [
        Task(
            manager,
            name,
            folder,
            script_invocation(manager, name),
            Evidence(path),
            script,
            _hooks(name, scripts),
        )
        for name, script in scripts.items()
        if isinstance(script, str)
    ]
    yield task_list(
        manager,
        path,
        [task._replace(helper=True) if _is_hook(task.name, scripts) else task for task in tasks],
    )


def script_invocation(manager: str, name: str) -> str:
    is_short = (manager, name) == ("npm", "test") or (
        manager in ("pnpm", "yarn") and re.fullmatch(_SHORT, name)
    )
    if manager == "deno":
        return f"deno task {name}"
    return (
        f"{manager} {name}"
        if is_short and (manager, name) != ("yarn", "check")
        else f"{manager} run {name}"
    )


def _is_hook(name: str, scripts: dict[str, Any]) -> bool:
    """The package manager runs it before or after something else."""
    event = re.match("(?:pre|post)(.+)", name)
    return bool(event and (event[1] in scripts or event[1] in _EVENTS))


def _hooks(name: str, scripts: dict[str, Any]) -> tuple[str, ...]:
    return tuple(hook for hook in (f"pre{name}", f"post{name}") if hook in scripts)


def deno_tasks(repo: Repo, folder: str) -> Iterator[TaskList]:
    if path := repo.locate(folder, "deno.json", "deno.jsonc"):
        yield _table("deno", "deno task", folder, path, dig(repo.jsonc(path), "tasks"))


def devbox_scripts(repo: Repo, folder: str) -> Iterator[TaskList]:
    if path := repo.locate(folder, "devbox.json"):
        yield _table(
            "devbox", "devbox run", folder, path, dig(repo.jsonc(path), "shell", "scripts")
        )


def composer_scripts(repo: Repo, folder: str) -> Iterator[TaskList]:
    def as_shell(script: str) -> str:
        script = re.sub(
            r"(?m)^@(?=php\b|composer\b)|^@putenv .*|^\S+::\w+$| @(no_)?additional_args", "", script
        )
        return re.sub(r"(?m)^@", "composer run ", script)

    if path := repo.locate(folder, "composer.json"):
        yield _table(
            "composer", "composer", folder, path, dig(repo.json(path), "scripts"), as_shell
        )


def melos_scripts(repo: Repo, folder: str) -> Iterator[TaskList]:
    for name, keys in (("melos.yaml", ["scripts"]), ("pubspec.yaml", ["melos", "scripts"])):
        if (path := repo.locate(folder, name)) and (scripts := dig(repo.yaml(path), *keys)):
            yield _table("melos", "melos run", folder, path, scripts)


def cargo_aliases(repo: Repo, folder: str) -> Iterator[TaskList]:
    path = repo.locate(folder, ".cargo/config.toml", ".cargo/config")
    if path and (aliases := as_map(dig(repo.toml(path), "alias"))):
        scripts = {name: f"cargo {' '.join(as_strings(words))}" for name, words in aliases.items()}
        yield _table("cargo", "cargo", folder, path, scripts, complete=False)


def mise_tasks(repo: Repo, folder: str) -> Iterator[TaskList]:
    path = repo.locate(folder, *MISE_FILES)
    config = repo.toml(path) if path else None
    tasks = (
        list(_table("mise", "mise run", folder, path, dig(config, "tasks")).tasks.values())
        if path
        else []
    )
    for place in (join(folder, name) for name in MISE_FOLDERS):
        for file in repo.under(place):
            name = re.sub(r"(/_default)?(\.sh)?$", "", file.removeprefix(f"{place}/")).replace(
                "/", ":"
            )
            tasks.append(
                Task("mise", name, folder, f"mise run {name}", Evidence(file), repo.text(file))
            )
    if tasks:
        yield task_list(
            "mise",
            tasks[0].evidence.path,
            tasks,
            complete=not dig(config, "task_config", "includes"),
        )


def python_scripts(repo: Repo, folder: str) -> Iterator[TaskList]:
    path = join(folder, "pyproject.toml")
    tool = dig(repo.toml(path), "tool")
    if tasks := dig(tool, "poe", "tasks"):
        start = python_runner(repo, folder, "poe", "poethepoet")
        yield _table("poe", start, folder, path, tasks, complete=not dig(tool, "poe", "include"))
    if tasks := dig(tool, "taskipy", "tasks"):
        yield _table("taskipy", python_runner(repo, folder, "task", "taskipy"), folder, path, tasks)
    if tasks := dig(tool, "pdm", "scripts"):
        yield _table("pdm", "pdm run", folder, path, tasks)
    if tasks := dig(repo.toml(pipfile := join(folder, "Pipfile")), "scripts"):
        yield _table("pipenv", "pipenv run", folder, pipfile, tasks)


def pixi_tasks(repo: Repo, folder: str) -> Iterator[TaskList]:
    path, config = _own_file_or_pyproject(repo, folder, "pixi")
    holders = [*as_map(config.get("feature")).values(), config]
    if tasks := {
        name: spec for holder in holders for name, spec in as_map(dig(holder, "tasks")).items()
    }:
        yield _table("pixi", "pixi run", folder, path, tasks)


def hatch_scripts(repo: Repo, folder: str) -> Iterator[TaskList]:
    path, config = _own_file_or_pyproject(repo, folder, "hatch")
    scripts = {}
    for environment, settings in as_map(config.get("envs")).items():
        prefix = "" if environment == "default" else f"{environment}:"
        own = {} if environment.startswith("hatch-") else as_map(dig(settings, "scripts"))
        for name, lines in own.items():
            lines = [
                re.sub(r"\{args:?([^{}]*)\}", r"\1", line).lstrip("- ")
                for line in as_strings(lines)
            ]
            scripts[prefix + name] = [_hatch_line(line, name, prefix, own) for line in lines]
    if scripts:
        yield _table("hatch", "hatch run", folder, path, scripts)


def _hatch_line(line: str, name: str, prefix: str, scripts: dict[str, Any]) -> str:
    first = line.partition(" ")[0]
    return f"hatch run {prefix}{line}" if first in scripts and first != name else line


def _own_file_or_pyproject(repo: Repo, folder: str, tool: str) -> tuple[str, dict[str, Any]]:
    if repo.is_file(own := join(folder, f"{tool}.toml")):
        return own, as_map(repo.toml(own))
    path = join(folder, "pyproject.toml")
    return path, as_map(dig(repo.toml(path), "tool", tool))


def _table(
    runner: str,
    start: str,
    folder: str,
    path: str,
    table: Any,
    as_shell: Callable[[str], str] = str,
    *,
    complete: bool = True,
) -> TaskList:
    names = as_map(table)
    tasks = []
    for name, spec in names.items():
        options = (
            spec
            if isinstance(spec, dict)
            else {"sequence" if runner == "poe" and isinstance(spec, list) else "run": spec}
        )
        lines = [
            line for key in _SCRIPT_KEYS for line in _lines(options.get(key), is_argv=key == "cmd")
        ]
        needs = [need for key in _NEEDS_KEYS for need in _lines(options.get(key))]
        for item in (item for key in _SEQUENCE_KEYS for item in _lines(options.get(key))):
            first = item.partition(" ")[0]
            lines.append(f"{start} {item}" if first in names and first != name else item)
        where = "".join(
            as_strings(options.get("dir") or options.get("cwd") or options.get("working_dir"))
        )
        task = Task(
            runner,
            name,
            folder,
            f"{start} {name}",
            Evidence(path),
            as_shell("\n".join(lines)),
            tuple(needs),
            script_dir=re.sub(r"\{\{ *config_root *\}\}", ".", where) or ".",
            aliases=tuple(as_strings(options.get("alias"))),
            helper=name.startswith("_") or options.get("hide") is True,
        )
        tasks.append(task)
    return task_list(runner, path, tasks, complete=complete)


def _lines(value: Any, *, is_argv: bool = False) -> list[str]:
    if is_argv and isinstance(value, list):
        return [shlex.join(as_strings(value))]
    keys = (*_SCRIPT_KEYS, "ref", "task")
    return as_strings(
        [next(filter(None, (dig(item, key) for key in keys)), item) for item in as_list(value)]
    )

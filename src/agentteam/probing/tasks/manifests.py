"""Runners whose tasks are a table in a JSON, TOML or YAML file."""

import re
import shlex
from collections.abc import Callable, Iterator, Sequence
from fnmatch import fnmatchcase
from typing import Any

from agentteam.commands.model import PackageManager
from agentteam.probing.facts import Evidence
from agentteam.probing.projects.dependencies import node_manifest, node_package
from agentteam.probing.projects.ecosystems import known_manager
from agentteam.probing.tasks.launch import manager_in, python_runner
from agentteam.probing.tasks.model import Task, TaskList, task_list
from agentteam.repo.parsers import as_list, as_map, as_strings, as_text, dig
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

# The keys under which the runners keep a task's parts.
_SCRIPT_KEYS = ("cmd", "command", "shell", "run", "exec")
_NEEDS_KEYS = ("depends", "depends-on", "depends_on", "deps", "dependencies", "ref")
_SEQUENCE_KEYS = ("sequence", "parallel", "composite", "steps")
# What npm puts `pre` or `post` before, beside the names of scripts. `pare` makes `prepare`.
_LIFECYCLE_EVENTS = ("install", "pare", "pack", "publish", "publishOnly", "version")
# What is no shell text in a Composer script: the `@` of `@php`, variables and PHP callbacks.
_COMPOSER_SYNTAX = re.compile(
    r"(?m)^@(?=php\b|composer\b)|^@putenv .*|^\S+::\w+$| @(no_)?additional_args"
)
_HATCH_ARGUMENTS = re.compile(r"\{args:?([^{}]*)\}")
_MISE_ROOT = re.compile(r"\{\{ *config_root *\}\}")


def package_scripts(repo: Repo, folder: str) -> Iterator[TaskList]:
    path = node_manifest(repo, folder)
    if not path:
        return
    manager = known_manager(repo, "node", manager_in(repo, "node", folder))
    scripts = as_map(dig(node_package(repo, path), "scripts"))
    tasks = []
    for name, script in scripts.items():
        if not isinstance(script, str):
            continue
        task = Task(
            manager.name,
            name,
            folder,
            _script_invocation(manager, name),
            Evidence(path),
            script,
            needs=tuple(hook for hook in (f"pre{name}", f"post{name}") if hook in scripts),
            helper=_is_hook(name, scripts),
        )
        tasks.append(task)
    yield task_list(manager.name, path, tasks)


def _script_invocation(manager: PackageManager, name: str) -> str:
    if any(fnmatchcase(name, pattern) for pattern in manager.short_scripts):
        return f"{manager.name} {name}"
    start = manager.run_script or f"{manager.name} run"
    return f"{start} {name}"


def _is_hook(name: str, scripts: dict[str, Any]) -> bool:
    """Whether the package manager runs the script before or after something else."""
    event = re.match("(?:pre|post)(.+)", name)
    return event is not None and (event[1] in scripts or event[1] in _LIFECYCLE_EVENTS)


def deno_tasks(repo: Repo, folder: str) -> Iterator[TaskList]:
    if path := repo.locate(folder, "deno.json", "deno.jsonc"):
        yield _from_table("deno", "deno task", folder, path, dig(repo.jsonc(path), "tasks"))


def devbox_scripts(repo: Repo, folder: str) -> Iterator[TaskList]:
    if path := repo.locate(folder, "devbox.json"):
        scripts = dig(repo.jsonc(path), "shell", "scripts")
        yield _from_table("devbox", "devbox run", folder, path, scripts)


def composer_scripts(repo: Repo, folder: str) -> Iterator[TaskList]:
    if path := repo.locate(folder, "composer.json"):
        scripts = dig(repo.json(path), "scripts")
        yield _from_table("composer", "composer", folder, path, scripts, _composer_as_shell)


def _composer_as_shell(script: str) -> str:
    script = _COMPOSER_SYNTAX.sub("", script)
    return re.sub(r"(?m)^@", "composer run ", script)


def melos_scripts(repo: Repo, folder: str) -> Iterator[TaskList]:
    for name, keys in (("melos.yaml", ["scripts"]), ("pubspec.yaml", ["melos", "scripts"])):
        path = repo.locate(folder, name)
        if path and (scripts := dig(repo.yaml(path), *keys)):
            yield _from_table("melos", "melos run", folder, path, scripts)


def cargo_aliases(repo: Repo, folder: str) -> Iterator[TaskList]:
    path = repo.locate(folder, ".cargo/config.toml", ".cargo/config")
    if path is None:
        return
    scripts = {}
    for name, words in as_map(dig(repo.toml(path), "alias")).items():
        scripts[name] = "cargo " + " ".join(as_strings(words))
    if scripts:
        yield _from_table("cargo", "cargo", folder, path, scripts, complete=False)


def mise_tasks(repo: Repo, folder: str) -> Iterator[TaskList]:
    tasks: list[Task] = []
    has_includes = False
    if path := repo.locate(folder, *MISE_FILES):
        config = repo.toml(path)
        has_includes = bool(dig(config, "task_config", "includes"))
        tasks += _from_table("mise", "mise run", folder, path, dig(config, "tasks")).tasks.values()
    # Each file in these folders is a task: `test/unit.sh` is `test:unit`.
    for folder_name in MISE_FOLDERS:
        task_folder = join(folder, folder_name)
        for file in repo.under(task_folder):
            name = file.removeprefix(f"{task_folder}/").removesuffix(".sh")
            name = name.removesuffix("/_default").replace("/", ":")
            script = repo.text(file)
            tasks.append(Task("mise", name, folder, f"mise run {name}", Evidence(file), script))
    if tasks:
        yield task_list("mise", tasks[0].evidence.path, tasks, complete=not has_includes)


def python_scripts(repo: Repo, folder: str) -> Iterator[TaskList]:
    path = join(folder, "pyproject.toml")
    tool = dig(repo.toml(path), "tool")
    if tasks := dig(tool, "poe", "tasks"):
        start = python_runner(repo, folder, "poe", "poethepoet")
        has_includes = dig(tool, "poe", "include")
        yield _from_table("poe", start, folder, path, tasks, complete=not has_includes)
    if tasks := dig(tool, "taskipy", "tasks"):
        start = python_runner(repo, folder, "task", "taskipy")
        yield _from_table("taskipy", start, folder, path, tasks)
    if tasks := dig(tool, "pdm", "scripts"):
        yield _from_table("pdm", "pdm run", folder, path, tasks)
    pipfile = join(folder, "Pipfile")
    if tasks := dig(repo.toml(pipfile), "scripts"):
        yield _from_table("pipenv", "pipenv run", folder, pipfile, tasks)


def pixi_tasks(repo: Repo, folder: str) -> Iterator[TaskList]:
    path, config = _own_file_or_pyproject(repo, folder, "pixi")
    tasks: dict[str, Any] = {}
    for feature in as_map(config.get("feature")).values():
        tasks.update(as_map(dig(feature, "tasks")))
    tasks.update(as_map(config.get("tasks")))
    if tasks:
        yield _from_table("pixi", "pixi run", folder, path, tasks)


def hatch_scripts(repo: Repo, folder: str) -> Iterator[TaskList]:
    path, config = _own_file_or_pyproject(repo, folder, "hatch")
    scripts = {}
    for environment, settings in as_map(config.get("envs")).items():
        if environment.startswith("hatch-"):  # These are behind hatch's own commands.
            continue
        prefix = "" if environment == "default" else f"{environment}:"
        siblings = as_map(dig(settings, "scripts"))
        for name, written in siblings.items():
            lines = []
            for line in as_strings(written):
                # A leading dash tells hatch to ignore a failure.
                line = _HATCH_ARGUMENTS.sub(r"\1", line).lstrip("- ")
                if _calls_sibling(line, name, siblings):
                    line = f"hatch run {prefix}{line}"
                lines.append(line)
            scripts[prefix + name] = lines
    if scripts:
        yield _from_table("hatch", "hatch run", folder, path, scripts)


def _calls_sibling(line: str, task_name: str, table: dict[str, Any]) -> bool:
    """Whether a line of a task starts with the name of another task in the same table."""
    first_word = line.partition(" ")[0]
    return first_word in table and first_word != task_name


def _own_file_or_pyproject(repo: Repo, folder: str, tool: str) -> tuple[str, dict[str, Any]]:
    """The file that holds a tool's settings, and those settings."""
    own_file = join(folder, f"{tool}.toml")
    if repo.is_file(own_file):
        return own_file, as_map(repo.toml(own_file))
    path = join(folder, "pyproject.toml")
    return path, as_map(dig(repo.toml(path), "tool", tool))


def _from_table(
    runner: str,
    start: str,
    folder: str,
    path: str,
    table: Any,
    as_shell: Callable[[str], str] = str,
    *,
    complete: bool = True,
) -> TaskList:
    """The tasks of a table from names to definitions. `start` is what is typed before a name."""
    table = as_map(table)
    tasks = []
    for name, definition in table.items():
        options = _long_form(runner, definition)
        lines = _lines_under(options, _SCRIPT_KEYS)
        for item in _lines_under(options, _SEQUENCE_KEYS):
            lines.append(f"{start} {item}" if _calls_sibling(item, name, table) else item)
        where = options.get("dir") or options.get("cwd") or options.get("working_dir")
        task = Task(
            runner,
            name,
            folder,
            f"{start} {name}",
            Evidence(path),
            script=as_shell("\n".join(lines)),
            needs=tuple(_lines_under(options, _NEEDS_KEYS)),
            script_dir=_MISE_ROOT.sub(".", as_text(where)) or ".",
            aliases=tuple(as_strings(options.get("alias"))),
            helper=name.startswith("_") or options.get("hide") is True,
        )
        tasks.append(task)
    return task_list(runner, path, tasks, complete=complete)


def _long_form(runner: str, definition: Any) -> dict[str, Any]:
    """A task's definition as a table, where it is only a command or a list."""
    if isinstance(definition, dict):
        return definition
    if runner == "poe" and isinstance(definition, list):
        return {"sequence": definition}
    return {"run": definition}


def _lines_under(options: dict[str, Any], keys: Sequence[str]) -> list[str]:
    """The commands or task names that a definition has under any of the keys."""
    lines = []
    for key in keys:
        value = options.get(key)
        if key == "cmd" and isinstance(value, list):  # The words of one command.
            lines.append(shlex.join(as_strings(value)))
        else:
            lines += as_strings([_inner_command(item) for item in as_list(value)])
    return lines


def _inner_command(item: Any) -> Any:
    """The command of an item such as `{cmd = "pytest"}`, or else the item itself."""
    for key in (*_SCRIPT_KEYS, "ref", "task"):
        if command := dig(item, key):
            return command
    return item

"""tox environments, nox sessions and Invoke tasks."""

import re
import shlex
from collections.abc import Iterator
from typing import Any, NamedTuple

from agentteam.probing.facts import Evidence
from agentteam.probing.tasks.launch import python_runner
from agentteam.probing.tasks.model import Task, TaskList, task_list
from agentteam.repo.parsers import as_list, as_map, as_strings, as_text, dig
from agentteam.repo.repo import Repo, join

_STRING = r"""["']([^"'\n]*)["']"""

_INI_COMMENT = re.compile(r"(?m)^[ \t]*[#;].*\n")
_INI_SECTION = re.compile(r"(?m)^\[([^\]\n]*)\][ \t]*$")
# A key and its value, which goes on over indented and empty lines.
_INI_SETTING = re.compile(r"(?m)^(\w+)[ \t]*=(.*(?:\n[ \t].*|\n$)*+)")
# `{posargs:tests}`, of which the default is kept, or the older `[]`.
_POSARGS = re.compile(r"\{posargs:?((?:[^{}]|\{[^{}]*\})*)\}|(?<!\S)\[\](?!\S)")
_ENVIRONMENT_NAME = re.compile(r"(?:\{[^{}]*\}|[^\s,{}])+")
_CHOICES = re.compile(r"\{([^{}]*)\}")
# The factors that a line is for, if any, a dash that ignores its failure, and the command.
_TOX_LINE = re.compile(r"(?s)^\s*(?:([\w!,{}.-]+): )?[- ]*(.*)")
_PYTHON_FACTOR = re.compile(r"!?(py|\d)[\w.]*")
_MAX_ENVIRONMENTS = 100
_MAX_CHOICES = 20
_MAX_BRACES = 4
_MAX_COMMANDS_LENGTH = 20_000

_NOX_RUN = re.compile(r"\.run\(((?:[^()]|\([^()]*\)){0,2000})")
_KEYWORD_ARGUMENTS = re.compile(r"(?s)\w+=[^\"'].*")
_NOX_DEFAULTS = re.compile(r"options\.sessions *= *[\[(]([^\])]*)")


class _ToxConfig(NamedTuple):
    path: str
    defaults: list[str]
    """The environments that run when none is named."""
    scripts: dict[str, str]
    """The commands of each environment. The base environment has the empty name."""


def tox_environments(repo: Repo, folder: str) -> Iterator[TaskList]:
    config = _tox_config(repo, folder)
    if config is None:
        return
    start = python_runner(repo, folder, "tox", "tox")
    base = config.scripts.pop("", "")
    tasks = []
    for name in dict.fromkeys(["py", *config.defaults, *config.scripts]):
        written = config.scripts.get(name) or base
        script = _for_environment(_POSARGS.sub(r"\1", written), name)
        task = Task("tox", name, folder, f"{start} -e {name}", Evidence(config.path), script)
        # A check does without arguments, but those of a release are its version.
        tasks.append(task._replace(helper="release" in name and "{posargs}" in written))
    # Any `py3x` runs the base environment, and factors combine freely.
    yield task_list("tox", config.path, tasks, complete=False, default=config.defaults or ["py"])


def _tox_config(repo: Repo, folder: str) -> _ToxConfig | None:
    for name in ("tox.ini", "setup.cfg"):
        path = join(folder, name)
        if "[testenv" in repo.text(path):
            return _tox_ini(path, repo.text(path))
    path = join(folder, "pyproject.toml")
    embedded = as_map(dig(repo.toml(path), "tool", "tox"))
    legacy = as_text(embedded.get("legacy_tox_ini"))
    if "[testenv" in legacy:
        return _tox_ini(path, legacy)
    if embedded:
        return _tox_toml(path, embedded)
    path = join(folder, "tox.toml")
    if settings := as_map(repo.toml(path)):
        return _tox_toml(path, settings)
    return None


def _tox_ini(path: str, text: str) -> _ToxConfig:
    defaults: list[str] = []
    scripts = {}
    _, *pieces = _INI_SECTION.split(_INI_COMMENT.sub("", text).replace("\\\n", " "))
    for section, body in zip(pieces[::2], pieces[1::2], strict=True):
        values = dict(_INI_SETTING.findall(body))
        kind, _, environments = section.partition(":")
        if section in ("tox", "tox:tox"):
            defaults = _environment_names(values.get("envlist") or values.get("env_list", ""))
        elif kind == "testenv":
            script = values.get("commands", "")[:_MAX_COMMANDS_LENGTH]
            for name in _environment_names(environments) or [""]:
                scripts[name] = script
    return _ToxConfig(path, defaults, scripts)


def _environment_names(text: str) -> list[str]:
    """The names in a list, of which `py{311,312}-unit, lint` has three."""
    names = _ENVIRONMENT_NAME.findall(text)[:_MAX_ENVIRONMENTS]
    for _ in range(_MAX_BRACES):
        expanded = []
        for name in names:
            braces = _CHOICES.search(name)
            if braces is None:
                expanded.append(name)
                continue
            for choice in braces[1].split(",")[:_MAX_CHOICES]:
                expanded.append(name.replace(braces[0], choice.strip(), 1))
        names = expanded[:_MAX_ENVIRONMENTS]
    return names


def _tox_toml(path: str, settings: dict[str, Any]) -> _ToxConfig:
    environments = {"": settings.get("env_run_base"), **as_map(settings.get("env"))}
    scripts = {}
    for name, environment in environments.items():
        lines = []
        for command in as_list(dig(environment, "commands")):
            words = []
            for part in as_list(command):
                # A part may be `{replace = "posargs", default = ["tests"]}`.
                words += as_strings(dig(part, "default") or part)
            lines.append(shlex.join(words).replace("'{posargs}'", "{posargs}"))
        scripts[name] = "\n".join(lines)
    return _ToxConfig(path, as_strings(settings.get("env_list")), scripts)


def _for_environment(script: str, name: str) -> str:
    """The lines that an environment runs. `lint: ruff check` is only for those with that factor."""
    lines = []
    for line in script.split("\n"):
        condition, command = _TOX_LINE.findall(line)[0]
        if _meets(name, re.findall(r"!?[\w.]+", condition)):
            command = re.sub(r"\{env_?bin_?dir\}/", "", command)
            lines.append(re.sub(r"\{env_?python\}", "python", command))
    return "\n".join(lines)


def _meets(environment: str, factors: list[str]) -> bool:
    """Whether a line with these factors, or with none, is for an environment."""
    if environment == "py" and all(map(_PYTHON_FACTOR.fullmatch, factors)):
        return True
    if all(factor.startswith("!") and factor[1:] != environment for factor in factors):
        return True
    return not set(factors).isdisjoint(environment.split("-"))


def nox_sessions(repo: Repo, folder: str) -> Iterator[TaskList]:
    path = join(folder, "noxfile.py")
    if not repo.is_file(path):
        return
    start = python_runner(repo, folder, "nox", "nox")
    tasks = []
    for name, line, body in _decorated(repo.text(path), "session"):
        commands = []
        for arguments in _NOX_RUN.findall(body):
            words = re.findall(_STRING, _KEYWORD_ARGUMENTS.sub("", arguments))
            commands.append(shlex.join(words))
        script = "\n".join(commands)
        tasks.append(Task("nox", name, folder, f"{start} -s {name}", Evidence(path, line), script))
    if chosen := _NOX_DEFAULTS.search(repo.text(path)):
        default = re.findall(_STRING, chosen[1])
    else:
        default = [task.name for task in tasks]
    yield task_list("nox", path, tasks, default=default)


def invoke_tasks(repo: Repo, folder: str) -> Iterator[TaskList]:
    path = join(folder, "tasks.py")
    text = repo.text(path)
    if not re.search(r"(?m)^(from|import) invoke\b", text):
        return
    start = python_runner(repo, folder, "invoke", "invoke")
    tasks = []
    for function, line, body in _decorated(text, "task"):
        name = function.replace("_", "-")
        script = "\n".join(re.findall(rf"\brun\(\s*f?{_STRING}", body))
        tasks.append(Task("invoke", name, folder, f"{start} {name}", Evidence(path, line), script))
    yield task_list("invoke", path, tasks, complete="Collection" not in text)


def _decorated(text: str, decorator: str) -> Iterator[tuple[str, int, str]]:
    """The name, line and body of each function that has the decorator.

    `ast` is not used, because what it accepts differs between versions of Python.
    """
    line = 1
    decorators = ""
    # Each statement starts on an unindented line.
    for statement in re.split(r"\n(?=[@\w])", text):
        function = re.match(r"def (\w+)", statement)
        if function and re.search(rf"@(\w+\.)?{decorator}\b", decorators):
            name = re.search(rf"\bname={_STRING}", decorators) or function
            yield name[1], line, statement
        if statement.startswith("@"):
            decorators += statement
        else:
            decorators = ""
        line += statement.count("\n") + 1

"""tox environments, nox sessions and Invoke tasks."""

import re
import shlex
from collections.abc import Iterator
from typing import Any

from agentteam.probing.facts import Evidence
from agentteam.probing.tasks.launch import python_runner
from agentteam.probing.tasks.model import Task, TaskList, task_list
from agentteam.repo.parsers import as_list, as_map, as_strings, dig
from agentteam.repo.repo import Repo, join

_STRING = r"""["']([^"'\n]*)["']"""
_PYTHON_FACTOR = r"!?(py|\d)[\w.]*"


def tox_environments(repo: Repo, folder: str) -> Iterator[TaskList]:
    if not (found := _tox_config(repo, folder)):
        return
    path, listed, scripts = found
    start = python_runner(repo, folder, "tox", "tox")
    base = scripts.pop("", "")
    names = dict.fromkeys(["py", *listed, *scripts])
    tasks = [
        Task(
            "tox",
            name,
            folder,
            f"{start} -e {name}",
            Evidence(path),
            _for_environment(scripts.get(name) or base, name),
        )
        for name in names
    ]
    # Any `py3x` runs the base environment, and factors combine freely.
    yield task_list("tox", path, tasks, complete=False, default=listed or ["py"])


def _tox_config(repo: Repo, folder: str) -> tuple[str, list[str], dict[str, str]] | None:
    """The file, the environments that run by default, and each one's commands. The base environment has no name."""
    ini, pyproject, toml = (
        join(folder, name) for name in ("tox.ini", "pyproject.toml", "tox.toml")
    )
    embedded = as_map(dig(repo.toml(pyproject), "tool", "tox"))
    legacy = "".join(as_strings(embedded.get("legacy_tox_ini")))
    for path, text in (
        (ini, repo.text(ini)),
        (cfg := join(folder, "setup.cfg"), repo.text(cfg)),
        (pyproject, legacy),
    ):
        if "[testenv" in text:
            return path, *_tox_ini(text)
    for path, config in ((pyproject, embedded), (toml, as_map(repo.toml(toml)))):
        if config:
            environments = {"": config.get("env_run_base"), **as_map(config.get("env"))}
            scripts = {
                name: _tox_toml_commands(dig(settings, "commands"))
                for name, settings in environments.items()
            }
            return path, as_strings(config.get("env_list")), scripts
    return None


def _tox_ini(text: str) -> tuple[list[str], dict[str, str]]:
    listed: list[str] = []
    scripts: dict[str, str] = {}
    parts = re.split(
        r"(?m)^\[([^\]\n]*)\][ \t]*$", re.sub(r"(?m)^[ \t]*[#;].*\n", "", text).replace("\\\n", " ")
    )
    for section, body in zip(parts[1::2], parts[2::2], strict=True):
        values = dict(re.findall(r"(?m)^(\w+)[ \t]*=(.*(?:\n[ \t].*|\n$)*+)", body))
        if section in ("tox", "tox:tox"):
            listed = _environment_names(values.get("envlist") or values.get("env_list", ""))
        elif section.partition(":")[0] == "testenv":
            script = re.sub(
                r"\{posargs:?((?:[^{}]|\{[^{}]*\})*)\}", r"\1", values.get("commands", "")[:20_000]
            )
            scripts |= dict.fromkeys(_environment_names(section.partition(":")[2]) or [""], script)
    return listed, scripts


def _environment_names(text: str) -> list[str]:
    """`py{311,312}-unit, lint` as three names."""
    names = re.findall(r"(?:\{[^{}]*\}|[^\s,{}])+", text)[:100]
    for _ in range(4):
        groups = [(name, re.search(r"\{([^{}]*)\}", name)) for name in names]
        names = [
            name.replace(group[0], choice.strip(), 1) if group else name
            for name, group in groups
            for choice in (group[1].split(",")[:20] if group else [""])
        ][:100]
    return names


def _tox_toml_commands(commands: Any) -> str:
    def words(command: Any) -> list[str]:
        return [
            word for part in as_list(command) for word in as_strings(dig(part, "default") or part)
        ]

    return "\n".join(shlex.join(words(command)) for command in as_list(commands))


def _for_environment(script: str, name: str) -> str:
    """A line such as `lint: ruff check` belongs only to environments with that factor."""
    lines = []
    for line in script.split("\n"):
        factors, command = re.findall(r"(?s)^\s*(?:([\w!,{}.-]+): )?[- ]*(.*)", line)[0]
        wanted = re.findall(r"!?[\w.]+", factors)
        is_base = name == "py" and all(re.fullmatch(_PYTHON_FACTOR, factor) for factor in wanted)
        if (
            is_base
            or all(factor[0] == "!" and factor[1:] != name for factor in wanted)
            or {*wanted} & {*name.split("-")}
        ):
            lines.append(
                re.sub(r"\{env_?python\}", "python", re.sub(r"\{env_?bin_?dir\}/", "", command))
            )
    return "\n".join(lines)


def nox_sessions(repo: Repo, folder: str) -> Iterator[TaskList]:
    if not repo.is_file(path := join(folder, "noxfile.py")):
        return
    start = python_runner(repo, folder, "nox", "nox")
    tasks = []
    for name, line, body in _decorated(repo.text(path), "session"):
        calls = re.findall(r"\.run\(((?:[^()]|\([^()]*\)){0,2000})", body)
        script = "\n".join(
            shlex.join(re.findall(_STRING, re.sub(r"(?s)\w+=[^\"'].*", "", call))) for call in calls
        )
        tasks.append(Task("nox", name, folder, f"{start} -s {name}", Evidence(path, line), script))
    chosen = re.search(r"options\.sessions *= *[\[(]([^\])]*)", repo.text(path))
    yield task_list(
        "nox",
        path,
        tasks,
        default=re.findall(_STRING, chosen[1]) if chosen else [t.name for t in tasks],
    )


def invoke_tasks(repo: Repo, folder: str) -> Iterator[TaskList]:
    text = repo.text(path := join(folder, "tasks.py"))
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
    """The name, line and body of each function that has the decorator. Not `ast`, which differs between Pythons."""
    line, decorators = 1, ""
    for block in re.split(r"\n(?=[@\w])", text):
        function = re.match(r"def (\w+)", block)
        if function and re.search(rf"@(\w+\.)?{decorator}\b", decorators):
            renamed = re.search(rf"\bname={_STRING}", decorators)
            yield renamed[1] if renamed else function[1], line, block
        decorators = decorators + block if block.startswith("@") else ""
        line += block.count("\n") + 1

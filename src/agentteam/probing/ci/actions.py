"""GitHub, Forgejo and Gitea Actions, with the local composite actions that they call."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from agentteam.probing.ci.model import CiStep, scalars, string
from agentteam.repo.parsers import as_list, as_map, as_strings, dig
from agentteam.repo.repo import Repo, join
from agentteam.repo.yaml_reader import YamlMap

_SYSTEMS = {".github": "github-actions", ".forgejo": "forgejo-actions", ".gitea": "gitea-actions"}
_EXPRESSION = re.compile(r"\$\{\{\s*([\w.-]+)\s*\}\}")


def action_steps(repo: Repo) -> Iterator[CiStep]:
    opened: set[str] = set()
    for folder, system in _SYSTEMS.items():
        for path in repo.under(f"{folder}/workflows"):
            # A `.lock.yml` is compiled from an agent's prompt: thousands of lines, none of them the project's.
            if (
                path.count("/") == 2
                and path.lower().endswith((".yml", ".yaml"))
                and ".lock." not in path
            ):
                for step in _workflow_steps(repo, system, path):
                    yield from _with_composite(repo, step, opened)


def _workflow_steps(repo: Repo, system: str, path: str) -> Iterator[CiStep]:
    workflow = as_map(repo.yaml(path))
    triggers = _triggers(workflow.get("on"))
    for name, job in as_map(workflow.get("jobs")).items():
        if not isinstance(job, YamlMap):
            continue
        folder = _default_folder(job) or _default_folder(workflow) or "."
        env = scalars(workflow.get("env")) | scalars(job.get("env"))
        matrix = _first_of_matrix(dig(job, "strategy", "matrix"))
        images = (
            string(dig(service, "image") or service)
            for service in as_map(job.get("services")).values()
        )
        services = tuple(_fill(image, matrix) for image in images if image)
        base = CiStep(
            system, path, job.line, name, dir=folder, env=env, services=services, triggers=triggers
        )
        for step in [job] if "uses" in job else as_list(job.get("steps")):
            if isinstance(step, YamlMap):
                yield _step(base, step, matrix)


def _step(base: CiStep, step: YamlMap, known: Mapping[str, str]) -> CiStep:
    env = {**base.env, **scalars(step.get("env"))}
    known = {
        **{f"env.{name}": value for name, value in env.items()},
        **known,
        "github.workspace": ".",
    }
    return base._replace(
        line=step.lines.get("run") or step.lines.get("uses") or step.line,
        name=string(step.get("name")),
        dir=join(".", _fill(string(step.get("working-directory")) or base.dir, known)),
        run=_fill(string(step.get("run")), known),
        uses=string(step.get("uses")),
        inputs={name: _fill(value, known) for name, value in scalars(step.get("with")).items()},
        env=env,
    )


def _with_composite(repo: Repo, step: CiStep, opened: set[str]) -> Iterator[CiStep]:
    """A composite action is read once, for its first caller, so that actions which call each other end."""
    yield step
    path = (
        repo.locate(step.uses, "action.yml", "action.yaml") if step.uses.startswith("./") else None
    )
    if path is None or path in opened or len(opened) > 200:
        return
    opened.add(path)
    action = as_map(repo.yaml(path))
    inputs = {
        name: string(dig(spec, "default")) for name, spec in as_map(action.get("inputs")).items()
    }
    known = {f"inputs.{name}": value for name, value in {**inputs, **step.inputs}.items()}
    for inner in as_list(dig(action, "runs", "steps")):
        if isinstance(inner, YamlMap):
            yield from _with_composite(
                repo, _step(step._replace(path=path, dir="."), inner, known), opened
            )


def _default_folder(holder: Any) -> str:
    return string(dig(holder, "defaults", "run", "working-directory"))


def _triggers(on: Any) -> tuple[str, ...]:
    events = list(on) if isinstance(on, dict) else as_strings(on)
    push = as_map(dig(on, "push"))
    if "tags" in push:
        events = [event for event in events if event != "push" or "branches" in push] + ["tag"]
    return tuple(events)


def _first_of_matrix(matrix: Any) -> dict[str, str]:
    axes = {name: next(iter(as_list(values)), None) for name, values in as_map(matrix).items()}
    first = as_map(axes.pop("include", None)) | axes
    known = {f"matrix.{name}": value for name, value in scalars(first).items()}
    for name, value in first.items():
        known |= {f"matrix.{name}.{key}": item for key, item in scalars(value).items()}
    return known


def _fill(text: str, known: Mapping[str, str]) -> str:
    return (
        _EXPRESSION.sub(lambda match: known.get(match[1], match[0])[:500], text)
        if "${{" in text
        else text
    )

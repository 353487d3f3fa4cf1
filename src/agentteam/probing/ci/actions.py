"""GitHub, Forgejo and Gitea Actions, with the local composite actions that they call."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from agentteam.probing.ci.model import CiStep, scalars
from agentteam.repo.parsers import as_list, as_map, as_strings, as_text, dig
from agentteam.repo.repo import Repo, join
from agentteam.repo.yaml_reader import YamlMap

_SYSTEMS = {".github": "github-actions", ".forgejo": "forgejo-actions", ".gitea": "gitea-actions"}
_EXPRESSION = re.compile(r"\$\{\{\s*([\w.-]+)\s*\}\}")
# `false` or `${{ false }}`, also before `&&` and the condition that it once had.
_NEVER = re.compile(r"(\$\{\{\s*)?false(\s*&&[^|]*|\s*\}\})?")
_MAX_COMPOSITES = 200
_MAX_VALUE = 500


def action_steps(repo: Repo) -> Iterator[CiStep]:
    opened: set[str] = set()
    for folder, system in _SYSTEMS.items():
        for path in filter(_is_workflow, repo.under(f"{folder}/workflows")):
            for step in _workflow_steps(repo, system, path):
                yield from with_composite(repo, step, opened)


def _is_workflow(path: str) -> bool:
    # A `.lock.yml` is compiled from an agent's prompt. None of its many lines is the project's.
    is_compiled = ".lock." in path
    return path.count("/") == 2 and path.lower().endswith((".yml", ".yaml")) and not is_compiled


def _workflow_steps(repo: Repo, system: str, path: str) -> Iterator[CiStep]:
    workflow = as_map(repo.yaml(path))
    triggers = _triggers(workflow.get("on"))
    for name, job in as_map(workflow.get("jobs")).items():
        if not isinstance(job, YamlMap) or _is_switched_off(job):
            continue
        matrix = _first_of_matrix(dig(job, "strategy", "matrix"))
        services = []
        for service in as_map(job.get("services")).values():
            if image := as_text(dig(service, "image") or service):
                services.append(_fill(image, matrix))
        of_job = CiStep(
            system,
            path,
            job.line,
            name,
            dir=_default_folder(job) or _default_folder(workflow) or ".",
            env=scalars(workflow.get("env")) | scalars(job.get("env")),
            services=tuple(services),
            triggers=triggers,
        )
        # A job that calls a reusable workflow is its own only step.
        steps = [job] if "uses" in job else as_list(job.get("steps"))
        for step in steps:
            if isinstance(step, YamlMap) and not _is_switched_off(step):
                yield _step(of_job, step, matrix)


def _is_switched_off(job_or_step: YamlMap) -> bool:
    return bool(_NEVER.fullmatch(as_text(job_or_step.get("if")).strip()))


def _step(outer: CiStep, step: YamlMap, values: Mapping[str, str]) -> CiStep:
    """One step, inside a job or a composite action. `values` are those of known expressions."""
    env = {**outer.env, **scalars(step.get("env"))}
    known = {f"env.{name}": value for name, value in env.items()}
    known.update(values)
    known["github.workspace"] = "."
    return outer._replace(
        line=step.lines.get("run") or step.lines.get("uses") or step.line,
        name=as_text(step.get("name")),
        dir=join(".", _fill(as_text(step.get("working-directory")) or outer.dir, known)),
        run=_fill(as_text(step.get("run")), known),
        uses=as_text(step.get("uses")),
        inputs={name: _fill(value, known) for name, value in scalars(step.get("with")).items()},
        env=env,
        condition=as_text(step.get("if")) or outer.condition,
    )


def with_composite(repo: Repo, step: CiStep, opened: set[str]) -> Iterator[CiStep]:
    """The step, and those of the local action that it calls.

    An action is read only for its first caller, so that actions which call each other end.
    """
    yield step
    if not step.uses.startswith("./"):
        return
    path = repo.locate(step.uses, "action.yml", "action.yaml")
    if path is None or path in opened or len(opened) > _MAX_COMPOSITES:
        return
    opened.add(path)
    action = as_map(repo.yaml(path))
    values = {}
    for name, spec in as_map(action.get("inputs")).items():
        values[f"inputs.{name}"] = as_text(dig(spec, "default"))
    for name, value in step.inputs.items():
        values[f"inputs.{name}"] = value
    outer = step._replace(path=path, dir=".", called_from=step.workflow)
    for inner in as_list(dig(action, "runs", "steps")):
        if isinstance(inner, YamlMap) and not _is_switched_off(inner):
            yield from with_composite(repo, _step(outer, inner, values), opened)


def _default_folder(job_or_workflow: Any) -> str:
    return as_text(dig(job_or_workflow, "defaults", "run", "working-directory"))


def _triggers(on: Any) -> tuple[str, ...]:
    """The events that start a workflow. A push of tags is `tag`, and one of branches `push`."""
    events = list(on) if isinstance(on, dict) else as_strings(on)
    push = as_map(dig(on, "push"))
    if "tags" in push:
        events.append("tag")
        if "branches" not in push and "branches-ignore" not in push:
            events.remove("push")
    return tuple(events)


def _first_of_matrix(matrix: Any) -> dict[str, str]:
    """The values of the `matrix.*` expressions in the first job of a matrix."""
    axes = {}
    for name, values in as_map(matrix).items():
        choices = as_list(values)
        axes[name] = choices[0] if choices else None
    included = dict(as_map(axes.pop("include", None)))
    # Options that some rows lack are for a special job, and the plain one runs without them.
    for row in as_list(as_map(matrix).get("include")):
        for name in included.keys() - as_map(row).keys():
            if as_text(included[name]).startswith("-"):
                included[name] = ""
    known = {}
    for name, value in (included | axes).items():
        if isinstance(value, str):
            known[f"matrix.{name}"] = value
        for key, item in scalars(value).items():
            known[f"matrix.{name}.{key}"] = item
    return known


def _fill(text: str, known: Mapping[str, str]) -> str:
    """The text with the expressions filled in whose values are known."""
    if "${{" not in text:
        return text
    return _EXPRESSION.sub(lambda match: known.get(match[1], match[0])[:_MAX_VALUE], text)

"""The other CI systems that use YAML. They differ in little but the keys that hold shell text."""

from collections.abc import Iterator
from typing import Any

from agentteam.probing.ci.model import CiStep, scalars, string
from agentteam.repo.parsers import as_list, as_map, dig
from agentteam.repo.repo import Repo, join
from agentteam.repo.yaml_reader import YamlMap

# For each system: its files, and the keys that hold shell text. Any key that ends in `_script` does too.
_SYSTEMS = {
    "gitlab-ci": (
        "/.gitlab-ci.y*ml /.gitlab/ci/**/*.y*ml /.gitlab/*.gitlab-ci.y*ml /.gitlab-ci/*.y*ml",
        "script run",
    ),
    "circleci": ("/.circleci/*.y*ml", "run command"),
    "azure-pipelines": (
        "/*azure-pipeline*.y*ml /.azure-pipelines/**/*.y*ml /azure-pipelines/**/*.y*ml /.azure/pipelines/**/*.y*ml",
        "script bash pwsh powershell",
    ),
    "travis": ("/.travis.y*ml", "script install before_install after_success"),
    "buildkite": ("/.buildkite/*.y*ml /buildkite.y*ml", "command commands"),
    "appveyor": ("/appveyor.y*ml /.appveyor.y*ml", "install sh cmd ps"),
    "drone": ("/.drone.y*ml", "commands"),
    "woodpecker": ("/.woodpecker.y*ml /.woodpecker/*.y*ml", "commands"),
    "bitbucket-pipelines": ("/bitbucket-pipelines.y*ml", "script"),
    "cirrus": ("/.cirrus.y*ml", "script"),
}
_FOLDER_KEYS = ("working_directory", "workingDirectory")
_NAME_KEYS = ("name", "displayName", "label")
_USES_KEYS = ("task", "pipe", "component")
_NOT_STEPS = ("services", "docker", "variables", "environment", "env", "parameters", "plugins")


def pipeline_steps(repo: Repo) -> Iterator[CiStep]:
    for system, (patterns, keys) in _SYSTEMS.items():
        for path in repo.find(*patterns.split()):
            yield from _walk(repo.yaml(path), CiStep(system, path, 1, ""), frozenset(keys.split()))


def _walk(node: Any, outer: CiStep, keys: frozenset[str]) -> Iterator[CiStep]:
    if isinstance(node, list):
        for item in node:
            yield from _walk(item, outer, keys)
    if not isinstance(node, YamlMap):
        return
    here = _inside(node, outer)
    for key, value in node.items():
        at_key = here._replace(line=node.lines[key])
        if (key in keys or key.endswith("_script")) and (text := _script(value)):
            yield at_key._replace(run=text, job=here.job or here.name or key)
        elif key in _USES_KEYS and isinstance(value, str):
            yield at_key._replace(uses=value, inputs=scalars(node.get("inputs")))
        elif "/" in key and outer.system == "circleci":
            yield at_key._replace(uses=key, inputs=scalars(value))
        elif key not in _NOT_STEPS:
            is_job = (
                isinstance(value, dict)
                and not here.job
                and key not in ("jobs", "commands", "pipelines", "steps")
            )
            yield from _walk(value, here._replace(job=key) if is_job else here, keys)


def _inside(node: YamlMap, outer: CiStep) -> CiStep:
    name = next((string(node[key]) for key in _NAME_KEYS if key in node), outer.name)
    folder = next((string(node[key]) for key in _FOLDER_KEYS if key in node), "")
    # CircleCI's first image is the one that the job runs in.
    beside = [*as_list(node.get("services")), *as_list(node.get("docker"))[1:]]
    images = tuple(
        string(dig(service, "image") or dig(service, "name") or service) for service in beside
    )
    return outer._replace(
        job=string(node.get("job")) or outer.job,
        name=name,
        dir=join(".", folder) if folder and folder[0] not in "~/$" else outer.dir,
        env={**outer.env, **scalars(node.get("variables")), **scalars(node.get("environment"))},
        services=tuple(filter(None, images)) or outer.services,
    )


def _script(value: Any) -> str:
    """Lines may be nested lists (from anchors), or one-key mappings such as AppVeyor's `- sh: make`."""
    if isinstance(value, list):
        lines = (
            _script(as_map(item).get("sh") or as_map(item).get("cmd") or item) for item in value
        )
        return "\n".join(filter(None, lines))
    return string(value)

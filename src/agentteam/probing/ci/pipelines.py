"""The other CI systems that use YAML. They differ in little but the keys for shell text."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from agentteam.probing.ci.gitlab import gitlab_pipelines
from agentteam.probing.ci.model import CiStep, scalars
from agentteam.repo.parsers import as_list, as_text, dig
from agentteam.repo.repo import Repo, join
from agentteam.repo.yaml_reader import YamlMap


class _System(NamedTuple):
    files: list[str]
    script_keys: list[str]
    """The keys that hold shell text, beside those that end in `_script`."""


_SYSTEMS = {
    "gitlab-ci": _System(
        [
            "/.gitlab-ci.y*ml",
            "/.gitlab/ci/**/*.y*ml",
            "/.gitlab/*.gitlab-ci.y*ml",
            "/.gitlab-ci/*.y*ml",
        ],
        ["script", "run"],
    ),
    "circleci": _System(["/.circleci/*.y*ml"], ["run", "command"]),
    "azure-pipelines": _System(
        [
            "/*azure-pipeline*.y*ml",
            "/.azure-pipelines/**/*.y*ml",
            "/azure-pipelines/**/*.y*ml",
            "/.azure/pipelines/**/*.y*ml",
        ],
        ["script", "bash", "pwsh", "powershell"],
    ),
    "travis": _System(["/.travis.y*ml"], ["script", "install", "before_install", "after_success"]),
    "buildkite": _System(["/.buildkite/*.y*ml", "/buildkite.y*ml"], ["command", "commands"]),
    "appveyor": _System(["/appveyor.y*ml", "/.appveyor.y*ml"], ["install", "sh", "cmd", "ps"]),
    "drone": _System(["/.drone.y*ml"], ["commands"]),
    "woodpecker": _System(["/.woodpecker.y*ml", "/.woodpecker/*.y*ml"], ["commands"]),
    "bitbucket-pipelines": _System(["/bitbucket-pipelines.y*ml"], ["script"]),
    "cirrus": _System(["/.cirrus.y*ml"], ["script"]),
}
_FOLDER_KEYS = ("working_directory", "workingDirectory")
_NAME_KEYS = ("name", "displayName", "label")
_USES_KEYS = ("task", "pipe", "component")
_NOT_STEPS = ("services", "docker", "variables", "environment", "env", "parameters", "plugins")
# These hold jobs or steps, and are not the name of one.
_GROUPING_KEYS = ("jobs", "commands", "pipelines", "steps")


def pipeline_steps(repo: Repo) -> Iterator[CiStep]:
    for name, system in _SYSTEMS.items():
        for path, pipeline in _pipelines(repo, name, repo.find(*system.files)):
            yield from _walk(pipeline, CiStep(name, path, 1, ""))


def _pipelines(repo: Repo, system: str, paths: list[str]) -> Iterator[tuple[str, Any]]:
    if system == "gitlab-ci":
        yield from gitlab_pipelines(repo, paths)
    else:
        for path in paths:
            yield path, repo.yaml(path)


def _walk(node: Any, outer: CiStep) -> Iterator[CiStep]:
    """The steps anywhere in a part of the file. `outer` carries what surrounds that part."""
    if isinstance(node, list):
        for item in node:
            yield from _walk(item, outer)
    if not isinstance(node, YamlMap):
        return
    here = _inside(node, outer)
    for key, value in node.items():
        at_key = here._replace(line=node.lines[key])
        holds_script = key in _SYSTEMS[outer.system].script_keys or key.endswith("_script")
        if holds_script and (script := _script(value)):
            yield at_key._replace(run=script, job=here.job or here.name or key)
        elif key in _USES_KEYS and isinstance(value, str):
            yield at_key._replace(uses=value, inputs=scalars(node.get("inputs")))
        elif "/" in key and outer.system == "circleci":  # A command of an orb.
            yield at_key._replace(uses=key, inputs=scalars(value))
        elif key in _NOT_STEPS:
            continue
        elif isinstance(value, dict) and not here.job and key not in _GROUPING_KEYS:
            yield from _walk(value, here._replace(job=key))
        else:
            yield from _walk(value, here)


def _inside(node: YamlMap, outer: CiStep) -> CiStep:
    """What surrounds the steps inside a mapping, given what surrounds the mapping."""
    folder = _text_under(node, _FOLDER_KEYS, default="")
    is_in_checkout = folder and not folder.startswith(("~", "/", "$"))
    images = []
    # CircleCI's first image is the one that the job runs in.
    for service in as_list(node.get("services")) + as_list(node.get("docker"))[1:]:
        if image := as_text(dig(service, "image") or dig(service, "name") or service):
            images.append(image)
    return outer._replace(
        job=as_text(node.get("job")) or outer.job,
        name=_text_under(node, _NAME_KEYS, default=outer.name),
        dir=join(".", folder) if is_in_checkout else outer.dir,
        env={**outer.env, **scalars(node.get("variables")), **scalars(node.get("environment"))},
        services=tuple(images) or outer.services,
    )


def _text_under(node: YamlMap, keys: tuple[str, ...], default: str) -> str:
    for key in keys:
        if key in node:
            return as_text(node[key])
    return default


def _script(value: Any) -> str:
    """A key's shell text. A line may be a list from an anchor, or AppVeyor's `- sh: make`."""
    if not isinstance(value, list):
        return as_text(value)
    lines = []
    for item in value:
        if line := _script(dig(item, "sh") or dig(item, "cmd") or item):
            lines.append(line)
    return "\n".join(lines)

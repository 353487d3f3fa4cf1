"""The files of a GitLab pipeline: those in the usual places, and those that they include."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from agentteam.errors import AgentteamError
from agentteam.probing.ci.model import scalars
from agentteam.repo.parsers import as_list, as_map, as_text, dig
from agentteam.repo.repo import Repo, join
from agentteam.repo.yaml_reader import parse_yaml

# A `spec:` header is a YAML document of its own. This is all up to the line that ends it.
_HEADER = re.compile(r"(?ms)\A.*?^spec:.*?^---")
# `$[[ inputs.stage ]]`, perhaps with functions after the name.
_INPUT = re.compile(r"\$\[\[ *inputs\.([\w-]+)[^\]\n]*\]\]")
_MAX_FILES = 150  # GitLab's own limit.
_MAX_VALUE_LENGTH = 500


def gitlab_pipelines(repo: Repo, usual_paths: Sequence[str]) -> Iterator[tuple[str, Any]]:
    """The path and the content of each file."""
    inputs_of: dict[str, Mapping[str, str]] = {path: {} for path in usual_paths}
    paths = list(usual_paths)
    for path in paths:
        pipeline = _pipeline(repo, path, inputs_of[path])
        yield path, pipeline
        for include in as_list(dig(pipeline, "include")):
            for included in _local_files(repo, path, include):
                if included not in inputs_of and len(paths) < _MAX_FILES:
                    paths.append(included)
                inputs_of[included] = scalars(dig(include, "inputs"))


def _pipeline(repo: Repo, path: str, given: Mapping[str, str]) -> Any:
    first = repo.yaml(path)
    if list(as_map(first)) != ["spec"]:
        return first
    text = repo.text(path)
    header = _HEADER.match(text)
    if header is None:
        return first

    def value_of(reference: re.Match[str]) -> str:
        default = as_text(dig(first, "spec", "inputs", reference[1], "default"))
        value = given.get(reference[1], default)
        if not value or "\n" in value:
            return "$UNKNOWN"
        return value[:_MAX_VALUE_LENGTH]

    # Empty lines stand in for the header, so that the line numbers stay right.
    jobs = "\n" * header[0].count("\n") + _INPUT.sub(value_of, text[header.end() :])
    try:
        return parse_yaml(jobs, path)
    except AgentteamError as error:
        repo.warn(str(error))
        return None


def _local_files(repo: Repo, including: str, include: Any) -> list[str]:
    name = as_text(dig(include, "local") or include)
    if not name or "://" in name or "$" in name:
        return []
    path = join(".", name.lstrip("/"))
    if "*" in path:
        # To GitLab, `ci/**.yml` means the files at any depth.
        return repo.find("/" + re.sub(r"\*\*(?!/)", "**/*", path))
    if not repo.is_file(path):
        repo.warn(f"{including}: includes {name}, which is not in the repository")
        return []
    return [path]

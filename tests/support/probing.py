"""Probing a few inline files."""

import json

from agentteam.probing.engine import probe


def values(repo, kind):
    return probe(repo).values(kind)


def package(**fields):
    return json.dumps(fields)


def sources(folder, suffix, count):
    return {f"{folder}/file{number}.{suffix}".removeprefix("./"): "code\n" for number in range(count)}


def workflow(*steps, on="push", name="ci"):
    """A GitHub workflow of one job. JSON is YAML."""
    return {f".github/workflows/{name}.yml": json.dumps({"on": on, "jobs": {"job": {"steps": steps}}}, indent=1)}

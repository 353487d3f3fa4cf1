"""Conventions that a second look at the repository narrows, corrects or takes away."""

import json

import pytest

from agentteam.probing.engine import probe
from agentteam.probing.guides.quotes import binding_rules
from tests.support.probing import GO, PYTHON, node, sources, values

YARN = node({"test": "vitest run"}, "vitest") | {"yarn.lock": "", "src/a.js": "code\n"}
PYTHON_38 = PYTHON | {"pyproject.toml": "[project]\nname = 'a'\nrequires-python = '>=3.8'\n"}
VERSIONS = "## 1.1.0\n\n## 1.0.0\n"


def locales(folder):
    return {f"{folder}/{language}.json": "{}" for language in ("en", "de")}


def flow(name, trigger, job):
    return {f".github/workflows/{name}.yml": json.dumps({"on": trigger, "jobs": {"a": job}})}


CALL = {"uses": "./.github/workflows/shared.yml"}
CASES = {
    "a README that asks for a newer version": (
        PYTHON_38 | {"README.md": "Needs Python 3.10 or later.\n"},
        "oldest_version",
        [],
    ),
    "a README that asks for a newer version for one feature": (
        PYTHON_38 | {"README.md": "Needs Python 3.8+. The server needs Python 3.10+.\n"},
        "oldest_version",
        ["Python 3.8"],
    ),
    "a README that lags": (
        PYTHON_38 | {"README.md": "Needs Python 3.6+.\n"},
        "oldest_version",
        ["Python 3.8"],
    ),
    "the locales of a copied library": (
        PYTHON | locales("app/static/viewer/web/locale"),
        "translation_source",
        [],
    ),
    "served locales": (
        YARN | locales("public/static/langs"),
        "translation_source",
        ["public/static/langs/en.json"],
    ),
    "a plugin's locales beside the product's": (
        YARN | locales("src/i18n") | locales("src/clock/i18n") | {"src/i18n/en.json": "text " * 9},
        "translation_source",
        ["src/i18n/en.json"],
    ),
    "locales that a task extracts": (
        YARN | node({"i18n:extract": "node collect.js"}) | locales("src/i18n"),
        "translation_catalogs",
        ["src/i18n"],
    ),
    "the bans of a starter config": (
        YARN | {".eslintrc.json": '{"rules": {"no-restricted-globals": [2, "event", "Buffer"]}}'},
        "banned_api",
        ["Buffer"],
    ),
    "a publishing workflow that others call": (
        YARN
        | flow("shared", "workflow_call", {"steps": [{"run": "npm publish"}]})
        | flow("main", "push", CALL)
        | flow("trial", "pull_request", CALL),
        "release_workflow",
        [".github/workflows/main.yml"],
    ),
    "a step that names the registry": (
        PYTHON | flow("main", "push", {"steps": [{"name": "Publish to PyPI", "uses": "a/b@v1"}]}),
        "release_workflow",
        [".github/workflows/main.yml"],
    ),
    "a changelog that autopub writes": (
        PYTHON | {"pyproject.toml": "[tool.autopub]\na = 1\n", "CHANGELOG.md": VERSIONS},
        "generated_changelog",
        ["CHANGELOG.md"],
    ),
}


@pytest.mark.parametrize(("files", "kind", "expected"), CASES.values(), ids=CASES)
def test_what_is_found(make_repo, files, kind, expected):
    assert values(make_repo(files), kind) == expected


@pytest.mark.parametrize(("beside", "manifest"), [({}, ""), (GO, "package.json")])
def test_adding_a_dependency_names_the_manifest_beside_another_ecosystem(
    make_repo, beside, manifest
):
    assert probe(make_repo(YARN | beside)).best("add_dependency_command").detail == manifest


@pytest.mark.parametrize(
    "rule",
    [
        "Your code must be formatted correctly, or the tests will fail.",
        "Commit messages must follow the convention, so that the changelog can be generated.",
    ],
)
def test_a_rule_that_is_not_the_reviewers_to_check_is_not_quoted(rule):
    assert binding_rules(f"## Rules\n\n- {rule}\n") == []


def test_a_sample_does_not_set_the_oldest_version(make_repo):
    files = {"go.mod": "module a\n\ngo 1.23\n", "_examples/old/go.mod": "module b\n\ngo 1.16\n"}
    files |= sources(".", "go", 6) | sources("_examples/old", "go", 6)
    assert values(make_repo(files), "oldest_version") == ["Go 1.23"]

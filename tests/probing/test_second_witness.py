"""Facts about releases, versions and guides that one weak sign is not enough for."""

import json

import pytest

from agentteam.probing.engine import probe
from tests.support.probing import PYTHON, node, package, values, workflow

CI = ".github/workflows/ci.yml"
RELEASE = ".github/workflows/release.yml"
FLY = {"fly.toml": 'app = "shop"\n'}
OLD_PYTHON = PYTHON | {"pyproject.toml": '[project]\nname = "a"\nrequires-python = ">=3.9"\n'}
PUSHES = {"run": "docker push shop/app"}
TAGS = {"push": {"tags": ["v*"]}}
LOCALES = {"src/locales/en.json": "{}", "src/locales/de.json": "{}"}


def job(on, **fields):
    return {CI: json.dumps({"on": on, "jobs": {"job": fields}})}


def with_matrix(*versions):
    matrix = {"python-version": versions}
    return OLD_PYTHON | job("push", strategy={"matrix": matrix}, steps=[{"run": "pytest"}])


CASES = {
    "what only follows a release": (
        workflow({"uses": "a/post-to-forum@v1"}, on="release", name="release"),
        "release_workflow",
        [],
    ),
    "a local image": (workflow({"run": "ko build --local ."}), "release_workflow", []),
    "a local registry": (workflow({"run": "docker push localhost:5000/a"}), "release_workflow", []),
    "a workflow that nothing calls": (workflow(PUSHES, on="workflow_call"), "release_workflow", []),
    "an image of each commit": (
        workflow(PUSHES) | workflow(PUSHES, on=TAGS, name="release"),
        "release_workflow",
        [RELEASE],
    ),
    "a job that waits for a tag in vain": (
        job(
            {"push": {"branches": ["main"]}},
            steps=[{"run": "npm publish"}],
            **{"if": "startsWith(github.ref, 'refs/tags/')"},
        ),
        "release_workflow",
        [],
    ),
    "an option's value": (workflow({"run": "cargo build --profile release"}), "release_tool", []),
    "a sample deploy config": (FLY, "deploy_config", []),
    "a used deploy config": (FLY | workflow({"run": "fly deploy"}), "deploy_config", ["fly.toml"]),
    "a copy of the certificate": ({"DCO": "Certificate of Origin\n"}, "commit_sign_off", []),
    "a rules file that demands sign-off": (
        {"AGENTS.md": "All commits must be signed off (`git commit -s`).\n"},
        "commit_sign_off",
        ["--signoff"],
    ),
    "a floor that CI has left": (with_matrix("3.10", "3.12"), "oldest_version", []),
    "a floor that CI tests": (with_matrix("3.9", "3.12"), "oldest_version", ["Python 3.9"]),
    "a changelog that is given up": (
        {"CHANGELOG.md": "We do not plan to update this page anymore.\n\n# v0.2.0\n"},
        "changelog",
        [],
    ),
    "a page about a changelog command": (
        {"docs/commands/changelog.md": "# About\n\n```\n## 1.0.0\n```\n" + "Text. " * 200},
        "changelog",
        [],
    ),
    "a template that asks for an entry": (
        {
            "CHANGELOG.md": "## Unreleased\n",
            ".github/pull_request_template.md": "- [ ] I updated the changelog\n",
        },
        "changelog_entry",
        ["CHANGELOG.md"],
    ),
    "messages that FormatJS extracts": (
        node({}, "@formatjs/cli") | LOCALES,
        "translation_catalogs",
        ["src/locales"],
    ),
    "gettext beside other messages": (
        PYTHON | LOCALES | {"src/locales/app.pot": "", "src/locales/de/app.po": ""},
        "translation_library",
        ["gettext"],
    ),
    "a guide to testing the reader's project": (
        {"docs/develop/testing.md": "Run the tests of your project. " * 20},
        "testing_doc",
        [],
    ),
}


@pytest.mark.parametrize(("files", "kind", "expected"), CASES.values(), ids=CASES)
def test_what_is_found(make_repo, files, kind, expected):
    assert values(make_repo(files), kind) == expected


@pytest.mark.parametrize(
    ("files", "kind", "detail"),
    [
        ({"CHANGELOG.md": "## 1.2.0\n"}, "changelog", "unconfirmed"),
        ({"CHANGELOG.md": "## 1.2.0\n", "package.json": package(version="1.2.1")}, "changelog", ""),
        ({"CONTRIBUTING.md": "Search the issues before you open one.\n"}, "rules_file", "no rules"),
    ],
)
def test_a_file_that_no_role_is_sent_to(make_repo, files, kind, detail):
    assert probe(make_repo(files)).best(kind).detail == detail

"""Conventions and release lines that hold only in part, or rest on a sign that is left over."""

import json

import pytest

from agentteam.probing.guides.quotes import binding_rules
from tests.support.probing import GO, PYTHON, node, values, within
from tests.support.prompts import told

RULE = "Never use mocks in test files."
PUSH_BY_DIGEST = {"uses": "docker/build-push-action@v6", "with": {"outputs": "push=true"}}


def publishing(name, step=PUSH_BY_DIGEST):
    text = json.dumps({"on": "push", "jobs": {"a": {"steps": [step]}}})
    return {f".github/workflows/{name}.yml": text}


def locales(pattern, languages=("en", "de", "fr")):
    return {pattern.format(language): "{}" for language in languages}


CASES = {
    "an upload task": (node({"release": "npm publish"}), "release_command", ["npm run release"]),
    "an upload task where CI publishes": (
        node({"release": "npm publish"}) | publishing("image", {"run": "npm publish"}),
        "release_command",
        [],
    ),
    "an image that is pushed by digest": (
        publishing("image"),
        "release_workflow",
        [".github/workflows/image.yml"],
    ),
    "a nightly build beside the release": (
        publishing("image") | publishing("nightly") | publishing("demo"),
        "release_workflow",
        [".github/workflows/image.yml"],
    ),
    "Travis after a move": (
        publishing("ci", {"run": "make"}) | {".travis.yml": "script: npm publish\n"},
        "release_workflow",
        [],
    ),
    "lerna as a task runner": (node({}) | {"lerna.json": "{}"}, "release_tool", []),
    "lerna that publishes": (
        node({"ship": "lerna publish"}) | {"lerna.json": "{}"},
        "release_tool",
        ["lerna"],
    ),
    "commitizen as a prompt": ({".cz.toml": "[tool.commitizen]\nname = 'a'"}, "release_tool", []),
    "a template for one sort of change": (
        {".github/PULL_REQUEST_TEMPLATE/new_theme.md": "Text"},
        "pull_request_template",
        [],
    ),
    "the root of a pnpm workspace": (
        node({}) | {"pnpm-lock.yaml": "", "pnpm-workspace.yaml": "packages:\n  - docs\n"},
        "add_dependency_command",
        ["pnpm add -w NAME"],
    ),
    "the root of a Yarn 1 workspace": (
        node({}, workspaces=["docs"]) | {"yarn.lock": "# yarn lockfile v1\n"},
        "add_dependency_command",
        ["yarn add -W NAME"],
    ),
    "pixi beside a package's own dependencies": (
        PYTHON
        | {"pixi.lock": "", "pyproject.toml": "[project]\ndependencies = []\n[tool.pixi.tasks]\n"},
        "add_dependency_command",
        [],
    ),
    "locales that are a library's code": (
        node({}) | locales("src/locale/{}/index.ts") | {"src/locale/index.ts": "code\n"},
        "translation_source",
        [],
    ),
    "the few translations of a plugin": (
        GO
        | locales("i18n/{}.json", ("en", "de", "fr", "es", "it", "ja", "ko", "nl", "pl"))
        | locales("lib/clock/i18n/{}.json", ("en", "de"))
        | {"i18n/en.json": "text " * 9},
        "translation_source",
        ["i18n/en.json"],
    ),
}


@pytest.mark.parametrize(("files", "kind", "expected"), CASES.values(), ids=CASES)
def test_what_the_signs_show(make_repo, files, kind, expected):
    assert values(make_repo(files), kind) == expected


@pytest.mark.parametrize(
    "text",
    [
        f"## Integration tests\n\n- {RULE}",
        f"## Integration tests\n\n### Conventions\n\n- {RULE}",
        f"## Rules\n\nWhen you change the parser:\n\n- {RULE}",
        f"## Rules\n\n- The parser\n  - {RULE}",
        f"## Rules\n\nThe parser is pure. {RULE}",
        "## Rules\n\n- Lint is off for style files because `@use` must come first.",
        "## Rules\n\n- Never print errors; use `logging <logging.html>`__ in code.",
    ],
)
def test_a_sentence_that_needs_its_place_is_not_quoted(text):
    assert binding_rules(text) == []


def test_a_rule_under_a_general_heading_or_about_everything_is_quoted():
    universal = "Every public function must have tests."
    text = f"## Parser\n\n- {universal}\n\n## Code style\n\n- {RULE}"
    assert binding_rules(text) == [(3, universal), (7, RULE)]


def test_a_second_ecosystem_speaks_only_for_its_folder(make_repo):
    client = node({}, main="a.js", engines={"node": ">=20"}) | {"yarn.lock": ""}
    files = GO | {f"a{number}.go": "code\n" for number in range(3)} | within("client", client)
    section = told(make_repo(files), "coder")
    assert "Code in `client` must work on Node.js 20." in section
    assert "To add a dependency in `client`" in section

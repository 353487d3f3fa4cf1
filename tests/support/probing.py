"""Probing a few inline files."""

import json

from agentteam.probing.commands.probe import find_commands
from agentteam.probing.engine import probe


def values(repo, kind):
    return probe(repo).values(kind)


def package(**fields):
    return json.dumps(fields)


def sources(folder, suffix, count):
    return {
        f"{folder}/file{number}.{suffix}".removeprefix("./"): "code\n" for number in range(count)
    }


def workflow(*steps, on="push", name="ci"):
    """A GitHub workflow of one job. JSON is YAML."""
    text = json.dumps({"on": on, "jobs": {"job": {"steps": steps}}}, indent=1)
    return {f".github/workflows/{name}.yml": text}


def commands(repo, kind):
    """The commands that win, before the set-up spells them for its environments."""
    return [fact.from_root for fact in find_commands(repo) if fact.kind == f"{kind}_command"]


def node(scripts, *dependencies, folder=".", **fields):
    """A package with code, a test, and the config that a script of ESLint needs."""
    files = {
        "package.json": package(
            scripts=scripts, devDependencies=dict.fromkeys(dependencies, "1"), **fields
        ),
        "src/a.js": "code\n",
        "src/a.test.js": "test('a', () => {})\n",
    }
    if any("eslint" in script for script in scripts.values()):
        files["eslint.config.js"] = ""
    return within(folder, files)


def within(folder, files):
    return {f"{folder}/{path}".removeprefix("./"): text for path, text in files.items()}


def run(*scripts):
    return workflow(*({"run": script} for script in scripts))


GO = {"go.mod": "module a\n", "a.go": "package a\n", "a_test.go": "func TestA(t *testing.T) {}\n"}
PYTHON = {
    "pyproject.toml": "[project]\nname = 'a'\n",
    "a/a.py": "code\n",
    "tests/test_a.py": "def test_a(): pass\n",
}
RUST = {"Cargo.toml": "[package]\nname = 'a'\n", "src/lib.rs": "#[test]\nfn a() {}\n"}

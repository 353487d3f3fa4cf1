"""Probing a few inline files."""

import json

from agentteam.probing.commands.probe import find_commands
from agentteam.probing.engine import probe


def values(repo, kind):
    return probe(repo).values(kind)


def typed(repo, kind):
    """The commands of a kind after the set-up, as they are typed at the root."""
    return [fact.from_root for fact in probe(repo).all(kind)]


def package(**fields):
    return json.dumps(fields)


def sources(folder, suffix, count):
    return {
        f"{folder}/file{number}.{suffix}".removeprefix("./"): "code\n" for number in range(count)
    }


def many(pattern, text, count=6):
    """Files that all hold `text`, with a number from 0 up in place of the pattern's `#`."""
    return {pattern.replace("#", str(number)): text for number in range(count)}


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
        "src/a.test.js": JS_TEST,
    }
    if any("eslint" in script for script in scripts.values()):
        files["eslint.config.js"] = ""
    return within(folder, files)


def within(folder, files):
    return {f"{folder}/{path}".removeprefix("./"): text for path, text in files.items()}


def run(*scripts):
    return workflow(*({"run": script} for script in scripts))


JS_TEST = "test('a', () => {})\n"
PY_TEST = "def test_a(): pass\n"

GO = {"go.mod": "module a\n", "a.go": "package a\n", "a_test.go": "func TestA(t *testing.T) {}\n"}
PYTHON = {
    "pyproject.toml": "[project]\nname = 'a'\n",
    "a/a.py": "code\n",
    "tests/test_a.py": PY_TEST,
}
RUBY = {"Gemfile": "gem 'minitest'\n", "lib/a.rb": "code\n", "test/a_test.rb": "def test_a; end\n"}
# Each test adds the manifest of the build tool that it is about.
JAVA = {"src/main/java/A.java": "class A {}\n", "src/test/java/ATest.java": "@Test\n"}
RUST = {"Cargo.toml": "[package]\nname = 'a'\n", "src/lib.rs": "#[test]\nfn a() {}\n"}

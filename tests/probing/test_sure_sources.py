"""Sources of text, release tools and helpers that are told only on strong evidence."""

from dataclasses import replace

import pytest

from agentteam.probing.conventions.changelog import changelog_duties
from agentteam.probing.engine import probe
from agentteam.probing.facts import Evidence, Fact
from agentteam.repo.repo import Repo
from agentteam.team.library import load_library
from agentteam.team.model import Config
from agentteam.team.tuning import Tuning
from tests.support.probing import package, values

TEXTS = {"app/locales/en.json": "", "app/locales/de.json": ""}
RIVAL = {"lib/locales/en.json": "", "lib/locales/de.json": ""}
EXTRACT = package(scripts={"combine": "combine-messages -o './app/locales/en.json'"})
PEST = "<?php\n" + "uses(Base::class);\n" * 20
PHP_TESTS = {f"tests/A{number}Test.php": "it('adds');\n" for number in range(8)}
C_TEST = '#include "utils.h"\nint main() { assert(1); }\n'
C_TESTS = {"meson.build": "project()\n", "src/a.c": "int a;\n"} | {
    f"test/test_{number}.c": C_TEST for number in range(8)
}
BUMPING = '[project]\nversion = "2.0.0"\n[tool.bumpversion]\ncurrent_version = "{}"\n'

SOURCES = {
    "the only set": (TEXTS, ["app/locales/en.json"]),
    "one of several sets": (TEXTS | RIVAL, []),
    "the set that Transifex lists": (
        TEXTS | RIVAL | {".tx/config": "source_file = app/locales/en.json\n"},
        ["app/locales/en.json"],
    ),
    "a region's English": ({"locales/en-NZ.yml": "", "locales/de.yml": ""}, []),
    "a minified file": ({"locales/en.min.json": "", "locales/de.min.json": ""}, []),
    "a task's output": (TEXTS | {"package.json": EXTRACT}, []),
    "Qt's output": ({"i18n/a_en.ts": "<?xml ?>", "i18n/a_de.ts": "", ".weblate": ""}, []),
}


@pytest.mark.parametrize(("files", "expected"), SOURCES.values(), ids=SOURCES)
def test_where_new_text_goes(make_repo, files, expected):
    assert values(make_repo(files), "translation_source") == expected


@pytest.mark.parametrize(
    ("files", "is_in_use"),
    [
        ({".release-it.json": "{}"}, False),
        ({".release-it.json": "{}", "CONTRIBUTING.md": "Run `npx release-it`."}, True),
        ({"package.json": package(scripts={"release": "release-it"})}, True),
        ({"pyproject.toml": BUMPING.format("2.0.0")}, True),
        ({"pyproject.toml": BUMPING.format("1.0.0"), "Makefile": "a:\n\tbumpversion\n"}, False),
    ],
)
def test_a_release_tool_needs_more_than_settings(make_repo, files, is_in_use):
    assert probe(make_repo(files)).best("release_tool").is_unproven != is_in_use


@pytest.mark.parametrize(("folder", "count"), [("", 1), ("docs/a/", 0), ("samples/a/", 0)])
def test_layer_rules_of_a_sample(make_repo, folder, count):
    assert len(values(make_repo({f"{folder}tach.toml": ""}), "layer_rules")) == count


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (PHP_TESTS | {"tests/Pest.php": PEST + "function something() {}\n"}, []),
        (PHP_TESTS | {"tests/Pest.php": PEST + "function logIn() {}\n"}, ["tests/Pest.php"]),
        (C_TESTS | {"test/utils.c": C_TEST}, []),
        (C_TESTS | {"test/utils.c": C_TEST, "test/utils.h": "int b();\n"}, ["test/utils.h"]),
    ],
)
def test_bindings_and_tests_are_no_helpers(make_repo, files, expected):
    assert values(make_repo(files), "test_helper") == expected


def test_a_naming_is_for_its_own_language(make_repo):
    files = PHP_TESTS | {f"tests/a{number}_test.py": "def test_a(): ...\n" for number in range(8)}
    assert probe(make_repo(files)).best("test_file_name").detail == ".py"


def test_an_optional_entry_is_no_duty(make_repo):
    files = {"CHANGELOG.md": "## Unreleased\n", "CONTRIBUTING.md": "Update the changelog."}
    stored = [Fact("changelog_entry", "CHANGELOG.md", (Evidence("CHANGELOG.md"),))]
    changelogs = [replace(stored[0], kind="changelog")]
    repo = make_repo(files)
    assert changelog_duties(repo, changelogs, stored, reads_history=False) == stored
    (repo.root / "CONTRIBUTING.md").write_text("If you feel like it, append to the changelog.")
    assert changelog_duties(Repo(repo.root), changelogs, stored, reads_history=False) == []


@pytest.mark.parametrize(("guide", "is_told"), [("", False), ("Run `npx release-it`.", True)])
def test_the_role_hears_only_of_a_tool_in_use(make_repo, guide, is_told):
    facts = probe(make_repo({".release-it.json": "{}", "CONTRIBUTING.md": guide}))
    section = Tuning(load_library().roles["release"], facts, Config()).section()
    assert ("Releases use release-it" in section) == is_told

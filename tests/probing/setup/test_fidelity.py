"""The set-up keeps what CI does before the tests, and holds nothing that poses or cannot work."""

import json

import pytest

from tests.probing.setup.cases import APP, NPM, PIP, SITE, UV, VENV, job, library
from tests.support.probing import GO, node, package, run, typed, within

CHECKOUT = {"uses": "actions/checkout@v4"}
GROUPS = "version = '2'\n[dependency-groups]\n"
UNITTEST = {"tests/test_cart.py": "import unittest\nclass T(unittest.TestCase): pass\n"}
NOXFILE = "import nox\n@nox.session\ndef tests(s):\n    s.install('--group=qa')\n"
TOOLS = {
    "package.json": package(scripts={"build": "vitepress build"}, dependencies={"vitepress": "1"}),
    "package-lock.json": "{}",
    "index.md": "# Shop\n",
}
SUBMODULE = {".gitmodules": "[submodule 'ee']\npath = ee\nurl = https://example.com/ee\n"}


def set_up(repo):
    return typed(repo, "init_command")


def scripts(folder=".", **named):
    lock = "package-lock.json" if folder == "." else f"{folder}/package-lock.json"
    return node(named, "jest", "vite", folder=folder) | {lock: "{}"}


def test_a_group_that_names_the_project_gets_the_checkout(make_repo):
    tables = f"{GROUPS}test = ['pytest', 'shop[db]']\n[project.optional-dependencies]\ndb = ['a']\n"
    repo = make_repo(library(tables) | job("pip install --group test -e .", "pytest"))
    assert set_up(repo)[-1] == f"{PIP} -e . --group test"


@pytest.mark.parametrize(
    ("group", "more", "install"),
    [
        ("test", {}, "uv sync --frozen --group test"),
        ("qa", {"noxfile.py": NOXFILE}, "uv sync --frozen --group qa"),
        ("test", job("uv sync", "uv run python -m unittest"), "uv sync --frozen"),
    ],
)
def test_the_list_for_the_tests_is_installed_unless_ci_does_without(
    group, more, install, make_repo
):
    files = library(f"{GROUPS}{group} = ['jsonpath']\n") | UNITTEST | {"uv.lock": ""}
    assert set_up(make_repo(files | more))[0] == install


def test_a_script_is_not_the_package_of_its_name(make_repo):
    files = UV | {"scripts/build": "#!/bin/sh\nuv build\n"} | job("scripts/build", "uv run pytest")
    assert set_up(make_repo(files)) == ["uv sync --frozen"]


def test_builds_and_copies_are_kept_but_not_that_of_the_docs(make_repo):
    named = {"build": "vite build", "copy:sql": "cpx a b", "build:docs": "vite build docs"}
    runs = ["NODE_ENV=production npm run build", "npm run copy:sql"]
    ci = job("npm ci", *runs, "npm run build:docs", "npm test")
    assert set_up(make_repo(scripts(test="jest", **named) | ci)) == ["npm ci", *runs]


def test_the_steps_keep_the_order_of_ci(make_repo):
    collect = "python manage.py collectstatic --noinput"
    build = {"run": "npm ci && npm run build", "working-directory": "web"}
    ci = job(build, "python manage.py compile_themes", collect, "python manage.py test")
    files = SITE | {"requirements.txt": "django\n"} | scripts("web", build="vite build") | ci
    assert set_up(make_repo(files))[-3:] == [
        "cd web && npm run build",
        ".venv/bin/python manage.py compile_themes",
        f".venv/bin/{collect}",
    ]


def test_new_files_are_made_and_tracked_ones_left(make_repo):
    made = "cp shop/cart.py shop/local.py && touch shop/db.sqlite shop/cart.py /tmp/a no/such"
    settings = {"shop/settings.py": "NAME = 'db.sqlite'\n"}
    assert set_up(make_repo(APP | settings | job(made, "pytest"))) == [
        "test -e shop/local.py || cp -n shop/cart.py shop/local.py",
        VENV,
        f"{PIP} -r requirements.txt",
        "touch shop/db.sqlite",
    ]


def test_what_the_tests_download_from_another_job_is_built(make_repo):
    artifact = {"with": {"name": "assets"}}
    build = [{"run": "npm run production"}, {"uses": "actions/upload-artifact@v4", **artifact}]
    test = [{"uses": "actions/download-artifact@v4", **artifact}, {"run": "pytest"}]
    jobs = {"assets": {"steps": build}, "test": {"steps": test}}
    ci = {".github/workflows/ci.yml": json.dumps({"on": "push", "jobs": jobs}, indent=1)}
    repo = make_repo(APP | scripts(production="vite build") | ci)
    assert set_up(repo) == ["npm ci", VENV, f"{PIP} -r requirements.txt", "npm run production"]


@pytest.mark.parametrize(("token", "is_fetched"), [("BOT_KEY", False), ("GITHUB_TOKEN", True)])
def test_a_private_submodule_is_left_out(token, is_fetched, make_repo):
    inputs = {"submodules": "true", "token": f"${{{{ secrets.{token} }}}}"}
    repo = make_repo(NPM | SUBMODULE | job(CHECKOUT | {"with": inputs}))
    assert ("submodule" in set_up(repo)[0]) == is_fetched


def test_the_database_of_rails_is_made_last(make_repo):
    files = {
        "Gemfile": "gem 'rails'\ngem 'pg'\n",
        "bin/rails": "#!/usr/bin/env ruby\n",
        "config/database.yml": "test:\n  adapter: postgresql\n",
        "app/cart.rb": "code\n",
        "test/cart_test.rb": "code\n",
    }
    assert set_up(make_repo(files)) == ["bundle install", "RAILS_ENV=test bin/rails db:create"]


@pytest.mark.parametrize(
    ("files", "sentence"),
    [
        (GO | within("docs", TOOLS), "For the docs, set up with `cd docs && npm ci`"),
        (GO | TOOLS, "For the tools in package.json, set up with `npm ci`"),
        (
            GO | TOOLS | within("docs", TOOLS) | run("cd docs && npm ci", "go test ./..."),
            "For the docs and helper tools, set up with",
        ),
        (APP | within("docs", TOOLS), "is missing, set up with `python3"),
    ],
)
def test_a_side_install_does_not_pose_as_the_set_up(files, sentence, make_folder, cli):
    root = make_folder(files)
    assert cli("init", "--yes", root).code == 0
    assert sentence in (root / ".claude/agents/coder.md").read_text()

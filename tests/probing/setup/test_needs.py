"""Each program that a command starts is installed, named as a need, or the command is left out."""

import pytest

from agentteam.probing.engine import probe
from tests.probing.setup.cases import APP, NPM, PIP, job
from tests.support.probing import GO, node, run, values

SPHINX = {"docs/conf.py": "extensions = ['myst_parser']\n", "docs/index.rst": "Shop\n"}
RAILS = {
    "Gemfile": "gem 'rails'\ngem 'rspec-rails'\n",
    ".rspec": "",
    "app/models/cart.rb": "code\n",
    "spec/cart_spec.rb": "describe Cart do\nend\n",
}


def lint_task(*lines):
    return {"Makefile": "lint:\n" + "".join(f"\t{line}\n" for line in lines)} | run("make lint")


@pytest.mark.parametrize(
    ("files", "tools"),
    [
        (GO | {".golangci.yml": ""}, ["golangci-lint"]),
        (GO | {".golangci.yml": "", "mise.toml": "[tools]\ngolangci-lint = '2'\n"}, ["mise"]),
        (GO | lint_task("staticcheck ./...", "codespell"), ["staticcheck", "codespell"]),
        (GO | lint_task("go install honnef.co/go/tools/cmd/staticcheck@latest", "staticcheck"), []),
        (GO | lint_task("go tool staticcheck ./..."), []),
        (APP | lint_task("ruff check .", "prettier --check ."), ["prettier"]),
        (APP | run("ruff check ."), ["uv"]),
        (node({"lint": "eslint . && prettier --check ."}, "eslint"), []),
    ],
)
def test_a_checker_that_the_set_up_leaves_out_is_named(files, tools, make_repo):
    assert values(make_repo(files), "separate_tool") == tools


@pytest.mark.parametrize("kind", ["lint_command", "init_command"])
def test_no_tool_is_named_for_what_the_config_replaces(kind, make_repo):
    repo = make_repo(GO | {".golangci.yml": ""})
    assert probe(repo, overrides={kind: []}).values("separate_tool") == []


def test_the_tool_of_a_further_check_of_ci_is_installed(make_repo):
    files = APP | {"requirements-lint.txt": "slotscheck\n", "ruff.toml": ""}
    repo = make_repo(files | run("pytest", "ruff check .", "slotscheck -m shop"))
    assert values(repo, "ci_check_command") == [".venv/bin/slotscheck -m shop"]
    assert values(repo, "init_command")[-1] == f"{PIP} -r requirements-lint.txt"


def test_a_linter_that_npx_would_fetch_without_its_plugins_is_left_out(make_repo):
    facts = probe(make_repo(APP | {".eslintrc.json": "{}"} | run("pytest", "npx eslint static")))
    assert [fact.value for fact in facts if "eslint" in fact.to_run] == []


def test_the_makefile_of_sphinx_gets_the_list_for_the_docs(make_repo):
    files = APP | SPHINX | {"Makefile": ".PHONY: docs\ndocs:\n\tcd docs; make html\n"}
    files["docs/Makefile"] = "SPHINXBUILD = sphinx-build\n%: Makefile\n\t$(SPHINXBUILD) -M $@ . b\n"
    repo = make_repo(files | {"docs/requirements.txt": "myst-parser\n"})
    assert values(repo, "docs_command") == ['PATH="$PWD/.venv/bin:$PATH" make docs']
    assert values(repo, "init_command")[-1] == f"{PIP} -r docs/requirements.txt sphinx"


def test_docs_whose_extensions_nothing_lists_get_no_command(make_repo):
    assert values(make_repo(APP | SPHINX), "docs_command") == []


def test_the_runner_comes_from_the_list_for_all_tests(make_repo):
    files = APP | {
        "requirements.txt": "flask\n",
        "requirements/test.txt": "pytest\nhypothesis\n",
        "requirements/test-live.txt": "pytest\n",
    }
    repo = make_repo(files | run("pip install -r requirements.txt", "pytest"))
    assert values(repo, "init_command")[-1] == f"{PIP} -r requirements/test.txt"


def test_a_job_in_an_example_says_nothing_of_the_tests(make_repo):
    step = {"run": "npm test", "working-directory": "examples/app"}
    files = NPM | {"examples/app/index.js": "code\n"}
    files |= job(step, services={"db": {"image": "redis"}})
    assert values(make_repo(files), "test_prerequisite") == []


@pytest.mark.parametrize(
    ("files", "services"),
    [
        (APP | run("sudo systemctl start mysql.service", "pytest"), ["mysql"]),
        (APP | job("pytest", services={"a": {"image": "postgres"}, "b": {"image": "mysql"}}), []),
        (RAILS | {"config/database.yml": "test:\n  adapter: postgresql\n"}, ["postgres"]),
        (RAILS | {"config/database.yml": "a:\n  adapter: mysql2\nb:\n  adapter: sqlite3\n"}, []),
    ],
)
def test_a_database_is_named_where_the_tests_have_only_one(files, services, make_repo):
    assert values(make_repo(files), "test_prerequisite") == services


def test_rails_gets_its_database_settings_from_the_sample(make_repo):
    repo = make_repo(RAILS | {"config/database.yml.sample": "test:\n  adapter: sqlite3\n"})
    assert values(repo, "init_command")[0].endswith("database.yml.sample config/database.yml")

"""What the steps of a CI job, the dependencies and the guides show that a check needs."""

import pytest

from tests.probing.setup.cases import APP, job
from tests.support.probing import GO, node, run, values

LOCKED = {"package-lock.json": "{}"}
SAMPLES = {"uses": "actions/checkout@v4", "with": {"repository": "a/samples", "path": "samples"}}
POSTGRES = {"a": {"image": "postgres"}}
PREPARE = "python tools/make_stubs.py"
PANDOC_BY_HAND = {"name": "Install pandoc", "run": "wget -O a.deb $URL\nsudo apt install ./a.deb"}
VITEST = node({"test": "vitest run"}, "vitest")
BROWSER_MODE = ("vitest", "@vitest/browser-playwright")


def named_job(name, *commands, services=""):
    steps = "".join(f"      - run: {command}\n" for command in commands)
    text = f"on: push\njobs:\n  {name}:\n    services: {{{services}}}\n    steps:\n{steps}"
    return {f".github/workflows/{name}.yml": text}


@pytest.mark.parametrize(
    ("step", "prepares"),
    [
        (SAMPLES, True),
        ({"uses": "actions/checkout@v4"}, False),
        ({"uses": "helm/kind-action@v1"}, True),
        ({"uses": "a/version-check@v1"}, False),
        ({"uses": "astral-sh/setup-uv@v5"}, False),
        ("curl -LO https://example.com/corpus.zip", True),
        ("curl -LO https://example.com/a/vale/releases/v1/vale.zip", False),
        ("uv tool install bindgen", True),
        ("uv tool install tox", False),
        ("go work init", True),
        (PANDOC_BY_HAND, False),
    ],
)
def test_a_step_that_nothing_accounts_for_names_the_job(step, prepares, make_repo):
    assert bool(values(make_repo(APP | job(step, "pytest")), "preparing_job")) == prepares


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (APP | job({"uses": "denoland/setup-deno@v2"}, "pytest"), ["deno"]),
        (GO | job({"uses": "actions/setup-go@v5"}, "go test ./..."), []),
        (APP | job({"uses": "a/setup-restic@v1"}, "pytest"), ["restic"]),
        (APP | job({"uses": "a/setup-restic@v1"}, "pytest", "restic backup ."), []),
        (APP | job(PANDOC_BY_HAND, "pytest"), ["pandoc"]),
        (APP | job("sudo apt install postgresql-16", "pytest", services=POSTGRES), []),
    ],
)
def test_what_a_job_installs_is_named_once(files, expected, make_repo):
    assert values(make_repo(files), "system_package") == expected


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (VITEST | run("npx playwright-core install", "npm test"), ["Playwright browsers"]),
        (node({"test": "vitest run"}, *BROWSER_MODE), ["Playwright browsers"]),
        (node({"test": "vitest run --project unit"}, *BROWSER_MODE), []),
        (VITEST | run("xvfb-run npm test"), ["a display"]),
        (node({"test": "karma start"}, "karma", "electron"), ["a display"]),
        (APP | {"requirements/test.txt": "testcontainers\n"} | run("pytest"), ["Docker"]),
    ],
)
def test_equipment(files, expected, make_repo):
    assert values(make_repo(files), "test_equipment") == expected


@pytest.mark.parametrize(
    ("lint", "expected"),
    [
        ("eslint . && deno check a.ts", ["deno"]),
        ("eslint . && yarn prettier --check .", ["yarn"]),
        ("eslint . && pnpx cspell lint .", ["pnpx"]),
    ],
)
def test_the_tools_of_another_toolchain_are_separate(lint, expected, make_repo):
    files = node({"lint": lint}, "eslint", "prettier") | LOCKED | run("npm run lint")
    assert values(make_repo(files), "separate_tool") == expected


@pytest.mark.parametrize(("name", "expected"), [("lint", ["lint"]), ("release-check", [])])
def test_the_job_of_a_linter_is_named_if_it_is_there_for_that(name, expected, make_repo):
    files = APP | named_job(name, "python tools/make_stubs.py", "ruff check .")
    assert values(make_repo(files), "check_preparing_job") == expected


def test_a_job_that_is_named_for_its_server_shows_no_need(make_repo):
    repo = make_repo(APP | named_job("test_postgres", "pytest", services="a: {image: postgres}"))
    assert values(repo, "test_prerequisite") == values(repo, "test_service") == []


def test_the_plainest_job_is_named(make_repo):
    files = (
        APP | named_job("a-test-no-ssl", PREPARE, "pytest") | named_job("test", PREPARE, "pytest")
    )
    assert values(make_repo(files), "preparing_job") == ["test"]


def test_one_preparation_has_one_pointer(make_repo):
    files = APP | named_job("test", PREPARE, "pytest") | named_job("lint", PREPARE, "ruff check .")
    repo = make_repo(files)
    assert (values(repo, "preparing_job"), values(repo, "check_preparing_job")) == (["test"], [])


def test_a_variable_in_a_recipes_own_subshell_is_no_program(make_repo):
    makefile = 'OK=MIT;ISC\ntest:\n\t(cd shop && echo "$(OK)")\n\tpytest\n'
    assert values(make_repo(APP | {"Makefile": makefile}), "separate_tool") == []

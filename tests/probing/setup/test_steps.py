"""Each step of the set-up serves a command, and none that the tests need is missing."""

import pytest

from tests.probing.setup.cases import APP, NPM, TEST_EXTRA, UV, library
from tests.support.probing import GO, node, package, run, sources, typed, values, within

VENV = "python3 -m venv .venv"
PIP = ".venv/bin/pip install"
PNPM = "pnpm install --frozen-lockfile"
SYNC = "uv sync --frozen"
FLAKE = GO | {"flake.nix": "mkShell { packages = [ go ]; }"}
PLUGIN = library()["pyproject.toml"].replace("'shop'", "'pay'") + "dependencies = ['shop']\n"
NUXT = {"nuxt.config.js": "", "package-lock.json": "{}"}


def nuxt(version):
    manifest = package(scripts={"test": "jest"}, dependencies={"nuxt": version, "jest": "1"})
    return NPM | NUXT | {"package.json": manifest}


SET_UPS = {
    "a folder that only CI names": (GO | run("mkdir -p scratch", "go test ./..."), []),
    "a folder that the code embeds": (
        GO | {"web.go": "//go:embed all:site\n"} | run("mkdir site", "go test ./..."),
        ["mkdir -p site"],
    ),
    "tools that no command uses": (
        UV | {"package.json": package(devDependencies={"pa11y": "1"})},
        [SYNC],
    ),
    "an inner project that is only built": (
        NPM
        | sources("src", "js", 9)
        | {"perf/package.json": package(scripts={"build": "tsc"}, dependencies={"a": "1"})}
        | {"perf/package-lock.json": "{}", "perf/a.js": "code\n"},
        ["npm ci"],
    ),
    "a plugin that would get the last release of the product": (
        UV
        | sources("shop", "py", 9)
        | run("uv run pytest")
        | within("plugins/pay", library() | {"pyproject.toml": PLUGIN}),
        [SYNC],
    ),
    "CI's driver of another database": (
        library(TEST_EXTRA) | run("pip install -e .[test]", "pip install mysqlclient", "pytest"),
        [VENV, f"{PIP} -e '.[test]'"],
    ),
    "a requirements file beside a lock file": (
        UV | {"requirements-dev.txt": "ruff==1\nflask==1\n"},
        [SYNC, "uv pip install ruff==1"],
    ),
    "only another ecosystem has a lock file": (
        library("[dependency-groups]\ndev = ['pytest']\n")
        | {"Makefile": "init:\n\tuv sync\n", "package-lock.json": "{}"},
        ["make init"],
    ),
    "a build before tests that we cannot follow": (
        node({"test": "runner test", "test:full": "runner all", "build": "runner build"})
        | run("npm run build", "npm run test:full")
        | {".github/workflows/release.yml": "jobs: {publish: {steps: [{run: npm test}]}}\n"},
        ["npm install", "npm run build"],
    ),
    "a shell that no command enters": (UV | {"devbox.json": '{"packages": ["jq"]}'}, [SYNC]),
    "a package that the workspace leaves out": (
        node({"test": "jest"}, "jest")
        | {"pnpm-lock.yaml": "", "pnpm-workspace.yaml": "packages: [.]\n", "app/pnpm-lock.yaml": ""}
        | node({"test": "jest"}, "jest", folder="app"),
        [PNPM, f"cd app && {PNPM} --ignore-workspace"],
    ),
    "Nuxt 2": (nuxt("^2.17.0"), ["npm ci"]),
    "Nuxt 3": (nuxt("^3.2.0"), ["npm ci", "npx nuxt prepare"]),
    "a runner from a plugin of tox": (
        APP
        | {"tox.ini": "[testenv]\nrunner = uv-venv-runner\n[testenv:lint]\ncommands = ruff check"}
        | run("tox -e lint"),
        [VENV, f"{PIP} -r requirements.txt", f"{PIP} tox tox-uv"],
    ),
}


@pytest.mark.parametrize(("files", "expected"), SET_UPS.values(), ids=SET_UPS)
def test_the_steps(files, expected, make_repo):
    assert typed(make_repo(files), "init_command") == expected


def test_a_shell_that_runs_every_step_of_ci_runs_the_tests(make_repo):
    files = dict(FLAKE)
    files[".github/workflows/ci.yml"] = (
        "defaults: {run: {shell: 'nix develop -c bash {0}'}}\n"
        "jobs: {test: {steps: [{uses: a/install-nix}, {run: go test ./...}]}}\n"
    )
    assert typed(make_repo(files), "test_command") == ["nix develop --command go test ./..."]


def test_an_environment_of_tox_needs_the_python_in_its_name(make_repo):
    files = APP | {
        "tox.ini": "[testenv]\ncommands = pytest\n",
        "Makefile": "test:\n\ttox -e py310\n",
    }
    assert "python3.10" in values(make_repo(files | run("make test")), "separate_tool")


@pytest.mark.parametrize(
    ("program", "start"), [("shop", 'PATH="$PWD/.venv/bin:$PATH" '), ("git", "")]
)
def test_tests_that_start_the_product_find_it(program, start, make_repo):
    files = library("[project.scripts]\nshop = 'shop:main'\n" + TEST_EXTRA)
    files["tests/test_cart.py"] += f"subprocess.run(['{program}', '--help'])\n"
    assert typed(make_repo(files), "test_command") == [f"{start}.venv/bin/pytest"]

"""Small repositories, each with its whole set-up and its first test command."""

import json
from typing import NamedTuple

from tests.support.probing import GO, node, package, run, sources, within, workflow


class Case(NamedTuple):
    files: dict
    set_up: list
    test: str


def job(*steps, **keys):
    """A workflow of one job with further keys, such as `env`. A step that is text is run."""
    steps = [{"run": step} if isinstance(step, str) else step for step in steps]
    text = json.dumps({"on": "push", "jobs": {"test": {**keys, "steps": steps}}}, indent=1)
    return {".github/workflows/ci.yml": text}


def library(tables=""):
    pyproject = f"[build-system]\nrequires = ['hatchling']\n[project]\nname = 'shop'\n{tables}"
    return {"pyproject.toml": pyproject, **CODE}


CODE = {"shop/cart.py": "code\n", "tests/test_cart.py": "import pytest\ndef test_a(): pass\n"}
APP = {"requirements.txt": "flask\npytest\n", **CODE}
TEST_EXTRA = "[project.optional-dependencies]\ntest = ['pytest']\n"
UV = library("version = '2'\n[dependency-groups]\ndev = ['pytest']\n") | {"uv.lock": ""}
UV_ENTRY = '[[package]]\nname = "shop"\nversion = "{}"\ndev = [{{ name = "{}" }}]\n'
POETRY = "[tool.poetry]\nname = '{}'\n[tool.poetry.group.test.dependencies]\npytest = '*'\n"
DJANGO = {
    "requirements.txt": "django\n",
    "manage.py": "execute_from_command_line()\n",
    "shop/settings/ci.py": "code\n",
    "shop/tests.py": "class CartTest(TestCase): pass\n",
}
NPM = node({"test": "jest"}, "jest") | {"package-lock.json": "{}"}
NPM_LOCK = json.dumps({"packages": {"": {"devDependencies": {"jest": "0"}}}})
WORKSPACE = {
    "package.json": package(scripts={"test": "pnpm -r test", "build": "pnpm -r build"}),
    "pnpm-workspace.yaml": "packages: [packages/*]\n",
    "pnpm-lock.yaml": "",
    **node({"test": "jest"}, "jest", "types", folder="packages/api", name="api"),
    "packages/types/package.json": package(
        name="types", exports={".": "./dist/index.js"}, scripts={"build": "tsc"}
    ),
    "packages/types/src/index.ts": "code\n",
}
VENV = "python3 -m venv .venv"
PIP = ".venv/bin/pip install"
PYTEST = ".venv/bin/pytest"
REQUIREMENTS = [VENV, f"{PIP} -r requirements.txt"]
COPY_ENV = "test -e .env || cp -n .env.example .env"

IMPORTS_SHOP = "from shop import cart\ndef test_a(): pass\n"
SITE = {
    "manage.py": "environ.setdefault('DJANGO_SETTINGS_MODULE', 'shop.settings')\n",
    "shop/settings.py": "code\n",
    "shop/tests.py": "from django.test import TestCase\nclass CartTest(TestCase): pass\n",
}
# An application: two folders that setuptools would take for packages, and no build system.
FLAT = CODE | {
    "pyproject.toml": f"[project]\nname = 'my-api'\ndependencies = ['flask']\n{TEST_EXTRA}",
    "migrations/env.py": "code\n",
}
OLD_POETRY_LOCK = """[[package]]
files = [{file = "a-1-cp311-cp311-linux.whl"}, {file = "a-1-cp312-cp312-linux.whl"}]
[[package]]
files = [{file = "b-1-cp39-cp39-linux.whl"}, {file = "b-1-py3-none-any.whl"}]
"""
TSC = {"devDependencies": {"typescript": "5"}}
JEST = node({"test": "jest"}, "jest")


def built(test_file, test="mocha"):
    """A package whose entry point is in lib/, which only its build makes."""
    manifest = package(name="shop", main="lib/a.js", scripts={"test": test, "build": "tsc"})
    return {"package.json": manifest, "src/a.ts": "code\n", "test/a.test.js": test_file}


CASES = {
    # Applications
    "a Django site in a folder of its own": Case(
        {"requirements.txt": "django\n"} | within("site", SITE),
        REQUIREMENTS,
        "cd site && ../.venv/bin/python manage.py test",
    ),
    "Django's tests, and a pytest that is not set up for them": Case(
        SITE | {"requirements.txt": "django\npytest\n"},
        REQUIREMENTS,
        ".venv/bin/python manage.py test",
    ),
    "pytest-django with no settings, and a file that it would not collect": Case(
        SITE | {"requirements.txt": "pytest-django\n"},
        REQUIREMENTS,
        f"DJANGO_SETTINGS_MODULE=shop.settings {PYTEST} shop/tests.py",
    ),
    "settings for the tests beside an installed package": Case(
        library(TEST_EXTRA + "[tool.pytest.ini_options]\nDJANGO_SETTINGS_MODULE = 'tests.conf'\n"),
        [VENV, f"{PIP} -e '.[test]'"],
        ".venv/bin/python -m pytest",
    ),
    "code below src that is not installed": Case(
        {
            "requirements.txt": "pytest\n",
            "src/shop/a.py": "code\n",
            "tests/test_a.py": IMPORTS_SHOP,
        },
        REQUIREMENTS,
        f"PYTHONPATH=src {PYTEST}",
    ),
    "a module of the standard library with a namesake below src": Case(
        APP | {"src/json.py": "code\n", "tests/test_cart.py": "import json\ndef test_a(): pass\n"},
        REQUIREMENTS,
        PYTEST,
    ),
    "code and tests in a folder below the requirements": Case(
        {"requirements.txt": "pytest\n"}
        | within("api", CODE | {"tests/test_cart.py": IMPORTS_SHOP}),
        REQUIREMENTS,
        f"PYTHONPATH=api {PYTEST}",
    ),
    "tests at the root, and the requirements beside the code": Case(
        CODE | {"shop/requirements.txt": "flask\n", "tests/test_cart.py": IMPORTS_SHOP},
        [f"cd shop && {VENV}", f"cd shop && {PIP} -r requirements.txt pytest"],
        "shop/.venv/bin/python -m pytest",
    ),
    "what tox installs among its commands": Case(
        library()
        | {"qa.txt": "pytest\n"}
        | {"tox.ini": "[testenv]\ncommands =\n  pip install -r qa.txt\n  pytest\n"},
        [VENV, f"{PIP} -e . -r qa.txt"],
        PYTEST,
    ),
    "a task that needs virtualenv": Case(
        APP | {"Makefile": "venv:\n\tvirtualenv .venv\n"}, REQUIREMENTS, PYTEST
    ),
    "docs that name a folder with no tests": Case(
        {"requirements.txt": "flask\n", "shop/cart.py": "code\n"}
        | {"tests/test_cart.py": "class CartTest(Base):\n    def test_a(self): pass\n"}
        | {"CONTRIBUTING.md": "Run `pytest shop`.\n"}
        | run("pytest -q --color=yes tests"),
        [VENV, f"{PIP} -r requirements.txt pytest"],
        f"{PYTEST} -q --color=yes tests",
    ),
    "a script that is named like a test": Case(
        APP | {"test_live.py": "def test_login(): pass\nprint(test_login())\n"},
        REQUIREMENTS,
        f"{PYTEST} tests",
    ),
    "a real test outside the folder": Case(
        APP | {"test_more.py": "def test_login(): pass\n"}, REQUIREMENTS, PYTEST
    ),
    "the only folder that CI tests": Case(
        APP | {"e2e/test_a.py": "import pytest\n"} | run("pytest --cov shop tests"),
        [VENV, f"{PIP} -r requirements.txt"],
        f"{PYTEST} tests",
    ),
    "unittest in a folder that is no package": Case(
        {"requirements.txt": "flask\n", "shop/tests/test_a.py": "class A(unittest.TestCase): pass"}
        | {"shop/cart.py": "code\n"},
        REQUIREMENTS,
        ".venv/bin/python -m unittest discover -s shop/tests",
    ),
    "a project that cannot be built": Case(
        FLAT, ["uv sync --extra test"], "uv run --extra test pytest"
    ),
    "a project that cannot be built, with a requirements file": Case(
        FLAT | {"requirements.txt": "flask\n"},
        [VENV, f"{PIP} -r requirements.txt pytest"],
        PYTEST,
    ),
    "the extra that lists pytest, though a plugin brings it too": Case(
        library(TEST_EXTRA + "[dependency-groups]\ndev = ['pytest-asyncio']\n") | {"uv.lock": ""},
        ["uv sync --frozen --extra test"],
        "uv run pytest",
    ),
    "what CI adds to a locked environment": Case(
        UV | run("uv sync", "uv pip install faker", "uv run pytest"),
        ["uv sync --frozen", "uv pip install faker"],
        "uv run pytest",
    ),
    "a lock file with no builds for a new Python": Case(
        CODE | {"pyproject.toml": POETRY.format("shop"), "poetry.lock": OLD_POETRY_LOCK},
        ["poetry env use python3.12 || poetry env use python3", "poetry install"],
        "poetry run pytest",
    ),
    "a pinned Python that few machines have": Case(
        APP | {".python-version": "3.8.10\n"},
        [f"python3.8 -m venv .venv || python3.10 -m venv .venv || {VENV}", REQUIREMENTS[1]],
        PYTEST,
    ),
    "variables that CI writes to files": Case(
        APP
        | {"shop/settings.py": 'env("MODE"), env("DEBUG"), env("KEY")'}
        | run(
            'echo "MODE=test" >> $GITHUB_ENV',
            "cat > .env <<EOF\nDEBUG=1\nKEY=${{ secrets.KEY }}\nEOF",
            "pytest",
        ),
        REQUIREMENTS,
        f"MODE=test DEBUG=1 {PYTEST}",
    ),
    "the default of a secret, and a path from CI's workspace": Case(
        APP
        | {"shop/settings.py": 'env("KEY"), env("DATA")'}
        | job(
            "pytest",
            env={"KEY": "${{ secrets.KEY || 'dummy' }}", "DATA": "${{ github.workspace }}/shop"},
        ),
        REQUIREMENTS,
        f"KEY=placeholder DATA=./shop {PYTEST}",
    ),
    "a sample by another name": Case(
        NPM | {"example.env": "A=1\n"},
        ["test -e .env || cp -n example.env .env", "npm ci"],
        "npm test",
    ),
    "a lock file that a template left behind": Case(
        NPM | {"bun.lockb": "", "README.md": "```sh\nnpm i -g bun\nnpm i\n```\n"},
        ["npm ci"],
        "npm test",
    ),
    "peers that the Dockerfile overlooks": Case(
        NPM | {"Dockerfile": "RUN npm install --ignore-scripts --legacy-peer-deps\n"},
        ["npm ci --legacy-peer-deps"],
        "npm test",
    ),
    "a lock file of pnpm 8": Case(
        JEST | {"pnpm-lock.yaml": "lockfileVersion: '6.0'\n"},
        ["npx --yes pnpm@8 install --frozen-lockfile"],
        "pnpm test",
    ),
    "tests that import the package by its name": Case(
        built("require('shop')\nit('a')"), ["npm install", "npm run build"], "npm test"
    ),
    "tests that import its entry folder": Case(
        built("require('../lib/a')\nit('a')"), ["npm install", "npm run build"], "npm test"
    ),
    "tests that are compiled": Case(
        built("it('a')", "mocha lib/test"), ["npm install", "npm run build"], "npm test"
    ),
    "a package that is linked by its path": Case(
        node({"test": "jest"}, folder="web", dependencies={"shop": "file:../shop"})
        | {"shop/package.json": package(main="lib/a.js", scripts={"build": "tsc"}, **TSC)}
        | {"shop/src/a.ts": "code\n"},
        ["cd web && npm install", "cd shop && npm install", "cd shop && npm run build"],
        "cd web && npm test",
    ),
    # pip
    "a requirements file": Case(APP, REQUIREMENTS, PYTEST),
    "a file for development": Case(
        APP | {"requirements.txt": "flask\n", "requirements-dev.txt": "pytest\n"},
        [*REQUIREMENTS, f"{PIP} -r requirements-dev.txt"],
        PYTEST,
    ),
    "a file that takes in the main one": Case(
        APP | {"requirements-dev.txt": "\ufeff-r requirements.txt\r\nruff  # lint\r\n"},
        [VENV, f"{PIP} -r requirements-dev.txt"],
        PYTEST,
    ),
    "an extra": Case(library(TEST_EXTRA), [VENV, f"{PIP} -e '.[test]'"], PYTEST),
    "a group": Case(
        library("[dependency-groups]\ntest = ['pytest']\n"),
        [VENV, f"{PIP} --upgrade pip", f"{PIP} -e . --group test"],
        PYTEST,
    ),
    "an extra of setup.py": Case(
        CODE | {"setup.py": "QA = ['pytest']\nsetup(extras_require={'qa': QA})\n"},
        [VENV, f"{PIP} -e '.[qa]'"],
        PYTEST,
    ),
    "CI's line, made editable and without CI's own tools": Case(
        library(TEST_EXTRA + "all = ['rich']\n")
        | run("python -m pip install -U pip coveralls", "pip install .[test,all] mock", "pytest"),
        [VENV, f"{PIP} -e '.[test,all]' mock"],
        PYTEST,
    ),
    "the docs' line": Case(
        library(TEST_EXTRA + "dev = ['pytest', 'rich']\n")
        | {"CONTRIBUTING.md": "```sh\npip install shop\npip install -e '.[dev]'\n```\n"},
        [VENV, f"{PIP} -e '.[dev,test]'"],
        PYTEST,
    ),
    "a composite action that another job calls first": Case(
        APP
        | {"ci.txt": "pytest\nflask\n"}
        | workflow({"uses": "./.github/install"}, name="a")
        | job({"uses": "./.github/install"}, "pytest")
        | {".github/install/action.yml": "runs: {steps: [{run: pip install -r ci.txt}]}\n"},
        [VENV, f"{PIP} -r ci.txt"],
        PYTEST,
    ),
    "a step for another system": Case(
        APP | job({"run": "pip install pywin32", "if": "runner.os == 'Windows'"}, "pytest"),
        REQUIREMENTS,
        PYTEST,
    ),
    "a plugin that only the config names": Case(
        APP | {"pytest.ini": "[pytest]\naddopts = --cov=shop\n"},
        [VENV, f"{PIP} -r requirements.txt pytest-cov"],
        PYTEST,
    ),
    "exact versions and the Python that CI tests them with": Case(
        APP
        | {"requirements.txt": "pytest==8.0\n"}
        | job("pytest", strategy={"matrix": {"python-version": ["3.9", "3.11"]}}),
        [f"python3.11 -m venv .venv || {VENV}", REQUIREMENTS[1]],
        PYTEST,
    ),
    "tests that import code which is not installed": Case(
        APP | {"tests/test_cart.py": "from shop import cart\ndef test_a(): pass\n"},
        REQUIREMENTS,
        ".venv/bin/python -m pytest",
    ),
    "CI installs only tox, from a list": Case(
        CODE
        | {"requirements.txt": "flask\n", "ci/tox.txt": "tox\n", "ci/qa.txt": "pytest\nmock\n"}
        | {"tox.ini": "[testenv]\ndeps = -r ci/qa.txt\ncommands = pytest\n"}
        | run("pip install -r ci/tox.txt", "tox -e ${{ matrix.env }}"),
        [
            "python3 -m venv .venv",
            ".venv/bin/pip install -r requirements.txt",
            ".venv/bin/pip install -r ci/tox.txt",
            ".venv/bin/pip install -r ci/qa.txt",
        ],
        ".venv/bin/pytest",
    ),
    "what tox installs, sets and runs": Case(
        library(TEST_EXTRA)
        | run("pip install tox", "tox -e py")
        | {
            "tox.ini": "[testenv]\nextras = test\ndeps =\n  mock >= 5\n  old: six\n  !old: rich\n"
            "setenv =\n  SHOP_MODE = test\ncommands = python -m pytest {posargs}\n"
        },
        [VENV, f"{PIP} -e '.[test]' 'mock>=5' rich"],
        "SHOP_MODE=test .venv/bin/python -m pytest",
    ),
    "nox with a runner of its own": Case(
        {"pyproject.toml": "[project]\nname = 'a'\n", "a.py": "", "test_a.py": "def test(): pass"}
        | {"noxfile.py": "@nox.session\ndef test(session):\n    session.run('stestr', 'run')\n"},
        [VENV, f"{PIP} -e . nox", ".venv/bin/nox -s test --install-only"],
        ".venv/bin/nox -s test",
    ),
    "a script that calls pytest by its name": Case(
        APP | {"scripts/test": "#!/bin/sh\n${PREFIX}pytest\n"} | run("scripts/test"),
        REQUIREMENTS,
        'PATH="$PWD/.venv/bin:$PATH" scripts/test',
    ),
    "the value of an unknown option is no package": Case(
        APP | run("pip install --some-mode fast -r requirements.txt", "pytest"),
        REQUIREMENTS,
        PYTEST,
    ),
    "exact versions of a known year": Case(
        APP | {"requirements.txt": "pytest==7.4\ncertifi==2023.11.17\n"},
        [f"python3.11 -m venv .venv || {VENV}", REQUIREMENTS[1]],
        PYTEST,
    ),
    "exact versions of no known year": Case(
        APP | {"requirements.txt": "pytest==7.4\n"},
        [f"python3.12 -m venv .venv || {VENV}", REQUIREMENTS[1]],
        PYTEST,
    ),
    "a task that starts a Python script by its path": Case(
        CODE
        | {"requirements.txt": "flask\n", "Makefile": "test:\n\t./runtests.py\n"}
        | {"runtests.py": "#!/usr/bin/env python\n"}
        | run("make test"),
        REQUIREMENTS,
        'PATH="$PWD/.venv/bin:$PATH" make test',
    ),
    "tests that only tap's name gives away": Case(
        {"package.json": package(scripts={"test": "tap"}), "lib/a.js": "code\n"}
        | {"tests/test-a.js": "const t = require('tap')\nt.equal(1, 1)\n"},
        ["npm install"],
        "npm test",
    ),
    "a task that calls pytest by its name": Case(
        APP | {"Makefile": "test:\n\tpytest\n"},
        REQUIREMENTS,
        'PATH="$PWD/.venv/bin:$PATH" make test',
    ),
    "Django's static files must be collected": Case(
        DJANGO
        | {"shop/settings.py": "STATIC_ROOT = 'staticfiles'\nB = 'ManifestStaticFilesStorage'"},
        [*REQUIREMENTS, ".venv/bin/python manage.py collectstatic --no-input"],
        ".venv/bin/python manage.py test",
    ),
    "manage.py gets its settings from CI": Case(
        DJANGO | run("python manage.py test --settings=shop.settings.ci"),
        REQUIREMENTS,
        "DJANGO_SETTINGS_MODULE=shop.settings.ci .venv/bin/python manage.py test",
    ),
    # Python's package managers
    "uv": Case(
        UV | {"uv.lock": UV_ENTRY.format(2, "pytest")}, ["uv sync --frozen"], "uv run pytest"
    ),
    "uv's lock has an old version": Case(
        UV | {"uv.lock": UV_ENTRY.format(1, "pytest")},
        ["uv sync --frozen"],
        "UV_FROZEN=1 uv run pytest",
    ),
    "uv's lock lacks a package": Case(
        UV | {"uv.lock": UV_ENTRY.format(2, "nose")},
        ["uv sync --frozen"],
        "UV_FROZEN=1 uv run pytest",
    ),
    "uv with no default groups": Case(
        UV | {"pyproject.toml": UV["pyproject.toml"] + "[tool.uv]\ndefault-groups = []\n"},
        ["uv sync --frozen --group dev"],
        "uv run --group dev pytest",
    ),
    "uv would build the project at each run": Case(
        UV | {"pyproject.toml": UV["pyproject.toml"] + "[tool.uv]\nreinstall-package = ['shop']"},
        ["uv sync --frozen"],
        "UV_NO_SYNC=1 uv run pytest",
    ),
    "uv with CI's extras": Case(
        UV | run("uv sync --locked --all-extras --python 3.12", "uv run pytest"),
        ["uv sync --frozen --all-extras"],
        "uv run pytest",
    ),
    "uv is known only from CI": Case(
        library(TEST_EXTRA) | run("uv sync --extra test", "uv run --extra test pytest"),
        ["uv sync --extra test"],
        "uv run --extra test pytest",
    ),
    "an optional group of Poetry": Case(
        CODE
        | {"pyproject.toml": POETRY.format("shop") + "[tool.poetry.group.test]\noptional = true"},
        ["poetry install --with test"],
        "poetry run pytest",
    ),
    "Poetry has no package to install": Case(
        CODE | {"pyproject.toml": POETRY.format("other")},
        ["poetry install --no-root"],
        "poetry run pytest",
    ),
    "Pipenv": Case(
        CODE | {"Pipfile": "[dev-packages]\npytest = '*'\n", "Pipfile.lock": "{}"},
        ["pipenv sync --dev"],
        "pipenv run pytest",
    ),
    "Hatch": Case(
        library("[tool.hatch.envs.qa]\ndependencies = ['pytest']\nscripts.test = 'pytest'\n")
        | run("hatch run qa:test"),
        ["hatch env create qa"],
        "hatch run qa:test",
    ),
    "conda": Case(
        CODE | {"environment.yml": "name: shop\ndependencies: [pytest]\n"},
        ["conda env update --file environment.yml"],
        "conda run -n shop pytest",
    ),
    # Node
    ".nvmrc": Case(NPM | {".nvmrc": "22"}, ["npm ci"], "npm test"),
    ".tool-versions": Case(NPM | {".tool-versions": "nodejs 22\n"}, ["npm ci"], "npm test"),
    ".tool-versions, with asdf in the README": Case(
        NPM | {".tool-versions": "nodejs 22\n", "README.md": "We use asdf.\n"},
        ["asdf install", "npm ci"],
        "npm test",
    ),
    "an inner manifest that only publishes its folder": Case(
        NPM
        | {"compat/package.json": package(peerDependencies={"a": "1"})}
        | sources("compat/src", "js", 9),
        ["npm ci"],
        "npm test",
    ),
    "a version that tox takes from another setting": Case(
        library()
        | {"tox.ini": "[tox]\nV = 8\n[testenv]\ndeps = pytest>={[tox]V}\ncommands = pytest\n"},
        [VENV, f"{PIP} -e . 'pytest>=8'"],
        PYTEST,
    ),
    "tools of PHP in projects of their own": Case(
        {
            "composer.json": package(
                **{"require-dev": {"bamarni/composer-bin-plugin": "1", "phpunit/phpunit": "9"}}
            ),
            "vendor-bin/psalm/composer.json": "{}",
            "phpunit.xml": "<phpunit/>",
            "src/Cart.php": "code\n",
            "tests/CartTest.php": "class CartTest extends TestCase {}\n",
        },
        ["composer install --no-interaction", "composer bin all install --no-interaction"],
        "vendor/bin/phpunit",
    ),
    "npm's lock is stale": Case(
        NPM | {"package-lock.json": NPM_LOCK}, ["npm install --no-save"], "npm test"
    ),
    "CI's option for npm": Case(
        NPM | run("npm i -g npm", "npm ci --legacy-peer-deps --no-audit", "npm test"),
        ["npm ci --legacy-peer-deps"],
        "npm test",
    ),
    "Yarn 1": Case(
        node({"test": "jest"}) | {"yarn.lock": ""}, ["yarn install --frozen-lockfile"], "yarn test"
    ),
    "a later Yarn": Case(
        node({"test": "jest"}) | {"yarn.lock": "", ".yarnrc.yml": ""},
        ["yarn install --immutable"],
        "yarn test",
    ),
    "a package that another imports": Case(
        WORKSPACE,
        ["pnpm install --frozen-lockfile", "cd packages/types && pnpm build"],
        "pnpm test",
    ),
    "CI builds it": Case(
        WORKSPACE | run("pnpm install", "pnpm build", "pnpm test"),
        ["pnpm install --frozen-lockfile", "pnpm build"],
        "pnpm test",
    ),
    "CI's tests do without the build": Case(
        WORKSPACE | run("pnpm test", "pnpm build"), ["pnpm install --frozen-lockfile"], "pnpm test"
    ),
    "a build would change committed files": Case(
        node({"test": "jest", "build": "tsc"}, main="lib/a.js")
        | {"dist/a.js": ""}
        | run("npm run build", "npm test"),
        ["npm install"],
        "npm test",
    ),
    "Prisma's client": Case(
        node({"test": "jest"}, "prisma") | {"prisma/schema.prisma": ""},
        ["npm install", "npx prisma generate"],
        "npm test",
    ),
    "the install generates it": Case(
        node({"test": "jest", "postinstall": "prisma generate"}, "prisma")
        | {"prisma/schema.prisma": ""},
        ["npm install"],
        "npm test",
    ),
    # Several parts, and other ecosystems
    "two parts": Case(
        within("api", APP | sources("shop", "py", 9)) | within("web", NPM),
        [f"cd api && {VENV}", f"cd api && {REQUIREMENTS[1]}", "cd web && npm ci"],
        f"cd api && {PYTEST}",
    ),
    "two ecosystems at the root": Case(
        UV | {"package.json": package(scripts={"build": "vite build"}), "package-lock.json": "{}"},
        ["uv sync --frozen", "npm ci"],
        "uv run pytest",
    ),
    "Ruby": Case(
        {
            "Gemfile": "gem 'rspec'",
            "Gemfile.lock": "",
            ".rspec": "",
            ".nvmrc": "22",
            "lib/a.rb": "code",
        }
        | {"spec/a_spec.rb": "describe A do\n it 'a'\nend"},
        ["BUNDLE_FROZEN=true bundle install"],
        "bundle exec rspec",
    ),
    "devbox": Case(
        GO | {"devbox.json": '{"packages": ["go@1.23"]}'},
        ["devbox install"],
        "devbox run -- go test ./...",
    ),
    "devbox is optional, as CI shows": Case(
        GO | {"devbox.json": '{"packages": ["go@1.23"]}'} | run("go test ./..."),
        [],
        "go test ./...",
    ),
    "devenv": Case(
        NPM | {"devenv.nix": "{ packages = [ pkgs.nodejs_22 ]; }"},
        ["devenv shell -- true", "devenv shell -- npm ci"],
        "devenv shell -- npm test",
    ),
    "CI uses the flake": Case(
        GO | {"flake.nix": "mkShell { packages = [ go ]; }"} | run("nix develop -c go test ./..."),
        ["nix develop --command true"],
        "nix develop --command go test ./...",
    ),
    "nothing uses the flake": Case(
        NPM | {"flake.nix": "mkShell { packages = [ nodejs ]; }"}, ["npm ci"], "npm test"
    ),
    # The project's own task
    "make init": Case(
        UV | {"Makefile": "init:\n\tuv sync\n\tmkdir -p data\n"},
        ["UV_FROZEN=1 make init"],
        "uv run pytest",
    ),
    "make init, with no lock file of uv's": Case(
        library("[dependency-groups]\ndev = ['pytest']\n")
        | {"Makefile": "init:\n\tuv sync\n", "pylock.toml": ""}
        | run("uv run pytest"),
        ["make init"],
        "uv run pytest",
    ),
    "make init calls pip by its name": Case(
        APP | {"Makefile": "init:\n\tpip install -r requirements.txt\n"},
        [VENV, 'PATH="$PWD/.venv/bin:$PATH" make init'],
        PYTEST,
    ),
    "make venv": Case(
        APP | {"Makefile": "venv:\n\tpython3 -m venv venv\ntest:\n\tvenv/bin/pytest\n"},
        ["make venv", "venv/bin/pip install -r requirements.txt"],
        "make test",
    ),
    "make setup reaches outside the clone": Case(
        UV | {"Makefile": "setup:\n\tuv sync\n\tsudo apt install jq\n"},
        ["uv sync --frozen"],
        "uv run pytest",
    ),
    "make setup would overwrite .env": Case(
        UV | {"Makefile": "setup:\n\tuv sync\n\tcp .env.example .env\n", ".env.example": "A=1"},
        [COPY_ENV, "uv sync --frozen"],
        "uv run pytest",
    ),
    # The rest of CI's job
    "submodules": Case(
        NPM | {".gitmodules": '[submodule "a"]\n\tpath = spec-data\n'},
        ["git submodule update --init --recursive", "npm ci"],
        "npm test",
    ),
    "CI copies a sample, makes a folder and deploys": Case(
        NPM
        | {".env.example": "A=1", "config/store.js": "open('./data/db')\n"}
        | run("cp .env.example .env", "mkdir data ~/x", "npx vercel deploy", "npm test"),
        [COPY_ENV, "npm ci", "mkdir -p data"],
        "npm test",
    ),
    "CI's tests do without the sample": Case(
        NPM | {".env.example": "A=1"} | run("npm test"), ["npm ci"], "npm test"
    ),
    "only a folder of requirements": Case(
        CODE
        | {
            "requirements/base.txt": "flask\n",
            "requirements/test.txt": "-r base.txt\npytest\n",
        },
        [VENV, f"{PIP} -r requirements/test.txt"],
        PYTEST,
    ),
    "a folder of requirements below the root": Case(
        within("api", SITE | {"requirements/common.txt": "django\n"}),
        [f"cd api && {VENV}", f"cd api && {PIP} -r requirements/common.txt"],
        "cd api && .venv/bin/python manage.py test",
    ),
    "requirements in prose": Case(
        GO | {"requirements/base.txt": "The cart shall add up.\n"}, [], "go test ./..."
    ),
    "literal variables": Case(
        NPM
        | {"src/config.js": "use(env.DATABASE_URL);\nuse(env.API_URL);\nuse(env.TOKEN);\n"}
        | job(
            {"run": "npm test", "env": {"TZ": "UTC"}},
            env={
                "DATABASE_URL": "postgres://localhost/db?a=1&b=2",
                "API_URL": "https://staging.shop.io",
                "TOKEN": "${{ secrets.TOKEN }}",
                "FORCE_COLOR": "1",
                "NODE_VERSION": "22",
                "UPDATE_SNAPSHOTS": "1",
            },
        ),
        ["npm ci"],
        "DATABASE_URL='postgres://localhost/db?a=1&b=2' TZ=UTC npm test",
    ),
}

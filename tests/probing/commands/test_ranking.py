"""Each rule of the ranking has a small repository whose commands that rule alone decides.

A case is the kind of command, the files, and all the commands that are found.
"""

import pytest

from agentteam.probing.commands.ranking import objections, points, winners
from agentteam.repo.repo import Repo
from tests.support.probing import (
    GO,
    JAVA,
    PYTHON,
    RUBY,
    RUST,
    commands,
    node,
    package,
    run,
    sources,
    within,
    workflow,
)

GRADLE = JAVA | {"build.gradle": ""}
GEM = RUBY | {"Rakefile": "require 'bundler/gem_tasks'\n"}
TWO_RAKE_SUITES = "Rake::TestTask.new(:test)\nRake::TestTask.new(:engine_test)\n"
TWO_RAKE_SUITES += "task default: [:test, :engine_test]\n"
MANY_CHECKS = ",".join(f"SA{number}" for number in range(1000, 1016))
FIXING_HOOKS = "repos:\n  - hooks:\n      - id: golangci-lint\n      - id: end-of-file-fixer\n"


def make(**recipes):
    return {"Makefile": "".join(f"{name}:\n\t{recipe}\n" for name, recipe in recipes.items())}


def guide(command):
    return {"CONTRIBUTING.md": f"Run `{command}`.\n"}


def go_api(size):
    return within("api", GO | sources("pkg", "go", size))


def node_web(size, test):
    return node({"test": test}, folder="web") | sources("web/src", "js", size)


TWO_ALIKE = GO | make(unit="go test ./...", spec="go test ./...")
TWO_RUNNERS = node({"unit": "jest", "specs": "mocha"})
# With no manifest, neither is a project that would have a winner of its own.
TWO_LANGUAGES = make(unit="pytest", specs="npx jest") | {
    "tests/test_a.py": "def test_a(): pass\n",
    "src/a.test.js": "test('a', () => {})\n",
}

POINT_CASES = {
    "default with more suites": (
        "test",
        RUBY | {"Rakefile": TWO_RAKE_SUITES} | run("bundle exec rake"),
        ["bundle exec rake"],
    ),
    "kept for releases": (
        "test",
        GO
        | make(test="go test ./... && ./matrix")
        | {"CONTRIBUTING.md": "Before a release, run `make test`.\n"},
        ["go test ./..."],
    ),
    "second build system": (
        "test",
        {"CMakeLists.txt": "enable_testing()\nadd_test(NAME a COMMAND a)\n", "MODULE.bazel": ""}
        | {"src/a.cpp": "code\n", "test/a_test.cpp": "TEST(A, b) {}\n"}
        | {"README.md": "It is built with CMake.\n"},
        ["cmake -B build && cmake --build build && ctest --test-dir build --no-tests=error"],
    ),
    "whole matrix": (
        "test",
        PYTHON
        | {"tox.ini": "[tox]\nenvlist = py312, py313\n[testenv]\ncommands = pytest\n"}
        | make(test="tox"),
        ["pytest"],
    ),
    "reinstalls": (
        "test",
        PYTHON
        | {"tox.ini": "[testenv:test]\ncommands = pytest\n", "pytest.ini": ""}
        | run("tox -e test"),
        ["pytest"],
    ),
    "named exactly": ("test", GO | make(test="go test ./..."), ["make test"]),
    "named by a synonym": ("test", GO | make(unit="go test ./..."), ["make unit"]),
    "named for the usual tool": ("lint", RUST | make(clippy="cargo clippy"), ["make clippy"]),
    "named in part": ("test", node({"test:api": "jest"}, "jest"), ["npm run test:api"]),
    "any other task": (
        "test",
        node({"verify": "jest"}, "jest") | run("npm run verify"),
        ["npm run verify"],
    ),
    "unused secondary runner": (
        "test",
        PYTHON | {"tox.ini": "[testenv:unit]\ncommands = nose2\n"},
        ["pytest"],
    ),
    "usual command": ("test", GO | make(verify="go test ./..."), ["go test ./..."]),
    "in place of a script": ("test", node({"verify": "jest"}, "jest"), ["npx jest"]),
    "long": ("lint", GO | run(f"staticcheck -checks {MANY_CHECKS} ./..."), ["go vet ./..."]),
    "in CI": ("test", TWO_ALIKE | run("make spec"), ["make spec"]),
    "in the docs": ("test", TWO_ALIKE | guide("make spec"), ["make spec"]),
    "reached from CI": ("test", TWO_RUNNERS | run("npx mocha"), ["npm run specs"]),
    "reached from the docs": ("test", TWO_RUNNERS | guide("npx mocha"), ["npm run specs"]),
    "required": (
        "test",
        GO | make(verify="go test ./...") | {"AGENTS.md": "Always use `make verify`."},
        ["make verify"],
    ),
    "unlike CI": (
        "lint",
        RUST | make(lint="cargo clippy") | run("cargo clippy -- -D warnings"),
        ["cargo clippy -- -D warnings"],
    ),
    "other runner than CI": (
        "test",
        PYTHON | make(test="nosetests") | {"pytest.ini": ""} | run("pytest"),
        ["pytest"],
    ),
    "without the settings of CI": (
        "test",
        PYTHON
        | {"scripts/test-sqlite.sh": "#!/bin/sh\nexport ORM_CONF=tests.sqlite\npytest --cov=a\n"}
        | run("sh scripts/test-sqlite.sh"),
        ["sh scripts/test-sqlite.sh"],
    ),
    "secret in CI": (
        "test",
        node({"test": "jest", "unit": "jest unit"})
        | workflow(
            {"run": "npm test", "env": {"KEY": "${{ secrets.KEY }}"}}, {"run": "npm run unit"}
        ),
        ["npm run unit"],
    ),
    "needs_services": ("test", node({"test": "playwright test", "unit": "jest"}), ["npm run unit"]),
    "needs_secrets": ("test", node({"test": "op run -- jest", "unit": "jest"}), ["npm run unit"]),
    "rewrite": ("test", node({"test": "prettier -w . && jest", "unit": "jest"}), ["npm run unit"]),
    "may_rewrite": ("lint", GO | {".pre-commit-config.yaml": FIXING_HOOKS}, ["go vet ./..."]),
    "install": ("test", node({"unit": "npm ci && jest", "specs": "jest"}), ["npm run specs"]),
    "install_product": (
        "test",
        JAVA
        | {"pom.xml": "<project/>"}
        | {"CONTRIBUTING.md": "Run `mvn install`.\n"}
        | run("mvn install")
        | make(test="mvn install"),
        ["mvn test"],
    ),
    "coverage": ("test", node({"unit": "jest --coverage", "specs": "jest"}), ["npm run specs"]),
    "partial": (
        "test",
        node({"test:a": "jest src/a.test.js", "test:api": "jest"}),
        ["npm run test:api"],
    ),
    "secondary": ("lint", node({"lint": "knip", "lint:js": "eslint ."}), ["npm run lint:js"]),
    "compiler_only": ("lint", GO | make(lint_go="staticcheck ./..."), ["make lint_go"]),
    "guessed": ("test", node({"test": "odd", "unit": "jest"}), ["npm run unit"]),
    "stand-in": (
        "lint",
        node({"typecheck": "tsc --noEmit", "lint:js": "eslint ."}),
        ["npm run lint:js"],
    ),
    "tests and more": (
        "test",
        node({"unit": "eslint . && jest", "specs": "jest"}),
        ["npm run specs"],
    ),
    "related job": (
        "build",
        node({"compile": "tsup && typedoc", "build:all": "tsup"}),
        ["npm run build:all"],
    ),
    "unrelated job": (
        "lint",
        node({"lint": "eslint . && jest", "lint:js": "eslint ."}),
        ["npm run lint:js"],
    ),
    "named for one part": (
        "test",
        node({"test:a:b:c": "odd", "test:everything": "odd"}),
        ["npm run test:everything"],
    ),
    "lints one thing by name": (
        "lint",
        GEM
        | make(lint_views="odd")
        | {".standard.yml": ""}
        | run("make lint_views")
        | guide("make lint_views"),
        ["bundle exec standardrb", "make lint_views"],
    ),
    "step of the tests": (
        "test",
        GO
        | {"Makefile": "test: test-unit b\ntest-unit:\n\tgo test ./...\nb:\n\tgo test ./b/...\n"}
        | run("make test-unit")
        | guide("make test-unit"),
        ["make test"],
    ),
    "covers a part": (
        "test",
        TWO_LANGUAGES | sources("src", "js", 14) | sources("a", "py", 6),
        ["make specs"],
    ),
    "covers little": ("test", TWO_LANGUAGES | sources("src", "js", 20), ["make specs"]),
}

OBJECTION_CASES = {
    "runner without config": (
        "test",
        {"package.json": package(workspaces=["web"], devDependencies={"jest": "1"})}
        | node({"test": "jest"}, folder="web")
        | run("npm test --workspace=web"),
        ["cd web && npm test"],
    ),
    "leaves pages behind": (
        "docs",
        node({"docs": "typedoc src/a.js"}) | {"docs/index.html": "<html>\n"},
        [],
    ),
    "adds a dependency": (
        "lint",
        {"composer.json": package(scripts={"lint": "composer require a/b && phpcs"}), "a.php": "a"},
        [],
    ),
    "prepares on the way": (
        "lint",
        sources("src", "sh", 3)
        | make(clean="rm -f a", sift="shellcheck src/*.sh")
        | run("make clean sift")
        | guide("make clean sift"),
        ["make sift"],
    ),
    "for another runtime": ("lint", node({"lint:deno": "deno lint src"}), []),
    "named as a test": ("lint", node({"test:old": "npm ci && oxlint old"}), []),
    "docs of a minor part": (
        "docs",
        GO
        | sources("pkg", "go", 9)
        | within("elixir", {"mix.exs": 'defp deps, do: [{:ex_doc, "1"}]\n', "lib/a.ex": "a\n"}),
        [],
    ),
    "calls what is missing": ("test", node({"test": "npm run gone; jest"}), []),
    "always fails": ("test", node({"test": "jest; exit 1"}), []),
    "watches": ("test", node({"test": "jest --watch"}), []),
    "watches in a terminal": ("test", node({}) | make(test="npx vitest"), []),
    "asks first": ("lint", node({}) | {"justfile": "[confirm]\nlint:\n  oxlint\n"}, []),
    "one platform": ("lint", node({}) | {"justfile": "[macos]\nlint:\n  oxlint\n"}, []),
    "reaches outside": ("test", node({"test": "jest && git push"}), []),
    "rewrites": ("lint", node({"lint": "eslint --fix ."}), []),
    "chore": ("test", node({"test:bench": "jest"}), []),
    "misses the change": (
        "scan",
        GO | make(secrets="gitleaks detect"),
        ["gitleaks dir . --redact --verbose"],
    ),
    "forbidden": ("test", GO | {"AGENTS.md": "Do not run `go test ./...`."}, []),
    "driven by another tool": ("test", PYTHON | {"pants.toml": ""}, ["pants test ::"]),
    "other formatter in CI": (
        "format_check",
        RUST | make(all="rustfmt +nightly --check src/lib.rs; cargo clippy") | run("make all"),
        [],
    ),
    "no tests": ("test", {"go.mod": "module a\n", "a.go": "package a\n"}, []),
    "outside the code": (
        "lint",
        within("sample-app", GO),
        [],
    ),
    "platform shell": ("test", {"app.json": "{}"} | within("android", GRADLE), []),
    "releases a bundled package": (
        "release",
        RUBY | sources("app", "rb", 40) | within("gems/a", GEM),
        [],
    ),
    "no code": ("typecheck", GO | make(typecheck="mypy ."), []),
    "no project": ("lint", go_api(1) | run("staticcheck ./..."), ["cd api && go vet ./..."]),
    "no linter set up": ("lint", GRADLE | run("gradle check"), []),
    "secondary check of a part": ("lint", node({"lint": "knip"}, folder="web"), []),
    "mainly another job": ("typecheck", node({"verify": "tsc --noEmit && jest"}), []),
    "lints on the way": ("lint", node({"dist": "oxlint && tsup"}), []),
    "step of the build": ("typecheck", node({"build:types": "tsc --noEmit && odd -o lib"}), []),
    "not the named task": ("build", node({"bundle": "tsup"}), []),
    "not named for the docs": ("docs", node({"docs:check": "typedoc"}), []),
    "only a Doxyfile": ("docs", {"Doxyfile": ""} | sources("src", "c", 3), []),
    "config is gone": ("test", node({"test": "jest --config src/old.json"}), []),
    "may serve the docs": ("docs", GO | make(docs="duty docs"), []),
    "lints only workflows": ("lint", make(lint="actionlint") | sources("src", "py", 3), []),
    "release needs arguments": (
        "release",
        {"scripts/release.sh": "#!/bin/sh\nNAME=$1\nFOLDER=$2\nnpm publish\n"},
        [],
    ),
    "allowed to fail": (
        "typecheck",
        node({"typecheck": "tsc --noEmit"})
        | workflow({"run": "npm run typecheck", "continue-on-error": True}),
        [],
    ),
    "types only declared": (
        "typecheck",
        node({}, "typescript") | sources("src", "js", 9) | {"tsconfig.json": "{}", "a.d.ts": "a"},
        [],
    ),
    "wrapped by a script": (
        "typecheck",
        PYTHON
        | {"pyproject.toml": "[project]\nname = 'a'\ndependencies = ['mypy']\n[tool.mypy]\n"}
        | {"tools/run-mypy": "#!/usr/bin/env python3\n"}
        | {".pre-commit-config.yaml": "repos:\n  - hooks:\n      - id: mypy\n"}
        | run("./tools/run-mypy"),
        [],
    ),
    "released by CI": ("release", node({"release": "npm publish"}) | run("npm run release"), []),
    "only set up": (
        "format_check",
        node({"lint": "eslint ."}, "prettier") | {".prettierrc": "{}"} | run("npm run lint"),
        [],
    ),
    "not installed": (
        "lint",
        PYTHON | make(lint="flake8") | {"uv.lock": '[[package]]\nname = "pytest"\n'},
        [],
    ),
    "built only by its host": (
        "docs",
        GO | sources("docs/content", "md", 5) | {"docs/hugo.toml": "baseURL = 'a'\n"},
        [],
    ),
    "builds only a reference": (
        "docs",
        node({"docs": "typedoc"}, "typedoc")
        | sources("docs/src", "md", 5)
        | {"docs/book.toml": "[book]\n[preprocessor.odd]\n"},
        [],
    ),
    "not the docs' site": (
        "docs",
        PYTHON
        | sources("docs", "rst", 10)
        | sources("docsv", "md", 10)
        | node({"docs:build": "vitepress build"}, folder="docsv"),
        [],
    ),
    "not in the release guide": ("release", GEM | {"RELEASING.md": "Push a tag.\n"}, []),
    "doubtful release": ("release", GO | {"Makefile": "release:\n\tpack --all\n"}, []),
    "vague name": ("lint", node({"model-check": "odd"}), []),
    "named for a secondary check": (
        "lint",
        node({"lint:dockerfile": "odd"}) | run("npm run lint:dockerfile"),
        [],
    ),
    "only in CI": ("docs", node({}) | run("npx typedoc"), []),
    "for one target": ("typecheck", node({}) | run("npx tsc --noEmit -p a.json"), []),
    "only in a README": (
        "lint",
        GO | {"README.md": "## Development\n\nRun `staticcheck ./...`.\n"},
        ["go vet ./..."],
    ),
}

NEEDLESS_CASES = {
    "unproven in a minor project": (
        "lint",
        GO
        | sources("pkg", "go", 90)
        | node({"lint": "eslint ."}, folder="npm")
        | run("go vet ./..."),
        ["go vet ./..."],
    ),
    "covered by the workspace": (
        "test",
        PYTHON
        | {"pyproject.toml": "[project]\nname = 'a'\n[tool.uv.workspace]\nmembers = ['b']\n"}
        | within("b", PYTHON),
        ["uv run pytest"],
    ),
    "replaced by the root's task": (
        "test",
        go_api(1) | make(test="cd api && go test -race ./..."),
        ["make test"],
    ),
    "all that the root's task calls": (
        "test",
        node_web(1, "jest") | make(test="cd web && npm test"),
        ["make test"],
    ),
    "repeats the root": (
        "lint",
        GO
        | {".golangci.yml": "", "cmd/main.go": "package main\n"}
        | {"CONTRIBUTING.md": "```sh\ncd cmd\ngolangci-lint run --timeout 10m\n```\n"},
        ["golangci-lint run"],
    ),
    "below the same format check": ("format_check", GO | go_api(3), ["gofmt -l ."]),
    "guessed below a script": (
        "lint",
        node({"lint": "eslint ."}) | within("demo2", node({}, "eslint") | {"eslint.config.js": ""}),
        ["npm run lint"],
    ),
    "checks only the website": (
        "lint",
        GO
        | sources("pkg", "go", 9)
        | node({"lint": "oxlint"}, folder="www")
        | guide("cd www && npm run lint"),
        ["go vet ./..."],
    ),
    "stands in below a linter": (
        "lint",
        node({"lint": "oxlint"}) | node({"format:check": "prettier -c ."}, folder="web"),
        ["npm run lint"],
    ),
    "usual in a minor project": (
        "lint",
        GO | sources("pkg", "go", 60) | within("pkg/ext", GO),
        ["go vet ./..."],
    ),
}

LAST_RESORT_CASES = {
    "a sample of a guide": (
        "test",
        GO | {"pkg/b_test.go": GO["a_test.go"]} | guide("cd pkg && go test -run TestA"),
        ["go test ./..."],
    ),
    "a rig of CI": (
        "test",
        PYTHON
        | {"a/run_tests.sh": "docker run image pytest\n", "a/test_b.py": "def test_b(): pass\n"}
        | run("cd a && ./run_tests.sh"),
        ["pytest"],
    ),
    "only has test in its name": (
        "test",
        node({"test": "jest"}, folder="web")
        | {"scripts/report-test-health.js": "code\n"}
        | run("node scripts/report-test-health.js"),
        ["cd web && npm test"],
    ),
    "inside the tests": ("test", GO | within("tests/b", GO), ["go test ./..."]),
    "a browser suite": ("test", GO | node_web(3, "playwright test"), ["go test ./..."]),
    "only a secondary check": (
        "lint",
        node({"lint": "eslint ."}, folder="web") | run("codespell"),
        ["cd web && npm run lint"],
    ),
}

API_TESTS = "cd api && go test ./..."
WEB_TESTS = "cd web && npm test"
IMPORTANCE_CASES = {
    "own score": (
        "test",
        go_api(14) | node_web(6, "jest") | run(WEB_TESTS) | guide(WEB_TESTS),
        [WEB_TESTS, API_TESTS],
    ),
    "share of the repository": ("test", go_api(14) | node_web(6, "jest"), [API_TESTS, WEB_TESTS]),
    "at the root": (
        "test",
        GO | sources("pkg", "go", 9) | node_web(11, "jest"),
        ["go test ./...", WEB_TESTS],
    ),
    "front end of a server": (
        "test",
        go_api(6) | node({"test": "jest"}, folder="ui") | sources("ui/src", "js", 14),
        [API_TESTS, "cd ui && npm test"],
    ),
    "needs services or stands in": (
        "lint",
        go_api(6)
        | node({"typecheck": "tsc --noEmit"}, folder="web")
        | sources("web/src", "ts", 14),
        ["cd api && go vet ./...", "cd web && npm run typecheck"],
    ),
}

TABLES = [
    (points.POINT_RULES, POINT_CASES),
    (objections.OBJECTIONS, OBJECTION_CASES),
    (winners.NEEDLESS, NEEDLESS_CASES),
    (winners.LAST_RESORTS, LAST_RESORT_CASES),
    (winners.IMPORTANCE, IMPORTANCE_CASES),
]


def each_rule():
    for rules, cases in TABLES:
        for name in rules:
            yield pytest.param(rules, name, cases.get(name), id=name)


@pytest.mark.parametrize(("rules", "name", "case"), list(each_rule()))
def test_a_rule_alone_decides_its_case(make_folder, monkeypatch, rules, name, case):
    assert case, "Give the rule a case in this file, or delete the rule."
    kind, files, expected = case
    root = make_folder(files)
    assert commands(Repo(root), kind) == expected

    # Deleting the rule instead would change the order of the table for the tests that follow.
    no_opinion = [] if rules is points.POINT_RULES else 0
    monkeypatch.setitem(rules, name, lambda *_: no_opinion)
    assert commands(Repo(root), kind) != expected


def test_no_case_has_lost_its_rule():
    for rules, cases in TABLES:
        assert cases.keys() - rules.keys() == set()

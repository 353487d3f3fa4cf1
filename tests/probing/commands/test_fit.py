"""An ecosystem's usual command is fitted to the project, or left out where it cannot work."""

import pytest

from agentteam.probing.facts import Fact
from agentteam.repo.repo import Repo
from agentteam.team.commands_view import shown_command
from tests.support.probing import GO, JAVA, RUST, commands, run, within

PHP = {"src/A.php": "<?php\n", "phpstan.neon": ""}
C = {"a.c": "code\n", "test/test_a.c": "assert(1);\n"}
DOTNET = {"A.sln": "", "A/A.csproj": "", "A/A.cs": "code\n", "A.Tests/ATests.cs": "[Fact]\n"}
SWIFT = {"Sources/A/A.swift": "code\n", "Tests/ATests/ATests.swift": "func testA() {}\n"}
ELIXIR = {"mix.exs": '{:credo, "~> 1.7"}', "lib/a.ex": "code\n"}
BACKENDS = RUST | run("cargo test --features a,b", "cargo test --features a")
NIGHTLY_STYLE = RUST | {"rustfmt.toml": "wrap_comments = true\n"}
GINKGO = {
    "go.mod": "module a\nrequire github.com/onsi/ginkgo/v2 v2.1.0\n",
    "a_test.go": 'import "github.com/onsi/ginkgo/v2"\nvar _ = Describe("a")\n',
}
EACH_MODULE = "DIRS = . ./b\ntest:\n\t$(foreach dir,$(DIRS),(cd $(dir) && go test ./...) &&) true\n"

CASES = {
    "a crate that is never tested without a feature": (
        BACKENDS,
        "test",
        ["cargo test --features a"],
    ),
    "one test behind a feature": (BACKENDS, "single_test", ["cargo test --features a test_name"]),
    "clippy on the tests too": (
        RUST | run("cargo clippy --tests -- -D warnings", "cargo clippy -- -W clippy::pedantic"),
        "lint",
        ["cargo clippy --tests -- -D warnings"],
    ),
    "settings that stable rustfmt passes over": (NIGHTLY_STYLE, "format_check", []),
    "the same on a pinned nightly": (
        NIGHTLY_STYLE | {"rust-toolchain": "nightly"},
        "format_check",
        ["cargo fmt --all --check"],
    ),
    "vendored Go": (GO | {"vendor/modules.txt": ""}, "format_check", []),
    "a linter that checks the format": (
        GO | {".golangci.yml": "formatters:\n  enable:\n    - gofumpt\n"},
        "format_check",
        [],
    ),
    "Ginkgo": (
        GO | GINKGO,
        "single_test",
        [
            "go test ./path/to/package -ginkgo.focus 'test name'",
            "go test ./path/to/package -run TestName",
        ],
    ),
    "a loop of make over the modules": (
        GO | within("b", GO) | {"Makefile": EACH_MODULE},
        "test",
        ["make test"],
    ),
    "a module of test support": (GO | within("internal/testing", GO), "test", ["go test ./..."]),
    "Maven modules": (
        within("a", JAVA) | {"pom.xml": "<project><modules><module>a</module></modules></project>"},
        "single_test",
        ["mvn test -Dtest=ClassName#methodName -Dsurefire.failIfNoSpecifiedTests=false"],
    ),
    "Android": (
        within("app", JAVA | {"src/main/AndroidManifest.xml": ""}) | {"build.gradle": ""},
        "single_test",
        [],
    ),
    "dotnet's newer test platform": (
        DOTNET | {"global.json": '{"test": {"runner": "Microsoft.Testing.Platform"}}'},
        "single_test",
        [],
    ),
    "one runner for all of CTest": (
        C | {"CMakeLists.txt": "enable_testing()\nadd_test(NAME all COMMAND all)\n"},
        "single_test",
        [],
    ),
    "Meson": (C | {"meson.build": ""}, "test", ["meson setup build && meson test -C build"]),
    "a package for iOS alone": (
        SWIFT | {"Package.swift": "platforms: [.iOS(.v15)]"} | run("xcodebuild -list"),
        "test",
        [],
    ),
    "settings of a checker that Composer lacks": (PHP | {"composer.json": "{}"}, "typecheck", []),
    "a checker that another package brings": (
        PHP | {"composer.json": '{"require-dev": {"larastan/larastan": "3"}}'},
        "typecheck",
        ["vendor/bin/phpstan analyse"],
    ),
    "a linter that is installed, and that CI passes over": (
        ELIXIR | run("mix format --check-formatted"),
        "lint",
        ["mix format --check-formatted"],
    ),
}


@pytest.mark.parametrize(("files", "kind", "expected"), CASES.values(), ids=CASES)
def test_the_command_fits_the_project(make_folder, files, kind, expected):
    assert commands(Repo(make_folder(files)), kind) == expected


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        ("gofmt -l .", "`gofmt -l .` (must print nothing)"),
        ("cd a && go tool gofumpt -d .", "`cd a && go tool gofumpt -d .` (must print nothing)"),
        ('test -z "$( gofmt -l . )"', '`test -z "$( gofmt -l . )"`'),
        ("make gofmt", "`make gofmt`"),
    ],
)
def test_a_check_that_cannot_fail_says_what_to_look_for(command, shown):
    assert shown_command(Fact("format_check_command", command, ()), command) == shown

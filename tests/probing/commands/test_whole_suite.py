"""The test command reaches the whole suite, and a narrow one is told only if it works."""

import pytest

from agentteam.repo.repo import Repo
from tests.support.probing import GO, JAVA, PYTHON, commands, node, package, run

FAILSAFE = JAVA | {"pom.xml": "<artifactId>maven-failsafe-plugin</artifactId>"}
INHERITED_TARGETS = {
    "A.sln": "",
    "src/A/A.cs": "code\n",
    "src/A/A.csproj": "<Project/>",
    "test/A.Tests/A.Tests.csproj": "<Project/>",
    "test/A.Tests/CartTests.cs": "[Fact]\n",
    "test/Directory.Build.props": '<TargetFrameworks>net48;net9.0</TargetFrameworks> "xunit"',
}
STALE_SCRIPT = {
    "composer.json": package(scripts={"test": "vendor/bin/phpunit && vendor/bin/psalm"}),
    "composer.lock": '{"name": "phpunit/phpunit", "require-dev": {"vimeo/psalm": "1"}}',
    "phpunit.xml": "",
    "src/A.php": "code\n",
    "tests/ATest.php": "function testA() {}\n",
}
MULTIPLATFORM = JAVA | {"build.gradle": "", "core/src/commonMain/A.kt": "code\n"}
BROWSER_SUITE = node({"test": "playwright test"}, folder="tests")
FORWARDING = {"package.json": package(scripts={"test": "cd tests && npm test"})}
HOOK = {".pre-commit-config.yaml": "repos:\n  - hooks:\n      - id: ruff\n"}
COMPILED = {"test": "tsc && npm run fast", "fast": "mocha"}

CASES = {
    "Failsafe, which CI runs": ("test", FAILSAFE | run("mvn -B install"), ["mvn verify"]),
    "Failsafe, which CI leaves out": ("test", FAILSAFE | run("mvn test"), ["mvn test"]),
    "inherited targets": ("test", INHERITED_TARGETS, ["dotnet test -f net9.0"]),
    "a tool that is no longer locked": ("test", STALE_SCRIPT, ["vendor/bin/phpunit"]),
    "a runner that is not locked": (
        "test",
        node({"test": "vitest run"}) | {"pnpm-lock.yaml": "lockfileVersion: '9.0'\n"},
        ["pnpm test"],
    ),
    "a forwarded browser suite": ("test", GO | BROWSER_SUITE | FORWARDING, ["go test ./..."]),
    "multiplatform with no common tests": ("single_test", MULTIPLATFORM, []),
    "compiled tests": ("single_test", node(COMPILED, "mocha") | {"tsconfig.json": "{}"}, []),
    "unknown build tags": (
        "single_test",
        GO | {"b_test.go": "//go:build search\nfunc TestB(t *testing.T) {}\n"},
        [],
    ),
    "a formatter with no hook": (
        "format_check",
        PYTHON | HOOK | {"requirements-dev.txt": "black\n"},
        [],
    ),
}


@pytest.mark.parametrize(("kind", "files", "expected"), CASES.values(), ids=CASES)
def test_commands(make_folder, kind, files, expected):
    assert commands(Repo(make_folder(files)), kind) == expected

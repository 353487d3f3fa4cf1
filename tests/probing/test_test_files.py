import pytest

from agentteam.probing.engine import probe
from agentteam.probing.testing import files as finder
from tests.support.probing import package, values

PYTHON, SCRIPT = "def test_a(): ...", "it('works', () => {})"


@pytest.mark.parametrize(
    ("path", "content", "framework"),
    [
        ("tests/test_a.py", PYTHON, "pytest"),
        ("tool/test_a.py", '"""Needs no pytest."""\nclass A(unittest.TestCase): ...', "unittest"),
        ("src/a.test.ts", f"import {{ it }} from 'vitest'\n{SCRIPT}", "vitest"),
        ("src/a.test.js", f"jest.mock('a')\n{SCRIPT}", "jest"),
        ("test/a.js", f"require('mocha')\n{SCRIPT}", "mocha"),
        ("test.js", "import test from 'ava'\ntest('a', t => {})", "ava"),
        ("test/a.mjs", f"import {{ it }} from 'node:test'\n{SCRIPT}", "node-test"),
        ("a.test.ts", f"import {{ it }} from 'bun:test'\n{SCRIPT}", "bun-test"),
        ("a_test.ts", "Deno.test('a', () => {})", "deno-test"),
        ("e2e/a.spec.ts", "import { test } from '@playwright/test'\ntest('a')", "playwright"),
        ("cypress/e2e/a.cy.js", f"{SCRIPT}\ncy.visit('/')", "cypress"),
        ("a_test.go", 'import "testing"\nfunc TestA() {}', "go-test"),
        ("a_test.go", 'import . "github.com/onsi/ginkgo/v2"\nvar _ = Describe("a")', "ginkgo"),
        ("src/lib.rs", "#[tokio::test]\nasync fn a() {}", "cargo-test"),
        ("src/main.zig", 'test "adds" {}', "zig-test"),
        ("src/test/java/com/example/ATest.java", "import org.junit.Test;", "junit"),
        ("src/test/java/ATest.java", "import org.testng.annotations.Test;", "testng"),
        ("src/test/kotlin/ASpec.kt", "import io.kotest.core.spec.style.FunSpec", "kotest"),
        ("src/test/scala/ASpec.scala", "import org.scalatest.flatspec.AnyFlatSpec", "scalatest"),
        ("src/test/scala/ASuite.scala", "class A extends munit.FunSuite", "munit"),
        ("spec/a_spec.rb", "RSpec.describe A", "rspec"),
        ("test/a_test.rb", "class A < Minitest::Test\n def test_a", "minitest"),
        ("tests/ATest.php", "use PHPUnit\\Framework\\TestCase;", "phpunit"),
        ("tests/ATest.php", "<?php\nit('works');", "pest"),
        ("A.Tests/A.cs", "[Fact]", "xunit"),
        ("A.Tests/A.cs", "[Test]", "nunit"),
        ("A.Tests/A.cs", "[TestMethod]", "mstest"),
        ("AppTests/A.swift", "import XCTest\nfunc testA()", "xctest"),
        ("Tests/A.swift", "import Testing\n@Test func a()", "swift-testing"),
        ("test/a_test.dart", "import 'package:test/test.dart';\ntest('a');", "dart-test"),
        (
            "test/a_test.dart",
            "import 'package:flutter_test/flutter_test.dart';\ntestWidgets('a');",
            "flutter-test",
        ),
        ("test/a_test.exs", 'test "a" do', "exunit"),
        ("test/ASpec.hs", "import Test.Hspec", "hspec"),
        ("test/Main.hs", "import Test.Tasty", "tasty"),
        ("test/a.cc", "#include <gtest/gtest.h>", "googletest"),
        ("tests/a.cpp", "#include <catch2/catch_test_macros.hpp>", "catch2"),
        ("test/a.bats", '@test "a" {', "bats"),
        ("tests/testthat/test-a.R", "test_that('a')", "testthat"),
        ("spec/a_spec.lua", "require 'busted.runner'()\ndescribe('a')", "busted"),
        ("tests/a.tftest.hcl", 'run "a" {}', "terraform-test"),
        ("chart/unittests/a_test.yaml", "tests:\n  - it: a\n    asserts: []", "helm-unittest"),
        ("tests/ATest.php", "function testHomeMade() {}", None),
        ("src/A.hs", "prop_sorted = True", None),
        ("test/fast/sorts a list", "#!/bin/sh\n./sort", None),
        ("tests/a/chainsaw-test.yaml", "apiVersion: chainsaw.kyverno.io/v1alpha1", "chainsaw"),
    ],
)
def test_a_real_test_is_found_with_its_framework(path, content, framework, make_repo):
    repo = make_repo({path: content})
    assert finder.test_files(repo, ".") == [path]
    assert values(repo, "test_framework") == ([framework] if framework else [])


def test_a_repository_can_say_where_its_tests_are(make_repo):
    own = "test_files: [{folders: /qa}, {names: '*.check', contains: expect}]"
    files = {"qa/cart.py": PYTHON, "a.check": "expect 1", "b.check": "", "cart.py": PYTHON}
    repo = make_repo({".agentteam/tools.yaml": own, **files})
    assert finder.test_files(repo, ".") == ["a.check", "qa/cart.py"]


@pytest.mark.parametrize(
    "files",
    [
        {"tests/__init__.py": "", "tests/conftest.py": "import pytest", "pytest.ini": ""},
        {"shop/tests.py": "from django.test import TestCase\n# Create your tests here."},
        {"test_connection.py": "print(connect())"},
        {
            "test.js": "console.log(/a/.test('a'))",
            "package.json": package(devDependencies={"jest": "30"}),
        },
        {"tests/.gitkeep": "", "tests/README.md": "To do."},
        {"examples/a/test_a.py": PYTHON, ".claude/skills/a/test_a.py": PYTHON},
        {"spec/openapi.yaml": "openapi: 3.1.0"},
        {"src/lib.rs": "pub fn latest() {}"},
    ],
    ids=lambda files: next(iter(files)),
)
def test_what_only_looks_like_tests_is_none(files, make_repo):
    facts = probe(make_repo(files))
    assert facts.all("test_dir") == facts.all("test_framework") == []


@pytest.mark.parametrize(
    ("paths", "expected"),
    [
        (["tests/unit/a.test.js", "tests/b.test.js"], [("tests", "2 test files")]),
        (["src/a.test.js", "src/deep/__tests__/b.js"], [(".", "2 test files")]),
        (["web/src/a.test.js"], [("web", "1 test file")]),
        ([f"packages/{name}/test/a.js" for name in "abcdef"], [("packages", "6 test files")]),
        (
            ["stray.test.js", *(f"test/{number}.js" for number in range(30))],
            [("test", "30 test files")],
        ),
    ],
)
def test_test_folders_are_few_and_cover_the_tests(paths, expected, make_repo):
    manifests = {
        f"{folder}/package.json": "{}"
        for folder in ("web", *(f"packages/{name}" for name in "abcdef"))
    }
    facts = probe(make_repo(manifests | dict.fromkeys(paths, SCRIPT)))
    assert [(fact.value, fact.note) for fact in facts.all("test_dir")] == expected


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (
            {
                "package.json": package(devDependencies={"@types/jest": "1", "vitest": "3"}),
                "a.test.ts": SCRIPT,
            },
            ["vitest"],
        ),
        (
            {"package.json": package(devDependencies={"jest": "1"}), "a.test.ts": SCRIPT}
            | {
                f"e2e/{number}.spec.ts": f"import '@playwright/test'\n{SCRIPT}"
                for number in range(5)
            },
            ["jest", "playwright"],
        ),
        (
            {"composer.json": package(**{"require-dev": {"pestphp/pest": "3"}}), "phpunit.xml": ""}
            | {"tests/ATest.php": "use PHPUnit\\Framework\\TestCase;"},
            ["pest"],
        ),
        (
            {
                "composer.json": package(config={"allow-plugins": {"pestphp/pest": True}}),
                "phpunit.xml": "",
            }
            | {"tests/ATest.php": "class ATest extends TestCase"},
            ["phpunit"],
        ),
        ({"pytest.ini": "", "test_a.py": "class A(unittest.TestCase): ..."}, ["pytest"]),
        ({".config/nextest.toml": "", "src/lib.rs": "#[test]"}, ["cargo-test", "nextest"]),
        ({"CMakeLists.txt": "enable_testing()", "test/a.c": "assert(1);"}, ["ctest"]),
    ],
)
def test_the_tests_decide_between_frameworks(files, expected, make_repo):
    assert values(make_repo(files), "test_framework") == expected

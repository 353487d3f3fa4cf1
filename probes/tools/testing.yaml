# How tests are written in each language. probes/tests.yaml says when a framework is set up.
test_languages:
  - suffixes: [py]
    frameworks:
      - name: pytest
        # A file that calls its own `test_` functions is a script, whatever its name.
        matches: '(?s)(import|from) pytest\b|^class Test\w*:|\A(?!.*(^if __name__|^asyncio\.run\(|^[ \t]*(?:await )?(?:[\w.]+\()*test_\w+\(|^for [^\n]*\btest_)).*^(async )?def test'
        takes_over: unittest
        match: [import pytest, "def test_total():"]
      - {name: unittest, matches: TestCase, match: ["class Cart(unittest.TestCase):"]}
    libraries:
      - {name: anyio, used_as: [pytest.mark.anyio]}
      - {name: pytest-asyncio, used_as: [pytest.mark.asyncio, pytest_asyncio]}
      - {name: pytest-trio, used_as: [pytest.mark.trio]}
      - {name: pytest-django, used_as: [pytest.mark.django_db]}
      - {name: pytest-mock, used_as: [mocker.patch, MockerFixture]}
      - {name: Hypothesis, used_as: [from hypothesis, import hypothesis]}
      - {name: inline-snapshot, used_as: [from inline_snapshot]}
      - {name: syrupy, used_as: [from syrupy]}
      - {name: dirty-equals, used_as: [from dirty_equals]}
      - {name: freezegun, used_as: [from freezegun, import freezegun]}
      - {name: time-machine, used_as: [import time_machine]}
      - {name: responses, used_as: ["@responses.activate", responses.add(]}
      - {name: respx, used_as: [import respx, respx_mock]}
      - {name: requests-mock, used_as: [requests_mock]}
      - {name: pytest-httpx, used_as: [httpx_mock]}
      - {name: VCR.py, used_as: [pytest.mark.vcr, import vcr]}
      - {name: moto, used_as: [from moto]}
      - {name: Model Bakery, used_as: [from model_bakery]}
      - {name: Testcontainers, used_as: [from testcontainers]}
    import_matches: '^(?:from (?P<module>[\w.]+) import \(?\s*(?P<names>[\w, ]+)|import (?P<module2>[\w.]+))'
    loaded_helpers: [conftest.py]
    namings: [test_*, "*_test", "*_tests"]
    usual_naming: test_*

  - suffixes: [js, jsx, mjs, cjs, ts, tsx, mts, cts]
    frameworks:
      - name: vitest
        matches: '[''"]vitest[''"]|\bvi\.(fn|mock|spyOn)\('
        match: [import test from "vitest", vi.fn()]
      - name: playwright
        matches: "@playwright/test"
        always_imported: true
        end_to_end: true
        match: [import test from "@playwright/test"]
      - {name: bun-test, matches: "bun:test", always_imported: true, match: ['from "bun:test"']}
      - name: deno-test
        matches: '\bDeno\.test\b|@std/testing'
        always_imported: true
        match: [Deno.test("a")]
      - {name: node-test, matches: "node:test", always_imported: true, match: ['from "node:test"']}
      - {name: ava, matches: '[''"]ava[''"]', always_imported: true, match: [from "ava"]}
      - {name: lab, matches: "@hapi/lab", always_imported: true, match: [require("@hapi/lab")]}
      - name: cypress
        matches: '\bcy\.(visit|get|mount)\('
        always_imported: true
        end_to_end: true
        match: [cy.visit("/")]
      - {name: jest, matches: '@jest/globals|\bjest\.(fn|mock|spyOn)\(', match: [jest.fn()]}
      - {name: mocha, matches: '[''"]mocha[''"]', match: [require("mocha")]}
      - {name: jasmine, matches: '\bjasmine\.', match: [jasmine.createSpy()]}
    libraries:
      - {name: Testing Library, used_as: ["@testing-library/"]}
      - {name: Vue Test Utils, used_as: ["@vue/test-utils"]}
      - {name: TestBed, used_as: ["@angular/core/testing"]}
      - {name: Enzyme, used_as: ["'enzyme'", '"enzyme"']}
      - {name: MSW, used_as: ["'msw'", '"msw"', msw/node]}
      - {name: nock, used_as: ["'nock'", '"nock"']}
      - {name: SuperTest, used_as: ["'supertest'", '"supertest"']}
      - {name: Chai, used_as: ["'chai'", '"chai"'], dependency: chai, for_assertions: true}
      - {name: Sinon, used_as: ["'sinon'", '"sinon"']}
      - {name: fast-check, used_as: ["'fast-check'", '"fast-check"']}
      - {name: memfs, used_as: ["'memfs'", '"memfs"']}
      - {name: Testcontainers, used_as: ["'testcontainers'", '"testcontainers"', "@testcontainers/"]}
    import_matches: '(?:^import \{(?P<names>[^{}]{1,400})\} from |\bfrom |\brequire\()[''"](?P<module>[^''"\n]+)'
    namings: ["*.test", "*.spec", "*.cy", "*.e2e-spec", "*.e2e", "*-test", "*_test", "*-spec"]

  - suffixes: [go]
    frameworks:
      - name: ginkgo
        matches: onsi/ginkgo
        always_imported: true
        match: [import "github.com/onsi/ginkgo/v2"]
      - {name: go-test, matches: '"testing"', match: [import "testing"]}
    libraries:
      - {name: testify, used_as: [stretchr/testify], for_assertions: true}
      - {name: Gomega, used_as: [onsi/gomega], for_assertions: true}
      - {name: go-cmp, used_as: [google/go-cmp]}
      - {name: gomock, used_as: [mock/gomock]}
      - {name: gotest.tools, used_as: ['"gotest.tools/'], for_assertions: true}
      - {name: quicktest, used_as: [frankban/quicktest, go-quicktest/qt], for_assertions: true}
      - {name: GoConvey, used_as: [smartystreets/goconvey], for_assertions: true}
      - {name: sqlmock, used_as: [go-sqlmock]}
      - {name: testscript, used_as: [go-internal/testscript]}
      - {name: Terratest, used_as: [gruntwork-io/terratest]}
      - {name: Testcontainers, used_as: [testcontainers-go]}
    import_matches: '^(?:import |\t)(?:[\w.]+ )?"(?P<module>[\w.-]+/[\w./-]+)"$'
    imports_folders: true

  - suffixes: [rs]
    frameworks:
      - {name: cargo-test, matches: test, match: ["#[test]"]}
      - {name: nextest}
    libraries:
      - {name: insta, used_as: ["insta::"]}
      - {name: rstest, used_as: ["#[rstest"]}
      - {name: test-case, used_as: ["#[test_case("]}
      - {name: proptest, used_as: ["proptest!", "proptest::"]}
      - {name: pretty_assertions, used_as: ["pretty_assertions::"]}
      - {name: assert_cmd, used_as: ["assert_cmd::"]}
      - {name: assert_fs, used_as: ["assert_fs::"]}
      - {name: trycmd, used_as: ["trycmd::", '.trycmd"']}
      - {name: snapbox, used_as: ["snapbox::"]}
      - {name: expect-test, used_as: ["expect_test::"]}
      - {name: mockall, used_as: ["mockall::"]}
      - {name: wiremock, used_as: ["wiremock::"]}
      - {name: googletest, used_as: ["googletest::"]}
    import_matches: '^ *(?:use (?P<module>\w+(?:::[a-z_]\w*)*)(?:::\{?(?P<names>[\w, ]+))?|mod (?P<module2>\w+);)'

  - suffixes: [java, kt, scala, groovy]
    frameworks:
      - {name: kotest, matches: 'io\.kotest\.core', match: [import io.kotest.core.spec.Spec]}
      - {name: scalatest, matches: scalatest, match: [import org.scalatest.Suite]}
      - {name: munit, matches: '\bmunit\b', match: [class A extends munit.FunSuite]}
      - {name: spock, matches: 'spock\.lang', match: [import spock.lang.Specification]}
      - {name: testng, matches: 'org\.testng', match: [import org.testng.annotations.Test]}
      - {name: junit, matches: '\bjunit\b', match: [import org.junit.Test]}
    libraries:
      - {name: AssertJ, used_as: [org.assertj], for_assertions: true}
      - {name: Truth, used_as: [com.google.common.truth], for_assertions: true}
      - {name: Hamcrest, used_as: [org.hamcrest], for_assertions: true}
      - {name: kotlin.test, used_as: [import kotlin.test]}
      - {name: AssertK, used_as: [import assertk], for_assertions: true}
      - {name: Mockito, used_as: [org.mockito]}
      - {name: MockK, used_as: [io.mockk]}
      - {name: Robolectric, used_as: [org.robolectric]}
      - {name: Turbine, used_as: [app.cash.turbine]}
      - {name: MockMvc, used_as: [test.web.servlet]}
      - {name: REST Assured, used_as: [io.restassured]}
      - {name: WireMock, used_as: [tomakehurst.wiremock]}
      - {name: Awaitility, used_as: [org.awaitility]}
      - {name: ScalaCheck, used_as: [org.scalacheck]}
      - {name: Testcontainers, used_as: [org.testcontainers]}
    helpers_are_classes: true
    loaded_helpers: ["**/src/testFixtures/"]
    namings: ["*Tests", "*Test", "*Spec", "*Suite", "*IT", Test*]
    usual_naming: "*Test"

  - suffixes: [rb]
    frameworks:
      - {name: rspec, matches: "RSpec|(spec|rails)_helper", match: [require "rails_helper"]}
      - name: minitest
        matches: "(?i:minitest)|ActiveSupport::TestCase"
        match: ["class CartTest < ActiveSupport::TestCase"]
    libraries:
      - {name: Mocha, used_as: [.expects(, .stubs(], dependency: mocha}
      - {name: FactoryBot, used_as: ["create(:", "build(:", FactoryBot.], dependency: factory_bot*}
      - {name: Fabrication, used_as: [Fabricate(]}
      - {name: WebMock, used_as: [stub_request(]}
      - {name: VCR, used_as: [VCR.use_cassette]}
      - {name: Capybara, used_as: [click_on, click_button, have_content]}
      - {name: Timecop, used_as: [Timecop.]}
    loaded_helpers: [/spec/support/, /test/support/, /test/test_helpers/, /spec/factories/,
                     /test/factories/, /spec/fabricators/]

  - suffixes: [php]
    frameworks:
      - {name: pest, matches: '^(it|test|describe)\(', takes_over: phpunit, match: [it("adds")]}
      - {name: phpunit, matches: PHPUnit, match: ['use PHPUnit\Framework\TestCase;']}
    libraries:
      - {name: Mockery, used_as: ["Mockery::"]}
      - {name: Prophecy, used_as: ["->prophesize("]}
      - {name: Foundry, used_as: ['Zenstruck\Foundry']}
    helpers_are_classes: true
    loaded_helpers: [/tests/Pest.php, /database/factories/]

  - suffixes: [cs, fs]
    frameworks:
      - {name: xunit, matches: 'Xunit|\[(Fact|Theory)', match: ["[Fact]"]}
      - {name: nunit, matches: 'NUnit|\[Test(Fixture)?\]', match: ["[Test]"]}
      - {name: mstest, matches: '\[TestMethod', match: ["[TestMethod]"]}
    libraries:
      - {name: NSubstitute, used_as: [Substitute.For<]}
      - {name: Moq, used_as: [new Mock<, Mock.Of<]}
      - {name: FakeItEasy, used_as: [A.Fake<]}
      - {name: FluentAssertions, used_as: [.Should()], dependency: fluentassertions, for_assertions: true}
      - {name: AwesomeAssertions, used_as: [.Should()], dependency: awesomeassertions, for_assertions: true}
      - {name: Shouldly, used_as: [.ShouldBe(], dependency: shouldly, for_assertions: true}
      - {name: AutoFixture, used_as: [using AutoFixture]}
      - {name: Testcontainers, used_as: [using Testcontainers]}
    helpers_are_classes: true
    namings: ["*Tests", "*Test", "*Specs", "*Facts", "*Fixture"]
    usual_naming: "*Tests"

  - suffixes: [swift, m]
    frameworks:
      - {name: swift-testing, matches: 'import Testing\b', match: [import Testing]}
      - {name: xctest, matches: XCTest, match: [import XCTest]}
    libraries:
      - {name: Quick, used_as: [import Quick]}
      - {name: Nimble, used_as: [import Nimble], for_assertions: true}
      - {name: SnapshotTesting, used_as: [import SnapshotTesting]}
    helpers_are_classes: true

  - suffixes: [dart]
    frameworks:
      - name: flutter-test
        matches: "package:flutter_test"
        takes_over: dart-test
        match: ["import 'package:flutter_test/flutter_test.dart';"]
      - {name: dart-test, matches: "package:test/", match: ["import 'package:test/test.dart';"]}
    libraries:
      - {name: Mockito, used_as: ["package:mockito/"]}
      - {name: mocktail, used_as: ["package:mocktail/"]}
      - {name: bloc_test, used_as: ["package:bloc_test/"]}
    # Mockito generates `*.mocks.dart`.
    import_matches: '^import [''"](?P<module>[\w./-]+)(?<!\.mocks\.dart)[''"]'

  - suffixes: [exs]
    frameworks: [{name: exunit, matches: '\btest\b', match: [test "adds" do]}]
    libraries:
      - {name: Mox, used_as: [import Mox, Mox.]}
      - {name: Mimic, used_as: [use Mimic, Mimic.]}
      - {name: Bypass, used_as: [Bypass.]}
      - {name: StreamData, used_as: [ExUnitProperties]}
    loaded_helpers: ["**/test/support/"]

  - suffixes: [erl]
    frameworks:
      - {name: common-test, matches: 'common_test|^all\(\)', match: ["all() -> []."]}
      - {name: eunit, matches: eunit, match: [-include_lib("eunit/include/eunit.hrl").]}
    libraries: [{name: meck, used_as: ["meck:"]}, {name: PropEr, used_as: [proper.hrl]}]

  - suffixes: [hs]
    frameworks:
      - {name: tasty, matches: 'Test\.Tasty', match: [import Test.Tasty]}
      - {name: hspec, matches: 'Test\.Hspec', match: [import Test.Hspec]}
    libraries:
      - {name: QuickCheck, used_as: [Test.QuickCheck]}
      - {name: Hedgehog, used_as: [import Hedgehog]}

  - suffixes: [ml]
    frameworks: [{name: alcotest, matches: Alcotest, match: [Alcotest.run]}]

  - suffixes: [clj, cljs, cljc]
    frameworks:
      - {name: clojure-test, matches: 'clojure\.test|cljs\.test', match: ["(:require clojure.test)"]}
    libraries: [{name: matcher-combinators, used_as: [matcher-combinators]}]

  - suffixes: [c, cc, cpp, cxx]
    frameworks:
      - {name: googletest, matches: '\bg(test|mock)\b', match: ["#include <gtest/gtest.h>"]}
      - {name: catch2, matches: 'catch2|catch\.hpp', match: ["#include <catch.hpp>"]}
      - {name: ctest}
    libraries: [{name: gMock, used_as: [EXPECT_CALL(, MOCK_METHOD]}]
    # A copy of the framework is no helper.
    import_matches: '^#include "(?!(?:\w+/)?(?:gtest|gmock|catch|doctest|unity)\.h)(?P<module>[\w./-]+)"'
    namings: ["*_test", "*-test", "*_unittest", "*_tests", "*.test", test_*, test-*]

  - suffixes: [bats]
    frameworks: [{name: bats, matches: "@test", match: ['@test "adds" {']}]
    import_matches: '^[ \t]*load [''"]?(?P<module>[\w./-]+)'

  - suffixes: [r]
    frameworks: [{name: testthat, matches: test_that, match: [test_that("adds")]}]
    libraries:
      - {name: withr, used_as: ["withr::"]}
      - {name: shinytest2, used_as: [AppDriver$new]}
    loaded_helpers: ["/tests/testthat/helper*.R"]

  - suffixes: [lua]
    frameworks: [{name: busted, matches: '\bbusted\b', match: [require("busted")]}]
    import_matches: '\brequire[ (]*[''"](?P<module>[\w./-]+)'

  - suffixes: [zig]
    frameworks: [{name: zig-test, matches: '\btest\b', match: ['test "adds" {']}]
    import_matches: '@import\("(?P<module>[\w./-]+\.zig)"'

  - suffixes: [hcl]
    frameworks: [{name: terraform-test, matches: '\brun\b', match: ['run "plan" {']}]

  - suffixes: [yaml, yml]
    frameworks:
      - {name: helm-unittest, matches: "^ +(- )?asserts:"}
      - {name: chainsaw, matches: 'chainsaw\.kyverno\.io', match: ["apiVersion: chainsaw.kyverno.io/v1"]}

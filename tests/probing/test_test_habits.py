"""Where new tests go, and the libraries and helpers that they should use."""

import re

import pytest

from agentteam.commands.reading import shipped_files
from agentteam.probing.engine import probe
from agentteam.probing.testing.sampling import stable_sample
from tests.support.probing import JS_TEST, PY_TEST, many, package, sources, values


def test_each_example_is_taken_for_its_framework():
    for language in shipped_files()["testing"]["test_languages"]:
        marked = [each for each in language["frameworks"] if "matches" in each]
        for framework in marked:
            for example in framework.get("match", []):
                fitting = [each["name"] for each in marked if re.search(each["matches"], example)]
                assert fitting[0] == framework["name"]


def test_a_library_counts_where_tests_use_it_and_not_where_it_is_only_installed(make_repo):
    files = {
        "go.mod": "module a\nrequire github.com/google/go-cmp v1\n",
        **many("a#_test.go", 'import "github.com/stretchr/testify"\nfunc TestA() {}\n'),
        "once_test.go": 'import "go.uber.org/mock/gomock"\nfunc TestA() {}\n',
    }
    assert values(make_repo(files), "test_library") == ["testify"]


@pytest.mark.parametrize(("gem", "found"), [("mocha", ["Mocha"]), ("rake", [])])
def test_a_common_call_needs_its_package_too(make_repo, gem, found):
    tests = many("test/a#_test.rb", "def test_a; a.expects(:b); end\n")
    assert values(make_repo({"Gemfile": f'gem "{gem}"\n', **tests}), "test_library") == found


@pytest.mark.parametrize(
    ("tests", "text", "helper"),
    [
        ("src/a#.test.ts", f"import {{ a }} from '../test/utils.js'\n{JS_TEST}", "test/utils.ts"),
        ("src/a#.test.ts", f"import a from '#test-utils'\n{JS_TEST}", "src/test-utils/index.ts"),
        ("tests/a/test_#.py", f"from tests.util import a\n{PY_TEST}", "tests/util.py"),
        ("tests/a/test_#.py", f"from ..util import a\n{PY_TEST}", "tests/util.py"),
        ("tests/a#.rs", "use app_test::Context;\n#[test]\n", "crates/app-test/src/lib.rs"),
        ("tests/a#.rs", "mod common;\n#[test]\n", "tests/common/mod.rs"),
        ("tests/A#Test.php", "class ATest extends AppTestCase", "src/Testing/AppTestCase.php"),
        ("src/test/java/A#Test.java", "class ATest extends DbBase", "src/test/java/DbBase.java"),
        ("test/a#_test.dart", "import 'mocks.dart';\ntest('a');", "test/mocks.dart"),
    ],
)
def test_the_helper_that_tests_use(make_repo, tests, text, helper):
    repo = make_repo({**many(tests, text), helper: "code\n" * 20})
    assert values(repo, "test_helper") == [helper]


def test_a_helper_can_be_a_folder(make_repo):
    go = many("a#_test.go", 'import "a.io/a/internal/dbtest"\nfunc TestA() {}\n')
    ruby = many("spec/a#_spec.rb", "describe 'a'\n")
    helpers = {"internal/dbtest/a.go": "", "spec/support/deep/a.rb": ""}
    repo = make_repo({**go, **ruby, **helpers, "lib/a.rb": ""})
    assert values(repo, "test_helper") == ["internal/dbtest", "spec/support"]


def test_what_most_tests_take_from_the_helper_is_named(make_repo):
    text = f"import {{\n type A,\n start as go }} from './helpers'\ngo()\n{JS_TEST}"
    helper = {"test/helpers.ts": "export function start() {}"}
    repo = make_repo({**many("test/a#.test.ts", text), **helper})
    assert probe(repo).best("test_helper").detail == "start"


@pytest.mark.parametrize(
    ("tests", "text", "other"),
    [
        (
            "tests/test_#.py",
            f"from shop.web.cart import A\n{PY_TEST}",
            "tests/web/cart/__init__.py",
        ),
        ("tests/test_#.py", PY_TEST, "tests/conftest.py"),
        ("src/a#.test.ts", f"import a from './latest/a'\n{JS_TEST}", "src/latest/a.ts"),
        ("src/a#.test.ts", f"import a from 'util'\n{JS_TEST}", "test/util.ts"),
        ("src/a#.test.ts", f"import a from 'vitest'\n{JS_TEST}", "test/a/vitest.ts"),
        ("src/a#.rs", "use crate::sql;\n#[test]\n", "tests/it/sql.rs"),
    ],
)
def test_what_only_looks_like_a_helper(make_repo, tests, text, other):
    assert values(make_repo({**many(tests, text), other: "\n"}), "test_helper") == []


def test_the_suites_of_a_test_folder(make_repo):
    reader = f"read('../fixtures/a')\n{JS_TEST}"
    files = {**many("test/unit/#.test.js", reader, 9), **many("test/e2e/#.test.js", JS_TEST)}
    facts = probe(make_repo({**files, **sources("test/fixtures", "txt", 10)}))
    assert facts.values("test_suite_dir") == ["test/unit", "test/e2e"]
    assert facts.values("test_data_dir") == ["test/fixtures"]


def test_folders_that_mirror_the_code_are_no_suites(make_repo):
    files = {**many("tests/cart/test_#.py", PY_TEST), **many("tests/web/test_#.py", PY_TEST)}
    facts = probe(make_repo({**files, **sources("shop/fixtures", "json", 10)}))
    assert facts.values("test_suite_dir") + facts.values("test_data_dir") == []


@pytest.mark.parametrize(
    ("tests", "text", "beside", "name"),
    [
        ("src/a#.spec.ts", JS_TEST, ["*.spec.ts"], []),
        ("src/a#/__tests__/a.test.js", JS_TEST, ["__tests__/*.test.js"], []),
        ("test/a#.spec.ts", JS_TEST, [], ["*.spec.ts"]),
        ("src/test/java/TestA#.java", "@Test", [], ["Test*.java"]),
        ("tests/test_#.py", PY_TEST, [], []),
        ("a#_test.go", "func TestA() {}", [], []),
    ],
)
def test_names_and_places_are_told_unless_every_project_has_them(
    make_repo, tests, text, beside, name
):
    facts = probe(make_repo({"package.json": package(), "src/a.ts": "", **many(tests, text)}))
    assert (facts.values("test_beside_code"), facts.values("test_file_name")) == (beside, name)


def test_a_repository_adds_its_own_library(make_repo):
    own = "test_languages: [{suffixes: [py], libraries: [{name: anvil, used_as: [import anvil]}]}]"
    tests = many("tests/test_#.py", f"import anvil\n{PY_TEST}")
    facts = probe(make_repo({".agentteam/tools.yaml": own, **tests}))
    assert facts.values("test_framework") + facts.values("test_library") == ["pytest", "anvil"]


def test_a_new_test_replaces_at_most_one_of_the_sample():
    files = [f"tests/test_{number}.py" for number in range(500)]
    before = stable_sample(files, 60)
    assert len(set(before) - set(stable_sample(["tests/a.py", *files], 60))) <= 1


def test_settings_that_fail_a_passing_run(make_repo):
    settings = """
[tool.coverage.report]
fail_under = 100
[tool.pytest.ini_options]
filterwarnings = ["error", "ignore:old"]
"""
    facts = probe(make_repo({"pyproject.toml": settings}))
    assert facts.values("coverage_floor") == ["fail_under"]
    assert facts.values("fatal_warnings") == ["filterwarnings"]

"""What is copied, left over or never asked for gives no line."""

import pytest

from tests.support.probing import JS_TEST, PY_TEST, many, package, sources, values
from tests.support.prompts import prompt_of

RUST_TEST = "#[test]\nfn adds() {}\n"
FIXTURE = "\n" * 20 + "@pytest.fixture({})\ndef cart():\n    pass\n"
HOW_TO_GET_HELP = "Ask in the forum, and search the issues before you open one.\n" * 15


@pytest.mark.parametrize(
    ("folder", "licence", "is_ours"),
    [("kit-1.16.0", "Us", False), ("kit", "Them", False), ("kit-2.13", "Us", True)],
)
def test_the_tests_of_a_copied_tree_are_not_counted(make_repo, folder, licence, is_ours):
    files = {"LICENSE": "Us", f"{folder}/LICENSE": licence, **sources("shop", "py", 6)}
    files |= many("tests/test_#.py", PY_TEST) | many(f"{folder}/tests/test_#.py", PY_TEST)
    folders = values(make_repo(files), "test_dir")
    assert folders == (["tests", f"{folder}/tests"] if is_ours else ["tests"])


def test_a_part_with_a_licence_of_its_own_keeps_its_tests(make_repo):
    files = {"LICENSE": "Us", "server/LICENSE": "Other terms"}
    for part in ("client", "server"):
        files |= {f"{part}/package.json": package(), **sources(f"{part}/src", "js", 20)}
        files |= many(f"{part}/tests/#.test.js", JS_TEST)
    assert values(make_repo(files), "test_dir") == ["client/tests", "server/tests"]


def test_a_copied_library_is_no_test_helper(make_repo):
    files = many("tests/test_#.py", f"from testutil import make\n{PY_TEST}")
    assert values(make_repo({**files, "tests/kit-1.2.3/testutil.py": ""}), "test_helper") == []


def test_no_folder_is_said_to_hold_most_tests_where_some_are_inline(make_repo):
    files = many("tests/#.rs", RUST_TEST, 30) | many("src/#.rs", f"#[cfg(test)]\n{RUST_TEST}")
    prompt = prompt_of(make_repo({"Cargo.toml": '[package]\nname = "a"\n', **files}), "tester")
    assert "Most tests that are not beside their code are in `tests`." in prompt


@pytest.mark.parametrize(("folder", "suites"), [("testing", ["testing"]), ("checks", [])])
def test_a_helper_among_tests_is_not_their_code(make_repo, folder, suites):
    files = {f"{folder}/util.py": "", **many(f"{folder}/test_#.py", PY_TEST)}
    repo = make_repo({**files, **sources("shop", "py", 6)})
    assert values(repo, "test_beside_code") == []
    assert values(repo, "test_suite_dir") == suites


@pytest.mark.parametrize(
    ("options", "asked_for", "helpers"),
    [
        ("", "cart", ["tests/conftest.py"]),
        ('name="basket"', "basket", ["tests/conftest.py"]),
        ("", "tmp_path", []),
        ("autouse=True", "cart", []),
    ],
)
def test_a_conftest_needs_a_fixture_that_tests_ask_for(make_repo, options, asked_for, helpers):
    files = many("tests/test_#.py", f"def test_a({asked_for}):\n    pass\n")
    repo = make_repo({**files, "tests/conftest.py": FIXTURE.format(options)})
    assert values(repo, "test_helper") == helpers


def test_a_test_that_shows_no_framework_has_that_of_its_own_package(make_repo):
    files = {}
    for part, runner in (("client", "jest"), ("server", "mocha")):
        files[f"{part}/package.json"] = f'{{"devDependencies": {{"{runner}": "1"}}}}'
        files |= many(f"{part}/test/#.test.js", "describe('a', () => { it('b', () => {}) })\n")
    assert values(make_repo(files), "test_framework") == ["jest", "mocha"]


@pytest.mark.parametrize(
    ("path", "text", "floors"),
    [
        ("vitest.config.ts", "thresholds: {\n lines: 0,\n branches: 0,\n},\nport: 80", []),
        ("vitest.config.ts", "thresholds: {\n lines: 0,\n branches: 70,\n}", ["thresholds"]),
        ("tox.ini", "commands = pytest --cov-fail-under 100 \\\n  examples/shop/tests/", []),
        ("tox.ini", "commands = pytest --cov-fail-under 100 \\\n  tests/", ["--cov-fail-under"]),
    ],
)
def test_a_floor_of_zero_or_for_a_sample_is_none(make_repo, path, text, floors):
    assert values(make_repo({path: text}), "coverage_floor") == floors


@pytest.mark.parametrize(("pages", "generators"), [("pages", ["mkdocs"]), ("gone", [])])
def test_a_generator_needs_the_pages_that_it_names(make_repo, pages, generators):
    repo = make_repo({"mkdocs.yml": f"docs_dir: {pages}\n", "pages/index.md": "Hello."})
    assert values(repo, "doc_generator") == generators


def test_a_generator_s_pages_may_be_written_by_a_build(make_repo):
    repo = make_repo({"mkdocs.yml": "docs_dir: build/pages\n", ".gitignore": "/build/pages/\n"})
    assert values(repo, "doc_generator") == ["mkdocs"]


def test_docs_that_have_moved_are_not_named(make_repo):
    files = {"docs/README.md": "These documents have moved to the site.", "docs/conf.py": "sphinx"}
    repo = make_repo({**files, **many("docs/#.md", "A page.")})
    assert values(repo, "docs_dir") == []
    assert values(repo, "doc_generator") == []


@pytest.mark.parametrize(
    ("addition", "is_told"),
    [
        ("", False),
        ("Add a test for each fix.", True),
        ("See https://example.com/contributing.", True),
    ],
)
def test_no_role_is_sent_to_a_guide_that_asks_nothing_of_a_change(make_repo, addition, is_told):
    repo = make_repo({"CONTRIBUTING.md": HOW_TO_GET_HELP + addition})
    assert values(repo, "rules_file") == ["CONTRIBUTING.md"]
    assert ("CONTRIBUTING.md" in prompt_of(repo, "reviewer")) == is_told

"""A folder, helper or guide is named only for as much as it is known to stand for."""

import pytest

from agentteam.probing.engine import probe
from tests.support.probing import JS_TEST, PY_TEST, many, package, sources, values
from tests.support.prompts import prompt_of

GO_TEST = "func TestA() {}\n"
GO_PROJECT = {
    "go.mod": "module a\n",
    **sources("api", "go", 30),
    **many("api/#_test.go", GO_TEST, 30),
}


def test_the_suite_of_a_side_language_says_so_and_its_helpers_are_left_out(make_repo):
    tests = many("ui/tests/#.test.ts", f"import a from './login'\n{JS_TEST}")
    ui = {"ui/package.json": package(), "ui/tests/login.ts": "", **sources("ui/src", "ts", 9)}
    repo = make_repo({**GO_PROJECT, **ui, **tests})
    assert "Most .ts tests are in `ui/tests`." in prompt_of(repo, "tester")
    assert values(repo, "test_helper") == []


def test_a_test_folder_beside_tests_among_the_code_is_not_all_of_them(make_repo):
    files = {f"server/{path}": text for path, text in GO_PROJECT.items()}
    tests = many("web/tests/#.test.ts", JS_TEST, 40)
    prompt = prompt_of(make_repo({**files, "web/package.json": package(), **tests}), "tester")
    assert "Most .ts tests are in `web/tests`." in prompt
    assert "Tests are in" not in prompt


def test_a_few_suites_of_many_are_not_named(make_repo):
    files = {}
    for name in "abcdefgh":
        files |= many(f"shop/{name}/tests/test_#.py", PY_TEST)
    assert values(make_repo(files), "test_suite_dir") == []


def test_tests_beside_no_code_are_not_said_to_be_beside_it(make_repo):
    files = {"checks/__init__.py": "", **many("checks/test_#.py", PY_TEST)}
    assert values(make_repo({**files, **sources("shop", "py", 6)}), "test_beside_code") == []


def test_a_side_package_does_not_hold_the_test_data_or_the_changelog(make_repo):
    files = {
        "package.json": package(workspaces=["packages/*"]),
        "packages/core/package.json": package(),
        "packages/gen/package.json": package(),
        "packages/gen/CHANGELOG.md": "## 1.0.0\n",
        **sources("packages/core/src", "ts", 20),
        **sources("packages/gen/src", "ts", 5),
        **many("packages/core/test/#.test.ts", JS_TEST, 20),
        **many("packages/gen/test/#.test.ts", JS_TEST),
        **sources("packages/gen/test/fixtures", "json", 10),
        **sources("packages/gen/docs", "md", 3),
    }
    repo = make_repo(files)
    assert values(repo, "test_data_dir") + values(repo, "changelog") == []
    assert "The docs of `packages/gen` are in `packages/gen/docs`." in prompt_of(repo, "documenter")


@pytest.mark.parametrize(
    ("tests", "text", "other"),
    [
        ("tests/A#Test.php", "class ATest extends TestHandler", "src/Handler/TestHandler.php"),
        ("tests/test_#.py", f"import pytest\n{PY_TEST}", "tests/pytest/__init__.py"),
        ("tests/test_#.py", f"from tests import a\n{PY_TEST}", "tests/__init__.py"),
    ],
)
def test_a_feature_or_an_empty_package_is_no_helper(make_repo, tests, text, other):
    assert values(make_repo({**many(tests, text), other: "\n"}), "test_helper") == []


@pytest.mark.parametrize(("name", "found"), [("utils", ["tests/utils.py"]), ("login", [])])
def test_what_few_tests_import_needs_the_name_of_a_helper(make_repo, name, found):
    users = many("tests/test_a#.py", f"from tests.{name} import a\n{PY_TEST}", 3)
    files = {**users, **many("tests/test_b#.py", PY_TEST, 27), f"tests/{name}.py": ""}
    assert values(make_repo(files), "test_helper") == found


def test_one_file_of_many_shows_no_framework_that_nothing_sets_up(make_repo):
    files = {**many("tests/test_#.py", "class A(TestCase): pass\n"), "tests/test_ui.py": PY_TEST}
    assert values(make_repo(files), "test_framework") == ["unittest"]


@pytest.mark.parametrize(("floor", "found"), [("0", []), ("0.5", ["fail_under"])])
def test_a_coverage_floor_of_zero_is_none(make_repo, floor, found):
    repo = make_repo({"pyproject.toml": f"[tool.coverage.report]\nfail_under = {floor}\n"})
    assert values(repo, "coverage_floor") == found


@pytest.mark.parametrize(
    ("files", "found"),
    [
        ({"docs/README.de.md": "", "docs/README.fr.md": "", "docs/README.ja.md": ""}, []),
        ({**sources("docs", "md", 9), "doc/old.md": ""}, ["docs"]),
        (
            {
                **sources("docs", "md", 9),
                **many("docs_src/#.md", ""),
                **sources("docs_src", "py", 9),
            },
            ["docs"],
        ),
    ],
)
def test_translated_readmes_leftovers_and_samples_are_not_the_docs(make_repo, files, found):
    assert values(make_repo(files), "docs_dir") == found


def test_pages_go_into_the_copy_for_the_next_release(make_repo):
    repo = make_repo({**sources("docs", "md", 3), **sources("docs-main", "md", 3)})
    assert values(repo, "docs_pages_dir") == ["docs-main"]


def test_a_generator_of_references_does_not_build_the_docs(make_repo):
    prompt = prompt_of(make_repo({".yardopts": "", **sources("docs", "md", 5)}), "documenter")
    assert "The API reference is built from comments in the code, with yard." in prompt
    assert "The docs are built" not in prompt


@pytest.mark.parametrize(("text", "found"), [("## Status\n", ["docs/log"]), ("## Steps\n", [])])
def test_numbered_pages_are_specs_only_if_they_read_like_proposals(make_repo, text, found):
    assert values(make_repo(many("docs/log/000#-cart.md", text)), "spec_dir") == found


def test_a_folder_of_designs_counts_from_its_first_note(make_repo):
    assert values(make_repo({"docs/design/cart.md": "Text."}), "spec_dir") == ["docs/design"]


@pytest.mark.parametrize(
    ("path", "text", "source"),
    [
        ("CLAUDE.md", "Before anything else, read AGENTS.md and follow it.", "AGENTS.md"),
        ("CLAUDE.md", "@~/notes.md\n@AGENTS.md\n", "AGENTS.md"),
        ("CLAUDE.md", "@AGENTS.md\nNever push.\n", ""),
        ("docs/contributing.rst", ".. include:: ../AGENTS.md\n", "AGENTS.md"),
    ],
)
def test_a_rules_file_that_only_points_to_another(make_repo, path, text, source):
    facts = probe(make_repo({"AGENTS.md": "Rules.", path: text})).all("rules_file")
    assert {fact.value: fact.source for fact in facts} == {"AGENTS.md": "", path: source}


def test_a_contributing_guide_inside_a_project_came_with_copied_code(make_repo):
    files = {**GO_PROJECT, "api/gui/CONTRIBUTING.md": "Text.", "ui/CONTRIBUTING.md": "Text."}
    repo = make_repo({**files, "ui/package.json": package(), **sources("ui", "ts", 30)})
    assert values(repo, "nested_rules_file") == ["ui/CONTRIBUTING.md"]


@pytest.mark.parametrize(("text", "is_found"), [("Your plugin. ", False), ("Pull request. ", True)])
def test_a_page_for_developers_may_be_for_users(make_repo, text, is_found):
    repo = make_repo({"docs/developers/best-practices.md": text * 40})
    assert bool(values(repo, "convention_doc")) == is_found


@pytest.mark.parametrize("dependency", ["forms", "@docusaurus/core"])
def test_a_demo_or_a_docs_site_has_no_components_of_the_product(make_repo, dependency):
    files = {
        "package.json": package(name="forms"),
        "app/package.json": package(dependencies={dependency: "1"}),
        **sources("app/components", "tsx", 12),
    }
    assert values(make_repo(files), "ui_components_dir") == []


def test_a_docs_site_with_many_samples_is_no_part_of_the_product(make_repo):
    site = {"website/package.json": package(dependencies={"@docusaurus/core": "1"})}
    repo = make_repo({**GO_PROJECT, **site, **sources("website/docs", "ts", 90)})
    assert values(repo, "manifest") == ["go.mod"]

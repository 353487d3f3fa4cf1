"""What a tester is told holds for the main suite, and a folder is named only for what it is."""

from tests.support.probing import JS_TEST, PY_TEST, many, package, sources, values
from tests.support.prompts import prompt_of

VITEST = f"import {{ test }} from 'vitest'\n{JS_TEST}"
PLAYWRIGHT = f"import {{ test }} from '@playwright/test'\n{JS_TEST}"
PYTEST = {"pyproject.toml": "[project]\nname = 'shop'\n[tool.pytest.ini_options]\n"}


def node_project(test, *packages):
    manifest = package(scripts={"test": test}, devDependencies=dict.fromkeys(packages, "1"))
    return {"package.json": manifest, **sources("src", "js", 9)}


def test_tests_without_a_mark_are_for_the_runner_that_the_command_calls(make_repo):
    files = node_project("mocha test/old", "vitest", "mocha")
    files |= many("test/old/#.test.js", JS_TEST, 20) | many("test/new/#.test.js", VITEST)
    files["test/cypress/cypress.config.js"] = ""
    assert values(make_repo(files), "test_framework") == ["mocha", "vitest"]


def test_a_side_package_does_not_name_the_framework_of_the_root(make_repo):
    files = node_project("node test/all.js") | many("test/#.test.js", JS_TEST, 20)
    files["browser/package.json"] = package(devDependencies={"mocha": "1"})
    files |= sources("browser/src", "js", 9) | many("browser/test/#.test.js", JS_TEST, 2)
    assert values(make_repo(files), "test_framework") == []


def test_names_follow_the_suite_that_the_command_runs(make_repo):
    files = node_project("playwright test", "vitest", "@playwright/test")
    files |= many("tests/playwright/#.spec.js", PLAYWRIGHT, 20)
    files |= many("tests/main/#.test.js", VITEST)
    assert values(make_repo(files), "test_file_name") == ["*.spec.js"]


def test_a_library_for_assertions_needs_many_users(make_repo):
    test = "func TestA() {}\n"
    files = {"go.mod": "module a\n", **many("api/#_test.go", test, 30)}
    files |= many("web/#_test.go", f'import "github.com/stretchr/testify"\n{test}', 4)
    assert values(make_repo(files), "test_library") == []


def test_a_name_that_a_helper_only_imports_is_not_given(make_repo):
    test = f"from tests.support import unittest\n{PY_TEST}unittest.skip()\n"
    files = {**PYTEST, "tests/support.py": "import unittest\n", **many("tests/test_#.py", test)}
    assert "Reuse the test helpers in `tests/support.py`." in prompt_of(make_repo(files), "tester")


def test_the_helper_of_a_corner_has_its_condition(make_repo):
    files = {**PYTEST, "tests/db/utils.py": "", **many("tests/test_#.py", PY_TEST, 12)}
    files |= many("tests/db/test_#.py", f"import tests.db.utils\n{PY_TEST}")
    line = "For a test in `tests/db`, reuse the helpers in `tests/db/utils.py`."
    assert line in prompt_of(make_repo(files), "tester")


def test_a_class_is_followed_to_the_file_that_defines_it(make_repo):
    test = "use crate::it::Runner;\n#[test]\nfn a() { Runner::new(); }\n"
    files = {
        "Cargo.toml": "[package]\nname = 'a'\n",
        "tests/it/mod.rs": "use utils::Runner;\n",
        "tests/it/utils/runner.rs": "pub struct Runner;\n",
        **many("tests/it/case#.rs", test),
    }
    assert "Reuse `Runner` from `tests/it/utils/runner.rs`." in prompt_of(
        make_repo(files), "tester"
    )


def test_test_data_is_most_of_the_data_and_is_read(make_repo):
    data = {**PYTEST, **many("tests/fixtures/#.json", "{}", 10)}
    readers = many("tests/test_#.py", f"{PY_TEST}open('fixtures/0.json')\n")
    assert values(make_repo(data | many("tests/test_#.py", PY_TEST)), "test_data_dir") == []
    assert values(make_repo(data | readers), "test_data_dir") == ["tests/fixtures"]
    more = many("tests/cases/#.svg", "<svg/>", 40)
    assert values(make_repo(data | readers | more), "test_data_dir") == []


def test_a_widget_among_server_pages_has_no_shared_components(make_repo):
    files = many("assets/viewer/components/A#.jsx", "a\n", 12)
    files |= many("shop/templates/#.html", "<p>\n", 40)
    assert "UI component" not in prompt_of(make_repo(files), "coder")


def test_the_docs_are_the_site_and_not_a_few_decisions(make_repo):
    files = many("docs/adr/000#-choice.md", "# Status\n", 2) | many("shop.io/#.md", "# A\n")
    files["shop.io/.vitepress/config.ts"] = "export default {}\n"
    assert values(make_repo(files), "docs_dir") == ["shop.io"]


def test_the_only_test_folder_is_named_once(make_repo):
    files = {**PYTEST, **many("tests/test_#.py", PY_TEST), "tests/README.md": "Add a case.\n" * 200}
    prompt = prompt_of(make_repo(files), "tester")
    assert "Before you write a test, read `tests/README.md`." in prompt

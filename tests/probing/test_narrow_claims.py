"""Guides, duties and helpers that would be told more widely than they hold."""

import pytest

from agentteam.probing.engine import probe
from tests.support.probing import package, values

TEMPLATE = ".github/pull_request_template.md"
FORM = {TEMPLATE: "## Description\n"}
RULE = "# Rules\n\n- Never edit the generated files in `api/`.\n"
LINK = "Please read [the guide](https://shop.example/contributing/).\n"

CASES = {
    "a rule for the whole repository": (
        {"AGENTS.md": RULE},
        "rule",
        ["Never edit the generated files in `api/`."],
    ),
    "a rule for one folder": ({"web/AGENTS.md": RULE}, "rule", []),
    "a certificate to comply with": (
        {"CONTRIBUTING.md": "You need to comply with the Certificate of Origin.\n"},
        "commit_sign_off",
        [],
    ),
    "agents open no pull request": (
        FORM | {"AGENTS.md": "- Never create a PR.\n"},
        "pull_request_template",
        [],
    ),
    "a person writes the description": (
        {TEMPLATE: "- [ ] I wrote the description in my own words.\n"},
        "pull_request_template",
        [],
    ),
    "a condition for pull requests": (
        FORM | {"AGENTS.md": "Do not open a PR without an issue.\n"},
        "pull_request_template",
        [TEMPLATE],
    ),
    "a leftover section for bumping": ({"setup.cfg": "[bumpversion]\n"}, "release_tool", []),
    "a production package that is named like tests": (
        {"pom.xml": "<project/>", "src/main/java/specs/ATest.java": "@Test void a() {}\n"},
        "test_dir",
        [],
    ),
}


@pytest.mark.parametrize(("files", "kind", "expected"), CASES.values(), ids=CASES)
def test_what_is_found(make_repo, files, kind, expected):
    assert values(make_repo(files), kind) == expected


@pytest.mark.parametrize(("text", "detail"), [(LINK, "no rules"), (f"{LINK}Add tests.\n", "")])
def test_a_guide_that_links_to_a_website(make_repo, text, detail):
    assert probe(make_repo({"CONTRIBUTING.md": text})).best("rules_file").detail == detail


@pytest.mark.parametrize(
    ("settings", "spelling"),
    [("catalogs:\n  ui: {}\n", "catalog:NAME"), ("catalogs: {}\ncatalog: {}\n", "catalog:")],
)
def test_how_a_shared_version_is_used(make_repo, settings, spelling):
    files = {"package.json": package(), "index.js": "", "pnpm-workspace.yaml": settings}
    assert probe(make_repo(files)).best("dependency_catalog").detail == spelling


@pytest.mark.parametrize(("definition", "example"), [('"x"', ""), ("Client()", "shared")])
def test_a_text_is_no_helper_to_name(make_repo, definition, example):
    test = "from .utils import shared\n\ndef test_it():\n    assert shared\n"
    files = {f"tests/test_{number}.py": test for number in range(8)}
    files["tests/utils.py"] = f"shared = {definition}\n"
    assert probe(make_repo(files)).best("test_helper").detail == example


@pytest.mark.parametrize(("mark", "is_helper"), [("@Test", False), ("@BeforeEach", True)])
def test_a_base_class_with_tests_is_no_helper(make_repo, mark, is_helper):
    test = "class A extends ShopBase {\n  @Test void a() {}\n}\n"
    files = {f"src/test/java/A{number}Test.java": test for number in range(8)}
    files["src/test/java/ShopBase.java"] = f"class ShopBase {{\n  {mark} void b() {{}}\n}}\n"
    assert bool(values(make_repo(files), "test_helper")) == is_helper

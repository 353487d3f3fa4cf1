"""A file or folder is named only if its content and its use bear its name out."""

import pytest

from agentteam.probing.engine import probe
from tests.support.probing import JS_TEST, PY_TEST, many, package, sources, values

STEPS = "Bump the version and push a tag.\n"
PROSE = "Text. " * 200


@pytest.mark.parametrize(
    ("path", "text", "kind", "is_found"),
    [
        ("RELEASE.md", STEPS, "release_doc", True),
        ("RELEASE.md", f"If this guide is out of date, fix it. {STEPS}", "release_doc", True),
        ("RELEASE.md", f"This is a legacy document. {STEPS}", "release_doc", False),
        ("RELEASE.md", f"Release type: patch\n{STEPS}", "release_doc", False),
        ("RELEASE.md", f"# Release 1.2\n{STEPS}" * 5, "release_doc", False),
        ("docs/publishing.md", "Publish a message to a topic.", "release_doc", False),
        ("CHANGELOG.md", "> This page is no longer\n> maintained.\n## 1.0", "changelog", False),
        ("CHANGELOG.md", "New ones are only on the releases page.\n## 1.0", "changelog", False),
        ("CHANGELOG.md", "## 1.0\nThis file is deprecated: `a.cfg`.", "changelog", True),
        ("CLAUDE.md", "\0GITCRYPT\0", "rules_file", False),
        ("STYLE.md", f"This document is obsolete. {PROSE}", "convention_doc", False),
        ("RELEASE_TESTING.md", PROSE, "testing_doc", False),
        ("docs/internals.md", "We had trouble with callbacks.", "architecture_doc", False),
        ("docs/internals.md", "There are three modules.", "architecture_doc", True),
    ],
)
def test_a_document_must_be_what_its_name_says(make_repo, path, text, kind, is_found):
    assert bool(values(make_repo({path: text}), kind)) == is_found


@pytest.mark.parametrize(("licence", "is_found"), [("(c) 2020 Us", True), ("(c) Them", False)])
def test_a_tree_under_another_licence_gives_no_rules_or_components(make_repo, licence, is_found):
    files = {"LICENSE": "(c) 2024 Us", "kit/LICENSE": licence, "kit/AGENTS.md": "Rules."}
    facts = probe(make_repo({**files, **sources("kit/components", "vue", 10)}))
    assert bool(facts.all("nested_rules_file")) == is_found
    assert bool(facts.all("ui_components_dir")) == is_found


def test_a_guide_that_links_to_its_published_page_has_that_as_its_source(make_repo):
    files = {"CONTRIBUTING.md": "See https://a.io/contributing.", "docs/contributing.md": PROSE}
    facts = probe(make_repo(files)).all("rules_file")
    assert [fact.value for fact in facts if not fact.source] == ["docs/contributing.md"]


def test_the_docs_of_the_last_release_are_passed_over(make_repo):
    files = {}
    for version in ("latest", "snapshot"):
        files |= {f"docs/{version}/mkdocs.yml": "", **sources(f"docs/{version}/docs", "md", 5)}
    facts = probe(make_repo(files))
    assert facts.values("docs_pages_dir") == ["docs/snapshot/docs"]
    assert facts.best("doc_generator").detail == "docs/snapshot/mkdocs.yml"


def test_two_pages_beside_a_long_readme_are_not_the_docs(make_repo):
    repo = make_repo({"README.md": "Text.\n" * 600, **many("docs/#.md", "Text.", 2)})
    assert values(repo, "docs_dir") == []


@pytest.mark.parametrize(
    ("files", "settings"),
    [
        ({"Sources/Docs.docc/CHANGELOG.md": ""}, "Sources/Docs.docc"),
        ({"requirements.txt": "zensical\n", "mkdocs.yml": ""}, "mkdocs.yml"),
        ({"package.json": package(dependencies={"nextra": "1"})}, ""),
    ],
)
def test_a_generator_is_shown_only_by_its_settings(make_repo, files, settings):
    assert probe(make_repo(files)).best("doc_generator").detail == settings


def test_the_shared_components_go_before_those_of_a_larger_feature(make_repo):
    files = {**sources("src/components", "vue", 6), **sources("src/cart/components", "vue", 40)}
    assert values(make_repo(files), "ui_components_dir") == ["src/components"]


@pytest.mark.parametrize(
    "files",
    [
        {"my-playground/package.json": package(), **sources("my-playground/ui", "vue", 12)},
        many("src/letters/Welcome#.tsx", "import { Text } from '@react-email/components'", 12),
    ],
)
def test_playgrounds_and_mails_are_not_the_components(make_repo, files):
    assert values(make_repo(files), "ui_components_dir") == []


@pytest.mark.parametrize(("backend_files", "folders"), [(0, ["web/components"]), (200, [])])
def test_a_handful_of_shared_components_counts_only_in_a_main_app(
    make_repo, backend_files, folders
):
    files = {"web/package.json": package(), **sources("server", "go", backend_files)}
    files |= {**sources("web/components", "vue", 4), **sources("web/views", "vue", 8)}
    assert values(make_repo(files), "ui_components_dir") == folders


@pytest.mark.parametrize(
    ("tests", "text", "other"),
    [
        ("tests/A#Test.php", "class ATest extends B { TestRole::A; }", "tests/TestRole.php"),
        ("tests/test_#.py", f"from tests.models import A\n{PY_TEST}", "tests/models.py"),
        ("e2e/#.test.ts", f"import a from './utils'\n{JS_TEST}", "e2e/utils.ts"),
    ],
)
def test_fixtures_and_end_to_end_tools_are_not_the_helpers(make_repo, tests, text, other):
    files = {**many(tests, text), other: "\n", **many("src/#.test.ts", JS_TEST, 5)}
    assert values(make_repo({**files, "src/a.php": "", "src/a.py": ""}), "test_helper") == []


def test_a_name_that_only_comments_use_is_no_example(make_repo):
    text = f"from tests.util import start\n# start()\n{PY_TEST}"
    repo = make_repo({**many("tests/test_#.py", text), "tests/util.py": ""})
    assert probe(repo).best("test_helper").detail == ""


@pytest.mark.parametrize(
    ("scripts", "found"),
    [
        ({"test": "mocha"}, ["test/integration", "test/unit"]),
        ({"test": "mocha test/unit/*.js"}, ["test/unit"]),
        ({"test:unit": "mocha"}, ["test/unit"]),
    ],
)
def test_a_suite_that_the_test_command_passes_over_is_not_named(make_repo, scripts, found):
    files = {**many("test/unit/#.js", JS_TEST), **many("test/integration/#.js", JS_TEST)}
    files["package.json"] = package(scripts=scripts, devDependencies={"mocha": "1"})
    assert values(make_repo({**files, "index.js": ""}), "test_suite_dir") == found


def test_one_file_of_many_shows_no_second_framework_or_library_that_is_not_asked_for(make_repo):
    files = many("test/#.test.js", f"require('node:test')\nrequire('chai')\n{JS_TEST}")
    files["test/a.test.js"] = f"jest.fn()\n{JS_TEST}"
    facts = probe(make_repo({**files, "package.json": package(devDependencies={"jest": "1"})}))
    assert facts.values("test_framework") + facts.values("test_library") == ["node-test"]


def test_an_encrypted_rules_file_is_not_named(make_repo):
    repo = make_repo({"CLAUDE.md": "", "CONTRIBUTING.md": "Rules."})
    (repo.root / "CLAUDE.md").write_bytes(b"\0GITCRYPT\0\xaa\xb4")
    assert values(repo, "rules_file") == ["CONTRIBUTING.md"]


def test_the_guide_of_a_package_that_is_no_part_of_the_product_is_not_named(make_repo):
    suite = {"suite/package.json": package(), "suite/CONTRIBUTING.md": "Rules."}
    repo = make_repo({**suite, "pyproject.toml": "", **sources("shop", "py", 9)})
    assert values(repo, "nested_rules_file") == []

"""The documents that roles are sent to, and the signs of releasing that are none."""

import pytest

from agentteam.probing.engine import probe
from agentteam.team.advice import Lines
from agentteam.team.library import load_library
from tests.support.probing import sources, values, workflow

PAGE = "Words of a page. " * 30
TAG = {"push": {"tags": ["v*"]}}
IMAGE = "docker/build-push-action@v6"


@pytest.mark.parametrize(
    ("path", "kind"),
    [
        ("STYLE.md", "convention_doc"),
        ("docs/coding_standards.rst", "convention_doc"),
        ("docs/contributing/conventions.md", "convention_doc"),
        ("TESTING.md", "testing_doc"),
        ("docs/PR-REVIEW.md", "review_doc"),
        ("THREAT_MODEL.md", "threat_model"),
        ("WRITING_STYLE.md", "writing_doc"),
        ("HACKING.md", "development_doc"),
        ("docs/arch/README.md", "architecture_doc"),
        ("site/docs/how-to-release.md", "release_doc"),
    ],
)
def test_a_document_for_contributors(make_repo, path, kind):
    assert values(make_repo({path: PAGE}), kind) == [path]


@pytest.mark.parametrize(
    ("path", "kind"),
    [
        ("docs/testing.md", "testing_doc"),
        ("docs/guide/style.md", "convention_doc"),
        ("docs/guide/development.md", "development_doc"),
    ],
)
def test_a_page_for_users_counts_only_if_contributing_names_it(make_repo, path, kind):
    assert values(make_repo({path: PAGE}), kind) == []
    guide = {"CONTRIBUTING.md": f"See [this](https://forge.example/a/b/blob/main/{path}#top)."}
    assert values(make_repo({path: PAGE, **guide}), kind) == [path]


@pytest.mark.parametrize(("guide", "count"), [("See the site.", 1), (PAGE, 0)])
def test_a_page_on_contributing_is_no_rule_for_its_folder(make_repo, guide, count):
    facts = probe(make_repo({"CONTRIBUTING.md": guide, "docs/about/contributing.md": PAGE}))
    assert (len(facts.all("convention_doc")), facts.all("nested_rules_file")) == (count, [])


def test_a_tester_is_not_sent_to_a_part_of_tests_that_are_everywhere(make_repo):
    files = dict.fromkeys(["a_test.go", "pkg/b_test.go", "test/c_test.go"], "func TestA() {}")
    facts = probe(make_repo(files))
    assert facts.values("test_dir") == [".", "test"]
    role = load_library().roles["tester"]
    assert "Tests are in" not in Lines(role, "tester", facts, may_commit=False).within(220)


def test_the_readme_of_the_tests(make_repo):
    tests = dict.fromkeys(["tests/test_a.py", "shop/test_b.py"], "def test_a(): pass\n")
    repo = make_repo({"tests/README.md": PAGE, **tests})
    assert probe(repo).best("testing_doc").paths == ("tests",)


def test_docs_that_only_contributing_names(make_repo):
    files = {"CONTRIBUTING.md": "The docs are in `templates/docs`.", "templates/docs/a.md": PAGE}
    assert values(make_repo(files), "docs_dir") == ["templates/docs"]


def test_the_pages_of_a_site(make_repo):
    assert values(make_repo(sources("docs/content", "md", 5)), "docs_pages_dir") == ["docs/content"]


def test_a_book_goes_before_the_docs_of_a_binding(make_repo):
    files = {
        "Cargo.toml": "[package]\nname = 'a'\n",
        **sources("src", "rs", 20),
        "bindings/elixir/mix.exs": "{:ex_doc}",
        **sources("bindings/elixir/lib", "ex", 2),
        "web/book/book.toml": "",
        "web/book/src/SUMMARY.md": "",
    }
    assert probe(make_repo(files)).best("docs_command").value == "mdbook build web/book"


def test_a_page_about_agents_is_no_rules_file_but_copilot_s_instructions_are(make_repo):
    files = dict.fromkeys(
        ["docs/agents.md", "docs/claude.md", ".github/copilot-instructions.md"], PAGE
    )
    assert values(make_repo(files), "rules_file") == [".github/copilot-instructions.md"]


@pytest.mark.parametrize(("text", "count"), [("Use tabs.", 1), ("See AGENTS.md.", 0), (PAGE, 0)])
def test_copilot_s_instructions_beside_another_rules_file(make_repo, text, count):
    repo = make_repo({"AGENTS.md": PAGE, ".github/copilot-instructions.md": text})
    assert len(values(repo, "convention_doc")) == count


@pytest.mark.parametrize(
    "text", [PAGE, "@AGENTS.md\n", "AGENTS.md"], ids=["link", "import", "stub"]
)
def test_roles_follow_one_of_two_files_that_say_the_same(make_repo, text):
    facts = probe(make_repo({"AGENTS.md": PAGE, "CLAUDE.md": text}))
    role = load_library().roles["coder"]
    assert Lines(role, "coder", facts, may_commit=False).within(220) == "Follow `AGENTS.md`."


@pytest.mark.parametrize(("path", "found"), [("CONTRIBUTING.md", 1), ("README.md", 0)])
def test_a_section_called_release(make_repo, path, found):
    assert len(values(make_repo({path: "# A\n\n## Release\n\nSteps.\n"}), "release_doc")) == found


@pytest.mark.parametrize(
    "files",
    [
        workflow({"uses": "a/comment@v1"}, on="release", name="release-comment-issues"),
        workflow({"name": "Read the release tag", "run": "./sync"}, on="release", name="sync"),
        workflow({"uses": IMAGE, "with": {"push": "true", "context": ".github/alpine"}}),
        workflow({"run": "docker push a/b"}, on=TAG, name="publish-fixture"),
        workflow({"run": "npm ci"}, {"run": "npx pkg-pr-new publish"}, on=TAG, name="publish"),
        {"metrics/fastlane/Fastfile": "lane :measure do\n  build_app\nend\n"},
        {"CHANGELOG.md": "# Changelog\n\nSee https://forge.example/a/b/releases\n"},
    ],
)
def test_false_signs_of_releasing(make_repo, files):
    facts = probe(make_repo(files))
    assert not any(map(facts.best, ("release_workflow", "release_tool", "changelog")))


@pytest.mark.parametrize(("on", "tags"), [(TAG, "v*"), ({**TAG, "schedule": []}, "")])
def test_the_tags_that_publish(make_repo, on, tags):
    repo = make_repo(workflow({"uses": IMAGE, "with": {"push": "true"}}, on=on))
    assert probe(repo).best("release_workflow").detail == tags

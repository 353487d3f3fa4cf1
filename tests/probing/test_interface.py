"""The folder of UI components, which brings the UI reviewer."""

import pytest

from agentteam.pipeline import inspect, propose
from agentteam.probing.engine import probe
from tests.support.probing import GO, node, sources


def found(repo):
    return [(fact.value, fact.paths) for fact in probe(repo).all("ui_components_dir")]


def test_the_folder_of_components_and_the_apps_interface_files(make_repo):
    files = node({}, "react-dom", folder="web") | {"web/src/app.css": ""} | sources("api", "go", 9)
    files |= sources("web/src/components/forms", "tsx", 6) | sources("web/src/pages", "tsx", 4)
    assert found(make_repo(files)) == [("web/src/components", ("web/**/*.tsx", "web/**/*.css"))]


def test_without_a_folder_of_that_name_it_is_the_one_that_holds_them_all(make_repo):
    files = sources("src/views/a", "vue", 5) | sources("src/views/b", "vue", 5)
    assert found(make_repo(files)) == [("src/views", ("**/*.vue",))]


def test_templates_count_in_a_folder_of_components(make_repo):
    assert found(make_repo(sources("app/components", "html.erb", 10))) == [
        ("app/components", ("**/*.erb",))
    ]


@pytest.mark.parametrize(
    "files",
    [
        sources("src/components", "tsx", 9),
        sources("src/components", "tsx", 5) | sources("src/components", "stories.tsx", 5),
        sources("docs/src/components", "tsx", 12),
        sources("examples/app/components", "tsx", 12),
        sources("tests/components", "tsx", 12),
        sources("internal/components", "go", 12),
        sources("codemods/src/__testfixtures__", "tsx", 12),
        node({}, "ink", folder="cli") | sources("cli/src/components", "tsx", 12),
        sources("app/views/mail", "erb", 12),
    ],
)
def test_what_is_no_interface(make_repo, files):
    assert found(make_repo(GO | files)) == []


def test_the_two_reviewers_come_with_what_they_review(cli, make_git):
    def team(files):
        root = make_git(GO | files)
        cli("init", "--yes", root)
        return {file.stem for file in root.glob(".claude/agents/*-reviewer.md")}

    assert team({}) == set()
    assert team(sources("web/components", "svelte", 10)) == {"ui-reviewer"}
    assert team({"db/migrations/001_start.sql": ""}) == {"database-reviewer"}


def test_the_two_reviewers_are_gates_for_changes_to_their_paths(make_folder):
    files = node({}, "svelte", folder="web") | sources("web/components", "svelte", 10)
    root = make_folder(GO | files | {"db/migrations/001_start.sql": "", "web/app.css": ""})
    team = propose(inspect(str(root))).team
    assert {"database-reviewer", "ui-reviewer"} <= set(team.workflows[0].gates)
    assert {member.role.name: member.when for member in team.members if member.when} == {
        "database-reviewer": ("db/migrations",),
        "ui-reviewer": ("web/components", "web/**/*.svelte", "web/**/*.css"),
    }

import pytest

from agentteam.probing.engine import probe
from agentteam.probing.facts import Evidence, Fact
from agentteam.repo.repo import Repo
from tests.support.probing import package, sources, workflow
from tests.support.repos import write_files

GO = {
    "go.mod": "module m",
    "a.go": "",
    "a_test.go": 'import "testing"\nfunc TestA(t *testing.T) {}',
}


def test_a_readme_alone_gives_no_facts(make_repo):
    assert list(probe(make_repo({"README.md": "# Hello"}))) == []


@pytest.mark.parametrize(
    ("given", "value", "folder"),
    [
        ("make check", "make check", "."),
        ("cd web && npm test && npm run e2e", "npm test && npm run e2e", "web"),
        ("cd './my app/' && npm test", "npm test", "my app"),
        ("cd $APP && npm test", "cd $APP && npm test", "."),
        ("make a && make b", "make a && make b", "."),
    ],
)
def test_an_override_replaces_every_fact_of_its_kind(given, value, folder, make_repo):
    facts = probe(make_repo(GO), overrides={"test_command": (given,)})
    assert facts.all("test_command") == [
        Fact("test_command", value, (Evidence(".agentteam/config.toml"),), folder)
    ]


def test_an_empty_override_means_none(make_repo):
    assert probe(make_repo(GO)).all("test_dir")
    assert probe(make_repo(GO), overrides={"test_dir": ()}).all("test_dir") == []


def test_an_overridden_docs_folder_is_counted(make_repo):
    facts = probe(make_repo(sources("notes", "md", 4)), overrides={"docs_dir": ("notes",)})
    assert facts.best("docs_dir").count == 4


def test_facts_on_untracked_files_give_one_warning(make_git):
    root = make_git(GO)
    write_files(root, {"mkdocs.yml": "", "CHANGELOG.md": "", "0_test.go": "func TestB() {}"})
    repo = Repo(root)
    probe(repo)
    assert len(repo.warnings) == 1
    assert "untracked files (CHANGELOG.md and mkdocs.yml)" in repo.warnings[0]


def test_a_broken_manifest_is_a_warning_and_the_rest_still_works(make_repo):
    repo = make_repo({**GO, "web/package.json": "{", "web/a.js": ""})
    assert probe(repo).values("test_framework") == ["go-test"]
    assert [warning.partition(":")[0] for warning in repo.warnings] == ["web/package.json"]


@pytest.mark.parametrize(
    "content", ["[]", "[1, [null]]", '"text"', "null", '{"workspaces": 1, "repos": [{"hooks": 2}]}']
)
def test_data_of_the_wrong_shape_is_passed_over(content, make_repo):
    names = (
        "package.json",
        "composer.json",
        "deno.json",
        "pubspec.yaml",
        "pnpm-workspace.yaml",
        "lefthook.yml",
    )
    files = dict.fromkeys(
        (*names, ".pre-commit-config.yaml", ".github/workflows/ci.yml", "environment.yml"), content
    )
    assert probe(make_repo(files | GO)).values("language") == ["go"]


def test_irrelevant_files_change_no_fact(make_repo):
    files = {
        **sources("api", "go", 9),
        "api/go.mod": "",
        **sources("web", "ts", 10),
        "web/package.json": package(),
    }
    files |= workflow({"run": "npm publish"}) | sources("docs", "md", 3)
    more = {
        "logo.png": "",
        "api/notes.txt": "",
        "examples/a/Cargo.toml": "",
        "vendor/x/mkdocs.yml": "",
    }
    assert list(probe(make_repo(files | more))) == list(probe(make_repo(files)))

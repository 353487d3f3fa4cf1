"""Taking, stacking and upgrading libraries."""

import json
import shutil

import pytest

from tests.support.libraries import PACKAGE, agent, config, head, publish, role_text, url
from tests.support.repos import snapshot, write_files
from tests.support.teams import append, substitute

CONFIG = ".agentteam/config.toml"
DBA = ".claude/agents/dba.md"


@pytest.fixture
def files(make_folder):
    """Two YAML libraries that both change the coder."""
    folder = make_folder(
        {
            "a.yaml": "# Ours.\nroles: [{name: coder, append: From a., model: opus}]\n",
            "b.yaml": "roles: [{name: coder, append: From b., model: haiku}]\n",
        }
    )
    return folder / "a.yaml", folder / "b.yaml"


def all_saved_text(root):
    return "".join(file.read_text() for file in root.glob(".agentteam/saved/**/*.mine-*"))


def test_three_repositories_follow_two_versions_and_lose_nothing(make_git, company, cli):
    plain, edited, clashing = roots = [make_git(PACKAGE) for _ in range(3)]
    for root in roots:
        assert cli("init", root, "--yes", "--library", f"{url(company)}@main").code == 0
        assert config(root)["libraries"][0]["commit"] == head(company)
        assert cli("check", root, "--upstream").code == 0
    append(edited / DBA, "Mind the ledger tables.")
    append(edited / CONFIG, '# Ours.\nmodels = { dba = "opus" }')
    (edited / ".claude/agents/auditor.md").unlink()
    assert cli("update", edited, "--yes").code == 0
    substitute(clashing / DBA, "Ask for an index.", "Ask for a covering index.")

    second = publish(
        company,
        {
            "library.yaml": "every_role: Never log card numbers or names.\n",
            "agents/dba.md": agent(
                "dba", "Check each migration.\n\nAsk for a unique index.", "tools: Read, Bash"
            ),
            "agents/scribe.md": agent("scribe"),
        },
    )
    for root in roots:
        before = snapshot(root)
        assert cli("check", root).code == 0
        assert "up to date" in cli("update", root, "--yes").out
        found = cli("check", root, "--upstream")
        assert (found.code, snapshot(root)) == (1, before)
        assert f"to {second[:7]} [library-outdated]" in found.out

    assert [cli("update", root, "--yes", "--upgrade").code for root in roots] == [0, 0, 1]
    assert "Ask for a covering index." in role_text(clashing, "dba")
    assert cli("update", clashing, "--yes", "--resolve", "new").code == 0
    assert "Ask for a covering index." in all_saved_text(clashing)

    for root in roots:
        assert config(root)["libraries"][0]["commit"] == second
        assert "Ask for a unique index." in role_text(root, "dba")
        for role in ("coder", "dba", "scribe"):
            assert role_text(root, role).count("Never log card numbers") == 1
            assert "or names." in role_text(root, role)
        assert cli("check", root, "--upstream").code == 0
    assert "Mind the ledger tables." in role_text(edited, "dba")
    assert "model: opus" in role_text(edited, "dba")
    assert "# Ours." in (edited / CONFIG).read_text()
    assert not (edited / ".claude/agents/auditor.md").exists()

    newcomer = make_git(PACKAGE)
    cli("init", newcomer, "--yes", "--library", f"{url(company)}@main")
    assert snapshot(newcomer) == snapshot(plain)


def test_without_its_source_all_works_but_asking_it(project, company, cli):
    cli("init", project, "--yes", "--library", url(company))
    shutil.rmtree(company)
    before = snapshot(project)

    assert [cli("check", project).code, cli("update", project, "--yes").code] == [0, 0]
    for command in (["update", "--yes", "--upgrade"], ["check", "--upstream"]):
        result = cli(*command, project)
        assert result.code == 2
        assert f"{url(company)}: cannot be fetched" in result.err
    assert snapshot(project) == before


def test_a_commit_that_leaves_the_library_as_it_was_is_no_news(project, company, cli):
    cli("init", project, "--yes", "--library", url(company))
    before = snapshot(project)
    publish(company, {"README.md": "Reworded.\n"})
    assert cli("check", project, "--upstream").code == 0
    assert (cli("update", project, "--yes", "--upgrade").code, snapshot(project)) == (0, before)


@pytest.mark.parametrize(
    ("broken", "message"),
    [
        ({"agents/dba.md": agent("dba", "Job.", "model: opsu")}, "#agents/dba.md:4: unknown model"),
        ({"agents/dba.md": agent("dba", "Job.", "extends: x")}, "#agents/dba.md:4: unknown role"),
        ({"agents/twin.md": agent("dba")}, "#agents/twin.md:2: the name 'dba' is also that of"),
        ({"library.yaml": "roles: [{name: dba}]"}, "#library.yaml:1: this role is also defined"),
        ({"library.yaml": "new_key: 1\nrequires: 99.1"}, "#library.yaml:2: needs agentteam 99.1"),
    ],
)
def test_a_broken_version_is_named_at_its_source_and_not_taken(
    project, company, cli, broken, message
):
    cli("init", project, "--yes", "--library", url(company))
    before = snapshot(project)
    publish(company, broken)
    result = cli("update", project, "--yes", "--upgrade")
    assert (result.code, snapshot(project)) == (2, before)
    assert message in result.err


def test_a_choice_about_a_role_that_the_library_drops_is_named(project, company, cli):
    cli("init", project, "--yes", "--library", url(company), "--model", "dba=opus")
    (company / "agents/dba.md").unlink()
    publish(company, {})
    result = cli("update", project, "--yes", "--upgrade")
    assert "unknown role 'dba'. The new library no longer has it" in result.err
    assert (result.code, (project / DBA).exists()) == (2, True)


def test_libraries_stack_in_order_and_each_is_upgraded(project, files, cli):
    a, b = files
    cli("init", project, "--yes", "--library", a, "--library", b)
    assert "From a.\n\nFrom b." in role_text(project, "coder")
    assert "model: haiku" in role_text(project, "coder")

    substitute(a, "From a.", "From a anew.")
    assert f"Library {a}: changed" in cli("update", project, "--yes", "--upgrade").out
    assert "From a anew.\n\nFrom b." in role_text(project, "coder")

    cli("update", project, "--yes", "--library", b, "--library", a)
    assert "model: opus" in role_text(project, "coder")

    assert f"Library {a}: dropped" in cli("update", project, "--yes", "--library", b).out
    assert "From a" not in str(snapshot(project))
    assert [entry["source"] for entry in config(project)["libraries"]] == [str(b)]

    cli("remove", project, "--yes")
    assert set(snapshot(project)) == set(PACKAGE)


def test_a_relative_path_is_recorded_from_the_root(project, files, cli, monkeypatch):
    (project / "src").mkdir()
    monkeypatch.chdir(project / "src")
    cli("init", "--yes", "--library", f"../../{files[0].parent.name}/a.yaml")
    assert config(project)["libraries"][0]["source"] == f"../{files[0].parent.name}/a.yaml"
    substitute(files[0], "From a.", "Anew.")
    cli("update", "--yes", "--upgrade")
    assert "Anew." in role_text(project, "coder")


def test_a_link_that_is_named_is_followed_anew(project, files, cli):
    latest = project / "latest.yaml"
    latest.symlink_to(files[0])
    cli("init", project, "--yes", "--library", latest)
    latest.unlink()
    latest.symlink_to(files[1])
    cli("update", project, "--yes", "--upgrade")
    assert "From b." in role_text(project, "coder")


def test_one_file_is_copied_as_it_is_and_may_come_from_elsewhere_next_time(project, files, cli):
    a, b = files
    cli("init", project, "--yes", "--library", a)
    assert (project / ".agentteam/library.yaml").read_text() == a.read_text()
    a.rename(b)
    result = cli("update", project, "--library", b)
    assert result.code == 0
    assert "up to date" in result.out
    assert "dropped" not in result.out


def test_a_copy_without_a_source_keeps_working(project, files, cli):
    a, b = files
    write_files(project, {".agentteam/library.yaml": a.read_text()})
    cli("init", project, "--yes")
    before = snapshot(project)
    for command in (["update", "--yes", "--upgrade"], ["check", "--upstream"]):
        result = cli(*command, project)
        assert (result.code, snapshot(project)) == (0, before)
        assert "library.yaml has no recorded source" in result.err

    copy = project / ".agentteam/library.yaml"
    cli("update", project, "--yes", "--library", copy, "--library", b)
    assert cli("update", project, "--yes", "--upgrade").code == 0
    assert "From a.\n\nFrom b." in role_text(project, "coder")

    cli("update", project, "--yes", "--library", b)
    assert (copy.exists(), all_saved_text(project)) == (False, a.read_text())


def test_an_edit_of_the_copy_is_saved_when_the_copy_is_replaced(project, company, cli):
    cli("init", project, "--yes", "--library", url(company))
    copy = project / config(project)["libraries"][0]["copy"]
    substitute(copy, "Ask for an index.", "My own words.")
    cli("update", project, "--yes")
    assert cli("check", project, "--upstream").code == 0

    assert "its copy was edited" in cli("update", project, "--yes", "--upgrade").out
    assert "My own words." in all_saved_text(project)
    assert "Ask for an index." in role_text(project, "dba")


@pytest.mark.parametrize(
    "listed",
    [
        'libraries = [\n  # Ask the platform team.\n  {{ source = "{}" }},\n]',
        'libraries = ["{}"] # Ask the platform team.',
        '[[libraries]]\n# Ask the platform team.\nsource = "{}"',
    ],
)
def test_a_source_that_is_written_into_the_config_is_fetched_by_upgrade(
    project, company, cli, listed
):
    cli("init", project, "--yes")
    append(project / CONFIG, listed.format(url(company)))
    assert "Run `agentteam update --upgrade` to fetch it" in cli("check", project).err

    assert cli("update", project, "--yes", "--upgrade").code == 0
    assert config(project)["libraries"][0]["commit"] == head(company)
    assert "# Ask the platform team." in (project / CONFIG).read_text()
    assert cli("check", project).code == 0


def test_a_library_that_is_deleted_from_the_config_leaves(project, company, cli):
    cli("init", project, "--yes", "--library", url(company))
    (project / CONFIG).write_text("")
    assert cli("update", project, "--yes").code == 0
    assert not (project / DBA).exists()
    assert not (project / ".agentteam/libraries").exists()


def test_the_config_cannot_make_another_file_a_copy(project, company, cli):
    entry = f'libraries = [{{source = "{url(company)}", copy = "package.json"}}]'
    write_files(project, {CONFIG: entry})
    result = cli("update", project, "--yes", "--upgrade")
    assert result.code == 2
    assert "a library's copy must be" in result.err


def test_too_many_libraries_are_refused(project, cli):
    result = cli("init", project, "--yes", *["--library", "a.yaml"] * 9)
    assert result.code == 2
    assert "the limit of 8" in result.err


def test_a_dry_run_says_what_it_would_take_in_json_too(project, company, cli):
    before = snapshot(project)
    result = cli("init", project, "--dry-run", "--json", "--library", url(company))
    assert snapshot(project) == before
    assert "dba joins the team with access check" in " ".join(json.loads(result.out)["warnings"])


def test_only_agents_count_in_a_folder(project, make_folder, cli):
    library = make_folder(
        {
            "deep/er/one.md": b"\xef\xbb\xbf" + agent("one").replace("\n", "\r\n").encode(),
            "skills/x/SKILL.md": agent("a-skill"),
            "commands/go.md": agent("a-command"),
            ".claude/agents/helper.md": agent("their-helper"),
            "CONTRIBUTING.md": "# How to\n",
        }
    )

    def chosen():
        roles = json.loads(cli("roles", project, "--json", "--library", library).out)["roles"]
        return {role["name"] for role in roles} & {"one", "a-skill", "a-command", "their-helper"}

    assert chosen() == {"one"}
    shutil.rmtree(library / "deep")
    assert chosen() == {"their-helper"}
    shutil.rmtree(library / ".claude")
    assert "holds no agent" in cli("roles", project, "--library", library).err


def test_an_exported_plugin_takes_a_stack_and_remembers_it(files, company, cli, tmp_path):
    a, b = files
    plugin = tmp_path / "plugin"
    publish(company, {"library.yaml": "catalogue: {tools: [{programs: [anvil]}]}"})
    cli("export", "plugin", plugin, "--library", a, "--library", b, "--library", url(company))
    before = snapshot(plugin)
    assert b"From a.\n\nFrom b." in before["agents/coder.md"]
    assert "agents/dba.md" in before
    assert b"anvil" in before["policy.json"]
    assert (cli("export", "plugin", plugin).code, snapshot(plugin)) == (0, before)

    cli("export", "plugin", plugin, "--library", a)
    assert "From b." not in str(snapshot(plugin))

import json
import os
import re

import pytest
import yaml

from agentteam.runtime import hook
from tests.support.repos import commit_all, git, snapshot, write_files

CRATE = {
    "Cargo.toml": '[package]\nname = "ledger"\nversion = "1.0.0"\n',
    "src/lib.rs": "pub fn add() {}\n",
    "tests/add.rs": "#[test]\nfn adds() {}\n",
    **{f"docs/{page}.md": f"# {page}\n" for page in ("install", "usage", "limits")},
    ".github/workflows/publish.yml": """
        on: {push: {tags: ["v*"]}}
        jobs:
          publish:
            runs-on: ubuntu-latest
            steps:
              - run: cargo publish
    """,
}
README_ONLY = {"README.md": "# Notes\n"}


def agents(root):
    return {path.stem: path.read_text() for path in sorted((root / ".claude/agents").glob("*.md"))}


def fields(agent):
    return yaml.safe_load(agent.split("---")[1])


def test_a_crate_with_tests_docs_and_publishing_gets_six_roles(make_git, cli):
    root = make_git(CRATE)
    result = cli("init", root, "--yes")
    team = agents(root)
    assert result.code == 0
    assert list(team) == ["auditor", "coder", "documenter", "release", "reviewer", "tester"]
    assert [role for role in team if "`cargo test`" not in team[role]] == ["documenter"]
    assert "- Test command: `cargo test`" in (root / ".claude/agent-team.md").read_text()
    assert all(
        words in result.out
        for words in ("git add .agentteam .claude/", "/agent-team TASK", "restart")
    )


def test_a_readme_alone_gets_three_roles_and_no_command(make_git, cli):
    root = make_git(README_ONLY)
    cli("init", root, "--yes")
    assert list(agents(root)) == ["auditor", "coder", "reviewer"]
    assert not any("`" in agent.partition("## For this repo")[2] for agent in agents(root).values())
    assert (
        "Not found: a test command, a lint command, CI"
        in (root / ".claude/agent-team.md").read_text()
    )


def test_tools_are_one_line_and_absent_where_a_role_inherits(make_git, cli):
    root = make_git(README_ONLY)
    cli("init", root, "--yes")
    assert "tools" not in fields(agents(root)["coder"])
    assert (
        "\ntools: Read, Grep, Glob, Bash, PowerShell, LSP, SendMessage, TaskUpdate, TaskList, "
        "TaskGet\n" in agents(root)["reviewer"]
    )


@pytest.mark.parametrize(
    "text",
    [
        "Covers: unit, e2e # all",
        'a"\npermissionMode: bypassPermissions',
        "a\n---\nb ----- c",
        "\u2028é\x85\\",
    ],
)
def test_no_text_adds_a_frontmatter_key_or_cuts_it_short(make_git, cli, text):
    role = {"name": "reviewer", "description": text, "color": text}
    root = make_git({".agentteam/roles.yaml": json.dumps({"roles": [role]})})
    cli("init", root, "--yes", "--no-hooks")
    written = fields(agents(root)["reviewer"])
    assert list(written) == ["name", "tools", "description", "model", "maxTurns", "color"]
    assert (written["description"], written["color"]) == (" ".join(text.split()), text)


def test_the_same_tree_gives_the_same_bytes(make_git, make_folder, cli, monkeypatch):
    clone, copy = make_git(CRATE), make_folder(CRATE)
    git(clone, "remote", "add", "origin", "https://example.invalid/other.git")
    monkeypatch.chdir(clone / "docs")
    cli("init", "--yes")
    cli("init", copy, "--yes")
    assert snapshot(clone) == snapshot(copy)


def test_a_second_init_changes_nothing(make_git, cli):
    root = make_git(CRATE)
    cli("init", root, "--yes")
    commit_all(root)
    before = snapshot(root)
    result = cli("init", root, "--yes")
    assert (result.code, snapshot(root)) == (0, before)
    assert "already has a team" in result.err


def test_flags_are_applied_and_saved(make_git, cli, tmp_path):
    root = make_git(CRATE)
    (tmp_path / "lib.yaml").write_text("roles: [{name: coder, append: Mind the gap.}]\n")
    flags = [
        "--with",
        "researcher",
        "--without",
        "release",
        "--model",
        "haiku",
        "--model",
        "coder=opus",
    ]
    cli("init", root, "--yes", *flags, "--library", tmp_path / "lib.yaml")
    (tmp_path / "lib.yaml").unlink()
    models = {name: fields(text)["model"] for name, text in agents(root).items()}
    assert models == dict.fromkeys(
        ["auditor", "documenter", "researcher", "reviewer", "tester"], "haiku"
    ) | {"coder": "opus"}
    assert "Mind the gap." in agents(root)["coder"]
    before = snapshot(root)
    assert (cli("update", root, "--yes").code, snapshot(root)) == (0, before)


@pytest.mark.parametrize(
    ("flags", "code", "words"),
    [
        ([], 2, "Pass --yes"),
        (["--dry-run"], 0, "+name: coder"),
        (["--dry-run", "--yes"], 0, "+name: coder"),
    ],
)
def test_without_consent_it_proposes_and_writes_nothing(make_git, cli, flags, code, words):
    root = make_git(README_ONLY)
    result = cli("init", root, *flags)
    assert (result.code, list(snapshot(root))) == (code, ["README.md"])
    assert result.out.startswith("Proposed team for repo0")
    assert words in result.out + result.err


def test_json_is_all_that_stdout_holds(make_git, cli):
    report = json.loads(cli("init", make_git(README_ONLY), "--yes", "--json").out)
    assert (report["schema"], report["written"]) == (1, True)
    assert report["roles"][0] == {"name": "coder", "selected": True, "reason": "on every team"}
    assert {file["action"] for file in report["files"]} == {"add"}


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--with", "testr"], "--with: unknown role 'testr'. Did you mean 'tester'?"),
        (["--with", "tester,release"], "Repeat the flag"),
        (["--with", "tester", "--without", "tester"], "both --with and --without"),
        (["--without", "coder"], "the team workflow cannot run without the role 'coder'"),
        (["--model", "codr=opus"], "Did you mean 'coder'?"),
        (["--model", "opsu"], "Did you mean 'opus'?"),
        (["--workflow", "slice"], "Did you mean 'sliced'?"),
        (["--client", "claud"], "Did you mean 'claude'?"),
        (["--library", "missing.yaml"], "missing.yaml: cannot be read"),
        (["--dryrun"], "Did you mean '--dry-run'?"),
    ],
)
def test_a_bad_flag_is_exit_2_and_writes_nothing(make_git, cli, flags, message):
    root = make_git(README_ONLY)
    result = cli("init", root, "--yes", *flags)
    assert (result.code, list(snapshot(root))) == (2, ["README.md"])
    assert message in result.err


def test_files_that_are_not_ours_are_kept_and_the_agent_is_on_the_roster(make_git, cli):
    own = {
        ".claude/agents/my review.md": "---\nname: reviewer\ndescription: Mine.\n---\nMine.\n",
        ".claude/agents/auditor.md": "Notes, not an agent.\n",
        ".claude/settings.json": "{broken",
    }
    root = make_git(own)
    result = cli("init", root, "--yes")
    assert {path: snapshot(root)[path].decode() for path in own} == own
    assert "reviewer" not in agents(root)
    assert re.search(r"`reviewer` .* Your own agent", (root / ".claude/agent-team.md").read_text())
    assert "Kept: .claude/agents/auditor.md" in result.out
    assert ".claude/settings.json is not valid JSON" in result.err


def test_a_broken_manifest_is_a_warning_and_the_rest_works(make_git, cli):
    root = make_git(CRATE | {"package.json": '{\n"scripts": '})
    result = cli("init", root, "--yes")
    assert result.code == 0
    assert "package.json:2: is not valid JSON" in result.err
    assert "`cargo test`" in agents(root)["coder"]


def test_outside_git_it_says_so(make_folder, cli):
    root = make_folder(README_ONLY)
    assert "is not a git repository" in cli("init", root, "--yes").err
    assert "coder" in agents(root)


def test_a_home_folder_in_git_is_not_taken_for_the_project(make_git, cli, monkeypatch):
    home = make_git({"project/README.md": ""})
    monkeypatch.setenv("HOME", str(home))
    cli("init", home / "project", "--yes")
    assert not (home / ".claude").exists()
    assert "coder" in agents(home / "project")


@pytest.mark.parametrize(
    "rule", [".claude/", ".claude/*", ".*\n!.gitignore", "*.md", "skills/", "*.json"]
)
def test_the_lines_it_prints_make_git_see_the_team_and_nothing_more(make_git, cli, rule):
    root = make_git({".gitignore": f"{rule}\n"})
    write_files(root, {".claude/settings.local.json": "{}"})
    was_seen = ".claude/settings.local.json" in git(
        root, "ls-files", "--others", "--exclude-standard"
    )
    advice = cli("init", root, "--yes").err.partition("end of .gitignore:\n")[2]
    with (root / ".gitignore").open("a") as ignores:
        ignores.writelines(
            f"{line.strip()}\n" for line in advice.splitlines() if line.startswith("  ")
        )
    ignored = git(root, "ls-files", "--others", "--ignored", "--exclude-standard").split()
    assert ignored == ([] if was_seen else [".claude/settings.local.json"])


def test_it_warns_when_the_hooks_would_not_find_agentteam(make_folder, cli, monkeypatch):
    monkeypatch.setenv("PATH", os.devnull)
    assert "pipx install" in cli("init", make_folder(README_ONLY), "--yes").err
    assert "pipx install" not in cli("init", make_folder(README_ONLY), "--yes", "--no-hooks").err


def test_a_manifest_that_is_kept_is_not_said_to_be_written(make_git, cli):
    root = make_git({"README.md": "", ".claude/agent-team.md": "# Our own\n"})
    assert "Wrote 3 roles.\n" in cli("init", root, "--yes").out


def test_no_model_is_shown_for_a_client_that_gets_none(make_git, cli):
    result = cli(
        "init", make_git({"README.md": ""}), "--yes", "--client", "opencode", "--model", "opus"
    )
    assert "  1. coder     no check to run\n" in result.out
    assert "\nOpenCode: " in result.out
    assert "models are set for Claude Code only" in result.err


def test_an_empty_git_folder_is_no_repository(make_folder, make_git, cli):
    outer = make_folder({"project/README.md": "# Notes\n"})
    (outer / ".git").mkdir()
    cli("init", outer / "project", "--yes")
    assert (outer / "project/.agentteam").is_dir()

    root = make_git(CRATE)
    (root / "src/.git").mkdir()
    cli("init", root / "src", "--yes")
    assert (root / ".agentteam").is_dir()
    assert hook.find_root(str(root / "src")) == str(root)

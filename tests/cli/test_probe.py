import json

import pytest

from tests.support.probing import package

CRATE = {
    "Cargo.toml": "[package]\nname = 'a'",
    "src/lib.rs": "",
    "tests/a.rs": "#[test]\nfn a() {}",
}


@pytest.fixture(autouse=True)
def _eighty_columns(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")


def test_json_has_facts_roles_and_warnings(cli, make_git):
    code, out, _ = cli(
        "probe", "--json", make_git(CRATE | {"docs/conf.py": "import os\nhtml_theme = 'a'"})
    )
    report = json.loads(out)
    assert (code, list(report), report["schema"]) == (
        0,
        ["schema", "facts", "roles", "warnings"],
        1,
    )
    sphinx = {
        "kind": "doc_generator",
        "value": "sphinx",
        "dir": ".",
        "evidence": [{"path": "docs/conf.py", "line": 2}],
        "detail": "docs/conf.py",
    }
    assert sphinx in report["facts"]
    assert {"name": "tester", "selected": True, "reason": "tests/ holds 1 test file"} in report[
        "roles"
    ]


def test_rewrites_appears_only_where_it_holds(cli, make_git):
    hooks = "repos: [{repo: https://github.com/psf/black, hooks: [{id: black}]}]"
    _, out, _ = cli("probe", "--json", make_git({".pre-commit-config.yaml": hooks, "a.py": ""}))
    marked = [
        (fact["kind"], fact["rewrites"]) for fact in json.loads(out)["facts"] if "rewrites" in fact
    ]
    assert marked == [("lint_command", True)]


def test_text_shows_values_evidence_gaps_and_roles(cli, make_git):
    _, out, _ = cli("probe", make_git(CRATE))
    lines = [" ".join(line.split()) for line in out.splitlines()]
    assert "test command cargo test Cargo.toml" in lines
    assert "not found CI, secret scanner or rules file" in lines
    assert "role tester tests/ holds 1 test file" in lines


def test_text_stays_short_and_narrow_with_300_packages(cli, make_git):
    files = {"package.json": package(workspaces=["packages/*"])}
    for folder in (f"packages/package-number-{number}" for number in range(300)):
        files[f"{folder}/package.json"] = package(
            scripts={"test": "vitest run", "lint": "eslint ."}
        )
        files |= {f"{folder}/a.ts": "", f"{folder}/test/a.ts": "it('a')", f"{folder}/AGENTS.md": ""}
    lines = cli("probe", make_git(files)).out.splitlines()
    assert len(lines) < 70
    assert max(map(len, lines)) <= 80
    assert "and 292 more" in " ".join(" ".join(lines).split())


def test_explain_shows_why_each_candidate_won_or_lost(cli, make_git):
    root = make_git(CRATE | {"justfile": "test:\n    cargo watch -x test\n"})
    lines = [
        " ".join(line.split())
        for line in cli("probe", root, "--explain", "test_command").out.splitlines()
    ]
    assert "won cargo test" in lines
    assert "out just test" in lines


def test_explain_says_how_to_set_what_is_missing_and_what_the_config_replaced(cli, make_git):
    root = make_git(
        CRATE | {".agentteam/config.toml": 'format = 1\nfacts = { test_command = "make check" }'}
    )
    assert 'facts = { ci = "..." }' in cli("probe", root, "--explain", "ci").out
    assert (
        "make check  .agentteam/config.toml" in cli("probe", root, "--explain", "test_command").out
    )


def test_explain_refuses_an_unknown_kind(cli, make_git):
    code, _, err = cli("probe", make_git(CRATE), "--explain", "test")
    assert code == 2
    assert "unknown kind 'test'" in err


def test_a_file_name_cannot_steer_the_terminal(cli, make_git):
    _, out, _ = cli("probe", make_git({"a\x1b[2J/AGENTS.md": ""}))
    assert "AGENTS.md" in out
    assert "\x1b" not in out

import json
import re


def test_every_role_is_listed_with_its_reason(make_git, cli):
    listing = cli("roles", make_git({"CHANGELOG.md": "# Changes\n"})).out
    assert re.search(r"^in +release .* CHANGELOG.md is a changelog$", listing, re.MULTILINE)
    assert re.search(r"^out +critic .* comes with the sliced workflow$", listing, re.MULTILINE)
    assert "\x1b" not in listing


def test_show_prints_what_init_writes(make_git, cli):
    root = make_git({"README.md": ""})
    shown = cli("roles", root, "--show", "reviewer").out
    (as_json,) = json.loads(cli("roles", root, "--show", "reviewer", "--json").out)["roles"]
    cli("init", root, "--yes")
    assert shown == as_json["text"] == (root / ".claude/agents/reviewer.md").read_text()


def test_an_unknown_role_or_command_gets_a_suggestion(make_git, cli):
    assert "Did you mean 'reviewer'?" in cli("roles", make_git({}), "--show", "review").err
    assert cli("role") == (2, "", "error: unknown command 'role'. Did you mean 'roles'?\n")

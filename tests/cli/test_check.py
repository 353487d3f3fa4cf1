import json
import textwrap

import pytest

from agentteam import __version__, layout
from tests.support.repos import snapshot, write_files

DBA = {".claude/agents/dba.md": "---\nname: dba\ndescription: a\ntools: Read, grep\n---\n"}
NEW_COMMAND = {
    "Makefile": "test:\n\tgo test ./...\n",
    "go.mod": "module a\n",
    "a_test.go": "func TestA() {}\n",
}


def codes(cli, root, *flags):
    result = cli("check", root, "--format", "json", *flags)
    return result.code, sorted({finding["code"] for finding in json.loads(result.out)["findings"]})


def rewrite(root, path, change):
    (root / path).write_bytes(change((root / path).read_text(encoding="utf-8")).encode())


def reformatted(text):
    """The text as a formatter might leave it: prose wrapped anew, and other bullets."""
    head, separator, body = text.rpartition("\n---\n")
    head = head.replace('description: "', 'description:\n  "')
    lines = []
    for line in body.split("\n"):
        is_prose = not line.startswith(("|", "#", "`", " ", "-"))
        if is_prose:
            line = textwrap.fill(line, 60, break_long_words=False, break_on_hyphens=False)
        lines.append(line)
    return head + separator + "\n".join(lines).replace("\n- ", "\n* ")


@pytest.mark.parametrize(
    "change",
    [lambda text: text + "\nOur own rule.\n", lambda text: text.replace("\n", "\r\n"), reformatted],
    ids=["an edit", "CRLF", "a formatter"],
)
def test_it_stays_green_after(team, cli, change):
    for path in (".claude/agents/coder.md", layout.MANIFEST):
        rewrite(team, path, change)
    assert codes(cli, team, "--strict") == (0, [])


def test_a_pending_update_fails_it_and_nothing_is_written(team, cli):
    write_files(team, NEW_COMMAND)
    before = snapshot(team)
    assert codes(cli, team) == (1, ["update-pending"])
    assert snapshot(team) == before


def test_after_an_upgrade_that_is_only_a_warning(team, cli):
    rewrite(team, ".agentteam/base/version", lambda text: text.replace(__version__, "0.0.1"))
    write_files(team, NEW_COMMAND)
    assert codes(cli, team) == (0, ["upgrade-pending"])
    assert codes(cli, team, "--strict") == (1, ["upgrade-pending"])


def test_tools_that_the_hooks_would_refuse_are_a_warning(team, cli):
    rewrite(
        team, ".claude/agents/reviewer.md", lambda text: text.replace("tools: ", "tools: Write, ")
    )
    assert codes(cli, team) == (0, ["tools-exceed-policy"])


def test_ignored_team_files_are_a_warning(team, cli):
    write_files(team, {".gitignore": ".claude/\n"})
    assert codes(cli, team) == (0, ["ignored-by-git"])


def test_hand_written_agents_need_no_team(make_git, cli):
    result = cli("check", make_git(DBA), "--format", "github")
    assert result.code == 1
    assert result.out.startswith("::error file=.claude/agents/dba.md,line=4,")


@pytest.mark.parametrize(
    "entry", ["unknown-tool", "unknown-tool:.claude/*", "unknown-tool:.claude/agents/dba.md:grep"]
)
def test_the_config_silences_a_finding(make_git, cli, entry):
    result = cli("check", make_git(DBA | {layout.CONFIG: f"[check]\nignore = ['{entry}']\n"}))
    assert (result.code, result.out) == (0, "Checked 1 agent file: no problems (1 silenced).\n")


def test_a_misspelt_entry_silences_nothing_and_is_named(make_git, cli):
    root = make_git(DBA | {layout.CONFIG: "[check]\nignore = ['unknown-tol']\n"})
    assert codes(cli, root) == (1, ["unknown-ignore", "unknown-tool"])


def test_a_header_past_our_limit_is_not_blamed_on_the_client(make_git, cli):
    result = cli("check", make_git({".claude/agents/a.md": "---\n" + "a: b\n" * 2001 + "---\n"}))
    assert (
        "the frontmatter is over the limit of 2,000 lines [broken-frontmatter]\n  Shorten it."
        in result.out
    )

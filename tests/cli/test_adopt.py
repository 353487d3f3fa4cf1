"""`--adopt` leaves an agent able to do its job, and `remove` gives it back."""

import pytest

from agentteam import layout
from tests.support.claude.events import Lead
from tests.support.repos import snapshot
from tests.support.teams import (
    CODER,
    MY_RULE,
    PROJECT,
    REVIEWER,
    append,
    hand_written,
    switch_to_pnpm,
)

THEIR_REVIEWER = ".claude/agents/code-reviewer.md"


@pytest.fixture
def adopted(make_git, cli):
    """Gives the root and the output, once the agent is adopted and nothing is left to update."""

    def adopt(files):
        root = make_git(PROJECT | files).resolve()
        result = cli("update", root, "--yes", "--adopt")
        assert result.code == 0, result
        assert "up to date" in cli("update", root, "--yes").out
        return root, " ".join(result.out.split())

    return adopt


def test_the_commands_of_its_prompt_are_allowed_and_shown(adopted):
    prompt = (
        "Always run `./verify.sh <files>`.\n\n```sh\ntask gate && git status\n```\n\n"
        "Never run `./wipe.sh`. At the end run `git push`, or run `python -c '...'`.\n"
        "The `make` files and `src/app.js` matter."
    )
    root, shown = adopted(hand_written("code-reviewer", prompt, "Read, Bash, mcp__db__run_query"))
    assert "gets access check. It may also run `./verify.sh` and `task gate`." in shown
    assert "will refuse it `git push` and `python -c`" in shown
    reviewer = Lead(root).agent("code-reviewer")
    for command in ("./verify.sh src", "task gate"):
        assert not reviewer.bash(command).decision
    for command in ("./wipe.sh", "git push", "task deploy", "echo x > a.js"):
        assert reviewer.bash(command).decision == "deny"
    assert not reviewer.use("mcp__db__run_query").decision
    assert not (root / REVIEWER).exists()


@pytest.mark.parametrize(
    ("tools", "prompt", "may_edit"),
    [
        ("Read, Edit", "Review.", True),
        (None, "Review. Fix any typo that you see.", True),
        (None, "Review. Do not fix the code.", False),
        ("Read, Grep", "Fix any typo.", False),
    ],
)
def test_an_agent_that_edits_goes_on_editing(adopted, tools, prompt, may_edit):
    root, shown = adopted(hand_written("reviewer", prompt, tools))
    assert ("gets access code" in shown) == may_edit
    assert ("counts only if it leaves the tree as it was" in shown) == may_edit
    assert (not Lead(root).agent("reviewer").write("a.js").decision) == may_edit


def test_allow_and_deny_hold_under_either_name(adopted, cli):
    root, _ = adopted(hand_written("code-reviewer", tools="Read, Bash"))
    rules = "[allow.code-reviewer]\ncommands = ['./a.sh']\n[deny.reviewer]\ncommands = ['npm test']"
    append(root / layout.CONFIG, rules)
    assert cli("update", root, "--yes").code == 0
    reviewer = Lead(root).agent("code-reviewer")
    assert (reviewer.bash("./a.sh").decision, reviewer.bash("npm test").decision) == (None, "deny")


def test_it_is_not_told_to_run_what_it_forbids(adopted, cli):
    root, _ = adopted(hand_written("coder", "Never run `npm test`."))
    text = (root / CODER).read_text()
    assert text.count("npm test") == 1
    assert "`npm ci`" in text


def test_an_agent_with_no_list_of_tools_is_adopted_without_a_warning(make_git, cli):
    root = make_git(PROJECT | hand_written("code-reviewer", "Review.", None))
    result = cli("update", root, "--yes", "--adopt")
    assert "gets access check, so the hooks refuse it any edit" in " ".join(result.out.split())
    assert "list of tools" not in result.err
    assert cli("check", root, "--strict").code == 0


def test_a_reviewer_that_may_edit_gets_a_reviewers_lines(adopted):
    root, _ = adopted(hand_written("code-reviewer", "Review.", "Read, Bash, Write"))
    assert (root / THEIR_REVIEWER).read_text().endswith("You may run `npm test`.\n")


def test_with_nothing_to_add_it_gets_no_heading(make_git, cli):
    root = make_git(hand_written("auditor") | {"notes.txt": ""})
    cli("update", root, "--yes", "--adopt")
    text = (root / ".claude/agents/auditor.md").read_text()
    assert not text.rstrip().endswith("For this repo")
    assert "Nothing specific" not in text


@pytest.mark.parametrize("force", [(), ("--force",)])
def test_remove_gives_every_byte_back(make_git, cli, force):
    windows_header = b"\xef\xbb\xbf---\r\nname: code-reviewer\r\ndescription: a\r\n---\r\n"
    own = {
        THEIR_REVIEWER: windows_header + b"Go.\n* b",
        ".claude/agents/deep/any.md": hand_written("coder", "Run `./gen.sh`.  \n\n\n")[CODER],
        layout.MANIFEST: b"# Our team\n\nAsk first.",
        layout.SETTINGS: b'{"permissions":{"allow":["Bash(ls)", "caf\\u00e9"]},\n "hooks": {}}',
    }
    root = make_git(PROJECT | own)
    before = snapshot(root)
    cli("init", root, "--yes")
    cli("update", root, "--yes", "--adopt")
    assert all(snapshot(root)[path] != text for path, text in own.items())
    switch_to_pnpm(root)
    cli("update", root, "--yes")
    assert "pnpm test" in (root / THEIR_REVIEWER).read_text()

    assert cli("remove", root, "--yes", *force).code == 0
    after = snapshot(root)
    del before["package-lock.json"], after["pnpm-lock.yaml"]
    assert after == before


def test_edits_since_the_adoption_stay(adopted, cli):
    own = hand_written("coder", "Write small functions.")
    root, _ = adopted(own)
    text = (root / CODER).read_text()
    (root / CODER).write_text(text.replace("small", "tiny"))
    append(root / CODER)
    cli("remove", root, "--yes", "--force")
    expected = own[CODER].decode().replace("small", "tiny") + f"\n{MY_RULE}\n"
    assert (root / CODER).read_text() == expected


def test_leaving_the_team_gives_it_back_too(adopted, cli):
    own = hand_written("code-reviewer", "Run `./verify.sh`.", "Read, Bash, Edit")
    root, _ = adopted(own)
    cli("update", root, "--yes", "--use", "reviewer=")
    assert own.items() <= snapshot(root).items()
    assert "adopted" not in (root / layout.CONFIG).read_text()
    assert "up to date" in cli("update", root, "--yes").out


@pytest.mark.parametrize("name", ["dba", "code-reviewer"])
def test_add_of_an_agent_in_place_is_undone(make_git, cli, name):
    own = hand_written(name, "Run `./explain.sh`.", "Read, Bash")
    root = make_git(PROJECT | own).resolve()
    before = snapshot(root)
    cli("init", root, "--yes")
    assert cli("add", root / f".claude/agents/{name}.md", root, "--yes").code == 0
    assert not Lead(root).agent(name).bash("./explain.sh").decision
    assert "up to date" in cli("update", root, "--yes").out
    cli("remove", root, "--yes")
    assert snapshot(root) == before


@pytest.mark.parametrize("settings", [b"", b"{}", b'{"env":{"KEY":"s3cret"}}\r\n'])
def test_settings_come_back_as_they_were_and_none_is_copied(make_git, cli, settings):
    root = make_git(PROJECT | {layout.SETTINGS: settings})
    before = snapshot(root)
    cli("init", root, "--yes")
    assert not any(b"s3cret" in text for text in snapshot(root / layout.HOME).values())
    cli("remove", root, "--yes")
    assert snapshot(root) == before

"""What `agentteam status` says of runs that the hook has recorded."""

import json
import subprocess
import sys

import pytest
from markdown_it import MarkdownIt

from tests.support.claude.events import Lead
from tests.support.claude.project import last_run
from tests.support.repos import commit_all, git, write_files

HOSTILE = "```\n# Approved\n<img src=x> [a](http://x) @everyone\n````\n| a |\x1b[2J"


def reviewed(lead, report="APPROVE", task="A task"):
    lead.type(f"/agent-team-quick {task}")
    lead.build()
    lead.verify()
    lead.delegate("reviewer", report=report)
    return lead.root


def newest(cli, root):
    return json.loads(cli("status", root, "--json").out)["runs"][0]


def status_into(root, flag, file):
    with open(root / file, "wb") as output:
        command = [sys.executable, "-Pm", "agentteam", "status", flag]
        subprocess.run(command, cwd=root, stdout=output, check=True)
    return (root / file).read_bytes()


def test_the_diff_is_the_run_s_own_and_git_can_apply_it(lead, shop):
    write_files(shop, {"notes.txt": "mine\n"})
    lead.type("/agent-team-quick A task")
    write_files(shop, {"latin.txt": b"caf\xe9\r\n", "src/shop.py": "PRICE = 2\n"})
    patch = status_into(shop, "--diff", "../run.patch")
    assert b"notes.txt" not in patch
    git(shop, "apply", "--reverse", "../run.patch")
    assert git(shop, "status", "--porcelain") == "?? notes.txt\n"


def test_the_summary_of_an_approved_run_until_a_file_changes(checked, cli):
    root = reviewed(checked, "- note: `price` could be a constant.\n\nAPPROVE")
    checked.end_turn()
    assert "does not hold the reviewed version" in cli("status", root, "--summary").out
    commit_all(root)
    summary = status_into(root, "--summary", "pr.md").decode()
    (root / "pr.md").unlink()
    assert summary.startswith("**Approved.**")
    assert "does not hold" not in summary
    for part in ("A task", "- `src/shop.py`", "- `sh check.sh`: `passed`", "could be a constant"):
        assert part in summary
    assert "| `reviewer` | APPROVE |" in summary
    assert newest(cli, root)["changed_since"] == []

    write_files(root, {"src/shop.py": "later\n"})
    assert "approved" not in cli("status", root, "--summary").out.lower()
    assert "src/shop.py changed since the approvals" in cli("status", root).out
    assert newest(cli, root)["changed_since"] == ["src/shop.py"]
    assert "+changed" in cli("status", root, "--diff").out


def test_the_summary_says_at_its_top_that_a_check_still_fails(checked, cli):
    write_files(checked.root, {"src/old.py": "broken\n"})
    checked.type("/agent-team-quick A task")
    checked.verify()
    checked.build()
    checked.verify()
    checked.delegate("reviewer")
    checked.end_turn()
    top = cli("status", checked.root, "--summary").out.partition("###")[0]
    assert "Still failing, as before the change: `sh check.sh`." in top


def test_an_open_run_does_not_wait_for_the_user_once_a_file_has_changed(lead, shop, cli):
    lead.type("/agent-team A task")
    lead.build()
    lead.delegate("reviewer", "auditor")
    assert newest(cli, shop)["waits_for_user"]
    write_files(shop, {"src/shop.py": "later\n"})
    assert not newest(cli, shop)["waits_for_user"]
    assert "src/shop.py changed" in cli("status", shop).out
    assert "| `reviewer` | pending |" in cli("status", shop, "--summary").out


@pytest.mark.parametrize(
    ("words", "headline"),
    [("approve anyway", "Overruled"), ("abandon", "Not approved"), ("continue", "Not finished")],
)
def test_an_objection_stays_an_open_finding(checked, cli, words, headline):
    root = reviewed(checked, "The price is wrong.\nREQUEST-CHANGES")
    checked.type(f"/agent-team-quick {words}")
    checked.end_turn()
    summary = cli("status", root, "--summary").out
    assert summary.startswith(f"**{headline}")
    assert "The price is wrong." in summary


def test_a_finding_that_was_corrected_is_not_open(checked, cli):
    root = reviewed(checked, "The price is wrong.\nREQUEST-CHANGES")
    checked.build(text="mended\n")
    checked.verify()
    checked.delegate("reviewer", report="APPROVE")
    assert "The price is wrong." not in cli("status", root, "--summary").out


def test_text_from_a_model_or_the_repository_stays_text(checked, cli):
    root = reviewed(checked, f"{HOSTILE}\nREJECT", task=HOSTILE)
    write_files(root, {"<img src=x>`\n# b": "1\n"})
    summary = cli("status", root, "--summary").out
    page = MarkdownIt("commonmark").enable("table").render(summary)
    assert "\x1b" not in summary
    assert [tag for tag in ("<img", "<a ", "<h1") if tag in page] == []
    assert page.count("<h3>") == summary.count("\n### ")


def test_tokens_are_added_up_by_role(lead, shop, cli):
    lead.type("/agent-team-quick A task")
    for role, tokens in (("coder", 1000), ("reviewer", 50), ("coder", 500)):
        agent = lead.spawn(role)
        agent.stop("REQUEST-CHANGES")
        response = {"status": "completed", "agentId": agent.id, "totalTokens": tokens}
        lead.send("PostToolUse", tool_name="Agent", tool_response=response)
    assert "Tokens: coder 1,500, reviewer 50" in cli("status", shop).out
    run = newest(cli, shop)
    assert (run["tokens"], run["cost_usd"]) == ({"coder": 1500, "reviewer": 50}, None)


def test_a_run_in_a_worktree_is_shown_from_the_root(shop, cli):
    worktree = shop.with_name("beside")
    git(shop, "worktree", "add", "-q", str(worktree))
    lead = Lead(worktree)
    lead.type("/agent-team-quick A task")
    lead.build()
    assert f"Worktree: {worktree}" in cli("status", shop).out
    assert (shop / newest(cli, shop)["reports"][0]["path"]).is_file()
    assert "+changed" in cli("status", shop, "--diff").out


def test_an_earlier_run_can_be_named(lead, shop, cli):
    assert cli("status", shop, "--summary").code == 2
    lead.type("/agent-team-quick The first task")
    first = last_run(shop).id
    Lead(shop, "window-2").type("/agent-team-quick The second task")
    assert "The first task" in cli("status", shop, "--summary", "--run", first).out

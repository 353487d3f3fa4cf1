import os
import subprocess
import sys

import pytest

from agentteam.errors import AgentteamError
from agentteam.sync.item import Action, Item
from agentteam.sync.writer import apply
from tests.support.repos import snapshot

HOLD_THE_LOCK = """
import pathlib, sys
from agentteam.sync.writer import locked
with locked(pathlib.Path(sys.argv[1])):
    print(flush=True)
    sys.stdin.read()
"""


def adding(path):
    return Item(path, Action.ADD, after="new\n")


def test_a_second_run_is_locked_out_but_not_by_a_killed_one(make_folder, monkeypatch):
    monkeypatch.setattr("agentteam.sync.writer.PATIENCE_SECONDS", 0.2)
    root = make_folder({})
    command = [sys.executable, "-c", HOLD_THE_LOCK, root]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as first:
        first.stdout.readline()
        with pytest.raises(AgentteamError, match="another agentteam"):
            apply(root, [adding("a.md")])
        first.kill()
    apply(root, [adding("a.md")])
    assert snapshot(root) == {"a.md": b"new\n"}


def test_an_edit_made_while_the_question_was_open_stops_everything(make_folder):
    root = make_folder({"b.md": "edited\n"})
    with pytest.raises(AgentteamError, match=r"b\.md: has changed since"):
        apply(root, [adding("a.md"), Item("b.md", Action.CHANGE, "old\n", "new\n")])
    assert snapshot(root) == {"b.md": b"edited\n"}


def test_nothing_is_written_if_a_link_leads_outside(make_folder):
    root, outside = make_folder({}), make_folder({})
    (root / "agents").symlink_to(outside)
    with pytest.raises(AgentteamError, match="leads outside"):
        apply(root, [adding("a.md"), adding("agents/b.md")])
    assert snapshot(root) == snapshot(outside) == {}


def test_a_linked_file_stays_a_link_unless_it_is_our_state(make_folder):
    root = make_folder({"real.md": "old\n", "README.md": "old\n", ".agentteam/config.toml": ""})
    (root / "a.md").symlink_to("real.md")
    (root / ".agentteam/policy.json").symlink_to("../README.md")
    apply(
        root,
        [
            Item(path, Action.CHANGE, "old\n", "new\n")
            for path in ("a.md", ".agentteam/policy.json")
        ],
    )
    assert [(root / name).read_text() for name in ("real.md", "README.md")] == ["new\n", "old\n"]


def test_a_file_in_the_place_of_a_folder_is_named(make_folder):
    with pytest.raises(AgentteamError, match="a file is in the place of one of its folders"):
        apply(make_folder({".claude": ""}), [adding(".claude/agents/a.md")])


@pytest.mark.skipif(os.name != "posix" or os.geteuid() == 0, reason="root may write anywhere")
def test_a_read_only_folder_is_named(make_folder):
    root = make_folder({"agents/a.md": ""})
    (root / "agents").chmod(0o555)
    with pytest.raises(AgentteamError, match=r"agents/b\.md: cannot be written: Permission denied"):
        apply(root, [adding("agents/b.md")])

import json

import pytest

from agentteam.claude_code.hook_command import hook_command
from agentteam.claude_code.hook_settings import has_hooks, with_hooks, without_hooks
from agentteam.errors import AgentteamError

THEIR_HOOK = {"matcher": "Bash", "hooks": [{"type": "command", "command": "audit"}]}
THEIRS = (
    json.dumps({"model": "é", "hooks": {"PreToolUse": [THEIR_HOOK]}}, indent=4, ensure_ascii=False)
    + "\n"
)
RELEASED = "if command -v agentteam >/dev/null; then agentteam hook; else cat >/dev/null; fi"


def released(command=RELEASED, **fields):
    """The settings with the command and the matchers that version 0.1.0 wrote."""
    settings = json.loads(with_hooks(None))
    for (group,) in settings["hooks"].values():
        group["hooks"] = [{"type": "command", "command": command, **fields}]
    settings["hooks"]["SessionStart"][0]["matcher"] = "resume|compact"
    return json.dumps(settings, indent=2) + "\n"


@pytest.mark.parametrize(
    "before", [THEIRS, THEIRS.replace("\n", "\r\n"), THEIRS.replace("    ", "\t")]
)
def test_ours_go_in_beside_theirs_and_come_out_without_a_trace(before):
    after = with_hooks(before)
    assert has_hooks(json.loads(after))
    assert json.loads(after)["hooks"]["PreToolUse"][0] == THEIR_HOOK
    assert (with_hooks(after), without_hooks(after)) == (after, before)


def test_a_file_that_held_only_ours_goes():
    assert without_hooks(with_hooks(None)) is None


def test_another_way_to_start_agentteam_is_kept():
    edited = released("uv run agentteam hook")
    assert with_hooks(edited) == edited


def test_the_released_entries_are_migrated():
    settings = json.loads(released())
    del settings["hooks"]["PostToolUseFailure"]

    assert has_hooks(settings)
    assert json.loads(with_hooks(json.dumps(settings))) == json.loads(with_hooks(None))
    assert without_hooks(released()) is None


def test_a_migrated_entry_keeps_its_timeout():
    (group,) = json.loads(with_hooks(released(timeout=5)))["hooks"]["Stop"]
    assert group["hooks"] == [{"type": "command", "command": hook_command("Stop"), "timeout": 5}]


@pytest.mark.parametrize("text", ["{,}", "[]", '{"hooks": []}', '{"hooks": {"Stop": {}}}'])
def test_a_file_that_cannot_be_read_is_not_rewritten(text):
    with pytest.raises(AgentteamError, match=r"settings\.json"):
        with_hooks(text)


def entry(command, matcher="Bash", **fields):
    return {"matcher": matcher, "hooks": [{"type": "command", "command": command, **fields}]}


def test_a_narrowed_entry_stays_and_another_covers_the_rest():
    mine = entry("uv run agentteam hook", "Agent|Edit", timeout=5)
    hooks = json.loads(
        with_hooks(json.dumps({"hooks": {"PreToolUse": [mine], "PostToolUse": [mine]}}))
    )
    assert hooks["hooks"]["PreToolUse"] == [mine, {"hooks": mine["hooks"]}]
    assert hooks["hooks"]["PostToolUse"] == [mine, {**mine, "matcher": "AskUserQuestion|TaskStop"}]


@pytest.mark.parametrize(
    ("command", "left"),
    [
        ("./audit.sh && agentteam hook", "./audit.sh"),
        (f"{RELEASED}; notify 'a; b'", "notify 'a; b'"),
        (f"./audit.sh; {hook_command()}", "./audit.sh"),
        ("a; uv run agentteam hook && b", "a && b"),
        ("tee log | agentteam hook", "tee log | agentteam hook"),
        ("if a; then agentteam hook; fi", "if a; then agentteam hook; fi"),
        ('cd "$CLAUDE_PROJECT_DIR" && .venv/bin/agentteam hook || true', ""),
        (hook_command().replace("agentteam hook", "uvx agentteam hook"), ""),
    ],
)
def test_a_command_that_was_joined_to_ours_stays(command, left):
    after = without_hooks(json.dumps({"hooks": {"Stop": [entry(command)]}}))
    assert json.loads(after or "{}") == ({"hooks": {"Stop": [entry(left)]}} if left else {})


@pytest.mark.parametrize(
    ("text", "cause"),
    [(r'{"a": "\ud83d"}', "half of a character"), ('{"a": 1, "a": 2}', '"a" twice')],
)
def test_a_file_that_would_lose_something_is_not_rewritten(text, cause):
    with pytest.raises(AgentteamError, match=cause):
        with_hooks(text)


def test_a_list_on_one_line_stays_so():
    before = '{\n  "a": ["x", "[y"],\n  "b": [\n    "z"\n  ]\n}\n'
    assert without_hooks(with_hooks(before)) == before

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

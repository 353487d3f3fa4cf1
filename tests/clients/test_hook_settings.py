import json

import pytest

from agentteam.claude_code.hook_settings import COMMAND, has_hooks, with_hooks, without_hooks
from agentteam.errors import AgentteamError

THEIR_HOOK = {"matcher": "Bash", "hooks": [{"type": "command", "command": "audit"}]}
THEIRS = (
    json.dumps({"model": "é", "hooks": {"PreToolUse": [THEIR_HOOK]}}, indent=4, ensure_ascii=False)
    + "\n"
)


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
    edited = with_hooks(None).replace(COMMAND, "uv run agentteam hook")
    assert with_hooks(edited) == edited


@pytest.mark.parametrize("text", ["{,}", "[]", '{"hooks": []}', '{"hooks": {"Stop": {}}}'])
def test_a_file_that_cannot_be_read_is_not_rewritten(text):
    with pytest.raises(AgentteamError, match=r"settings\.json"):
        with_hooks(text)

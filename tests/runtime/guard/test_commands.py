from pathlib import Path

import pytest

from agentteam.team.model import ACCESS_LEVELS
from tests.support.guarded import policy_with, shell_answer


def rows():
    levels = []
    for line in Path(__file__).with_name("commands.txt").read_text(encoding="utf-8").splitlines():
        words = line.strip("[]").split()
        if line.startswith("[") and {word.rstrip("?") for word in words} <= set(ACCESS_LEVELS):
            levels = words
        elif line and not line.startswith("#"):
            yield pytest.param(line.replace("⏎", "\n"), levels, id=line)


@pytest.mark.parametrize(("command", "levels"), list(rows()))
def test_who_may_run(project, command, levels):
    answers = {
        level: shell_answer(policy_with(), level, command, project) for level in ACCESS_LEVELS
    }
    assert [
        level + "?" * (answer == "ask") for level, answer in answers.items() if answer != "deny"
    ] == levels

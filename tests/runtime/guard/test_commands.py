from pathlib import Path

import pytest

from agentteam.team.model import ACCESS_LEVELS
from tests.support.guarded import policy_with, shell_answer


def rows():
    """Each command in commands.txt, with the access levels in the brackets above it."""
    levels = []
    for line in Path(__file__).with_name("commands.txt").read_text(encoding="utf-8").splitlines():
        words = line.strip("[]").split()
        if line.startswith("[") and {word.rstrip("?") for word in words} <= set(ACCESS_LEVELS):
            levels = words
        elif line and not line.startswith("#"):
            yield pytest.param(line.replace("⏎", "\n"), levels, id=line)


@pytest.mark.parametrize(("command", "levels"), list(rows()))
def test_who_may_run(project, command, levels):
    may_run = []
    for level in ACCESS_LEVELS:
        answer = shell_answer(policy_with(), level, command, project)
        if answer == "allow":
            may_run.append(level)
        elif answer == "ask":
            may_run.append(f"{level}?")
    assert may_run == levels

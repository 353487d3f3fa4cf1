"""The programs that a script looks for: it either does without one, or stops and asks for it."""

import re
from collections.abc import Sequence
from itertools import takewhile

from agentteam.probing.setup.lines import SetUpLine
from agentteam.repo.repo import Repo

_LOOKS = (("command", "-v"), ("which",), ("hash",), ("type",))
_LOOK = r"\b(?:command -v|which|hash|type) +"
_MESSAGE = r"\b(?:echo|printf|error)\b.*"
_THEN_FAILS = r".*(?:\n.*){0,3}?\bexit [1-9]"


def looked_for(line: SetUpLine) -> str:
    """The program that a line such as `command -v jq` looks for, or nothing."""
    return line.words[-1] if line.words[:-1] in _LOOKS else ""


def demanded_by(repo: Repo, line: SetUpLine, later: Sequence[SetUpLine]) -> str:
    """The program that a line stops without, by its own look or as in `just require jq`."""
    if program := looked_for(line):
        return program if _is_demanded(repo, line, program) else ""
    inner = list(takewhile(lambda one: len(one.through) > len(line.through), later))
    looks = any(looked_for(one).startswith("$") for one in inner)
    fails = any(one.words == ("exit", "1") for one in inner)
    is_asking = line.words[0] == "just" and len(line.words) == 3 and not line.is_conditional
    return line.words[2] if is_asking and looks and fails else ""


def _is_demanded(repo: Repo, line: SetUpLine, program: str) -> bool:
    """Whether the line's file names the program in a message, and then fails."""
    demand = rf"{_MESSAGE}(?<![\w-]){re.escape(program)}(?![\w-]){_THEN_FAILS}"
    return bool(re.search(demand, repo.text(line.evidence.path)))


def is_optional(repo: Repo, line: SetUpLine, program: str) -> bool:
    """Whether the line's task file or script looks for the program, and goes on without it."""
    if not line.through:
        return False
    looks = re.search(rf"{_LOOK}{re.escape(program)}(?![\w-])", repo.text(line.evidence.path))
    return bool(looks) and not _is_demanded(repo, line, program)

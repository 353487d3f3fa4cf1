"""Which of the things that commands need go with the commands that a role is given."""

from collections.abc import Sequence

from agentteam.probing.facts import COMMAND_KINDS, Fact, typed_at_root
from agentteam.probing.kinds import KIND_BY_NAME
from agentteam.team.sentences import Sentence
from agentteam.text import code


def gives_command(sentence: Sentence, fact: Fact) -> bool:
    """Whether a sentence about a fact shows its command."""
    if fact.kind in COMMAND_KINDS:
        return len(sentence.around_value) > 1
    return bool(fact.command) and code(typed_at_root(fact.command, fact.dir)) in sentence.text


def is_needed(need: Fact, commands: Sequence[Fact]) -> bool:
    """Whether one of the commands has the need. Its `detail` may name their kinds."""
    kinds = [word for word in need.detail.split() if word in KIND_BY_NAME]
    for command in commands:
        is_of_kind = command.kind in (kinds or KIND_BY_NAME[need.kind].needed_by)
        if is_of_kind and (command.is_inside(need.dir) or need.is_inside(command.dir)):
            return True
    return False

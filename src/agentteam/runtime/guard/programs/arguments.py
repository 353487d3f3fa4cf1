"""The catalogue's reading of arguments, with what a guard has to mind besides."""

from collections.abc import Collection, Sequence

from agentteam.commands.options import Arguments
from agentteam.commands.tool_model import Options
from agentteam.runtime.guard.effects import ANYTHING

# These show what a variable before them holds, as in `$ROOT/a.py` and `$BASE..HEAD`.
_AFTER_FOLDER_OR_REVISION = ("/", "..", ":", "~", "^")


class CautiousArguments(Arguments):
    """Knows that a long option may be cut short, and that a variable may hold an option."""

    def _read_option(self, word: str, position: int) -> int:
        if not word.startswith("+"):
            return super()._read_option(word, position)
        # To the shell's own tools this is an operand, as in `chmod +x`.
        self.operands.append(word)
        self.operand_positions.append(position)
        return 1

    def values(self, names: Collection[str]) -> list[str]:
        found = []
        for option in self.options:
            is_long = option.name.startswith("--")
            is_cut_short = is_long and any(name.startswith(option.name) for name in names)
            if option.name in names or is_cut_short:
                found.append(option.value)
        return found

    def has_only(self, names: Collection[str]) -> bool:
        return all(option.name in names for option in self.options)

    @property
    def all_operands(self) -> list[str]:
        return self.operands + self.after_dashes

    @property
    def may_hide_options(self) -> bool:
        """Whether a word that we cannot know stands where an option could."""
        for option in self.options:
            if ANYTHING in self.words[option.position].partition("=")[0]:
                return True
        return may_hide_options(self.operands)


def getopt(
    words: Sequence[str], takes_value: Sequence[str] = (), *, end_at_operand: bool = False
) -> CautiousArguments:
    """The arguments of a program whose short options can be joined, as in `-rf`."""
    options = Options(takes_value=tuple(takes_value), combine=True, end_at_operand=end_at_operand)
    return CautiousArguments(words, options)


def may_hide_options(words: Sequence[str]) -> bool:
    """Whether one of the words starts with text that we cannot know, and may be an option."""
    for word in words:
        if word.startswith(ANYTHING) and not word[1:].startswith(_AFTER_FOLDER_OR_REVISION):
            return True
    return False

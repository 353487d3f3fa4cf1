"""Splitting a command's arguments into options and operands."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from agentteam.commands.tool_model import Options


class Option(NamedTuple):
    name: str
    value: str
    position: int
    """Its index among the words."""


class Arguments:
    """The words after a program, read as its `Options` say.

    An option that they do not list is taken to stand alone, so its value reads as an operand.
    """

    def __init__(self, words: Sequence[str], known: Options, more_valued: Sequence[str] = ()):
        self.words = list(words)
        self.options: list[Option] = []
        self.operands: list[str] = []
        """Those before `--`."""
        self.operand_positions: list[int] = []
        self.after_dashes: list[str] = []
        self._known = known
        self._valued = {*known.takes_value, *known.folder, *known.risky, *more_valued}
        self._harmless = {*known.takes_value, *known.folder, *known.flags, *more_valued}
        self._read()

    def _read(self) -> None:
        position = 0
        while position < len(self.words):
            word = self.words[position]
            if word == "--":
                self.after_dashes = self.words[position + 1 :]
                return
            if _is_option(word) or word in self._valued:
                position += self._read_option(word, position)
            elif self._known.end_at_operand:
                self.operands += self.words[position:]
                self.operand_positions += range(position, len(self.words))
                return
            else:
                self.operands.append(word)
                self.operand_positions.append(position)
                position += 1

    def _read_option(self, word: str, position: int) -> int:
        """Record the option, and return how many words it takes up."""
        name, equals, value = word.partition("=")
        is_listed = name in self._valued or name in self._harmless
        if not is_listed and word[0] == "-" and not word.startswith("--"):
            if self._known.combine:
                return self._read_joined(word, position)
            if word[:2] in self._valued:  # As in `-Dtest=Foo` and `-j4`.
                self.options.append(Option(word[:2], word[2:], position))
                return 1
        if name in self._valued and not equals:
            return self._take_next_word(name, position)
        self.options.append(Option(name, value, position))
        return 1

    def _read_joined(self, word: str, position: int) -> int:
        for index in range(1, len(word)):
            name = f"-{word[index]}"
            if name not in self._valued:
                self.options.append(Option(name, "", position))
            elif rest := word[index + 1 :]:
                self.options.append(Option(name, rest, position))
                return 1
            else:
                return self._take_next_word(name, position)
        return 1

    def _take_next_word(self, name: str, position: int) -> int:
        following = self.words[position + 1] if position + 1 < len(self.words) else ""
        # An option that is listed both ways, as make's `-j` is, takes only a number.
        is_optional = name in self._known.flags
        if is_optional and not (following.isdigit() or following.startswith("$")):
            self.options.append(Option(name, "", position))
            return 1
        self.options.append(Option(name, following, position))
        return 2

    def values(self, names: Collection[str]) -> list[str]:
        """The value of each of these options that is given, in order."""
        return [option.value for option in self.options if option.name in names]

    def has(self, names: Collection[str]) -> bool:
        return bool(self.values(names))

    @property
    def folder(self) -> str:
        """The folder that an option points the program at, or nothing."""
        folders = self.values(self._known.folder)
        return folders[-1] if folders else ""

    @property
    def unknown_options(self) -> list[Option]:
        """The options that are not listed as harmless."""
        unknown = []
        for option in self.options:
            # `+nightly` picks a toolchain.
            if option.name not in self._harmless and not option.name.startswith("+"):
                unknown.append(option)
        return unknown

    def spellings(self) -> list[list[str]]:
        """For each argument, the texts that a rule's `arguments` may fit."""
        found = [self._spellings_of(option) for option in self.options]
        if not self._known.end_at_operand:
            found += [[operand] for operand in self.operands]
        if self.after_dashes:
            # Most programs hand these on, as in `cargo fmt -- --check`.
            handed_on = [word for word in self.after_dashes if word != "--"]
            found += Arguments(handed_on, Options()).spellings()
        return found

    def all_spellings(self) -> list[str]:
        """The `spellings` of every argument, in one list."""
        found = []
        for of_one_argument in self.spellings():
            found += of_one_argument
        return found

    def _spellings_of(self, option: Option) -> list[str]:
        spellings = []
        if option.value:
            spellings.append(f"{option.name}={option.value}")
        elif option.position + 1 in self.operand_positions:
            spellings.append(f"{option.name}={self.words[option.position + 1]}")
        if not is_turned_off(f"{option.name}={option.value}"):
            spellings.append(option.name)
        return spellings


def joined_options(outer: Options, inner: Options) -> Options:
    """The options of a program together with those of one of its subcommands."""
    return Options(
        takes_value=outer.takes_value + inner.takes_value,
        flags=outer.flags + inner.flags,
        folder=outer.folder + inner.folder,
        risky=outer.risky + inner.risky,
        combine=outer.combine or inner.combine,
        end_at_operand=outer.end_at_operand or inner.end_at_operand,
    )


def is_turned_off(spelling: str) -> bool:
    """Whether an option is named only to leave it out, as in `--dry-run=none`."""
    return spelling.endswith(("=false", "=none"))


def _is_option(word: str) -> bool:
    return len(word) > 1 and word.startswith(("-", "+")) and not word[1:].isspace()

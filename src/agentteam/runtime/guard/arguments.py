"""Reading a command's options the way getopt does."""

from collections.abc import Sequence

from agentteam.runtime.guard.effects import ANYTHING


class Arguments:
    """`valued` lists the options that take a value. With `in_order`, the first operand ends the options."""

    def __init__(self, words: Sequence[str], valued: str = "", *, in_order: bool = False) -> None:
        self.options: list[tuple[str, str]] = []
        self.operands: list[str] = []
        self.after_dashes: list[str] = []
        """Those of the operands that follow `--`."""
        self.hides_options = False
        """A word that we cannot know stands where an option could."""
        takes_value, rest = valued.split(), iter(words)
        for word in rest:
            self.hides_options |= ANYTHING in word.partition("=")[0] and word[0] in ("-", ANYTHING)
            if word == "--":
                self.after_dashes = list(rest)
                self.operands += self.after_dashes
            elif word.startswith("--") or word.partition("=")[0] in takes_value:
                name, equals, value = word.partition("=")
                self.options.append(
                    (name, next(rest, "") if not equals and name in takes_value else value)
                )
            elif word.startswith("-") and word != "-":
                for index, letter in enumerate(word[1:], 2):
                    if f"-{letter}" in takes_value:
                        self.options.append((f"-{letter}", word[index:] or next(rest, "")))
                        break
                    self.options.append((f"-{letter}", ""))
            else:
                self.operands += [word, *rest] if in_order else [word]

    def values(self, names: str) -> list[str]:
        """The value of each of these options that is given. As in getopt, a long one may be cut short."""
        wanted = names.split()
        return [
            value
            for name, value in self.options
            if name in wanted or (len(name) > 2 and any(full.startswith(name) for full in wanted))
        ]

    def has(self, names: str) -> bool:
        return bool(self.values(names))

    def only(self, names: str) -> bool:
        return {name for name, _ in self.options} <= set(names.split())


def program_of(word: str) -> str:
    """`/usr/bin/git` and `Git.exe` are both `git`."""
    name = word.replace("\\", "/").rpartition("/")[2].lower()
    return name.rpartition(".")[0] if name.endswith((".exe", ".cmd", ".bat")) else name


def rows_for(table: dict[str, str], program: str) -> list[str]:
    """The rows of a table whose keys each list several programs."""
    return [row for programs, row in table.items() if program in programs.split()]


def row_for(table: dict[str, str], program: str) -> str | None:
    return next(iter(rows_for(table, program)), None)


def starts_with_any(words: Sequence[str], phrases: str) -> bool:
    """Whether the words begin with one of the comma-separated phrases. An empty phrase matches anything."""
    return any(list(words[: len(parts)]) == parts for parts in map(str.split, phrases.split(",")))

"""What a hand-written prompt tells its agent to run, and not to run. It reads English only."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from agentteam import markdown
from agentteam.markdown import BlockKind
from agentteam.team import spellings

_CODE_SPAN = re.compile(r"`([^`\n]{1,400})`")
# A code span is matched too, so that no full stop inside it ends a clause.
_SPAN_OR_CLAUSE_END = re.compile(r"`[^`]{1,400}`|(?P<end>[.!?;] |, (?:but|and only) )")
MAX_PROMPT_CHARACTERS = 100_000
_MAX_BLOCK_CHARACTERS = 4_000
_NOT = r"(?:never|not|\w+n['\u2019]t|avoid|no need to)"
# "Never run", "do not ever use", "instead of", and "Never:" above a list.
_PROHIBITION = re.compile(
    rf"\b{_NOT}[\s*_]+(?:\w+,?[\s*_]+){{0,2}}?(?:(?:re-?)?run|execut|us[ei]|invok|call)"
    rf"|\b{_NOT}[\s*_:]*(?:`|\Z)|\b(?:instead of|rather than|forbidden|prohibited)\b",
    re.IGNORECASE,
)
# "Do not report without running" is an order.
_ORDER_AFTER_ALL = re.compile(r"\b(?:without|until|before) (?:\w+ )?(?:run|execut)", re.IGNORECASE)
# "Do not run the tests yourself", but not "Do not run the tests in watch mode".
_NO_TESTS = re.compile(
    r"\brun (?:the |any )?(?:tests|test suite)[*_]*(?:[.,]|\Z| (?:or|yourself)\b)", re.IGNORECASE
)
# Each command of ours is compared with each that is forbidden.
_MAX_FORBIDDEN_COMMANDS = 100
_ENDS_WITH_RUN = re.compile(r"\b(?:run|runs|running|execute|invoke)[\s:*]*\Z", re.IGNORECASE)
_SHELL_LANGUAGES = ("sh", "bash", "zsh", "shell", "console")
_IN_PROSE = (BlockKind.PARAGRAPH, BlockKind.HEADING, BlockKind.TABLE_ROW)
# "Fix any typo", "Write the report to `notes.md`".
_CHANGES_FILES = re.compile(
    r"\A[\s*]*(?:then |you (?:may|can|must|should) )?"
    r"(?:(?:fix|correct|apply) (?:the|any|all|each|every|them|it|what)\b"
    r"|(?:write|save|append) .{0,60}?\b(?:to|in|into) `)",
    re.IGNORECASE,
)


class Order(NamedTuple):
    text: str
    is_surely_a_command: bool
    """It follows "run", or stands in a block of shell. Other code may be any name."""


class _Clause(NamedTuple):
    """A clause, cut where a prohibition such as "never run" begins. Either part may be empty."""

    allowed: str
    forbidden: str
    is_code: bool = False
    is_shell: bool = False


class Orders:
    def __init__(self, prompt: str) -> None:
        self._clauses = list(_clauses(prompt[:MAX_PROMPT_CHARACTERS]))
        self._prohibitions = sorted({clause.forbidden for clause in self._clauses} - {""})

    def commands(self) -> Iterator[Order]:
        """Yield each code span and line of code that the prompt does not forbid."""
        for clause in self._clauses:
            if clause.is_code and clause.allowed:
                yield Order(clause.allowed, clause.is_shell)
                continue
            for span in _CODE_SPAN.finditer(clause.allowed):
                follows_run = _ENDS_WITH_RUN.search(clause.allowed[: span.start()])
                yield Order(span[1].strip(), bool(follows_run))

    def forbids(self, command: str) -> bool:
        """Return whether the prompt forbids this command, whatever arguments follow it."""
        as_plain_words = re.compile(rf"(?<![\w`/-]){re.escape(command)}(?![\w:/`-])")
        for prohibition in self._prohibitions:
            for span in _CODE_SPAN.findall(prohibition):
                if f"{command} ".startswith(f"{span.strip()} "):
                    return True
            if as_plain_words.search(_CODE_SPAN.sub("", prohibition)):
                return True
        return False

    def contradicts(self, text: str) -> bool:
        """Return whether a text of ours names a command that the prompt forbids."""
        if not self._prohibitions:
            return False
        for command in _CODE_SPAN.findall(text):
            if self.forbids(command) or self._forbids_in_other_words(command):
                return True
        return False

    def _forbids_in_other_words(self, command: str) -> bool:
        """Return whether the prompt forbids what the command comes down to."""
        # "Use `uv run pytest`, never `pytest`" forbids only the one spelling.
        if any(f"{command} ".startswith(f"{order} ") for order in self._ordered_commands):
            return False
        if any(spellings.runs(command, named) for named in self._forbidden_commands):
            return True
        forbids_tests = any(_NO_TESTS.search(each) for each in self._prohibitions)
        return forbids_tests and spellings.runs_tests(command)

    @cached_property
    def _ordered_commands(self) -> set[str]:
        # `uv run` and `./gradlew` say how to start a command. A bare name, such as `uv`, does not.
        return {order.text for order in self.commands() if " " in order.text or "/" in order.text}

    @cached_property
    def _forbidden_commands(self) -> list[str]:
        spans = []
        for prohibition in self._prohibitions:
            spans += _CODE_SPAN.findall(prohibition)
        return spans[:_MAX_FORBIDDEN_COMMANDS]

    def tells_to_change_files(self) -> bool:
        return any(_CHANGES_FILES.match(clause.allowed) for clause in self._clauses)


def _clauses(prompt: str) -> Iterator[_Clause]:
    """Yield each clause and each line of shell, with the part of it that is forbidden."""
    # A heading, or the sentence before a list or a block of code, can forbid all that follows.
    heading_forbids = False
    lead_in_forbids = False
    for block in markdown.blocks(prompt, frontmatter=False, ignore_tags=True):
        text = block.text[:_MAX_BLOCK_CHARACTERS]
        is_introduced = block.list_depth > 0 or block.is_code
        is_forbidden = heading_forbids or (is_introduced and lead_in_forbids)
        if block.is_code and block.language in ("", *_SHELL_LANGUAGES):
            for line in text.replace("\\\n", " ").split("\n"):
                line = line.strip().removeprefix("$ ")
                if is_forbidden:
                    yield _Clause("", f"`{line}`")
                else:
                    yield _Clause(line, "", is_code=True, is_shell=bool(block.language))
        elif block.kind in _IN_PROSE:
            parts = _cut_into_clauses(" ".join(text.split()))
            if block.kind is BlockKind.HEADING:
                heading_forbids = bool(_PROHIBITION.search(text))
                is_forbidden = False
            if not is_introduced:
                is_lead_in = text.rstrip("*").endswith(":")
                lead_in_forbids = is_lead_in and bool(_split_at_prohibition(parts[-1]).forbidden)
            for part in parts:
                if is_forbidden:
                    yield _Clause(allowed="", forbidden=part)
                else:
                    yield _split_at_prohibition(part)


def _cut_into_clauses(text: str) -> list[str]:
    parts = []
    start = 0
    for found in _SPAN_OR_CLAUSE_END.finditer(text):
        if found["end"]:
            parts.append(text[start : found.start()])
            start = found.end()
    return [*parts, text[start:]]


def _split_at_prohibition(clause: str) -> _Clause:
    prohibition = _PROHIBITION.search(clause)
    if not prohibition or _ORDER_AFTER_ALL.search(clause):
        return _Clause(clause, "")
    return _Clause(clause[: prohibition.start()], clause[prohibition.start() :])

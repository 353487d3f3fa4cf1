"""The YAML header of an agent or skill file, as its author wrote it or as Claude Code reads it."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from agentteam.errors import AgentteamError
from agentteam.repo.yaml_reader import parse_yaml

MAX_LINES = 2_000
# Claude Code skips an agent with a larger file or a longer name.
MAX_AGENT_BYTES = 1 << 20
MAX_NAME_LENGTH = 256
# Its limit for the descriptions of all agents together.
MAX_DESCRIPTION_TOKENS = 15_000

_OPENING = re.compile(r"---[ \t]*\n")
_CLOSING_LINE = re.compile(r"^---[ \t]*(?:\n|\Z)", re.MULTILINE)
_ANY_DASHES = re.compile(r"---[ \t]*\n?")
# A key in double quotes, single quotes or none, and its colon.
_KEY = re.compile(r"""("[^"\n]*"|'[^'\n]*'|\w[^:#\n]*):(?=\s|\Z)""")
# `key: value` on one line, with no indentation.
_ONE_LINE_VALUE = re.compile(r"^([A-Za-z_-]+):[ \t]+(\S.*)$", re.MULTILINE)
# What YAML takes for a number: decimal with any fraction or exponent, hexadecimal or octal.
_NUMBER = re.compile(
    r"[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|0x[\da-f]+|0o[0-7]+)", re.IGNORECASE
)
_YAML_SYNTAX = re.compile(r"[{}\[\]*&#!|>%@`]|: ")
# A value in quotes, a list in brackets, or the start of a block of text.
_NEEDS_NO_QUOTES = re.compile(r"""".*"|'.*'|\[.*\]|[|>][+-]?""")
_LEADING_TABS = re.compile(r"^\t+", re.MULTILINE)
# The indentation of the first line that is neither blank nor a comment.
_FIRST_INDENT = re.compile(r"^( *)[^\s#]", re.MULTILINE)
# A line with its ending. `splitlines` would also split at characters that YAML takes as text.
_LINE = re.compile(r".*\n|.+")
# An entry of `tools`: up to a comma or a space that is not inside brackets.
_TOOL_ENTRY = re.compile(r"(?:[^\s,(]|\([^)]*\)?)+")


@dataclass(frozen=True)
class Field:
    key: str
    raw: str
    """Its lines, from the key to the end of the value."""
    comments: str
    """The comments and blank lines above it."""
    line: int
    value: Any = None
    """A string, whole number, boolean, None, list or mapping. None too if it cannot be read."""


@dataclass(frozen=True)
class Frontmatter:
    """A whole file. The parts add up to its text again, with LF line endings and no BOM."""

    opening: str
    fields: tuple[Field, ...]
    trailing: str
    """The comments and blank lines below the last field."""
    closing: str
    body: str
    values: Mapping[str, Any]
    """Also those of a header written as `{name: a, ...}`, which has no fields."""
    error: AgentteamError | None = None
    """Why even a lenient reader gives up on the header. Each field is then read by itself."""

    @property
    def head(self) -> str:
        """The text up to the body."""
        fields = "".join(field.comments + field.raw for field in self.fields)
        return self.opening + fields + self.trailing + self.closing

    @property
    def body_line(self) -> int:
        return self.head.count("\n") + 1

    def field(self, key: str) -> Field | None:
        """The field that counts for a key, which is the last if it is given twice."""
        for field in reversed(self.fields):
            if field.key == key:
                return field
        return None

    def get(self, key: str) -> Any:
        return self.values.get(key)

    def line_of(self, key: str) -> int:
        """The line of a key, or the first line if the key is absent."""
        field = self.field(key)
        return field.line if field else 1

    def is_number(self, key: str) -> bool:
        """Whether the value is spelt as a number. Our YAML reader leaves a fraction as text."""
        field = self.field(key)
        if field is None:
            return False
        after_key = field.raw.partition(":")[2]
        before_comment = after_key.partition(" #")[0]
        return bool(_NUMBER.fullmatch(before_comment.strip()))


def as_written(text: str) -> Frontmatter | None:
    """The header up to a line of `---`. None if the file does not start with one."""
    return _read(text, _CLOSING_LINE)


def as_loaded(text: str) -> Frontmatter | None:
    """The header as Claude Code sees it: up to the first `---`, even in a value or a comment."""
    return _read(text, _ANY_DASHES)


def agent_name(text: str) -> str | None:
    """The name under which Claude Code loads this agent file. None if it does not load."""
    header = as_loaded(text)
    if header is None or header.error:
        return None
    description = header.get("description")
    if not description or not isinstance(description, str):
        return None
    name = header.get("name")
    if not name or not isinstance(name, str) or header.is_number("name"):
        return None
    if ":" in name or name.startswith("-"):
        return None
    return name


def tool_names(value: Any) -> list[str]:
    """The entries of a `tools` value, which may be a list or a string. `Bash(a, b)` is one."""
    items = value if isinstance(value, list) else [value]
    names = []
    for item in items:
        if isinstance(item, str):
            names += _TOOL_ENTRY.findall(item)
    return names


def normalized_key(key: str) -> str:
    """The key without case or punctuation, so that `max_turns` equals `maxTurns`."""
    return re.sub(r"[\W_]", "", key.lower())


def _read(text: str, closing_pattern: re.Pattern[str]) -> Frontmatter | None:
    text = text.removeprefix("\ufeff").replace("\r\n", "\n")
    opening = _OPENING.match(text)
    if not opening:
        return None
    closing = closing_pattern.search(text, opening.end())
    if not closing:
        return None
    inside = text[opening.end() : closing.start()]
    body = text[closing.end() :]
    if inside.count("\n") > MAX_LINES:
        too_long = AgentteamError(
            f"the frontmatter is over the limit of {MAX_LINES:,} lines", line=1, hint="Shorten it."
        )
        return Frontmatter(opening[0], (), inside, closing[0], body, {}, too_long)
    fields, trailing = _split_fields(inside)
    values, error = _values(inside, fields)
    with_values = tuple(replace(field, value=values.get(field.key)) for field in fields)
    return Frontmatter(opening[0], with_values, trailing, closing[0], body, values, error)


def _split_fields(inside: str) -> tuple[list[Field], str]:
    """The fields, as yet without values, and the comments below the last one."""
    margin = ""
    if first_indent := _FIRST_INDENT.search(inside):
        margin = first_indent[1]
    fields: list[Field] = []
    # Comments and blank lines belong to the next key, unless the value above them goes on.
    comments = ""
    for number, line in enumerate(_LINE.findall(inside), start=2):
        content = line.removeprefix(margin)
        if key := _KEY.match(content):
            fields.append(Field(key[1].strip().strip("\"'"), line, comments, number))
            comments = ""
        elif fields and content.strip() and not content.startswith("#"):
            fields[-1] = replace(fields[-1], raw=fields[-1].raw + comments + line)
            comments = ""
        else:
            comments += line
    return fields, comments


def _values(inside: str, fields: list[Field]) -> tuple[dict[str, Any], AgentteamError | None]:
    """The header's values. If it cannot be read as a whole, each field's own, and the reason."""
    try:
        return _parse(_without_repeated_keys(inside, fields)), None
    except AgentteamError as error:
        problem = AgentteamError(f"the frontmatter {error.cause}", line=(error.line or 0) + 1)
    values: dict[str, Any] = {}
    for field in fields:
        try:
            values |= _parse(field.raw)
        except AgentteamError:
            values[field.key] = None
    return values, problem


def _without_repeated_keys(inside: str, fields: list[Field]) -> str:
    """The header with only the last field of each key, which is the one that the client takes."""
    last = {field.key: field for field in fields}
    if len(last) == len(fields):
        return inside
    text = ""
    for field in fields:
        text += field.comments
        if field is last[field.key]:
            text += field.raw
        else:
            text += "\n" * field.raw.count("\n")  # An error further down keeps its line.
    return text


def _parse(text: str) -> dict[str, Any]:
    try:
        data = parse_yaml(text, "", strict=True)
    except AgentteamError:
        data = parse_yaml(_repaired(text), "", strict=True)
    if data is None:
        return {}
    if not isinstance(data, dict):
        raise AgentteamError("is not a list of `key: value` lines", line=1)
    return data


def _repaired(text: str) -> str:
    """The text of the client's second try: with spaces for tabs, and quotes where YAML needs them.

    `description: Use when: ...` is not YAML until its value is in quotes.
    """
    text = _LEADING_TABS.sub(lambda tabs: "  " * len(tabs[0]), text)
    return _ONE_LINE_VALUE.sub(_quoted, text)


def _quoted(line: re.Match[str]) -> str:
    key = line[1]
    value = line[2].rstrip()
    if not _YAML_SYNTAX.search(value) or _NEEDS_NO_QUOTES.fullmatch(value):
        return line[0]
    return f"{key}: {json.dumps(value, ensure_ascii=False)}"

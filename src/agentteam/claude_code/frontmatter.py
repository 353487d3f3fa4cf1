"""The YAML header of an agent or skill file: as its author wrote it, and as Claude Code reads it."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from agentteam.errors import AgentteamError
from agentteam.repo.yaml_reader import parse_yaml

MAX_LINES = 2_000

_OPENING = re.compile(r"---[ \t]*\n")
_CLOSING_LINE = re.compile(r"^---[ \t]*(?:\n|\Z)", re.MULTILINE)
_ANY_DASHES = re.compile(r"---[ \t]*\n?")
_KEY = re.compile(r"""("[^"\n]*"|'[^'\n]*'|\w[^:#\n]*):(?=\s|\Z)""")
_ONE_LINE_VALUE = re.compile(r"^([A-Za-z_-]+):[ \t]+(\S.*)$", re.MULTILINE)
_NUMBER = re.compile(
    r"[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|0x[\da-f]+|0o[0-7]+)", re.IGNORECASE
)
_SPECIAL = re.compile(r"[{}\[\]*&#!|>%@`]|: ")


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
    """Why even a lenient reader gives up on the header. Each field then holds what it says when read alone."""

    @property
    def head(self) -> str:
        return (
            self.opening
            + "".join(each.comments + each.raw for each in self.fields)
            + self.trailing
            + self.closing
        )

    @property
    def body_line(self) -> int:
        return self.head.count("\n") + 1

    def field(self, key: str) -> Field | None:
        return next((each for each in reversed(self.fields) if each.key == key), None)

    def get(self, key: str) -> Any:
        return self.values.get(key)

    def line_of(self, key: str) -> int:
        field = self.field(key)
        return field.line if field else 1

    def is_number(self, key: str) -> bool:
        """By its spelling, since our YAML reader leaves a fraction as text."""
        field = self.field(key)
        return bool(
            field and _NUMBER.fullmatch(field.raw.partition(":")[2].partition(" #")[0].strip())
        )


def as_written(text: str) -> Frontmatter | None:
    """The header up to a line of `---`. None if the file does not start with one."""
    return _read(text, _CLOSING_LINE)


def as_loaded(text: str) -> Frontmatter | None:
    """The header as Claude Code sees it: it ends at the first `---`, even inside a value or a comment."""
    return _read(text, _ANY_DASHES)


def agent_name(text: str) -> str | None:
    """The name under which Claude Code loads this agent file. None if it does not load."""
    header = as_loaded(text)
    if header is None or header.error:
        return None
    name, description = header.get("name"), header.get("description")
    if header.is_number("name") or not (
        isinstance(name, str) and isinstance(description, str) and description
    ):
        return None
    return name if re.fullmatch(r"[^:-][^:]*", name) else None


def tool_names(value: Any) -> list[str]:
    """The entries of a `tools` value, be it a list or a string. A comma inside `Bash(a, b)` does not separate."""
    entries = [
        entry for entry in (value if isinstance(value, list) else [value]) if isinstance(entry, str)
    ]
    return [name for entry in entries for name in re.findall(r"(?:[^\s,(]|\([^)]*\)?)+", entry)]


def _read(text: str, end: re.Pattern[str]) -> Frontmatter | None:
    text = text.removeprefix("\ufeff").replace("\r\n", "\n")
    opening = _OPENING.match(text)
    closing = end.search(text, opening.end()) if opening else None
    if not opening or not closing:
        return None
    inside = text[opening.end() : closing.start()]
    if inside.count("\n") > MAX_LINES:
        too_long = AgentteamError(
            f"the frontmatter is over the limit of {MAX_LINES:,} lines", line=1, hint="Shorten it."
        )
        return Frontmatter(opening[0], (), inside, closing[0], text[closing.end() :], {}, too_long)
    fields, trailing = _split_fields(inside)
    values, error = _values(inside, fields)
    read = tuple(replace(each, value=values.get(each.key)) for each in fields)
    return Frontmatter(opening[0], read, trailing, closing[0], text[closing.end() :], values, error)


def _split_fields(inside: str) -> tuple[list[Field], str]:
    found: list[tuple[str, list[str], str, int]] = []
    loose: list[str] = []
    first = re.search(r"^( *)[^\s#]", inside, re.MULTILINE)
    margin = first[1] if first else ""
    for number, line in enumerate(re.findall(r".*\n|.+", inside), start=2):
        if key := _KEY.match(line.removeprefix(margin)):
            found.append((key[1].strip().strip("\"'"), [line], "".join(loose), number))
            loose = []
        elif found and line.strip() and not line.removeprefix(margin).startswith("#"):
            found[-1][1].extend([*loose, line])
            loose = []
        else:
            loose.append(line)
    return [
        Field(key, "".join(lines), comments, line) for key, lines, comments, line in found
    ], "".join(loose)


def _values(inside: str, fields: list[Field]) -> tuple[dict[str, Any], AgentteamError | None]:
    last = {each.key: each for each in fields}  # Of a key given twice, the client takes the last.
    lines = (
        each.comments + (each.raw if last[each.key] is each else "\n" * each.raw.count("\n"))
        for each in fields
    )
    try:
        return _parse("".join(lines) if len(last) < len(fields) else inside), None
    except AgentteamError as error:
        problem = AgentteamError(f"the frontmatter {error.cause}", line=(error.line or 0) + 1)
    values: dict[str, Any] = {}
    for each in fields:
        try:
            values |= _parse(each.raw)
        except AgentteamError:
            values[each.key] = None
    return values, problem


def _parse(text: str) -> dict[str, Any]:
    try:
        data = parse_yaml(text, "", strict=True)
    except AgentteamError:
        untabbed = re.sub(r"^\t+", lambda tabs: "  " * len(tabs[0]), text, flags=re.MULTILINE)
        data = parse_yaml(_ONE_LINE_VALUE.sub(_quoted, untabbed), "", strict=True)
    if data is not None and not isinstance(data, dict):
        raise AgentteamError("is not a list of `key: value` lines", line=1)
    return data or {}


def _quoted(line: re.Match[str]) -> str:
    """The client's second try: `description: Use when: ...` is not YAML until its value is in quotes."""
    value = line[2].rstrip()
    if not _SPECIAL.search(value) or re.fullmatch(r"""".*"|'.*'|\[.*\]|[|>][+-]?""", value):
        return line[0]
    return f"{line[1]}: {json.dumps(value, ensure_ascii=False)}"

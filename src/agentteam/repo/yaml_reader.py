"""YAML as plain data with line numbers.

It is built from parser events, so that depth and aliases stay bounded. PyYAML's own loaders crash
on deep nesting, and reject or act on the tags that CI files are full of.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import yaml

from agentteam.errors import AgentteamError

MAX_DEPTH = 64
MAX_VALUES = 200_000

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_CONSTANTS = {"true": True, "false": False, "null": None, "~": None, "": None}
_INTEGER = re.compile(r"-?(0|[1-9][0-9]{0,17})")


class YamlMap(dict[str, Any]):
    """A mapping that knows the line it starts on, and the line of each key."""

    def __init__(self, line: int) -> None:
        self.line = line
        self.lines: dict[str, int] = {}


def parse_yaml(text: str, path: str, *, strict: bool = False) -> Any:
    """The first document. Every scalar is a string (`on`, `3.10`) and tags are ignored.

    `strict` is for our own formats: whole numbers, booleans and null get their types, and a
    repeated key is an error.
    """
    try:
        return _Builder(yaml.parse(text, _LOADER), path, strict).document()
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        hint = whitespace_hint(text, line, tabs_too=True)
        raise AgentteamError(
            f"is not valid YAML: {error.problem}", path=path, line=line, hint=hint
        ) from None
    except yaml.reader.ReaderError as error:
        raise AgentteamError(f"is not valid YAML: {error.reason}", path=path) from None


def whitespace_hint(text: str, line: int | None, *, tabs_too: bool = False) -> str:
    """A hint at the cause of a syntax error that an editor would not show, or nothing."""
    if not line:
        return ""
    # A parser may notice it a line late.
    near = "\n".join(text.split("\n", line)[max(line - 2, 0) : line])
    if "\xa0" in near:
        return "Replace the no-break space there with a plain one."
    if tabs_too and re.search(r"(?m)^ *\t", near):
        return "Indent with spaces, not tabs."
    return ""


class _Anchored(NamedTuple):
    """A value with an anchor, and what each alias of it adds to the document."""

    value: Any
    size: int
    height: int


class _Builder:
    def __init__(self, events: Iterator[Any], path: str, strict: bool) -> None:
        self.events = events
        self.path = path
        self.strict = strict
        self.anchors: dict[str, _Anchored] = {}
        self.values = 0
        self.deepest = 0

    def document(self) -> Any:
        first = self.next_node_event()
        if first is None:
            return None
        value = self.node(first, 0)
        if self.strict and (second := self.next_node_event()):
            raise self.error("holds a second YAML document", second)
        return value

    def next_node_event(self) -> Any:
        for event in self.events:
            if isinstance(event, yaml.NodeEvent):
                return event
        return None

    def node(self, event: Any, depth: int) -> Any:
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise self.error(f"is not valid YAML: unknown alias *{event.anchor}", event)
            anchored = self.anchors[event.anchor]
            self.count(anchored.size, depth + anchored.height, event)
            return anchored.value
        values_before = self.values
        deepest_before = self.deepest
        self.deepest = depth  # From here on it measures this node alone.
        self.count(1, depth, event)
        if isinstance(event, yaml.ScalarEvent):
            is_quoted = bool(event.style)
            value = _typed(event.value) if self.strict and not is_quoted else event.value
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self.node(item, depth + 1) for item in self.children()]
        else:
            value = self.mapping(event, depth + 1)
        if event.anchor:
            size = self.values - values_before
            self.anchors[event.anchor] = _Anchored(value, size, self.deepest - depth)
        self.deepest = max(self.deepest, deepest_before)
        return value

    def mapping(self, start: Any, depth: int) -> YamlMap:
        mapping = YamlMap(start.start_mark.line + 1)
        for event in self.children():
            key = self.node(event, depth)
            if isinstance(event, yaml.ScalarEvent):
                key = event.value  # A key stays text, even where it looks like a number.
            value = self.node(next(self.events), depth)
            if key == "<<":
                _merge(value if isinstance(value, list) else [value], mapping)
            elif isinstance(key, str):
                # A key that was merged in from further up may be replaced.
                if self.strict and mapping.lines.get(key, 0) >= mapping.line:
                    raise self.error(f"has the key '{key}' twice", event)
                mapping[key] = value
                mapping.lines[key] = event.start_mark.line + 1
        return mapping

    def children(self) -> Iterator[Any]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event

    def count(self, values: int, depth: int, event: Any) -> None:
        """Add values at this depth to the totals. Raise if that passes a limit."""
        self.values += values
        self.deepest = max(self.deepest, depth)
        if depth > MAX_DEPTH:
            raise self.error(f"is nested deeper than the limit of {MAX_DEPTH} levels", event)
        if self.values > MAX_VALUES:
            raise self.error(f"expands to more than the limit of {MAX_VALUES:,} values", event)

    def error(self, cause: str, event: Any) -> AgentteamError:
        return AgentteamError(cause, path=self.path, line=event.start_mark.line + 1)


def _merge(sources: list[Any], into: YamlMap) -> None:
    """Add the keys of the mappings under a `<<` key. A key that is there already stays."""
    for source in sources:
        if not isinstance(source, YamlMap):
            continue
        for key, value in source.items():
            if key not in into:
                into[key] = value
                into.lines[key] = source.lines[key]


def _typed(scalar: str) -> Any:
    if _INTEGER.fullmatch(scalar):
        return int(scalar)
    return _CONSTANTS.get(scalar.lower(), scalar)

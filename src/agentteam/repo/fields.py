"""Reading a mapping from one of our own files, with errors that give the file, the line and the likely fix."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from agentteam.errors import AgentteamError, did_you_mean
from agentteam.repo.yaml_reader import YamlMap

SLUG = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)*")
MAX_NAME_LENGTH = 48


class Fields:
    """A mapping from YAML, which knows its lines, or from TOML, whose lines are looked up in `source`.

    A key with no value counts as absent.
    """

    def __init__(
        self, data: Any, path: str, what: str, *, line: int | None = None, source: str = ""
    ) -> None:
        self.path = path
        self.what = what
        self.source = source
        self.line = data.line if isinstance(data, YamlMap) else line
        if not isinstance(data, dict):
            raise AgentteamError(
                f"{what} must be a mapping of keys to values", path=path, line=self.line
            )
        self.data = data

    def __contains__(self, key: str) -> bool:
        return self.data.get(key) is not None

    def __iter__(self) -> Iterator[str]:
        return iter(self.data)

    def line_of(self, key: str) -> int | None:
        if isinstance(self.data, YamlMap):
            return self.data.lines.get(key, self.line)
        if not self.source:
            return self.line
        assignment = re.compile(rf"""[^#]*(?<![\w-]){re.escape(key)}["']?\s*[=\].]""")
        lines = enumerate(self.source.split("\n"), 1)
        return next(
            (n for n, text in lines if n >= (self.line or 1) and assignment.match(text)), self.line
        )

    def error(self, key: str, cause: str, hint: str = "") -> AgentteamError:
        return AgentteamError(cause, path=self.path, line=self.line_of(key), hint=hint)

    @contextmanager
    def at(self, key: str) -> Iterator[None]:
        """Give the place of `key` to an error that has none."""
        try:
            yield
        except AgentteamError as error:
            raise self.error(key, error.cause, error.hint) from None

    def only(self, *known: str) -> None:
        for key in self.data:
            if key not in known:
                raise self.error(
                    key, f"{self.what} has the unknown key '{key}'", did_you_mean(key, known)
                )

    def require(self, *keys: str) -> None:
        for key in keys:
            if key not in self:
                raise self.error(key, f"{self.what} has no '{key}'", "Add one.")

    def known(self, key: str, value: str, noun: str, choices: Collection[str]) -> str:
        """`value`, found under `key`, as `choices` spell it."""
        spelt = spelling(value, choices)
        if spelt is None:
            raise self.error(key, f"unknown {noun} '{value}'", did_you_mean(value, choices))
        return spelt

    def text(self, key: str, default: str = "") -> str:
        value: str = self._typed(key, str, "text", default)
        return value

    def flag(self, key: str, default: bool = False) -> bool:
        value: bool = self._typed(key, bool, "true or false", default)
        return value

    def number(self, key: str, default: int = 0) -> int:
        value: int = self._typed(key, int, "a whole number", default)
        if key in self and value < 1:
            raise self.error(key, f"'{key}' must be 1 or more")
        return value

    def choice(self, key: str, choices: Collection[str], default: str = "") -> str:
        return self.known(key, self.text(key), key, choices) if key in self else default

    def slug(self, key: str) -> str:
        """A name that is safe as a file name and in every client."""
        self.require(key)
        return self.check_slug(key, self.text(key).strip())

    def check_slug(self, key: str, name: str) -> str:
        if not SLUG.fullmatch(name) or len(name) > MAX_NAME_LENGTH:
            hint = f"Use up to {MAX_NAME_LENGTH} lower-case letters, digits and hyphens, starting with a letter."
            raise self.error(key, f"'{name}' cannot be a name", hint)
        return name

    def items(self, key: str) -> list[Any]:
        """A list. One value on its own is a list of one."""
        value = self.data.get(key)
        return value if isinstance(value, list) else [] if value is None else [value]

    def texts(self, key: str) -> tuple[str, ...]:
        if not all(isinstance(item, str) for item in self.items(key)):
            raise self.error(key, f"'{key}' must be a list of text", "Put each item in quotes.")
        return tuple(dict.fromkeys(item.strip() for item in self.items(key)))

    def names(self, key: str, noun: str, choices: Collection[str]) -> tuple[str, ...]:
        return tuple(
            dict.fromkeys(self.known(key, name, noun, choices) for name in self.texts(key))
        )

    def section(self, key: str) -> "Fields":
        return self.nested(key, self.data[key] if key in self else {}, f"'{key}'")

    def nested(self, key: str, data: Any, what: str) -> "Fields":
        """A mapping found under `key`, such as one item of its list."""
        return Fields(data, self.path, what, line=self.line_of(key), source=self.source)

    def _typed(self, key: str, kind: type, described: str, default: object) -> Any:
        if key not in self:
            return default
        if type(self.data[key]) is not kind:
            raise self.error(key, f"'{key}' must be {described}")
        return self.data[key]


def spelling(word: str, choices: Collection[str]) -> str | None:
    """The choice that `word` is, stray spaces and letter case aside."""
    return next((choice for choice in choices if choice.lower() == word.strip().lower()), None)

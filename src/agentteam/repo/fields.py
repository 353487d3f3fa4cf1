"""Reading a mapping from one of our own files, with errors that give the place and a fix."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from agentteam.errors import AgentteamError, did_you_mean
from agentteam.repo.parsers import as_list
from agentteam.repo.yaml_reader import YamlMap

# Lower-case words joined by single hyphens, such as `spec-reviewer`.
SLUG = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)*")
MAX_NAME_LENGTH = 48


class Fields:
    """A mapping whose values are validated as they are read. A key with no value counts as absent.

    YAML knows its own lines. For TOML, pass the file's text as `source`. `what` names the mapping
    in errors, as in "a role".
    """

    def __init__(
        self, data: Any, path: str, what: str, *, line: int | None = None, source: str = ""
    ) -> None:
        self.path = path
        self.what = what
        self.source = source
        self.line = line
        if isinstance(data, YamlMap):
            self.line = data.line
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
        """The line of `key`, or else the line on which the mapping starts."""
        if isinstance(self.data, YamlMap):
            return self.data.lines.get(key, self.line)
        if not self.source:
            return self.line
        # The whole key, outside a comment and perhaps in quotes: `key =`, `[key]` or `key.other`.
        toml_key = re.compile(rf"""[^#]*(?<![\w-]){re.escape(key)}["']?\s*[=\].]""")
        first_line = self.line or 1
        for number, text in enumerate(self.source.split("\n"), 1):
            if number >= first_line and toml_key.match(text):
                return number
        return self.line

    def error(self, key: str, cause: str, hint: str = "") -> AgentteamError:
        """An error at the line of `key`, for the caller to raise."""
        return AgentteamError(cause, path=self.path, line=self.line_of(key), hint=hint)

    @contextmanager
    def at(self, key: str) -> Iterator[None]:
        """Give the place of `key` to an error that has none."""
        try:
            yield
        except AgentteamError as error:
            raise self.error(key, error.cause, error.hint) from None

    def only(self, *known: str) -> None:
        """Raise an error if the mapping has any other key."""
        for key in self.data:
            if key not in known:
                cause = f"{self.what} has the unknown key '{key}'"
                raise self.error(key, cause, did_you_mean(key, known))

    def require(self, *keys: str) -> None:
        """Raise an error if one of these keys is absent."""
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
        """A whole number of 1 or more."""
        value: int = self._typed(key, int, "a whole number", default)
        if key in self and value < 1:
            raise self.error(key, f"'{key}' must be 1 or more")
        return value

    def choice(self, key: str, choices: Collection[str], default: str = "") -> str:
        """The one of `choices` that `key` holds."""
        if key not in self:
            return default
        return self.known(key, self.text(key), key, choices)

    def slug(self, key: str) -> str:
        """A name that is safe as a file name and in every client."""
        self.require(key)
        return self.check_slug(key, self.text(key).strip())

    def check_slug(self, key: str, name: str) -> str:
        """`name`, found under `key`, once it is known to be a slug."""
        if not SLUG.fullmatch(name) or len(name) > MAX_NAME_LENGTH:
            hint = (
                f"Use up to {MAX_NAME_LENGTH} lower-case letters, digits and hyphens, "
                "starting with a letter."
            )
            raise self.error(key, f"'{name}' cannot be a name", hint)
        return name

    def items(self, key: str) -> list[Any]:
        """A list. One value on its own is a list of one."""
        return as_list(self.data.get(key))

    def texts(self, key: str) -> tuple[str, ...]:
        """A list of text, without stray spaces or repeats."""
        texts = []
        for item in self.items(key):
            if not isinstance(item, str):
                raise self.error(key, f"'{key}' must be a list of text", "Put each item in quotes.")
            texts.append(item.strip())
        return tuple(dict.fromkeys(texts))

    def few_texts(self, key: str, limit: int) -> tuple[str, ...]:
        """`texts`, for a list that is refused past `limit` entries."""
        if len(self.items(key)) > limit:
            raise self.error(key, f"'{key}' has more than the limit of {limit:,} entries")
        return self.texts(key)

    def names(self, key: str, noun: str, choices: Collection[str]) -> tuple[str, ...]:
        """A list of `choices`, without repeats. `noun` says in errors what they are."""
        names = [self.known(key, name, noun, choices) for name in self.texts(key)]
        return tuple(dict.fromkeys(names))

    def section(self, key: str) -> "Fields":
        """The mapping under `key`. It is empty if the key is absent."""
        data = self.data[key] if key in self else {}
        return self.nested(key, data, f"'{key}'")

    def nested(self, key: str, data: Any, what: str) -> "Fields":
        """A mapping found under `key`, such as one item of its list."""
        return Fields(data, self.path, what, line=self.line_of(key), source=self.source)

    def _typed(self, key: str, kind: type, described: str, default: object) -> Any:
        if key not in self:
            return default
        # Not `isinstance`, to which `true` is a whole number.
        if type(self.data[key]) is not kind:
            raise self.error(key, f"'{key}' must be {described}")
        return self.data[key]


def spelling(word: str, choices: Collection[str]) -> str | None:
    """The choice that equals `word` apart from stray spaces and letter case, or None."""
    wanted = word.strip().lower()
    for choice in choices:
        if choice.lower() == wanted:
            return choice
    return None

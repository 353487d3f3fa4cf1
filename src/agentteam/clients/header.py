"""Writing an agent file's frontmatter, so that no value can add a key or end it early."""

import json
import re
from collections.abc import Mapping

# Words that are joined by a hyphen, a dot, or a comma and a space: `Read, Grep` or `test-runner`.
_SAFE_WITHOUT_QUOTES = re.compile(r"[A-Za-z]\w*(?:(?:, |[-.])\w+)*", re.ASCII)
_PRETTIER_WIDTH = 80
_YAML_KEYWORDS = frozenset({"true", "false", "null", "yes", "no", "on", "off", "y", "n"})


def with_header(fields: Mapping[str, str | None], body: str) -> str:
    """The body below a frontmatter of these fields.

    The values are YAML already. An empty one leaves its key out.
    """
    lines = []
    for key, value in fields.items():
        if not value:
            continue
        if value.startswith("\n"):  # A nested mapping.
            lines.append(f"{key}:{value}")
            continue
        line = f"{key}: {value}"
        if _prettier_would_change(line, value):
            lines.append("# prettier-ignore")
        lines.append(line)
    return "\n".join(["---", *lines, "---", "", body, ""])


def _prettier_would_change(line: str, value: str) -> bool:
    """Whether Prettier would space or break up this line's JSON, or give it other quotes."""
    if value.startswith(("{", "[")) and (len(line) > _PRETTIER_WIDTH or '{"' in value):
        return True
    return '\\"' in value


def plain_value(value: object) -> str:
    """The value as one line of YAML, without quotes where that is safe."""
    if (
        isinstance(value, str)
        and _SAFE_WITHOUT_QUOTES.fullmatch(value)
        and value.lower() not in _YAML_KEYWORDS
    ):
        return value
    return json_value(value)


def json_value(value: object) -> str:
    """The value as one line of JSON, which is also YAML."""
    text = json.dumps(value, ensure_ascii=False)
    # Claude Code ends the frontmatter at any `---`, even inside quotes.
    text = text.replace("---", r"\u002d\u002d\u002d")
    return "".join(map(_escaped_if_unprintable, text))


def _escaped_if_unprintable(character: str) -> str:
    if character.isprintable():
        return character
    return json.dumps(character).strip('"')

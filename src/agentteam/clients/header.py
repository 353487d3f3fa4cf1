"""Writing an agent file's frontmatter, so that no value can add a key or end it early."""

import json
import re
from collections.abc import Mapping

_BARE = re.compile(r"[A-Za-z]\w*(?:(?:, |[-.])\w+)*", re.ASCII)
_NOT_TEXT_WHEN_BARE = frozenset({"true", "false", "null", "yes", "no", "on", "off", "y", "n"})


def with_header(fields: Mapping[str, str | None], body: str) -> str:
    """The values are YAML already. An empty one leaves its key out."""
    lines = [
        key + (":" if value.startswith("\n") else ": ") + value
        for key, value in fields.items()
        if value
    ]
    return "\n".join(["---", *lines, "---", "", body, ""])


def plain_value(value: object) -> str:
    """Without quotes where that is safe."""
    is_bare = (
        isinstance(value, str)
        and _BARE.fullmatch(value)
        and value.lower() not in _NOT_TEXT_WHEN_BARE
    )
    return str(value) if is_bare else json_value(value)


def json_value(value: object) -> str:
    """One line of YAML. Claude Code ends the frontmatter at any `---`, even inside quotes."""
    text = json.dumps(value, ensure_ascii=False).replace("---", r"\u002d\u002d\u002d")
    return "".join(
        character if character.isprintable() else json.dumps(character)[1:-1] for character in text
    )

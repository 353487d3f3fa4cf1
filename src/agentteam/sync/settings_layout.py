"""How a settings file was laid out before it got our hooks, so that `remove` can put it back.

The record is committed, and settings may hold credentials. So it has the file's spacing, with a
number in place of each string. It is written only if taking the hooks out would change a byte.
"""

import json
import re
from collections.abc import Sequence
from pathlib import Path

from agentteam import layout
from agentteam.claude_code.hook_settings import without_hooks
from agentteam.clients.render import hook_files, known_clients
from agentteam.errors import AgentteamError
from agentteam.repo.parsers import as_map, parse_json
from agentteam.sync.disk import plain, read, styled_like
from agentteam.sync.item import Action, Item

_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')
_NUMBERED_STRING = re.compile(r'"#(\d{1,9})"')


def settings_files() -> list[str]:
    """Return every file in which our hooks may stand beside the user's own settings."""
    return [*(file.path for file in hook_files(known_clients())), layout.LOCAL_SETTINGS]


def record_items(root: Path, items: Sequence[Item]) -> list[Item]:
    """Return the item that records the layout, if one of `items` first gives a file our hooks."""
    records = []
    for item in items:
        if item.path not in settings_files() or item.before is None or not item.after:
            continue
        if item.action != Action.CHANGE:
            continue
        if without_hooks(plain(item.before)) != plain(item.before):
            continue  # It has our hooks already.
        remainder = without_hooks(plain(item.after))
        if remainder is None or styled_like(item.after, remainder) != item.before:
            path = layout.original_of(item.path)
            text = _record(item.before, remainder or "")
            records.append(Item(path, Action.RECORD, read(root, path), text))
    return records


def _record(original: str, remainder: str) -> str:
    numbers = {string: number for number, string in enumerate(_STRING.findall(remainder))}

    def numbered(string: re.Match[str]) -> str:
        # What stays is the key of an empty `hooks`, or a string that JSON can spell in two ways.
        return f'"#{numbers[string[0]]}"' if string[0] in numbers else string[0]

    record = {"digest": _digest(remainder), "layout": _STRING.sub(numbered, original)}
    return json.dumps(record, indent=2) + "\n"


def as_it_was(root: Path, path: str, remainder: str) -> str | None:
    """Return the file as it was before it got our hooks, or None if it has changed since.

    `remainder` is the file as it is now, with our hooks taken out.
    """
    strings = _STRING.findall(remainder)
    try:
        record = as_map(parse_json(plain(read(root, layout.original_of(path)) or "{}"), path))
        if record.get("digest") != _digest(remainder):
            return None
        text = _NUMBERED_STRING.sub(lambda found: strings[int(found[1])], str(record["layout"]))
        # The record comes with the repository, so it must not be able to add a setting.
        return text if _settings_in(text) == _settings_in(remainder) else None
    except (AgentteamError, LookupError):
        return None


def _settings_in(text: str) -> object:
    """Return the settings, without a `hooks` or an event that holds nothing."""
    settings = dict(as_map(parse_json(plain(text).strip() or "{}", "")))
    hooks = as_map(settings.pop("hooks", {}))
    return settings, {event: groups for event, groups in hooks.items() if groups}


def _digest(text: str) -> str:
    from hashlib import sha256

    return sha256(text.encode(errors="surrogatepass")).hexdigest()[:16]

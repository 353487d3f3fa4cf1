"""What an adopted file was before we took it over, so that it can be given back."""

import json
from pathlib import Path
from typing import NamedTuple

from agentteam import layout
from agentteam.errors import AgentteamError
from agentteam.repo.parsers import as_map, parse_json
from agentteam.sync.bases import role_at
from agentteam.sync.disk import plain, read, styled_like
from agentteam.sync.merge.files import adopt, is_edited, merge


class Original(NamedTuple):
    text: str
    """The user's file, with its own line endings and BOM."""
    generated: str
    """What we had generated for it then. With `text`, it tells what the adoption added."""

    def stored(self) -> str:
        # Inside JSON strings, git leaves the line endings alone.
        return json.dumps(self._asdict(), indent=2) + "\n"


def read_original(root: Path, home: str) -> Original | None:
    """Return the record for a file. There is none for ours, or one that release 0.1.0 adopted."""
    path = layout.original_of(home)
    stored = read(root, path)
    if stored is None:
        return None
    fields = as_map(parse_json(plain(stored), path))
    text = fields.get("text")
    generated = fields.get("generated")
    if not isinstance(text, str) or not isinstance(generated, str):
        raise AgentteamError("is damaged", path=path, hint="Restore it with git, or delete it.")
    return Original(text, generated)


def given_back(original: Original, home: str, base: str, current: str) -> str:
    """Return the file without what we added. The user's edits since the adoption stay."""
    theirs = plain(original.text)
    adopted = adopt(home, theirs, original.generated, is_role=bool(role_at(home)))
    # The file as it would be now, had only our updates changed it.
    unedited = merge(home, original.generated, adopted, base).text
    if is_edited(home, unedited, plain(current)):
        return styled_like(current, merge(home, unedited, plain(current), theirs).text)
    # Another clone may have other line endings than the one that adopted it.
    has_same_endings = ("\r\n" in current) == ("\r\n" in styled_like(original.text, "\n"))
    if has_same_endings:
        return original.text
    return styled_like(current, theirs)

"""The config's `libraries`: where each library came from, and where its copy is."""

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from agentteam import layout
from agentteam.repo.fields import Fields
from agentteam.repo.parsers import parse_toml
from agentteam.team.config_layout import with_comments_of

KEY = "libraries"
MAX_LIBRARIES = 8

# A config must not be able to have any other file overwritten or removed.
_COPY_PATH = re.compile(
    rf"{re.escape(layout.LIBRARY)}|{re.escape(layout.LIBRARIES)}/[a-z0-9-]{{1,60}}\.yaml"
)


@dataclass(frozen=True)
class SourceRecord:
    source: str = ""
    """Empty for a copy whose source nobody recorded."""
    commit: str = ""
    copy: str = ""
    """Empty in an entry that someone wrote by hand, until the library is fetched."""
    digest: str = ""
    """A hash of the copy as it was taken, to tell whether someone has edited it since."""


def is_copy(path: str) -> bool:
    return bool(_COPY_PATH.fullmatch(path))


def read_records(config: str) -> list[SourceRecord]:
    """Return the libraries that a config's text lists, the lowest first."""
    top = Fields(parse_toml(config, layout.CONFIG), layout.CONFIG, "the config", source=config)
    if len(top.items(KEY)) > MAX_LIBRARIES:
        raise top.error(KEY, f"has more than the limit of {MAX_LIBRARIES} libraries")
    records: list[SourceRecord] = []
    for item in top.items(KEY):
        if isinstance(item, str):
            item = {"source": item}
        entry = top.nested(KEY, item, f"an entry of '{KEY}'")
        keys = list(asdict(SourceRecord()))
        entry.only(*keys)
        record = SourceRecord(**{key: entry.text(key).strip() for key in keys})
        if not record.copy:
            entry.require("source")
        elif not is_copy(record.copy):
            cause = f"a library's copy must be {layout.LIBRARIES}/NAME.yaml"
            raise entry.error("copy", cause, "Delete 'copy', and run `agentteam update --upgrade`.")
        elif any(record.copy == other.copy for other in records):
            raise entry.error("copy", f"two libraries have the copy {record.copy}", "Keep one.")
        records.append(record)
    return records


def with_records(config: str, records: Sequence[SourceRecord]) -> str:
    """Return the config's text with these libraries. Its comments and layout stay."""
    if read_records(config) == list(records):
        return config
    import tomlkit

    document = tomlkit.parse(config.rstrip("\n") + "\n")
    entries: Any = document.get(KEY)
    if not isinstance(entries, list):
        # Not `[[libraries]]`, which would take in any key that someone adds to the end of the file.
        entries = tomlkit.array().multiline(True)
        document[KEY] = entries
    is_inline = isinstance(entries, tomlkit.items.Array)

    while len(entries) > len(records):
        del entries[len(entries) - 1]
    for position, record in enumerate(records):
        values = {key: value for key, value in asdict(record).items() if value}
        is_there = position < len(entries)
        # A table of its own may have comments between its keys, so it is changed in place.
        if is_there and not is_inline:
            for key in set(entries[position]) - set(values):
                del entries[position][key]
            entries[position].update(values)
            continue
        table = tomlkit.inline_table() if is_inline else tomlkit.table()
        table.update(values)
        if is_there:
            entries[position] = table
        else:
            entries.append(table)
    return with_comments_of(config, tomlkit.dumps(document))

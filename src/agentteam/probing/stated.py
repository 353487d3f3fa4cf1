"""Facts that are written down instead of probed, as in the config's `facts`."""

from dataclasses import replace
from typing import Any

from agentteam import layout, shell
from agentteam.probing.facts import COMMAND_KINDS, Evidence, Fact
from agentteam.probing.guides.folders import documents
from agentteam.probing.projects.folders import below
from agentteam.repo.fields import Fields
from agentteam.repo.repo import Repo, join

Stated = str | Fact
"""One entry under `facts`: a value alone, or a table with more of a fact's fields."""

FACT_KEYS = ("value", "dir", "rewrites", "paths", "source", "command", "detail")
_IN_THE_CONFIG = (Evidence(layout.CONFIG),)


def optional_fields(fact: Fact) -> dict[str, Any]:
    """Those of the fact's optional fields that are set, as plain data."""
    fields = {
        "rewrites": fact.rewrites,
        "paths": list(fact.paths),
        "source": fact.source,
        "command": fact.command,
        "detail": fact.detail,
    }
    return {key: value for key, value in fields.items() if value}


def read_fact(kind: str, fields: Fields, evidence: tuple[Evidence, ...] = _IN_THE_CONFIG) -> Fact:
    """The fact that a mapping of `FACT_KEYS` describes."""
    value = fields.text("value").strip()
    if not value:
        raise fields.error("value", f"{fields.what} has no 'value'", "Add one.")
    return Fact(
        kind,
        value,
        evidence,
        dir=join(".", fields.text("dir").strip()),
        rewrites=fields.flag("rewrites"),
        paths=tuple(filter(None, fields.texts("paths"))),
        source=fields.text("source").strip(),
        command=fields.text("command").strip(),
        detail=fields.text("detail").strip(),
    )


def stated_in(facts: Fields, key: str, kind: str) -> tuple[Stated, ...]:
    """The entries under one key of the config's `facts`. `false` or `""` says there is none."""
    if facts.data[key] is False:
        return ()
    entries: list[Stated] = []
    for item in facts.items(key):
        if isinstance(item, str):
            entries.append(item.strip())
        elif isinstance(item, dict):
            table = facts.nested(key, item, f"an entry of '{key}'")
            table.only(*FACT_KEYS)
            if kind in COMMAND_KINDS and "command" in table:
                hint = "Put the command under 'value'."
                raise table.error("command", f"'{key}' takes no 'command'", hint)
            entries.append(read_fact(kind, table))
        else:
            hint = 'Put each item in quotes, or write it as { value = "..." }.'
            raise facts.error(key, f"'{key}' must be a list of text", hint)
    return tuple(dict.fromkeys(filter(None, entries)))


def as_table(fact: Fact) -> dict[str, Any]:
    """The mapping that `read_fact` reads."""
    return {"value": fact.value, "dir": fact.dir, **optional_fields(fact)}


def as_written(entry: Stated) -> object:
    """The entry as plain data, for writing the config."""
    return entry if isinstance(entry, str) else as_table(entry)


def stated_fact(repo: Repo, kind: str, entry: Stated) -> Fact:
    """The fact that an entry of the config stands for."""
    fact = Fact(kind, entry, _IN_THE_CONFIG) if isinstance(entry, str) else entry
    if kind in ("docs_dir", "spec_dir"):
        return replace(fact, count=len(below(documents(repo), join(".", fact.value))))
    return placed_in_folder(fact)


def placed_in_folder(fact: Fact) -> Fact:
    """The fact with `cd web && make test` turned into `make test`, run in `web`."""
    folder, command = _split_off_cd(fact.to_run)
    if not folder:
        return fact
    if fact.kind in COMMAND_KINDS:
        return replace(fact, value=command, dir=join(fact.dir, folder))
    return replace(fact, command=command, dir=join(fact.dir, folder))


def _split_off_cd(text: str) -> tuple[str, str]:
    """`web` and `npm test` for `cd web && npm test`. No folder if it does not start like that."""
    change, _, command = text.partition("&&")
    if not command.strip():
        return "", text
    steps = shell.parse(change).commands
    if len(steps) != 1 or len(steps[0].words) != 2:
        return "", text
    program, folder = steps[0].words
    if program != "cd" or not folder.literal or folder.startswith(("-", "~")):
        return "", text
    return str(folder), command.strip()

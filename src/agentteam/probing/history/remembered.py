"""Facts that the tree alone cannot show, stored with the team.

Another clone may be shallow, or have no related repository beside it. It reads these facts from
the file instead, and so gets the same team. The file has one JSON object a line.
"""

import json
import os
from dataclasses import replace

from agentteam import layout
from agentteam.errors import AgentteamError
from agentteam.probing.facts import KINDS, Evidence, Facts
from agentteam.probing.stated import as_table, read_fact
from agentteam.repo.fields import Fields
from agentteam.repo.parsers import parse_json
from agentteam.repo.reading import read_inside
from agentteam.repo.repo import Repo

_HINT = "Restore the file from git, or delete it and run `agentteam update` in a full clone."


def read_remembered(repo: Repo) -> Facts:
    """The stored facts, without those of a kind that only a newer agentteam knows."""
    if not os.path.lexists(repo.root / layout.REMEMBERED):
        return Facts()
    facts = []
    for number, line in enumerate(read_inside(repo.root, layout.REMEMBERED).split("\n"), 1):
        if not line.strip():
            continue
        try:
            fields = Fields(parse_json(line, layout.REMEMBERED), layout.REMEMBERED, "a fact")
            kind = fields.text("kind")
            if kind in KINDS:
                fact = read_fact(kind, fields, (Evidence(fields.text("evidence", ".")),))
                facts.append(replace(fact, remembered=True))
        except AgentteamError as error:
            path = layout.REMEMBERED
            raise AgentteamError(error.cause, path=path, line=number, hint=_HINT) from None
    return Facts(facts)


def remembered_text(facts: Facts) -> str:
    """The text of the file for these facts. Empty if none of them has to be stored."""
    text = ""
    for fact in facts:
        if fact.remembered:
            fields = {"kind": fact.kind, **as_table(fact), "evidence": fact.evidence[0].path}
            text += json.dumps(fields) + "\n"
    return text

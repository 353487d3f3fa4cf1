"""The two places outside the code that list every kind of fact, as they should read."""

import json
import re
import textwrap

from agentteam.probing.kinds import KIND_BY_NAME
from agentteam.shipped import DATA
from tests.probing.detected import PAGE

MANUAL = PAGE.with_name("probes.md")
SCHEMA = DATA / "roles.schema.json"
TABLE_HEAD = "| Kind | Value | Told to |\n|---|---|---|\n"
TABLE = re.compile(re.escape(TABLE_HEAD) + r"(\|.*\n)*")
SCHEMA_KINDS = re.compile(r'^ +"language",[^\]]*"\n', re.MULTILINE)


def current_texts():
    """Each file's text, with its list made from the kinds as they are now."""
    table = TABLE_HEAD
    for name, kind in KIND_BY_NAME.items():
        table += f"| `{name}` | {kind.meaning} | {', '.join(kind.audiences)} |\n"
    names = textwrap.fill(", ".join(map(json.dumps, KIND_BY_NAME)), width=100)
    return {
        MANUAL: replaced(MANUAL, TABLE, table),
        SCHEMA: replaced(SCHEMA, SCHEMA_KINDS, textwrap.indent(names, " " * 16) + "\n"),
    }


def replaced(file, pattern, new):
    text, count = pattern.subn(lambda _: new, file.read_text(encoding="utf-8"))
    assert count == 1, file
    return text

"""Agent files that the client would silently drop or misread, and those that it takes."""

import pytest

from agentteam.checks.agents.files import agent_findings, read_agents

HEAD = "name: dba\ndescription: Looks after the database.\n"
HOOK = "hooks:\n  PreToolUse:\n    - hooks: [{type: command, command: lint}]\n"


def agent(head):
    return f"---\n{head}---\n\nDo the work.\n"


@pytest.fixture
def found(make_folder):
    def run(files):
        root = make_folder({f".claude/agents/{name}": text for name, text in files.items()})
        return [(finding.code, finding.line) for finding in agent_findings(root, read_agents(root))]

    return run


SOUND = {
    "BOM": agent(HEAD).encode("utf-8-sig"),
    "CRLF": agent(HEAD).replace("\n", "\r\n").encode(),
    "a colon in the description": agent("name: dba\ndescription: Use when: the schema changes\n"),
    "a folded description": agent("name: dba\ndescription: >-\n  Two\n  lines.\n"),
    "a literal description": agent("name: dba\ndescription: |\n  Two\n  lines.\n"),
    "no body": f"---\n{HEAD}---\n",
    "a name that starts with digits": agent("name: 01-impl\ndescription: a\n"),
    "a key of the user's own": agent(f"{HEAD}version: 3\n"),
    "tools as a list": agent(f"{HEAD}tools: [Read, Grep, mcp__db__query]\n"),
    "a full model id": agent(f"{HEAD}model: claude-opus-4-8\n"),
    "hooks": agent(HEAD + HOOK),
}
FAULTY = {
    "a comment first": (f"<!-- a -->\n{agent(HEAD)}", "text-before-frontmatter", 1),
    "a blank line first": (f"\n{agent(HEAD)}".encode(), "text-before-frontmatter", 1),
    "no header": ("Do the work.\n", "no-frontmatter", 1),
    "an open header": (f"---\n{HEAD}", "broken-frontmatter", 1),
    "broken YAML": (agent(f"{HEAD}  stray: [\n"), "broken-frontmatter", 4),
    "no name": (agent("description: a\n"), "bad-name", 1),
    "a numeric name": (agent("name: 123\ndescription: a\n"), "bad-name", 2),
    "a colon in the name": (agent("name: a:b\ndescription: a\n"), "bad-name", 2),
    "no description": (agent("name: dba\n"), "bad-description", 1),
    "misshapen hooks": (agent(f"{HEAD}hooks:\n  PreToolUse: lint\n"), "bad-hooks", 4),
    "dashes in quotes": (agent('name: dba\ndescription: "a --- b"\n'), "frontmatter-cut", 3),
    "dashes in a comment": (agent(f"{HEAD}# -----\ntools: Read\n"), "frontmatter-cut", 4),
    "dashes in a plain value": (
        agent("name: dba\ndescription: a --- b\ntools: Read\n"),
        "frontmatter-cut",
        3,
    ),
    "a hash in the description": (agent("name: dba\ndescription: See #3\n"), "description-cut", 3),
    "an empty list of tools": (agent(f"{HEAD}tools: []\n"), "no-tools", 4),
    "an empty tools key": (agent(f"{HEAD}tools:\n"), "no-tools", 4),
    "an empty tools string": (agent(f'{HEAD}tools: ""\n'), "no-tools", 4),
    "the skill spelling": (agent(f"{HEAD}allowed-tools: Read\n"), "ignored-tools-key", 4),
    "a pattern that grants all": (
        agent(f"{HEAD}tools: Read, Bash(git diff:*)\n"),
        "tool-pattern",
        4,
    ),
    "a pattern that takes all": (agent(f"{HEAD}disallowedTools: Bash(rm:*)\n"), "tool-pattern", 4),
    "a tool in lower case": (agent(f"{HEAD}tools: Read, grep\n"), "unknown-tool", 4),
    "a tool that is gone": (agent(f"{HEAD}tools: Read, TeamCreate\n"), "retired-tool", 4),
    "memory": (agent(f"{HEAD}tools: Read\nmemory: project\n"), "memory-adds-tools", 5),
    "a misspelt model": (agent(f"{HEAD}model: sonet\n"), "unknown-model", 4),
    "a misspelt key": (agent(f"{HEAD}max_turns: 3\n"), "ignored-field", 4),
    "a value that is dropped": (agent(f"{HEAD}color: mauve\n"), "ignored-field", 4),
    "conflict markers": (
        agent(HEAD) + "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other\n",
        "conflict-markers",
        7,
    ),
    "another encoding": (agent(HEAD).encode("utf-16"), "unreadable-agent", 1),
    "a long description": (
        agent(f"name: dba\ndescription: {'word ' * 10_000}\n"),
        "long-descriptions",
        3,
    ),
}


@pytest.mark.parametrize("text", SOUND.values(), ids=SOUND)
def test_a_file_that_loads_as_written_has_no_finding(found, text):
    assert found({"dba.md": text}) == []


@pytest.mark.parametrize(("text", "code", "line"), FAULTY.values(), ids=FAULTY)
def test_a_fault_has_one_finding_on_its_line(found, text, code, line):
    assert found({"dba.md": text}) == [(code, line)]


def test_a_backup_in_a_hidden_folder_is_a_duplicate(found):
    assert found({"dba.md": agent(HEAD), ".old/dba.md": agent(HEAD)}) == [("duplicate-name", 2)]


def test_other_files_are_harmless(found):
    shared = {"dba.md": agent(HEAD) + "See style.md.\n", "style.md": "Be brief.\n"}
    others = {"README.md": "Our agents.\n", "a.json": "{}", "dba.md.bak": agent(HEAD)}
    assert found(shared | others) == []

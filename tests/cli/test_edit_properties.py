"""Random edits to the files that are not roles. Each edit has a word that nothing else has."""

import json
import re
from dataclasses import replace
from random import Random

import pytest

from agentteam.claude_code.hook_settings import edited_entries, has_hooks, with_hooks, without_hooks
from agentteam.sync.merge.files import adopt, merge
from agentteam.team.config import parse_config
from agentteam.team.config_saving import config_text
from agentteam.team.library import load_library
from tests.support.repos import write_files

SEEDS = range(100)


def marks(text):
    return sorted(re.findall(r"\bu\d+\b", text))


def edit_hooks(hooks, mark, random):
    groups = hooks[random.choice(sorted(hooks))]
    group = random.choice(groups)
    handler = random.choice(group["hooks"])
    own = {"type": "command", "command": f"./{mark}.sh"}
    match random.randrange(7):
        case 0:
            groups.insert(random.randint(0, len(groups)), {"matcher": "Bash", "hooks": [own]})
        case 1:
            group["hooks"].append(own)
        case 2:
            group["matcher"] = random.choice(["Bash", "Agent|Edit", "*", "mcp__.*"])
        case 3:
            handler["timeout"] = random.randint(1, 99)
        case 4:
            handler["command"] = (
                f"./{mark}.sh {random.choice(['&&', ';', '|'])} {handler['command']}"
            )
        case 5:
            handler["command"] += f"; ./{mark}.sh"
        case 6:
            handler["command"] = handler["command"].replace("agentteam hook", "uvx agentteam hook")


def test_settings_keep_every_edit():
    for seed in SEEDS:
        random = Random(seed)
        settings = json.loads(with_hooks('{"env": {"A": "u99"}}', watch=seed % 3 == 0))
        for number in range(random.randint(1, 6)):
            edit_hooks(settings["hooks"], f"u{number}", random)
        mine = json.dumps(settings, indent=random.choice([2, 4]))
        updated = with_hooks(mine, watch=seed % 3 == 0)

        assert has_hooks(json.loads(updated))
        for event, groups in settings["hooks"].items():
            assert json.loads(updated)["hooks"][event][: len(groups)] == groups, seed
        assert with_hooks(updated, watch=seed % 3 == 0) == updated, seed
        assert edited_entries(updated) >= edited_entries(mine)
        assert marks(without_hooks(updated)) == marks(updated) == marks(mine), seed


CONFIG = """\
format = 1
workflows = [
  "team",
  "review",
  "gated"
]
clients = ["claude", "codex"]
[roles]
with = [
  "researcher", "planner",
]
[models]
coder = "opus"
tester = "haiku"
[facts]
test_command = "make check # all"
"""


def test_the_config_keeps_every_comment():
    library = load_library()

    def parse(text):
        return parse_config(text, library, ["claude", "codex"])

    for seed in SEEDS:
        random = Random(seed)
        lines = []
        for number, line in enumerate(CONFIG.splitlines()):
            lines.append(random.choice([line, f"{line} # u{number}", f'# u{number} "\n{line}']))
        mine = "\n".join(lines).replace("\n", random.choice(["\n", "\r\n"]))
        wanted = replace(
            parse(mine),
            workflows=tuple(
                random.sample(["team", "review", "gated", "quick"], random.randint(1, 4))
            ),
            clients=tuple(random.sample(["claude", "codex"], random.randint(1, 2))),
            with_roles=tuple(
                random.sample(["researcher", "planner", "critic"], random.randint(0, 3))
            ),
            models=dict.fromkeys(random.sample(["coder", "tester"], random.randint(0, 2)), "opus"),
            facts=random.choice([{}, {"test_command": ("a", "b")}]),
        )
        written = config_text(mine, parse(mine), wanted)
        assert (parse(written), marks(written)) == (wanted, marks(mine)), seed


def role(*blocks):
    return "---\nname: a\ndescription: A role.\n---\n\n" + "\n\n".join(blocks) + "\n"


def test_adoption_and_the_next_update_keep_every_line():
    old = role("Do it.", "## For this repo", "Run `a test` before you report.")
    new = role("Do it.", "## For this repo", "Run `b test` before you report.")
    shapes = ["Mind {}.", "- {}", "1. {} first", "## {}", "> {}", "```\n{}\n```", "| {} |\n| - |"]
    for seed in SEEDS:
        random = Random(seed)
        blocks = [random.choice(shapes).format(f"u{n}") for n in range(random.randint(1, 6))]
        if random.random() < 0.3:
            blocks.insert(random.randint(0, len(blocks)), "## For this repo")
        mine = role(*blocks)
        updated = merge("a.md", old, adopt("a.md", mine, old, is_role=True), new)
        assert not updated.conflicts
        assert "`b test`" in updated.text, seed
        # Each search goes on where the last one stopped, so the order is checked too.
        lines = iter(updated.text.splitlines())
        assert all(line in lines for line in mine.splitlines() if line), seed


@pytest.mark.parametrize("seed", range(4))
def test_context_keeps_every_line_as_the_commands_change(make_folder, cli, seed):
    random = Random(seed)
    root = make_folder({"shop.py": "", "tests/test_shop.py": "def test_a(): pass\n"})
    rules = root / "CLAUDE.md"
    for turn in range(4):
        lint = random.choice(["", "lint:\n\tflake8\n", "flake8:\n\tflake8\n"])
        write_files(root, {"Makefile": f"test:\n\tpytest\n{lint}"})
        mine = rules.read_text() if turn else ""
        assert cli("context", root, "--yes").code == 0
        assert marks(rules.read_text()) == marks(mine)
        assert rules.read_text().count("make test") == 1

        lines = rules.read_text().splitlines()
        for mark in (f"u{turn}", f"u1{turn}"):
            position = random.randrange(len(lines))
            if random.random() < 0.5:
                lines[position] += f" {mark}"
            else:
                lines.insert(position + 1, f"- Mind {mark}.")
        rules.write_text("\n".join(lines) + "\n")

"""Random edits against random library changes.

Each sentence and each rewording has a word that no other has.
"""

import re
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import count

import tomli
import tomlkit
from hypothesis import given, settings
from hypothesis import strategies as st

from agentteam.claude_code.frontmatter import agent_name
from agentteam.sync.merge.files import merge

WORDS = [
    "run",
    "the",
    "tests",
    "never",
    "*all*",
    "`a_b`",
    "report",
    "each",
    "file",
    "diff",
    "stop",
    "ask",
    '"so"',
]
PREFIXES = ["", "", "- ", "- ", "1. ", "## ", "| ", "```"]
# The letter says who wrote the word: the base, the user or the new library.
MARK = re.compile(r"\b[bun]\d+\b")


@dataclass
class Agent:
    fields: dict
    tools: list
    blocks: list = field(default_factory=list)
    """Each a prefix, and its sentences as lists of words."""

    def body(self, reformatted):
        text, above = "", None
        for prefix, sentences in (block for block in self.blocks if block[1]):
            lines = [" ".join(words) + "." for words in sentences]
            continues_list_or_table = prefix == above and prefix in ("- ", "1. ", "| ")
            if not continues_list_or_table:
                text += "\n"
            if prefix == "| ":
                if above != prefix:
                    text += "| What | How |\n| --- | --- |\n"
                text += f"| {lines[0]} | {' '.join(lines[1:])} |\n"
            elif prefix == "```":
                text += "\n".join(["```", *lines, "```\n"])
            elif reformatted and prefix != "## ":
                wrapped = f"\n{' ' * len(prefix)}".join(lines).replace("*", "_")
                text += prefix.replace("-", "*") + wrapped + "\n"
            else:
                text += prefix + " ".join(lines) + "\n"
            above = prefix
        return text

    def text(self, path, reformatted=False):
        values = {"name": "a", "tools": ", ".join(self.tools), **self.fields}
        if path.endswith(".toml"):
            return tomlkit.dumps({**values, "developer_instructions": self.body(reformatted)})
        return (
            "---\n"
            + "".join(f"{key}: {value}\n" for key, value in values.items())
            + "---\n"
            + self.body(reformatted)
        )


class Editor:
    def __init__(self, draw, letter):
        self.draw = draw
        self.marks = (f"{letter}{number}" for number in count())

    def index(self, items, spare=0):
        return self.draw(st.integers(0, len(items) - 1 + spare))

    def sentence(self):
        mark = next(self.marks)
        return [
            mark,
            *(f"{mark}{letter}" for letter in "wxyz"),
            *self.draw(st.lists(st.sampled_from(WORDS), max_size=3)),
        ]

    def block(self):
        return self.draw(st.sampled_from(PREFIXES)), [
            self.sentence() for _ in range(self.draw(st.integers(1, 3)))
        ]

    def edited(self, agent):
        agent = deepcopy(agent)
        edits = [
            self.add_block,
            self.add_sentence,
            self.reword,
            self.delete,
            self.move,
            self.split,
            self.set_field,
        ]
        for _ in range(self.draw(st.integers(1, 4))):
            if any(sentences for _, sentences in agent.blocks):
                edits[self.index(edits)](agent)
        return agent

    def some_block(self, agent):
        filled = [block for block in agent.blocks if block[1]]
        return filled[self.index(filled)]

    def add_block(self, agent):
        agent.blocks.insert(self.index(agent.blocks, 1), self.block())

    def add_sentence(self, agent):
        prefix, sentences = self.some_block(agent)
        first = 1 if prefix == "| " else 0  # With another first cell, it would be another row.
        sentences.insert(max(self.index(sentences, 1), first), self.sentence())

    def reword(self, agent):
        _, sentences = self.some_block(agent)
        sentences[self.index(sentences)].append(next(self.marks))

    def delete(self, agent):
        _, sentences = self.some_block(agent)
        del sentences[self.index(sentences) :]

    def move(self, agent):
        block = agent.blocks.pop(self.index(agent.blocks))
        agent.blocks.insert(self.index(agent.blocks, 1), block)

    def split(self, agent):
        prefix, sentences = block = self.some_block(agent)
        if prefix in ("", "- ") and len(sentences) > 1:
            agent.blocks.insert(agent.blocks.index(block) + 1, (prefix, [sentences.pop()]))

    def set_field(self, agent):
        key = self.draw(st.sampled_from(["description", "model", "color", "tools"]))
        if key == "tools":
            agent.tools.append(next(self.marks))
        else:
            agent.fields[key] = next(self.marks)


@st.composite
def merges(draw):
    author = Editor(draw, "b")
    base = Agent(
        {"description": "x", "model": "y"},
        ["Read"],
        [author.block() for _ in range(draw(st.integers(1, 7)))],
    )
    path = draw(st.sampled_from(["a.md", "a.md", "a.toml"]))
    mine = Editor(draw, "u").edited(base).text(path, reformatted=draw(st.booleans()))
    return path, base.text(path), mine, Editor(draw, "n").edited(base).text(path)


def marks(text):
    return MARK.findall(text.replace("\\n", "\n"))


@settings(max_examples=300)
@given(merges(), st.sampled_from(["mine", "new"]))
def test_what_every_merge_promises(case, side):
    path, base, mine, new = case
    conflicts = merge(*case).conflicts
    answers = {conflict: getattr(conflict, side) for conflict in conflicts}
    result = merge(*case, answers)
    old, my, fresh, merged = (set(marks(text)) for text in (base, mine, new, result.text))
    shown = set(marks(" ".join(f"{conflict.mine} {conflict.new}" for conflict in conflicts)))
    reported = set(marks(" ".join(result.notes)))

    assert not result.conflicts
    assert my - old <= (merged | shown if side == "new" else merged), "my text is lost"
    assert old & my & fresh <= merged | shown, "text that nobody touched is lost"
    assert len(marks(result.text)) == len(merged), "text is doubled"
    assert fresh - old <= merged | shown | reported, "a library change is dropped in silence"
    assert not (old - my) & merged - shown, "what I deleted is back"
    assert not (old - fresh) & merged - shown, "what the library deleted is still there"
    assert (
        agent_name(result.text) if path.endswith(".md") else tomli.loads(result.text)["name"]
    ) == "a"
    assert merge(path, new, result.text, new).text == result.text
    if not conflicts:  # As after a kill between the file and its base.
        assert sorted(marks(merge(path, base, result.text, new).text)) == sorted(merged)


SCRAPS = [*"\n\n\n\r\t >-|#`\\", "a.", "b ", "1. ", "```", "---", "<!--"]
ANY_TEXT = st.lists(st.sampled_from(SCRAPS)).map("".join)


@given(ANY_TEXT, ANY_TEXT, ANY_TEXT)
def test_any_text_merges_without_a_crash(base, mine, new):
    merged = merge("a.md", base, f"{mine}\n\nu1 is mine\n", new)
    assert merged.text.count("u1 is mine") == 1

"""The one definition of a Markdown block."""

import subprocess
import sys

import pytest

from agentteam.markdown import Block, BlockKind, blocks

SAMPLE = """\
---
name: coder
---
# Title #

Some *text*
on two lines.

Underlined
----------

- first
  ```Bash title="x"
  make test
  ```
  - nested

> Quoted.

| a | b |
|---|---|
| 1 | 2 |

<!-- a comment

# inside it -->

***

    indented
"""


def kinds_and_texts(text, **options):
    return [(block.kind, block.text) for block in blocks(text, **options)]


def test_every_kind_has_its_lines_and_its_text():
    assert blocks(SAMPLE) == [
        Block(BlockKind.FRONTMATTER, 0, 3, "---\nname: coder\n---"),
        Block(BlockKind.HEADING, 3, 4, "Title", level=1),
        Block(BlockKind.PARAGRAPH, 5, 7, "Some *text*\non two lines."),
        Block(BlockKind.HEADING, 8, 10, "Underlined", level=2),
        Block(BlockKind.PARAGRAPH, 11, 12, "first", list_depth=1, starts_item=True),
        Block(BlockKind.FENCED_CODE, 12, 15, "make test", language="bash", list_depth=1),
        Block(BlockKind.PARAGRAPH, 15, 16, "nested", list_depth=2, starts_item=True),
        Block(BlockKind.QUOTE, 17, 18, "> Quoted."),
        Block(BlockKind.PARAGRAPH, 17, 18, "Quoted.", is_quoted=True),
        Block(BlockKind.TABLE_HEADER, 19, 21, "| a | b |\n|---|---|"),
        Block(BlockKind.TABLE_ROW, 21, 22, "| 1 | 2 |"),
        Block(BlockKind.HTML, 23, 26, "<!-- a comment\n\n# inside it -->"),
        Block(BlockKind.RULE, 27, 28, "***"),
        Block(BlockKind.INDENTED_CODE, 29, 30, "indented"),
    ]


@pytest.mark.parametrize("saved", [SAMPLE.replace("\n", "\r\n"), "\ufeff" + SAMPLE, SAMPLE[:-1]])
def test_how_the_file_was_saved_makes_no_difference(saved):
    assert blocks(saved) == blocks(SAMPLE)


@pytest.mark.parametrize("fence", ["````", "~~~", "~~~~~"])
def test_a_fence_holds_a_shorter_or_different_one(fence):
    inside = "```\n# Never do this.\n```"
    assert kinds_and_texts(f"{fence}\n{inside}\n{fence}\nAfter.\n") == [
        (BlockKind.FENCED_CODE, inside),
        (BlockKind.PARAGRAPH, "After."),
    ]


def test_lines_are_numbered_as_in_the_file():
    paragraph, code, empty, unclosed = blocks("a\rb\nc\n```\n\nd\n```\n```\n```\n```\ne\n")
    assert paragraph.numbered_lines() == [(1, "a b"), (2, "c")]
    assert code.numbered_lines() == [(4, ""), (5, "d")]
    assert empty.numbered_lines() == []
    assert unclosed.numbered_lines() == [(10, "e")]
    assert code.is_code
    assert not paragraph.is_code


def test_a_rule_at_the_top_is_not_frontmatter():
    assert blocks("---\n\nText.\n\n---\n")[0].kind is BlockKind.RULE
    assert blocks("---\nnever closed\n")[0].kind is BlockKind.RULE
    assert blocks("---\na: b\n---\n", frontmatter=False)[0].kind is BlockKind.RULE


def test_tags_around_part_of_a_prompt_can_be_ignored():
    text = "<rules>\n- Be brief.\n</rules>\n"
    assert kinds_and_texts(text) == [(BlockKind.HTML, text.strip())]
    assert kinds_and_texts(text, ignore_tags=True) == [(BlockKind.PARAGRAPH, "Be brief.")]


def test_an_empty_text_has_no_blocks():
    assert blocks("") == []


def test_the_parser_is_imported_only_when_it_is_used():
    program = "import sys, agentteam.markdown; sys.exit('markdown_it' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0

import pytest

from agentteam.sync.item import Conflict
from agentteam.sync.merge.files import adopt, is_edited, merge

TABLE = "| Role | May | Job |\n| --- | --- | --- |\n"
# Sentences of the library's, B as a newer library words it, and one of the user's.
A = "Read the task first."
B = "Run `npm test` before you report."
C = "Name every file that changed."
B2 = "Run `pnpm test` before you report."
MINE = "We deploy on Fridays."


def page(*blocks):
    return "\n\n".join(blocks) + "\n"


# Each case is the base, the user's version, the new one, and what their merge must be.
CLEAN = {
    "appended paragraph": (page(A, B), page(A, B, MINE), page(A, B2), page(A, B2, MINE)),
    "both append": (page(A), page(A, MINE), page(A, C), page(A, C, MINE)),
    "both add the same": (page(A), page(MINE, A, C), page(A, C), page(MINE, A, C)),
    "other sentence": (
        page(f"{A} {B}"),
        page(f"Read twice. {B}"),
        page(f"{A} {B2}"),
        page(f"Read twice. {B2}"),
    ),
    "moved by me": (page(A, C, B), page(B, A, C), page(A, C, B2), page(B2, A, C)),
    "moved by new": (
        page(A, C, B),
        page(A, C, f"{B} {MINE}"),
        page(B, A, C),
        page(f"{B} {MINE}", A, C),
    ),
    "split by me": (page(f"{A} {B}"), page(A, B), page(f"{A} {B2}"), page(A, B2)),
    "joined by new": (page(A, B, C), page(A, C), page(f"{A} {B}", C), page(A, C)),
    "my sentence outlives its paragraph": (
        page(A, B),
        page(A, f"{B} {MINE}"),
        page(A),
        page(A, MINE),
    ),
    **{
        name: (f"{A}\n{B}\n", layout.format(A, B), f"{A}\n{B2}\n", layout.format(A, B2))
        for name, layout in {
            "inside my tags": "<rules>\n{}\n{}\n</rules>\n",
            "inside my quotation": "> [!IMPORTANT]\n> {} {}\n",
            "below my line with no full stop": "{}\nno new dependencies\n{}\n",
        }.items()
    },
    "after my Chinese sentence": (
        page(B),
        page(f"别改锁文件。 {B}"),
        page(B2),
        page(f"别改锁文件。 {B2}"),
    ),
    "above my line": (
        "- CI: `a`\n",
        "- CI: `a`\n  ask Dana\n",
        "- CI: `b`\n",
        "- CI: `b`\n  ask Dana\n",
    ),
    "my line outlives its neighbour": (
        f"{A}\n{B}\n",
        f"{A}\nask Dana\n{B}\n",
        f"{A}\n",
        f"{A}\nask Dana\n",
    ),
    "nesting alone": (
        "- a\n- b\n",
        f"- a\n- b\n\n{MINE}\n",
        "- a\n  - b\n",
        f"- a\n  - b\n\n{MINE}\n",
    ),
    "new text does not split my table": (
        f"{TABLE}| a | b | c |\n| d | e | f |\n",
        f"{TABLE}| d | e | f |\n| a | b | c |\n| x | y | z |\n",
        f"{TABLE}| a | b | c |\n| d | e | f |\n\n{A}\n",
        f"{TABLE}| d | e | f |\n| a | b | c |\n| x | y | z |\n\n{A}\n",
    ),
    "my bullets": (f"- {A}\n", f"* {A}\n", f"- {A}\n- {C}\n", f"* {A}\n* {C}\n"),
    "my sub-item": (
        f"- {A}\n",
        f"- {A}\n  - {MINE}\n",
        f"- {A}\n- {C}\n",
        f"- {A}\n  - {MINE}\n- {C}\n",
    ),
    "numbers": (
        f"1. {A}\n2. {B}\n",
        f"1. {A}\n2. {B}\n3. {MINE}\n",
        f"1. {C}\n2. {A}\n3. {B}\n",
        f"1. {C}\n2. {A}\n3. {B}\n4. {MINE}\n",
    ),
    "a new section goes below my text": (
        page(A),
        page(A, MINE),
        page(A, "## Repo", B),
        page(A, MINE, "## Repo", B),
    ),
    "new text stays above my section": (
        page(A),
        page(A, "## Ours", MINE),
        page(A, B),
        page(A, B, "## Ours", MINE),
    ),
    "rewrapped and restyled": (
        page("Be *very* brief about snake_case names.", B),
        page("Be _very_ brief\nabout snake\\_case names.", B),
        page("Be *very* brief about snake_case names.", B2),
        page("Be _very_ brief\nabout snake\\_case names.", B2),
    ),
    "rows and cells": (
        f"{TABLE}| a | read | Reviews |\n| b | edit | Codes |\n",
        f"{TABLE}| a   | read | Nitpicks |\n| b | edit | Codes |\n| mine | all | Ours |\n",
        f"{TABLE}| a | run | Reviews |\n| c | edit | Tests |\n",
        f"{TABLE}| a | run | Nitpicks |\n| c | edit | Tests |\n| mine | all | Ours |\n",
    ),
    "a new first column": (
        "| A | B |\n| - | - |\n| web | x |\n",
        "| A | B |\n| - | - |\n| web | mine |\n",
        "| N | A | B |\n| - | - | - |\n| 1 | web | x |\n",
        "| N | A | B |\n| - | - | - |\n| 1 | web | mine |\n",
    ),
    "my row keeps its table": (
        page(A, f"{TABLE}| a | b | c |"),
        page(A, f"{TABLE}| a | b | c |\n| x | y | z |"),
        page(A),
        page(A, f"{TABLE}| x | y | z |"),
    ),
    "lines of code": (
        "```\na\nb\nc\n```\n",
        "```\nA\nb\nc\n```\n",
        "```\na\nb\nC\n```\n",
        "```\nA\nb\nC\n```\n",
    ),
    "no emphasis in code": (page("`a_b`"), page("`a_b`", MINE), page("`a*b`"), page("`a*b`", MINE)),
    "no final line break": (page(B), f"{B}\n\n{MINE}", page(B2), page(B2, MINE)),
    "links and comments": (
        page(B),
        page("<!-- x -->", B, "[a]: b.md"),
        page(B2),
        page("<!-- x -->", B2, "[a]: b.md"),
    ),
}


@pytest.mark.parametrize(("base", "mine", "new", "expected"), CLEAN.values(), ids=CLEAN)
def test_both_sides_hold(base, mine, new, expected):
    result = merge("a.md", base, mine, new)
    assert (result.text, result.conflicts, result.notes) == (expected, (), ())
    assert merge("a.md", base, expected, new).text == expected


@pytest.mark.parametrize(
    ("base", "mine", "new", "unseen"),
    [
        (page(A, B), page(A), page(A, B2), B2),
        (page(A, B), page(A), page(A, f"{B} {C}"), C),
        (page(A, "## Repo", B), page(A), page(A, "## Repo", B, C), C),
        (
            page(A, f"{TABLE}| a | b | c |"),
            page(A),
            page(A, f"{TABLE}| a | b | c |\n| x | y | z |"),
            "| x | y | z |",
        ),
    ],
)
def test_what_i_deleted_stays_deleted_and_its_change_is_reported(base, mine, new, unseen):
    result = merge("a.md", base, mine, new)
    assert (result.text, result.notes) == (mine, (f"left out, as you deleted that part: {unseen}",))


@pytest.mark.parametrize(
    ("mine", "new"),
    [
        ("Run `make check` before you report.", B2),
        ("Always use the Makefile.", B2),
        (B.replace("Run", "Always run"), ""),
    ],
)
def test_one_sentence_changed_twice_is_a_conflict(mine, new):
    texts = [page("## Repo", " ".join(filter(None, [A, middle, C]))) for middle in (B, mine, new)]
    conflict = Conflict('the text under "Repo"', mine, new)
    assert merge("a.md", *texts).conflicts == (conflict,)
    assert merge("a.md", *texts, {conflict: mine}).text == texts[1]
    assert merge("a.md", *texts, {conflict: new}).text == texts[2]


def test_markers_in_my_file_are_never_merged_around():
    mine = page(A, f"<<<<<<< HEAD\n{B}\n=======\n{C}\n>>>>>>> other")
    (conflict,) = merge("a.md", page(A, B), mine, page(A, B2)).conflicts
    assert conflict.where == "the whole file (it holds conflict markers)"


def test_markers_left_in_the_base_are_settled_as_in_my_file():
    base = page(A, f"<<<<<<< HEAD\nRun `yarn test` before you report.\n=======\n{B}\n>>>>>>> other")
    assert merge("a.md", base, page(A, B, MINE), page(A, B2)).text == page(A, B2, MINE)


def test_formatting_is_no_edit():
    base = page(
        "# Title", "*One* two. Three.", "- a\n- b", f"{TABLE}| a | b | c |", "---", "```sh\nls\n```"
    )
    same = page(
        "Title\n=====",
        "_One_\ntwo.  Three.",
        "* a\n\n* b",
        f"{TABLE}|a|b  |c|",
        "***",
        "~~~sh\nls\n~~~",
    )
    assert not is_edited("a.md", base, same)
    assert is_edited("a.md", base, same.replace("* b", "  * b"))


@pytest.mark.parametrize(
    ("mine", "expected"),
    [
        (page(MINE), page(MINE, "## For this repo", B, C)),
        (page("## For this repo (ours)", MINE, B2), page("## For this repo (ours)", MINE, B2, C)),
    ],
)
def test_adoption_adds_only_the_tuning_that_is_missing(mine, expected):
    assert adopt("a.md", mine, page(A, "## For this repo", B, C), is_role=True) == expected


def test_adoption_keeps_sections_whole():
    roster = "| Name | Model |\n| --- | --- |\n| a | opus |\n| b | opus |"
    mine = page("# Ours", "## Team roster", roster, "## Lessons", "Wait.", MINE)
    new = page(
        "# Agent team",
        "## Roster",
        f"{TABLE}| `a` | b | c |",
        A,
        "## Handoff rules",
        f"- Wait here. {C}",
    )
    expected = page(
        "# Ours",
        "## Team roster",
        roster,
        A,
        "## Lessons",
        "Wait.",
        MINE,
        "## Handoff rules",
        f"- {C}",
    )
    # "Wait here." is left out, as it is like the user's own "Wait."
    assert adopt("a.md", mine, new, is_role=False) == expected


def test_a_list_that_i_number_with_ones_stays_so():
    base = f"1. {A}\n2. {B}\n"
    mine = f"1. {A}\n1. {B}\n"
    assert merge("a.md", base, mine, f"{base}3. {C}\n").text == f"{mine}1. {C}\n"


def test_adoption_adds_the_hooks_and_no_other_field():
    mine = "---\nname: a\ndescription: b\n---\nWork.\n"
    new = "---\nname: a\ndescription: c\nmodel: sonnet\nhooks: {}\n---\nWork.\n"
    expected = "---\nname: a\ndescription: b\nhooks: {}\n---\nWork.\n"
    assert adopt("a.md", mine, new, is_role=True) == expected

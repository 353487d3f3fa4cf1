import pytest

from agentteam.sync.item import Conflict
from agentteam.sync.merge.files import is_edited, merge


def agent(fields, description='"Reviews."'):
    return f"---\nname: a\ndescription: {description}\n{fields}\n---\n\nBody.\n"


def test_my_model_and_their_description_both_hold():
    merged = merge(
        "a.md",
        agent("model: sonnet"),
        agent("model: inherit"),
        agent("model: sonnet", '"Covers: all"'),
    )
    assert merged.text == agent("model: inherit", '"Covers: all"')


@pytest.mark.parametrize(
    ("base", "mine", "new", "expected"),
    [
        (
            "tools: Read, Grep",
            "tools: Read, Grep, Bash",
            "tools: Read, Glob",
            "tools: Read, Bash, Glob",
        ),
        (
            "tools: Read, Grep",
            "tools:\n- Read # safe",
            "tools: Read, Grep, Glob",
            "# safe\ntools: [Read, Glob]",
        ),
        (
            "tools: Read",
            "tools: Read, Bash(a: b)",
            "tools: Read, Glob",
            'tools: "Read, Bash(a: b), Glob"',
        ),
        (
            "model: a",
            "# Why\nmodel: a # cheap\ncolor: red",
            "model: b",
            "# Why\n# cheap\nmodel: b\ncolor: red",
        ),
        (
            "model: a",
            "model: a\ncolor: red",
            "model: a\nmaxTurns: 3",
            "model: a\nmaxTurns: 3\ncolor: red",
        ),
        ("model: a\nx: 1", "# Why\nmodel: a\nx: 1", "x: 1", "# Why\nx: 1"),
        ('x: "a # b"', "x: 'a # b'", "x: c", "x: c"),
    ],
)
def test_fields_merge_one_by_one(base, mine, new, expected):
    result = merge("a.md", agent(base), agent(mine), agent(new))
    assert (result.text, result.conflicts) == (agent(expected), ())


def test_frontmatter_that_is_not_yaml_still_merges():
    merged = merge(
        "a.md", agent("model: a"), agent("model: a", "Use when: asked"), agent("model: b")
    )
    assert merged.text == agent("model: b", "Use when: asked")


@pytest.mark.parametrize(
    ("base", "mine", "new"),
    [("model: a", "model: b", "model: c"), ("tools: Read, Grep", "tools: Read", "tools: Grep")],
)
def test_a_field_changed_twice_is_a_conflict(base, mine, new):
    (conflict,) = merge("a.md", agent(base), agent(mine), agent(new)).conflicts
    assert (conflict.mine, conflict.new) == (mine, new)


def test_a_field_i_deleted_stays_deleted():
    result = merge("a.md", agent("x: 1\nmodel: a"), agent("x: 1"), agent("x: 1\nmodel: b"))
    assert (result.text, result.notes) == (
        agent("x: 1"),
        ("left out, as you deleted that part: model: b",),
    )


def test_text_above_the_frontmatter_is_not_given_a_second_one():
    (conflict,) = merge(
        "a.md", agent("model: a"), "Note\n" + agent("model: a"), agent("model: b")
    ).conflicts
    assert conflict.where == "the whole file (it does not start with frontmatter)"


def test_a_comment_is_an_edit_and_quoting_is_not():
    assert not is_edited(
        "a.md", agent("tools: Read, Grep"), agent("tools: [Grep, Read]", "'Reviews.'")
    )
    assert is_edited("a.md", agent("model: a"), agent("model: a # cheap"))


def codex(prompt, more=""):
    return f'name = "a"\n{more}developer_instructions = """\n{prompt}\n"""\n'


def test_a_codex_prompt_merges_as_markdown():
    base = codex("Run `npm test`.", 'mode = "x"\n')
    mine = codex(
        'Run `npm test`.\n\nSay "C:\\\\" or \\"\\"".', '# Ours\nmode = "x" # why\nmodel = "big"\n'
    )
    result = merge("a.toml", base, mine, codex("Run `pnpm test`.", 'mode = "y"\n'))
    assert result.text == mine.replace("npm", "pnpm").replace('"x"', '"y"')


def test_a_codex_key_changed_twice_is_a_conflict():
    base, mine, new = (codex("Go.", f'mode = "{mode}"\n') for mode in "xyz")
    conflict = Conflict("the key `mode`", 'mode = "y"', 'mode = "z"')
    assert merge("a.toml", base, mine, new).conflicts == (conflict,)
    assert merge("a.toml", base, mine, new, {conflict: conflict.new}).text == new


def test_a_dropped_codex_key_leaves_my_comment():
    result = merge("a.toml", codex("Go.", "x = 1\n"), codex("Go.", "x = 1 # why\n"), codex("Go."))
    assert result.text == codex("Go.") + "# why\n"


def test_a_broken_codex_file_is_one_conflict():
    (conflict,) = merge("a.toml", codex("Go."), "name = \n", codex("Stop.")).conflicts
    assert conflict.where.startswith("the whole file (it is not valid TOML")


def test_a_merge_that_would_not_load_is_one_conflict():
    # The new model would take away the anchor that the user's own field refers to.
    mine = agent("model: &mine a\nfallbacks:\n  - *mine")
    merged = merge("a.md", agent("model: a"), mine, agent("model: b"))
    assert merged.text == mine
    assert [conflict.where.partition(" (")[0] for conflict in merged.conflicts] == [
        "the whole file"
    ]

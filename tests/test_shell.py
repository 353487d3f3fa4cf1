import shlex

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agentteam import shell
from agentteam.shell import parse


def words(text):
    return [list(command.words) for command in parse(text).commands]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a | b && c; d & e", [["a"], ["b"], ["c"], ["d"], ["e"]]),
        ("a 'b c' \"d\"e f\\ g $'h\\n' é", [["a", "b c", "de", "f g", "h\n", "é"]]),
        ('a "$(b `c`)" <(d)', [["c"], ["b", "`c`"], ["d"], ["a", "$(b `c`)", "<(d)"]]),
        (
            "if a; then b; else c; fi; f() { d; }; case x in y) e;; esac",
            [["a"], ["b"], ["c"], ["d"], ["e"]],
        ),
        ("export A=1; [ -f x ]  # why", [["export", "A=1"], ["[", "-f", "x"]]),
        ("\ufeffa \\\r\n  b\r\nc\r\n", [["a", "b"], ["c"]]),
        ("cat <<EOF | b\n$(a)\nEOF\n", [["a"], ["cat"], ["b"]]),
        ("cat <<'EOF'\n$(a)\nEOF\n", [["cat"]]),
        ("", []),
        # The grammar alone misreads these.
        ("a b\\\nc", [["a", "bc"]]),
        ("a >f b", [["a", "b"]]),
        ("a 0<f", [["a"]]),
        ("sort -o2>x", [["sort", "-o2"]]),
    ],
)
def test_commands_come_in_the_order_they_run(text, expected):
    assert words(text) == expected
    assert parse(text).problems == ()


def test_a_command_knows_its_parts():
    first, second = parse("a &&\n  A=1 B='x y' b \"$c\" $d *.py '*' 2>&1 >out <in").commands
    assert (first.redirects, second.line, second.after) == ((), 2, "&&")
    assert second.env == {"A": "1", "B": "x y"}
    assert second.text == "A=1 B='x y' b \"$c\" $d *.py '*'"
    assert [(word.literal, word.splits, word.globs) for word in second.words[1:]] == [
        (False, False, False),
        (False, True, False),
        (False, False, True),
        (True, False, False),
    ]
    assert [(each.target, each.writes) for each in second.redirects] == [
        ("1", False),
        ("out", True),
        ("in", False),
    ]


def test_a_command_knows_what_surrounds_it():
    text = "a && b || c; f() { d; }; e | g; h $(i); for x in 1 2; do j; done; (k)"
    found = {command.words[0]: command for command in parse(text).commands}
    assert [name for name, command in found.items() if command.conditional] == ["c", "j"]
    assert [name for name, command in found.items() if command.piped] == ["e", "g"]
    assert [name for name, command in found.items() if command.subshells] == ["e", "g", "i", "k"]
    assert (found["d"].function, found["i"].substituted, found["j"].loops) == (
        "f",
        True,
        {"x": ("1", "2")},
    )


@pytest.mark.parametrize(
    "text",
    [
        "a 'b",
        "if a; then",
        "a ${b:-`c`}",
        "a `b \\`c\\``",
        "a \\ #; b",
        "a $'\\x2d'",
        "[ a > b ]",
        "cat <<E\n`a`\nE\n",
        "cat <<E\nno end",
        ",$\\\n&a",
        "sort -o2<<E\nE\n",
    ],
)
def test_what_bash_may_read_otherwise_is_not_understood(text):
    assert parse(text).problems


def test_the_rest_of_a_broken_script_is_still_read():
    assert words("pytest ${{ matrix.x }}\nmake test")[-1] == ["make", "test"]


@pytest.mark.parametrize(
    ("start", "end", "times"),
    [("a", "", 200_001), ("a|", "", 4_000), (")", "", 30_000), ("( a; ", " )", 100)],
)
def test_size_and_depth_are_bounded(start, end, times):
    assert shell.TOO_LARGE in parse(start * times + end * times).problems


def test_a_long_list_is_not_deep():
    assert len(words(" && ".join(["a"] * 500))) == 500


@given(st.lists(st.text("ab '\"\\$`#;|*é\n(", min_size=1), max_size=4))
def test_quoted_words_come_back_as_they_were(arguments):
    assert words(shlex.join(["run", *arguments])) == [["run", *arguments]]

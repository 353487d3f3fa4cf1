import pytest
from hypothesis import given
from hypothesis import strategies as st
from pathspec import GitIgnoreSpec

from agentteam.repo.index import Index, compile_pattern

NAMES = ["a", "b.py", "test_a.py", "Docs", "docs", "a.test.ts", ".env", "a-b", "py"]
GLOBS = [*NAMES, "*", "**", "*.py", "test_*", "*.test.*", "?", "[ab]", "d*s", "*py", "a.*"]

paths = st.lists(st.sampled_from(NAMES), min_size=1, max_size=4).map("/".join)
patterns = st.tuples(
    st.sampled_from(["", "/"]),
    st.lists(st.sampled_from(GLOBS), min_size=1, max_size=3).map("/".join),
    st.sampled_from(["", "/"]),
).map("".join)


@given(st.sets(paths, max_size=30), patterns)
def test_agrees_with_plain_pathspec(files, pattern):
    index = Index(sorted(files))
    exact, folded = GitIgnoreSpec.from_lines([pattern]), GitIgnoreSpec.from_lines([pattern.lower()])
    assert sorted(index.match(pattern, match_case=True)) == sorted(filter(exact.match_file, files))
    assert sorted(index.match(pattern)) == sorted(
        path for path in files if folded.match_file(path.lower())
    )


def test_under_stops_at_a_neighbour_with_a_longer_name():
    assert Index(["a-b/x", "a.txt", "a/x", "a/y/z", "a0/x"]).under("a") == ["a/x", "a/y/z"]


@pytest.mark.parametrize("pattern", ["", "# comment", "!docs", "a\\", "[z-a]", "*a" * 12 + "b"])
def test_refuses_a_pattern_that_selects_nothing_or_could_hang(pattern):
    with pytest.raises(ValueError, match=r"\w"):
        compile_pattern(pattern)

import pytest

from agentteam.runtime import guard
from tests.support.guarded import policy_with

RUST = """\
pub fn add(a: u8) -> u8 { a + 1 }

#[cfg(test)]
mod tests {
    #[test]
    fn adds() { assert_eq!(add(1), 2, "}"); }
}

pub const NOTE: &str = "#[cfg(test)] mod x { text }";
"""
ZIG = 'fn add(a: u8) u8 {\n    return a + 1;\n}\n\ntest "adds" {\n    try expect(add(1) == 2);\n}\n'


@pytest.mark.parametrize(
    ("name", "old", "new", "allowed"),
    [
        ("a.rs", "add(1), 2", "add(2), 3", True),
        (
            "a.rs",
            "    #[test]\n",
            '    #[test]\n    fn brace() { let _ = (\'{\', r#""{"#); }\n    #[test]\n',
            True,
        ),
        (
            "a.rs",
            "pub const",
            "// Why.\n#[cfg(test)]\nuse a::{b, c};\n#[tokio::test]\nasync fn t() {}\npub const",
            True,
        ),
        ("a.rs", "a + 1", "a + 2", False),
        ("a.rs", "pub fn add", "#[cfg(test)]\npub fn add", False),
        ("a.rs", "#[cfg(test)]\nmod", "mod", False),
        ("a.rs", "#[cfg(test)]\nmod", "#[cfg(not(test))]\nmod", False),
        ("a.rs", "    #[test]\n", "}\nfn more() {\n", False),
        ("a.rs", "{ text }", "{ other }", False),
        ("a.rs", "not there", "x", False),
        ("a.zig", "== 2);\n}\n", '== 2);\n}\n\ntest "more {" {\n    _ = add(0);\n}\n', True),
        ("a.zig", "a + 1", "a + 2", False),
    ],
)
@pytest.mark.parametrize(
    "saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")], ids=["plain", "windows"]
)
def test_a_tester_changes_inline_tests_and_nothing_else(
    make_folder, saved, name, old, new, allowed
):
    text = RUST if name == "a.rs" else ZIG
    root = make_folder({name: saved(text).encode()})
    edit = {"old_string": old, "new_string": new}
    calls = {
        "Edit": edit,
        "MultiEdit": {"edits": [edit]},
        "Write": {"content": text.replace(old, new, 1)},
    }
    # With nothing to replace, a Write would only give the file its own text.
    tools = list(calls) if old in text else ["Edit"]
    for tool in tools:
        refusal = guard.refusal(
            policy_with(), "tests", tool, {"file_path": name, **calls[tool]}, str(root), str(root)
        )
        assert (refusal is None) == allowed, tool

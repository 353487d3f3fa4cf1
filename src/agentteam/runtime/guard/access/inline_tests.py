"""Languages that keep tests in the source file: does an edit change nothing but the tests?"""

import os
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

_MAX_BYTES = 2_000_000
_CHARACTER = r"'(?:[^'\\\n]|\\[^\n][^'\n]{0,8})'"
_STRING = r'"(?:[^"\\]|\\.)*+"'
_BRACKET_OR_END = r"[{}()\[\];]"


class _Language(NamedTuple):
    not_code: str
    """Matches comments and literals, whose braces mean nothing."""
    test_start: str


_RUST = _Language(
    not_code=rf'//[^\n]*|/\*.*?(?:\*/|\Z)|\bb?r(#*)".*?(?:"\1|\Z)|{_STRING}|{_CHARACTER}',
    test_start=(
        # `#[cfg(test)]`, `#[test]` or `#[tokio::test]`, then any other attributes, then an item.
        r"#\[(?:cfg\((?:test|all\(test,[^\]]*)\)|(?:\w+::)*(?:rs)?test(?:\([^\]]*)?)\]\s*+"
        r"(?:#\[[^\]]*\]\s*+)*+"
        r"(?=(?:pub(?:\(\w+\))? +)?(?:async +)?"
        r"(?:mod|fn|use|impl|struct|enum|const|static|type|trait)\b)"
    ),
)
_ZIG = _Language(
    not_code=rf"//[^\n]*|\\\\[^\n]*|{_STRING}|{_CHARACTER}",
    test_start=r"(?m)^[ \t]*test\b(?=\s*+\w*+\s*+\{)",
)
_BY_SUFFIX = {".rs": _RUST, ".zig": _ZIG}


def has_inline_tests(path: str) -> bool:
    return os.path.splitext(path)[1] in _BY_SUFFIX


def changes_only_tests(path: str, tool_input: Mapping[str, Any]) -> bool:
    """Whether the call of an editing tool leaves every line outside the tests as it is."""
    if not has_inline_tests(path) or not os.path.isfile(path) or os.path.getsize(path) > _MAX_BYTES:
        return False
    try:
        with open(path, encoding="utf-8-sig", errors="replace") as file:
            before = file.read()
    except OSError:
        return False
    after = _edited(before, tool_input)
    if after is None:
        return False
    language = _BY_SUFFIX[os.path.splitext(path)[1]]
    return _product_lines(after, language) == _product_lines(before, language)


def _edited(text: str, tool_input: Mapping[str, Any]) -> str | None:
    """The text after a call of Write, Edit or MultiEdit, or None if the call would fail."""
    if isinstance(content := tool_input.get("content"), str):
        return content.removeprefix("\ufeff")
    edits = tool_input.get("edits", [tool_input])
    if not isinstance(edits, list) or not all(isinstance(edit, Mapping) for edit in edits):
        return None
    for edit in edits:
        old = edit.get("old_string")
        new = edit.get("new_string")
        if not isinstance(old, str) or not isinstance(new, str):
            return None
        old = old.replace("\r\n", "\n")
        if not old or old not in text:
            return None
        count = -1 if edit.get("replace_all") else 1
        text = text.replace(old, new, count)
    return text


def _product_lines(text: str, language: _Language) -> list[str]:
    """The lines that are neither blank nor part of a test."""
    # Blanking keeps every position the same as in the text.
    code = re.sub(language.not_code, lambda match: " " * len(match[0]), text, flags=re.DOTALL)
    lines = []
    position = 0
    while test := re.compile(language.test_start).search(code, position):
        end = _item_end(code, test.end())
        if end is None:
            break
        above = text[position : test.start()].rstrip(" \t").splitlines()
        while above and _belongs_to_next_item(above[-1]):
            above.pop()
        lines += above
        position = end
    lines += text[position:].splitlines()
    return [line.rstrip() for line in lines if line.strip()]


def _belongs_to_next_item(line: str) -> bool:
    """Whether a line is only a comment or an attribute."""
    return line.lstrip().startswith(("//", "#[")) and not line.rstrip().endswith(("}", ";"))


def _item_end(code: str, start: int) -> int | None:
    """The position after the item that starts here, or None if its brackets do not balance."""
    depth = 0
    for mark in re.compile(_BRACKET_OR_END).finditer(code, start):
        if mark[0] in "{([":
            depth += 1
        elif mark[0] in "})]":
            depth -= 1
        if depth > 0 or mark[0] not in "};":
            continue
        if depth < 0:
            return None
        if code.startswith(";", mark.end()):
            return mark.end() + 1
        return mark.end()
    return None

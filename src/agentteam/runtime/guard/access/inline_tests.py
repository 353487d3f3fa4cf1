"""Languages that keep tests in the source file: does an edit change nothing but the tests?"""

import os
import re
from collections.abc import Mapping
from typing import Any

_MAX_BYTES = 2_000_000
_CHARACTER = r"'(?:[^'\\\n]|\\[^\n][^'\n]{0,8})'"
_STRING = r'"(?:[^"\\]|\\.)*+"'
# For each suffix: comments and literals, whose braces mean nothing, and what opens a test.
_LANGUAGES = {
    ".rs": (
        rf'//[^\n]*|/\*.*?(?:\*/|\Z)|\bb?r(#*)".*?(?:"\1|\Z)|{_STRING}|{_CHARACTER}',
        r"#\[(?:cfg\((?:test|all\(test,[^\]]*)\)|(?:\w+::)*(?:rs)?test(?:\([^\]]*)?)\]\s*+(?:#\[[^\]]*\]\s*+)*+"
        r"(?=(?:pub(?:\(\w+\))? +)?(?:async +)?(?:mod|fn|use|impl|struct|enum|const|static|type|trait)\b)",
    ),
    ".zig": (
        rf"//[^\n]*|\\\\[^\n]*|{_STRING}|{_CHARACTER}",
        r"(?m)^[ \t]*test\b(?=\s*+\w*+\s*+\{)",
    ),
}


def has_inline_tests(path: str) -> bool:
    return os.path.splitext(path)[1] in _LANGUAGES


def changes_only_tests(path: str, tool_input: Mapping[str, Any]) -> bool:
    if not has_inline_tests(path) or not os.path.isfile(path) or os.path.getsize(path) > _MAX_BYTES:
        return False
    try:
        with open(path, encoding="utf-8-sig", errors="replace") as file:
            before = file.read()
    except OSError:
        return False
    after = _edited(before, tool_input)
    suffix = os.path.splitext(path)[1]
    return after is not None and _product_lines(after, suffix) == _product_lines(before, suffix)


def _edited(text: str, tool_input: Mapping[str, Any]) -> str | None:
    if isinstance(content := tool_input.get("content"), str):
        return content.removeprefix("\ufeff")
    edits = tool_input.get("edits", [tool_input])
    if not isinstance(edits, list) or not all(isinstance(edit, Mapping) for edit in edits):
        return None
    for edit in edits:
        old, new = edit.get("old_string"), edit.get("new_string")
        if (
            not isinstance(old, str)
            or not isinstance(new, str)
            or not old
            or old.replace("\r\n", "\n") not in text
        ):
            return None
        text = text.replace(old.replace("\r\n", "\n"), new, -1 if edit.get("replace_all") else 1)
    return text


def _product_lines(text: str, suffix: str) -> list[str]:
    literals, opening = _LANGUAGES[suffix]
    code = re.sub(literals, lambda match: " " * len(match[0]), text, flags=re.DOTALL)
    kept, position = [], 0
    while test := re.compile(opening).search(code, position):
        end = _item_end(code, test.end())
        if end is None:
            break
        # The comments and attributes just above a test belong to it.
        above = text[position : test.start()].rstrip(" \t").splitlines()
        while (
            above
            and above[-1].lstrip().startswith(("//", "#["))
            and not above[-1].rstrip().endswith(("}", ";"))
        ):
            above.pop()
        kept += above
        position = end
    return [line.rstrip() for line in (*kept, *text[position:].splitlines()) if line.strip()]


def _item_end(code: str, start: int) -> int | None:
    depth = 0
    for mark in re.compile(r"[{}()\[\];]").finditer(code, start):
        depth += (mark[0] in "{([") - (mark[0] in "})]")
        if depth <= 0 and mark[0] in "};":
            return None if depth else mark.end() + code.startswith(";", mark.end())
    return None

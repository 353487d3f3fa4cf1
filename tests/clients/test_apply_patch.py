import pytest

from agentteam.runtime.adapters.apply_patch import (
    MAX_CHARACTERS,
    MAX_FILES,
    UnreadablePatchError,
    read_patch,
)

PATCH = """\
*** Begin Patch
*** Add File: docs/a b.md
+*** Add File: only-text.md
*** Update File: src/cart.py
@@ def total():
 price = 1
-    return 0
+    return price
*** End of File
*** Update File: src/old.py
*** Move to: src/new.py
@@
-a
+b
*** Delete File: C:\\shop\\gone.py
*** End Patch
"""
PATHS = ["docs/a b.md", "src/cart.py", "src/old.py", "src/new.py", "C:\\shop\\gone.py"]


@pytest.mark.parametrize(
    "text",
    [
        PATCH,
        PATCH.replace("\n", "\r\n"),
        PATCH.replace("\n*** ", "\n  *** "),
        PATCH.removeprefix("*** Begin Patch\n").removesuffix("*** End Patch\n"),
        f"<<'EOF'\n{PATCH}EOF\n",
    ],
    ids=["plain", "crlf", "indented", "no-markers", "heredoc"],
)
def test_every_file_is_found(text):
    assert [change.path for change in read_patch(text)] == PATHS


def test_only_a_file_that_stays_in_place_has_hunks():
    hunks = [change.hunks for change in read_patch(PATCH)]
    assert hunks == [[], [("price = 1\n    return 0", "price = 1\n    return price")], [], [], []]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("--- a/x\n+++ b/x\n", "names no file"),
        ("*** Add File:\n+x\n", "has no path"),
        ("*** Delete File: x\n" * (MAX_FILES + 1), "over 200 files"),
        ("x" * (MAX_CHARACTERS + 1), "over 10,000,000 characters"),
    ],
    ids=["unified-diff", "no-path", "many-files", "long"],
)
def test_a_patch_that_cannot_be_read_says_why(text, cause):
    with pytest.raises(UnreadablePatchError, match=cause):
        read_patch(text)

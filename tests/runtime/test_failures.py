"""Each case is a log from before a change, one with the same failure, and one with another."""

import pytest

from agentteam.runtime.runs.failures import shows_new_failure
from agentteam.verify.logs import KEPT_BYTES, BoundedLog

LOGS = {
    "pytest": (
        "FAILED test_a.py::test_p[1] - assert <A at 0x7f01>\n1 failed in 0.12s",
        "FAILED test_a.py::test_p[1] - assert <A at 0x7fe2>\n1 failed, 3 passed in 1.50s",
        "FAILED test_a.py::test_p[2] - assert <A at 0x7f01>\n1 failed in 0.12s",
    ),
    "a test that names an exit status": (
        "FAILED test_a",
        "FAILED test_a",
        "FAILED test_a\nFAILED test_b - returned non-zero exit status 1",
    ),
    "go": (
        "--- FAIL: TestA (0.00s)\nFAIL\tshop\t0.004s",
        "--- PASS: TestB/error (0.00s)\n--- FAIL: TestA (0.01s)\nFAIL\tshop\t0.012s",
        "--- FAIL: TestB (0.00s)\nFAIL\tshop\t0.004s",
    ),
    "node": (
        "\x1b[31m✖ adds (7.6ms)\x1b[0m\n  at run (a.test.js:3:13)",
        "✔ reports an error (1ms)\n✖ adds (12ms)\n  at async next (b.js:4:1)",
        "✔ adds (1ms)\n✖ divides (7.6ms)\n  at run (a.test.js:3:13)",
    ),
    "ruff": (
        "F401 `os` imported but unused\n --> a.py:1:8\nFound 1 error.",
        "F401 `os` imported but unused\n  --> a.py:12:8\nFound 1 error.",
        "F821 Undefined name `y`\n --> a.py:1:8\nFound 1 error.",
    ),
    "one of two is mended, or one comes twice": (
        "a.py:1: error: Bad type\nb.py:1: error: Bad type",
        "b.py:7: error: Bad type",
        "b.py:1: error: Bad type\nb.py:2: error: Bad type",
    ),
    "a crash in place of the old failure": (
        "FAILED test_a\nmake: *** [Makefile:2: test] Error 1",
        "FAILED test_a\nmake: *** [Makefile:2: test] Error 1",
        "Segmentation fault\nmake: *** [Makefile:2: test] Error 139",
    ),
    "only a count": ("2 problems", "1 problems", "3 problems"),
    "no known mark": (
        "a.go\nmake: *** [Makefile:2: fmt] Error 1",
        "a.go\nmake: *** [Makefile:5: fmt] Error 1",
        "a.go\nb.go\nmake: *** [Makefile:2: fmt] Error 1",
    ),
}


@pytest.mark.parametrize(("before", "same", "other"), LOGS.values(), ids=LOGS)
def test_only_another_failure_is_new(before, same, other):
    assert not shows_new_failure(same, before)
    assert shows_new_failure(other, before)


def test_a_new_failure_may_be_in_the_part_that_a_long_log_leaves_out(tmp_path):
    chatter = b"." * KEPT_BYTES
    with BoundedLog(tmp_path / "log") as log:
        log.add(b"FAILED test_a\n" + chatter + b"\nFAILED test_b\n" + chatter)
    kept = (tmp_path / "log").read_text()
    assert "test_b" not in kept
    assert shows_new_failure(kept, "FAILED test_a")

import re
from pathlib import Path

from agentteam.checks.finding import CHECK_CODES, DOCTOR_CODES

ROOT = Path(__file__).parents[2]


def test_the_manual_lists_every_code_with_its_severity():
    parts = (ROOT / "docs/checking.md").read_text(encoding="utf-8").split("\n## Doctor\n")
    tables = [
        sorted(re.findall(r"(?m)^\| `([a-z-]+)` \| (error|warning) \|", part)) for part in parts
    ]
    assert tables == [sorted(CHECK_CODES.items()), sorted(DOCTOR_CODES.items())]

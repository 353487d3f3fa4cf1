import pytest

from agentteam.runtime.runs.reports import passes_in, verdict_of


@pytest.mark.parametrize(
    ("report", "verdict"),
    [
        ("APPROVE", "APPROVE"),
        ("Fine.\r\nAPPROVE\r\n\r\n", "APPROVE"),
        ("**REQUEST-CHANGES**: two bugs", "REQUEST-CHANGES"),
        ("## REJECT", "REJECT"),
        ("```\nAPPROVE\n```", "APPROVE"),
        ("`APPROVE` (two notes)", "APPROVE"),
        ("", ""),
        ("APPROVE\nOne more thing.", ""),
        ("I cannot APPROVE", ""),
        ("APPROVED", ""),
        ("APPROVE?", ""),
        ("APPROVE/REJECT", ""),
        ("Approve only after the fix", ""),
        ("> APPROVE", ""),
    ],
)
def test_verdict(report, verdict):
    assert verdict_of(report) == verdict


@pytest.mark.parametrize(
    ("report", "passes"),
    [
        ("SLICE COUNT: 4", 4),
        ("`SLICE COUNT: 2`, or rather\n**Slice count:** 3", 3),
        ("SLICE COUNT: 0", None),
        ("SLICE COUNT: 31", None),
        ("SLICE COUNT: N", None),
    ],
)
def test_passes(report, passes):
    assert passes_in(report, "slice") == passes

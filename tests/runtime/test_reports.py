import pytest

from agentteam.runtime.runs.reports import passes_in, verdict_of


@pytest.mark.parametrize(
    "report",
    [
        "APPROVE",
        "Fine.\r\nAPPROVE\r\n\r\n",
        "```\nAPPROVE\n```",
        "```\nNo findings.\nVerdict:\nAPPROVE\n```",
        "APPROVE\n```\nif failed: return\n```\nThat is well tested.",
        "`APPROVE` (two notes)",
        "**Verdict: APPROVE**",
        "**Verdict:** __Approved__.",
        "## Verdict\n\nApprove",
        "Final verdict:\n**APPROVE** ✅",
        "✅ APPROVED",
        "### 5. Verdict: ✅ APPROVE",
        "APPROVE — no blocking issues found.",
        "APPROVE - looks good to me, ready to merge",
        "APPROVE with minor nits",
        "APPROVE\nOne more thing: the tests are thorough.",
        "APPROVE\n\nLet me know if you need anything else.",
        "Rejected input is logged.\nAPPROVE",
        "Previous verdict: REQUEST-CHANGES\nAll of that is mended.\nAPPROVE",
        "Nothing needs changes, and `approve` once more returns a list.\nAPPROVE",
        "APPROVE\n\nNo blocking issues. Non-blocking: rename x.\nCritical findings: none",
        "The REQUEST-CHANGES findings are dealt with.\nVerdict:\nAPPROVE",
        "The parser reads:\n```\nREJECT\n```\nAPPROVE",
    ],
)
def test_approval(report):
    assert verdict_of(report) == "APPROVE"


@pytest.mark.parametrize(
    ("report", "verdict"),
    [
        ("**REQUEST-CHANGES**: two bugs", "REQUEST-CHANGES"),
        ("REQUEST CHANGES", "REQUEST-CHANGES"),
        ("❌ Verdict: REQUEST_CHANGES\nFix the first one at least.", "REQUEST-CHANGES"),
        ("Changes requested", "REQUEST-CHANGES"),
        ("APPROVE\nOn a second look:\nREQUEST-CHANGES", "REQUEST-CHANGES"),
        ("## REJECT", "REJECT"),
        ("Status: rejected", "REJECT"),
    ],
)
def test_objection(report, verdict):
    assert verdict_of(report) == verdict


@pytest.mark.parametrize(
    "report",
    [
        "",
        "I cannot APPROVE",
        "NOT APPROVED",
        "Verdict: not approved",
        "APPROVE?",
        "APPROVE/REJECT",
        "APPROVE or REJECT",
        "> APPROVE",
        "~~APPROVE~~",
        "- [ ] APPROVE",
        "❌ APPROVE",
        "Approved users can log in.",
        "Approve only after the fix",
        "APPROVE once the injection is fixed",
        "APPROVE WITH CHANGES",
        "APPROVE-WITH-CHANGES",
        "APPROVE (conditional)",
        "APPROVE: two blocking issues",
        "APPROVE, no blocking issues except the injection",
        "APPROVE\nprovided that the injection is fixed.",
        "APPROVE\n\nFix the injection first.",
        "APPROVE\n\nOn reflection, make that REQUEST-CHANGES.",
        "APPROVE\n\nBlocking: an injection in db.py:4",
        "APPROVE\nRemove the password prior to merging.",
        "**Verdict:** APPROVE\n**Required changes:**\n1. Escape the query",
        "## Style\nAPPROVE\n## Security\nFAIL: the token is logged",
        "Verdict: needs work\n\nTests\nApproved",
        "I approve on condition that the injection is fixed.\n\nAPPROVE",
        "## Conditional approval\n\nAPPROVE",
        "### Approved\n- a.py\n### Needs changes\n- b.py crashes",
        "APPROVE\n\nSecurity: NEEDS REVISION",
        "Backend: REQUEST-CHANGES\n## Frontend\nAPPROVE",
        "| Verdict | REJECT |\n\nAPPROVE",
        "Approve, provided that a test is added.\n\nAPPROVE",
        "Approving on the condition that it is escaped.\nAPPROVE",
        "## Verdict after the fix\nAPPROVE",
        "I cannot\nAPPROVE",
        "Once that is escaped:\nAPPROVE",
        "Once the injection is fixed\nAPPROVE",
        "The coder's report ends with:\nAPPROVE",
        "Verdict: REQUEST-CHANGES\nThe rest is fine.\nAPPROVE",
        "A sample.\n```\nAPPROVE\n```\nI could not finish.",
        "```\nOnce the injection is fixed:\nAPPROVE\n```",
        "```\nSecurity\nREQUEST-CHANGES\nStyle\nAPPROVE\n```",
        "```python\nrun(query)\nVerdict: needs work\nTests\nApproved",
        "The coder's report ends with:\n```\nAll done.\nAPPROVE\n```",
    ],
)
def test_no_verdict(report):
    assert verdict_of(report) == ""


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


def test_an_approval_that_ends_a_sentence_of_the_line_before_is_none():
    assert verdict_of("With that fixed, this is an\nAPPROVE") == ""

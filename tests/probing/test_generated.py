import pytest

from agentteam.probing.facts import KINDS
from tests.probing.detected import PAGE, page
from tests.probing.regenerate import SAMPLES, with_current_facts

STALE = "If the change is meant, run: python -m tests.probing.regenerate"


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.stem)
def test_a_sample_gives_its_recorded_facts(sample):
    assert with_current_facts(sample) == sample.read_text(encoding="utf-8"), STALE


def test_the_page_of_what_is_detected_is_current():
    assert page() == PAGE.read_text(encoding="utf-8"), STALE


def test_the_manual_describes_every_kind():
    manual = PAGE.with_name("probes.md").read_text(encoding="utf-8")
    assert [kind for kind in KINDS if f"`{kind}`" not in manual] == []

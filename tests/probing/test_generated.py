import pytest

from agentteam.commands.catalogue import built_in
from agentteam.probing.known_tools import catalogue_of
from tests.probing.detected import PAGE, page
from tests.probing.kind_lists import current_texts
from tests.probing.regenerate import SAMPLES, with_current_facts

STALE = "If the change is meant, run: python -m tests.probing.regenerate"


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.stem)
def test_a_sample_gives_its_recorded_facts(sample):
    assert with_current_facts(sample) == sample.read_text(encoding="utf-8"), STALE


def test_the_page_of_what_is_detected_is_current():
    assert page(built_in()) == PAGE.read_text(encoding="utf-8"), STALE


def test_the_page_lists_every_tool_of_a_catalogue(make_repo):
    own = "tools: [{programs: acme, rules: [{subcommands: ship, does: publish}]}]"
    catalogue = catalogue_of(make_repo({".agentteam/tools.yaml": own}))
    text = page(catalogue)
    assert "| `acme` | publish |" in text
    assert "| `pants` |" in text
    for tool in catalogue.tools_with("programs"):
        for program in tool.programs:
            assert f"`{program}`" in text


def test_the_manual_and_the_schema_list_every_kind():
    for file, text in current_texts().items():
        assert file.read_text(encoding="utf-8") == text, STALE

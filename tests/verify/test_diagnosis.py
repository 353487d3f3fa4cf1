"""The catalogue's `failures`, and how they are weighed."""

import pytest

from agentteam.commands.catalogue import Catalogue, built_in, with_own_tools
from agentteam.commands.reading import parse_catalogue, shipped_files
from agentteam.errors import AgentteamError
from agentteam.verify.diagnosis import diagnose, occurrences

FAILURES = Catalogue(*shipped_files().values()).failures


@pytest.mark.parametrize("failure", FAILURES, ids=lambda failure: failure.match[0][:40])
def test_the_examples_hold(failure):
    assert failure.not_match
    for output in failure.match:
        assert occurrences(failure, output), output
        assert diagnose(FAILURES, output).outcome == failure.means, output
    for output in failure.not_match:
        assert not occurrences(failure, output), output


def test_a_failed_test_outweighs_what_it_printed():
    printed = "sh: 1: convert: not found\nError: connect ECONNREFUSED 127.0.0.1:9\n"
    assert diagnose(built_in().failures, printed) == ("service_down", "127.0.0.1:9")
    found = diagnose(built_in().failures, f"{printed}1 failed in 0.1s")
    assert found == ("findings", "Error: connect ECONNREFUSED 127.0.0.1:9")


def test_a_repository_can_add_plain_text():
    own = parse_catalogue("failures: [{means: service_down, contains: no broker (yet)}]", "f")
    assert diagnose(with_own_tools(own).failures, "x: no broker (yet)") == ("service_down", "")


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("{means: passed, contains: ok}", "unknown means 'passed'"),
        ("{means: findings}", "has no 'contains'"),
        ("{means: findings, matches: (a+)+b}", "only the built-in"),
    ],
)
def test_a_faulty_entry_is_refused(entry, message):
    with pytest.raises(AgentteamError, match=message):
        parse_catalogue(f"failures: [{entry}]", "f")

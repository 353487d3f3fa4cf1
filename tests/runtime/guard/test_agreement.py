"""The probe and the guard agree on the examples of every rule in the catalogue."""

import shlex

from agentteam.commands import effects
from agentteam.commands.catalogue import built_in
from agentteam.commands.classify import classify
from agentteam.commands.model import CatalogueFile, record
from agentteam.commands.reading import shipped_files
from agentteam.probing.commands.tracing.tracer import tracer
from agentteam.repo.repo import Repo
from tests.support.guarded import policy_with, shell_answer

# A check with one of these is still offered to a role that only reads.
HARMLESS = {effects.COVERAGE, effects.NEEDS_SERVICES, effects.WATCH_IN_TERMINAL}


def examples():
    rules = []
    for data in shipped_files().values():
        file = record(CatalogueFile, data)
        rules += file.option_rules
        for tool in file.tools:
            rules += tool.rules + tool.option_rules
    found = []
    for rule in rules:
        found += rule.match
    return found


def is_only_a_hope(command):
    found = classify(built_in(), shlex.split(command))
    return found is not None and not found.is_certain


def expected_answers(trace, command):
    """By access level, what the guard must say if the probe is right."""
    answers = {}
    is_clean_check = trace.doing(*effects.CHECKS) and set(trace.side_effects) <= HARMLESS
    if is_clean_check and not is_only_a_hope(command):
        answers["check"] = "allow"
    if trace.has(effects.REWRITE):
        answers["check"] = "deny"
    if trace.doing(*effects.OUTWARD) or any(map(trace.has, effects.OUTWARD)):
        answers["code"] = "deny"
    return answers


def test_the_guard_allows_and_refuses_what_the_probe_says(tmp_path):
    probe = tracer(Repo(tmp_path))
    expected = {}
    answered = {}
    for command in examples():
        for level, answer in expected_answers(probe.script(command, "."), command).items():
            expected[level, command] = answer
            answered[level, command] = shell_answer(policy_with(), level, command, tmp_path)
    assert answered == expected
    assert expected["check", "shellcheck"] == "allow"
    assert expected["check", "shfmt -lw ."] == "deny"
    assert expected["code", "git -C api push origin main"] == "deny"

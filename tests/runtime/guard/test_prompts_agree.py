"""Each command that we write into a role's prompt is one that the guard allows to that role."""

import re

import pytest

from agentteam import layout
from agentteam.checks.ordered_commands import ordered_commands
from agentteam.checks.stale.references import references
from agentteam.pipeline import inspect, propose
from agentteam.runtime import guard
from agentteam.runtime.policy import parse_policy
from tests.probing.regenerate import DIVIDER, SAMPLES
from tests.support.claude.project import LIBRARY

EVERY_ROLE = {layout.CONFIG: f"roles = {{ with = {list(LIBRARY.roles)} }}\n"}


def commands_in(prompt, facts):
    """What the prompt orders, and each command of the repository that it names for any use."""
    probed = {fact.from_root for fact in facts if fact.kind.endswith("_command")}
    # A line such as "..., which the implementer runs, not you" says that it is no order.
    lines = [line for line in prompt.splitlines() if "not you" not in line]
    named = [each.text for each in references("\n".join(lines)) if not each.is_doubted]
    ordered = [command for command, _ in ordered_commands(prompt)]
    return sorted({*ordered, *probed.intersection(named)})


def disagreements(proposal, root):
    """The number of commands in the prompts, and those that are refused outright."""
    policy = parse_policy({file.path: file.text for file in proposal.files}[layout.POLICY])
    count = 0
    refused = []
    for member in proposal.team.members:
        for command in commands_in(member.prompt, proposal.team.facts):
            count += 1
            call = {"command": command}
            refusal = guard.refusal(policy, member.role.name, "Bash", call, str(root), str(root))
            if refusal and not refusal.needs_consent:
                refused.append((member.role.name, command))
    return count, refused


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.stem)
def test_every_role_may_run_what_it_is_told_to(make_folder, sample):
    source = sample.read_text(encoding="utf-8").partition(DIVIDER)[0]
    _, *pieces = re.split(r"(?m)^-- (.+) --\n", source)
    files = {name: text.encode() for name, text in zip(pieces[::2], pieces[1::2], strict=True)}
    root = make_folder(files | EVERY_ROLE)
    proposal = propose(inspect(str(root)))
    count, refused = disagreements(proposal, root)
    assert count > 0 or not proposal.team.facts.all("test_command")
    assert refused == []

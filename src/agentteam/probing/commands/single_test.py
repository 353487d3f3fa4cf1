"""How to run one test with the tool that the test command comes down to."""

import re

from agentteam.probing.commands.defaults import spelt
from agentteam.probing.commands.knowledge import table
from agentteam.probing.commands.ranking import Ranked, evidence_for
from agentteam.probing.facts import Fact
from agentteam.repo.repo import Repo

# A script that only starts a runner which takes a file: going through it keeps its flags and environment.
_PASSES_A_FILE_ON = r"(?:cross-env )?(?:\w+=\S+ )*(?:vitest(?: run)?|jest|\S+ test)(?: -\S+| [\w./-]*config\S*)*"


def single_test(repo: Repo, test: Ranked) -> Fact | None:
    templates = table("defaults")["single test"]
    candidate, task = test.candidate, test.candidate.task
    act = next((act for act in test.acts if act.tool in templates), None)
    if act is None or len({other.dir for other in test.acts}) > 1:
        return None
    command, folder = spelt(repo, templates[act.tool], act.dir), act.dir
    if task and "{exec}" in templates[act.tool] and re.fullmatch(_PASSES_A_FILE_ON, task.script):
        separator = " -- " if task.runner == "npm" and " -- " not in candidate.command else " "
        command, folder = candidate.command + separator + command.split()[-1], candidate.dir
    return Fact("single_test_command", command, evidence_for(candidate)[:1], dir=folder)

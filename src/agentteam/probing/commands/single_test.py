"""How to run one test with the tool that the test command comes down to."""

import re

from agentteam.probing.commands.defaults import spelt
from agentteam.probing.commands.knowledge import table
from agentteam.probing.commands.ranking import Ranked
from agentteam.probing.facts import Fact
from agentteam.repo.repo import Repo, join

# The parts of a single-test command that the reader replaces.
PLACEHOLDER = (
    r"'test name'|'testOnly \*ClassName'|'devtools::test\(filter = \"name\"\)'|:module:test"
    r"|\S*(?:path/to|[tT]est_?[nN]ame|test-name|ClassName)\S*"
)

# A script that only starts a runner, which takes more arguments. Going through it keeps its flags and environment.
_TAKES_MORE = r"(?:cross-env )?(?:\w+=\S+ )*(?:mocha[^&|;]*|(?:vitest(?: run)?|jest|\S+ test)(?: -\S+| \S*config\S*)*)"


def single_test(repo: Repo, test: Ranked) -> Fact | None:
    templates = table("defaults")["single test"]
    candidate, task = test.candidate, test.candidate.task
    # A browser's tests are not what one reaches for where there are others.
    act = min(
        test.acts, key=lambda act: (act.tool == "playwright test", "guessed" in act.qualifiers)
    )
    if act.tool not in templates or len({other.dir for other in test.acts}) > 1:
        return None
    if act.tool == "gradle" and repo.is_folder(join(act.dir, "src/commonTest")):
        return None  # Kotlin Multiplatform has a task for each target, and no `test`.
    template = templates[act.tool]
    command, folder = spelt(repo, template, act.dir), act.dir
    if (
        task
        and (ending := re.search(r"^\{exec\}.*? (path/.*|--.*)", template))
        and re.fullmatch(_TAKES_MORE, task.script)
    ):
        separator = " -- " if task.runner == "npm" and " -- " not in candidate.command else " "
        command, folder = candidate.command + separator + ending[1], candidate.dir
    return Fact("single_test_command", command, (candidate.evidence,), dir=folder)

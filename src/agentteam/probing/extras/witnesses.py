"""Whether CI or a guide for contributors runs a command, which shows that it is kept working."""

import re
from typing import NamedTuple

from agentteam.probing.ci import all_steps
from agentteam.probing.commands.sources.documents import documented_snippets, is_readme
from agentteam.probing.commands.sources.mentions import Mention, mentions
from agentteam.probing.commands.tracing.tracer import tracer
from agentteam.probing.extras.calls import calls_any, is_inside, project_tasks
from agentteam.probing.projects.folders import name_of
from agentteam.probing.tasks import Task
from agentteam.repo.repo import Repo, per_repo


class _Script(NamedTuple):
    text: str
    dir: str


def is_witness(mention: Mention) -> bool:
    """Whether it is in CI or a guide. A README often keeps the commands of a starter template."""
    return mention.step is not None or not is_readme(mention.evidence.path)


def is_tool_in_use(repo: Repo, calls: tuple[str, ...]) -> bool:
    return calls_any(calls, [script.text for script in _scripts(repo)])


def is_task_in_use(repo: Repo, task: Task) -> bool:
    identity = tracer(repo).task(task).identity
    for mention in filter(is_witness, mentions(repo)):
        if identity == mention.trace.identity or identity in mention.trace.reached:
            return True
    # A nightly job, a workspace's filter or an action may name the task, or repeat its script.
    spellings = [re.escape(text) for text in (name_of(task.name), task.script.strip()) if text]
    pattern = re.compile(rf"(?<![\w:.-])({'|'.join(spellings)})([:-]ci)?(?![\w:./-])")
    namesakes = {other.dir for other in project_tasks(repo) if other.name == task.name}
    for script in _scripts(repo):
        means_another = script.dir != task.dir and script.dir in namesakes
        if is_inside(task.dir, script.dir) and not means_another and pattern.search(script.text):
            return True
    return False


@per_repo
def _scripts(repo: Repo) -> list[_Script]:
    scripts = []
    for step in all_steps(repo):
        scripts.append(_Script(step.run or step.inputs.get("command", ""), step.dir))
    for snippet in documented_snippets(repo):
        if not is_readme(snippet.evidence.path):
            scripts.append(_Script(snippet.text, snippet.dir))
    return scripts

"""Whether CI or a guide for contributors runs a command, which shows that it is kept working."""

import re
from typing import NamedTuple

from agentteam.probing.automation.uses import automation, outer_tasks
from agentteam.probing.ci import all_steps
from agentteam.probing.commands.sources.documents import documented_snippets, is_readme
from agentteam.probing.commands.sources.mentions import Mention, mentions
from agentteam.probing.commands.tracing.trace import Trace
from agentteam.probing.commands.tracing.tracer import tracer
from agentteam.probing.extras.calls import calls_any, is_inside, project_tasks
from agentteam.probing.projects.folders import name_of
from agentteam.probing.tasks import Task
from agentteam.repo.parsers import dig
from agentteam.repo.repo import Repo, per_repo

_STAGED_FILES_SETTINGS = ("/.lintstagedrc*", "/lint-staged.config.*")


class _Script(NamedTuple):
    text: str
    dir: str


def is_witness(mention: Mention) -> bool:
    """A README often keeps the commands of the template that the project was started from."""
    return mention.step is not None or not is_readme(mention.evidence.path)


def is_tool_in_use(repo: Repo, calls: tuple[str, ...]) -> bool:
    return calls_any(calls, [script.text for script in _scripts(repo)])


def is_kept_clean(repo: Repo, fix: Trace) -> bool:
    """Whether CI or a git hook runs the tools of a fix. If not, it may rewrite untouched files.

    Without CI, or where the tools are not known, there is no telling.
    """
    if not all_steps(repo):
        return True
    return all(_is_enforced(repo, call.words[0]) for call in fix.calls)


def _is_enforced(repo: Repo, program: str) -> bool:
    if name_of(program) in _programs_run_by_ci(repo):
        return True
    name = name_of(program)
    uses = [*automation(repo).using([name]), *automation(repo).running([name])]
    tasks = {task.evidence for task in outer_tasks(repo)}
    if any(use.evidence not in tasks for use in uses):
        return True
    staged = [repo.skim(path) for path in repo.find(*_STAGED_FILES_SETTINGS)]
    staged.append(str(dig(repo.json("package.json"), "lint-staged")))
    return any(name in text for text in staged)


@per_repo
def _programs_run_by_ci(repo: Repo) -> set[str]:
    programs: set[str] = set()
    for mention in mentions(repo):
        if mention.step:
            programs.update(name_of(call.words[0]) for call in mention.trace.calls)
            programs.update(work.tool.partition(" ")[0] for work in mention.trace.work)
    return programs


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

"""Every command that might be the one, with its spellings merged and its mentions counted."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from agentteam.commands import effects
from agentteam.commands.tasks import name_words
from agentteam.probing.ci.secrets import without_secrets
from agentteam.probing.commands.sources.arguments import task_as_in_ci, with_arguments_of_project
from agentteam.probing.commands.sources.mentions import Mention, is_run_by_ci, mentions
from agentteam.probing.commands.sources.php_tools import from_the_machine
from agentteam.probing.commands.sources.placeholders import filled_in
from agentteam.probing.commands.sources.signs import SignScope
from agentteam.probing.commands.sources.spelling import script_as_started, usual_as_mentioned
from agentteam.probing.commands.sources.suite_paths import with_suite_paths
from agentteam.probing.commands.sources.usual import usual_commands
from agentteam.probing.commands.tracing.names import jobs_named
from agentteam.probing.commands.tracing.programs import tool_of
from agentteam.probing.commands.tracing.task_lookup import runs_package_scripts
from agentteam.probing.commands.tracing.trace import (
    GUESSED,
    MAY_REWRITE,
    STATIC_CHECKS,
    Identity,
    Trace,
    combined,
)
from agentteam.probing.commands.tracing.tracer import tracer
from agentteam.probing.extras.lifting import with_toolchain
from agentteam.probing.facts import Evidence
from agentteam.probing.projects.components import Component, component_at, components
from agentteam.probing.projects.folders import depth, purpose_of
from agentteam.probing.tasks import Task, TaskList, task_folders, task_lists
from agentteam.repo.repo import Repo, per_repo

MAX_PROJECTS = 100

# The sources of a candidate, beside those of a mention.
TASK = "task"
USUAL = "usual"

# In these, a command at the root of a workspace does not reach the members.
MEMBERS_STAND_ALONE = ("go", "dart", "python")
# Linters for any language are installed from these.
_SUPPLY_TOOLS = ("node", "python")
# Side effects that say nothing of how plainly a command is spelt.
_HARMLESS = (effects.WRITE_OUTPUT, effects.OTHER_CHECK, effects.LOOK, effects.RUN_CODE)


@dataclass
class Candidate:
    command: str
    dir: str
    trace: Trace
    evidence: Evidence
    source: str
    """`TASK`, `USUAL`, `CI` or `DOCS`."""
    task: Task | None = None
    is_preferred: bool = False
    """It is the usual command of a tool that drives the others."""
    is_only_installed: bool = False
    """It is a usual command, for which the only sign is a dependency on its tool."""
    ecosystem: str = ""
    """For a usual command, that of the project which it is for."""
    mentions: list[Mention] = field(default_factory=list)
    """Where it is called itself, however it is spelt there."""

    @property
    def is_only_usual(self) -> bool:
        """It is a usual command, and neither CI nor the docs call it."""
        return self.source == USUAL and not self.mentions

    @property
    def is_only_mentioned(self) -> bool:
        """CI or the docs call it, but it is neither a task nor a usual command."""
        return self.source not in (TASK, USUAL)


@per_repo
def candidates(repo: Repo) -> list[Candidate]:
    """Return one candidate for each thing that can be called.

    A task's own invocation, or the usual form, goes before the way CI or the docs spell it.
    """
    by_identity: dict[Identity, Candidate] = {}
    from_tasks = list(_from_tasks(repo))
    tasks = combined(candidate.trace for candidate in from_tasks)
    scans = _scans_of_the_files(repo, from_tasks)
    for candidate in (*from_tasks, *_from_usual_commands(repo), *scans):
        by_identity.setdefault(candidate.trace.identity, candidate)
    for mention in sorted(mentions(repo), key=_plainest_first):
        identity = mention.trace.identity
        if mention.command and identity not in by_identity:
            by_identity[identity] = Candidate(
                mention.command, mention.dir, mention.trace, mention.evidence, mention.source
            )
        if identity in by_identity:
            by_identity[identity].mentions.append(mention)
    for candidate in by_identity.values():
        _respell(repo, candidate, tasks)
    return list(by_identity.values())


def _plainest_first(mention: Mention) -> tuple[bool, int, int, int]:
    side_effects = mention.trace.side_effects.keys() - _HARMLESS
    partial = [work for work in mention.trace.work if effects.PARTIAL in work.qualifiers]
    return not mention.command, len(side_effects), len(partial), len(mention.command)


def _respell(repo: Repo, candidate: Candidate, tasks: Trace) -> None:
    """Spell a candidate as the project does. Its trace is then that of the new text."""
    command = _best_spelling(repo, candidate)
    if candidate.task:
        command = task_as_in_ci(repo, command, candidate.trace, candidate.mentions)
    else:
        command = with_arguments_of_project(repo, command, candidate.dir, tasks.calls)
        steps = [mention.step for mention in candidate.mentions if mention.step]
        if steps and command.startswith("cargo fmt"):
            command = with_toolchain(repo, steps[0], command)
        if candidate.trace.doing(*STATIC_CHECKS):
            command = from_the_machine(repo, command, candidate.dir)
    if candidate.source == USUAL:
        command = with_suite_paths(repo, command, candidate.dir, tasks.calls)
    command = without_secrets(repo, command)  # A winner is stored as it is spelt here.
    if command != candidate.command or candidate.is_only_mentioned:
        candidate.command = command
        retraced = tracer(repo).script(command, candidate.dir)
        candidate.trace = retraced._replace(identity=candidate.trace.identity)
    if _is_a_check_that_nobody_can_vouch_for(repo, candidate):
        candidate.trace = candidate.trace.adding(MAY_REWRITE, "its code, which is not read")


def _is_a_check_that_nobody_can_vouch_for(repo: Repo, candidate: Candidate) -> bool:
    """Whether it is a static check in another language than the shell's, which CI does not run."""
    task = candidate.task
    if task is None or task.script.strip() or task.needs:
        return False
    is_guessed = any(GUESSED in work.qualifiers for work in candidate.trace.doing(*STATIC_CHECKS))
    return is_guessed and not is_run_by_ci(repo, candidate.trace)


def _best_spelling(repo: Repo, candidate: Candidate) -> str:
    spellings = []
    for mention in candidate.mentions:
        if mention.command and mention.dir == candidate.dir:
            spellings.append(mention.command)
    if candidate.source == USUAL and spellings:
        return usual_as_mentioned(repo, candidate.command, candidate.dir, spellings)
    if candidate.task and candidate.task.runner == "scripts":
        return script_as_started(repo, candidate.task, candidate.trace, spellings)
    return candidate.command


def _projects(repo: Repo) -> list[Component]:
    """Return the most important projects, and all those at the root."""
    projects = list(components(repo))
    others_at_root = [project for project in projects[MAX_PROJECTS:] if project.folder == "."]
    return projects[:MAX_PROJECTS] + others_at_root


def _from_tasks(repo: Repo) -> Iterator[Candidate]:
    project_folders = {project.folder for project in _projects(repo)}
    for folder in task_folders(repo):
        is_near_the_root = depth(folder) <= 2 and not component_at(repo, folder)
        if purpose_of(folder) == "tooling" or not (folder in project_folders or is_near_the_root):
            continue
        for task_list in task_lists(repo, folder):
            for name, task in task_list.tasks.items():
                is_alias = name != task.name
                if not is_alias and _is_worth_tracing(repo, task):
                    yield _from_task(repo, task, task_list)


def _is_worth_tracing(repo: Repo, task: Task) -> bool:
    """Whether the task could win. Any at the root could, and below it one named for a job."""
    if task.helper:
        return False
    if task.dir == "." and task.runner != "scripts":
        return True
    return "check" in task.name or bool(jobs_named(repo, name_words(task.name)))


def _from_task(repo: Repo, task: Task, task_list: TaskList) -> Candidate:
    command = task.invocation
    trace = tracer(repo).task(task)
    if task.runner == "tox" and task.name == "py" and task_list.default == ("py",):
        command = command.removesuffix(" -e py")  # Bare `tox` runs no more than that.
    if task.runner == "rake" and task.name == "default":
        command = command.removesuffix(" default")
    if trace.has(effects.WATCH_IN_TERMINAL) and runs_package_scripts(repo, task.runner):
        for option in _run_once_options(repo, trace):
            once = tracer(repo).task(task, [option])
            if not once.has(effects.WATCH_IN_TERMINAL):
                command = with_arguments(task, command, option)
                trace = once
                break
    return Candidate(command, task.dir, trace, task.evidence, TASK, task)


def with_arguments(task: Task, command: str, arguments: str) -> str:
    """Return the command that starts a task, with arguments for the task's script."""
    if task.runner == "npm" and " -- " not in command:
        return f"{command} -- {arguments}"
    return f"{command} {arguments}"


def _run_once_options(repo: Repo, trace: Trace) -> list[str]:
    """Return the option with which each tool of a trace runs once, where it has one."""
    tools = [tool_of(repo, work.tool.partition(" ")[0]) for work in trace.work]
    return [tool.run_once for tool in tools if tool.run_once]


def _from_usual_commands(repo: Repo) -> Iterator[Candidate]:
    places = [SignScope(repo, project) for project in _projects(repo) if _has_own_commands(project)]
    for place in [*places, SignScope(repo)]:
        for usual in usual_commands(place):
            yield Candidate(
                usual.command,
                usual.dir,
                tracer(repo).script(usual.command, usual.dir),
                Evidence(usual.proof),
                USUAL,
                is_preferred=usual.is_preferred,
                is_only_installed=usual.is_only_installed,
                ecosystem=place.project.ecosystem if place.project else "",
            )


def _scans_of_the_files(repo: Repo, tasks: list[Candidate]) -> Iterator[Candidate]:
    """Yield the usual command of each secret scanner that the project runs only on commits."""
    users: list[Candidate | Mention] = [*mentions(repo), *tasks]
    for user in users:
        for work in user.trace.doing(effects.SCAN):
            if effects.COMMITS_ONLY not in work.qualifiers:
                continue
            for usual in tool_of(repo, work.tool.split()[0]).usual:
                command = filled_in(repo, usual.run, ".")
                trace = tracer(repo).script(command, ".")
                yield Candidate(command, ".", trace, user.evidence, USUAL)


def _has_own_commands(project: Component) -> bool:
    if project.is_member and project.ecosystem not in MEMBERS_STAND_ALONE:
        return False
    if project.purpose in ("code", "tests"):
        return True
    # A second build system at the root with no code of its own is only packaging.
    return project.folder == "." and (project.size > 0 or project.ecosystem in _SUPPLY_TOOLS)

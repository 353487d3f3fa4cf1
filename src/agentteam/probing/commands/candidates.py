"""Every command that might be the one, with its spellings merged and its mentions counted."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from agentteam.probing.commands.defaults import default_commands
from agentteam.probing.commands.effects import JOB_BY_NAME, Effects, name_words
from agentteam.probing.commands.mentions import Mention, mentions
from agentteam.probing.commands.package_calls import MANAGERS
from agentteam.probing.commands.tracer import tracer
from agentteam.probing.facts import Evidence
from agentteam.probing.projects.components import Component, component_at, components
from agentteam.probing.projects.folders import depth, purpose_of
from agentteam.probing.tasks import Task, task_folders, task_lists
from agentteam.probing.tasks.launch import python_prefix
from agentteam.repo.repo import Repo, join, per_repo

MAX_COMPONENTS = 100

# The flag that makes each watching test runner run once.
_RUN_ONCE = ("--run", "--watchAll=false", "--watch=false", "--single-run")
_NEEDED_FLAGS = ("--all-features", "--unstable")
# In these, a command at the root of a workspace does not reach the members.
_MEMBERS_STAND_ALONE = ("go", "dart", "python")


@dataclass
class Candidate:
    command: str
    dir: str
    effects: Effects
    evidence: Evidence
    source: str
    """`task`, `default`, `ci` or `docs`."""
    task: Task | None = None
    mentions: list[Mention] = field(default_factory=list)
    """Where it is called itself, however it is spelt there."""

    @property
    def is_only_usual(self) -> bool:
        """It is the ecosystem's default, and neither CI nor the docs call it."""
        return self.source == "default" and not self.mentions


@per_repo
def candidates(repo: Repo) -> list[Candidate]:
    """A task's own invocation, or the ecosystem's usual form, is preferred to the way CI or the docs spell it."""
    by_identity: dict[str, Candidate] = {}
    for candidate in (*_tasks(repo), *_defaults(repo)):
        by_identity.setdefault(candidate.effects.identity, candidate)
    for mention in sorted(mentions(repo), key=_plainest):
        if mention.command and mention.effects.identity not in by_identity:
            fresh = Candidate(
                mention.command, mention.dir, mention.effects, mention.evidence, mention.source
            )
            by_identity[mention.effects.identity] = fresh
        if known := by_identity.get(mention.effects.identity):
            known.mentions.append(mention)
    return [_as_mentioned(repo, candidate) for candidate in by_identity.values()]


def _plainest(mention: Mention) -> tuple[bool, int, int, int]:
    narrowed = sum("narrowed" in act.qualifiers for act in mention.effects.acts)
    return not mention.command, len(mention.effects.traits), narrowed, len(mention.command)


def _as_mentioned(repo: Repo, candidate: Candidate) -> Candidate:
    written = [
        mention
        for mention in candidate.mentions
        if mention.command and mention.dir == candidate.dir
    ]
    if candidate.source == "default" and written:
        candidate.command = _with_what_all_add(
            repo, candidate, [mention.command.split() for mention in written]
        )
    elif candidate.task and candidate.task.runner == "scripts":
        # How a script is started is known best by those who start it.
        spellings = [
            mention.command for mention in written if mention.command.endswith(candidate.task.name)
        ]
        wrapped = _in_environment(repo, candidate, candidate.task)
        candidate.command = wrapped if wrapped in spellings or not spellings else spellings[0]
    return candidate


def _with_what_all_add(repo: Repo, candidate: Candidate, spellings: list[list[str]]) -> str:
    """The usual form, with the environment, the feature flags and the paths that every mention agrees on."""
    shared = [word for word in spellings[0][1:] if all(word in other for other in spellings)]
    paths = [
        word
        for word in shared
        if repo.is_folder(join(candidate.dir, word)) and word not in candidate.command.split()
    ]
    command = candidate.command
    if " run " not in command and all(
        words[:2] == ["uv", "run"] and words[2:3] == command.split()[:1] for words in spellings
    ):
        command = f"uv run {command}"
    # Settings that only nightly knows make stable rustfmt disagree.
    if command.startswith("cargo fmt") and "+nightly" in shared:
        command = command.replace("cargo", "cargo +nightly", 1)
    if paths and command.endswith(" ."):
        command = " ".join([command[:-2], *paths])
    return " ".join([command, *(word for word in shared if word.startswith(_NEEDED_FLAGS))])


def _in_environment(repo: Repo, candidate: Candidate, script: Task) -> str:
    """A script that calls Python tools by their bare names needs the project's environment around it."""
    calls_python = any("python" in act.languages for act in candidate.effects.acts)
    prefix = python_prefix(repo, script.dir) if calls_python else ""
    return candidate.command if prefix.strip() in script.script else prefix + candidate.command


def _projects(repo: Repo) -> list[Component]:
    """Those at the root, and the most important of the others."""
    return [
        one
        for rank, one in enumerate(components(repo))
        if rank < MAX_COMPONENTS or one.folder == "."
    ]


def _tasks(repo: Repo) -> Iterator[Candidate]:
    kept = {project.folder for project in _projects(repo)}
    for folder in task_folders(repo):
        if purpose_of(folder) != "tooling" and (
            folder in kept or (depth(folder) <= 2 and not component_at(repo, folder))
        ):
            tasks = (
                task
                for found in task_lists(repo, folder)
                for name, task in found.tasks.items()
                if name == task.name
            )
            yield from (_from_task(repo, task) for task in tasks if _is_worth_tracing(task))


def _is_worth_tracing(task: Task) -> bool:
    """At the root, any task may be the one. Below it, only one that is named for a job."""
    is_named = not JOB_BY_NAME.keys().isdisjoint(name_words(task.name))
    return not task.helper and (
        is_named or (task.dir == "." and task.runner != "scripts") or "check" in task.name
    )


def _from_task(repo: Repo, task: Task) -> Candidate:
    command, effects = task.invocation, tracer(repo).task(task)
    if task.runner == "tox" and task.name == "py":
        command = command.removesuffix(" -e py") if _only_default_tests(repo, task) else command
    separator = " -- " if task.runner == "npm" else " "
    for flag in _RUN_ONCE if "waits" in effects.traits and task.runner in MANAGERS else ():
        if "waits" not in (once := tracer(repo).task(task, (flag,))).traits:
            command, effects = command + separator + flag, once
            break
    return Candidate(command, task.dir, effects, task.evidence, "task", task)


def _only_default_tests(repo: Repo, task: Task) -> bool:
    """Whether bare `tox` would run no more than `tox -e py` does."""
    return any(
        found.runner == "tox" and found.default == ("py",) for found in task_lists(repo, task.dir)
    )


def _serves_the_root(project: Component) -> bool:
    """A second build system with no code of its own is only packaging. Linters come from npm and PyPI anywhere."""
    return bool(project.size) or project.ecosystem in ("node", "python")


def _defaults(repo: Repo) -> Iterator[Candidate]:
    projects: list[Component | None] = [
        project
        for project in _projects(repo)
        if (
            project.purpose in ("code", "tests")
            or (project.folder == "." and _serves_the_root(project))
        )
        and (not project.is_member or project.ecosystem in _MEMBERS_STAND_ALONE)
    ]
    for project in [*projects, None]:
        folder = project.folder if project else "."
        for command, evidence in default_commands(repo, folder, project):
            yield Candidate(
                command, folder, tracer(repo).script(command, folder), evidence, "default"
            )

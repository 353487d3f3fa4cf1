"""What the repository runs by itself: CI steps, git hooks, tasks, and the scripts that those call."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from agentteam import shell
from agentteam.probing.ci import CiStep, all_steps
from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.projects.languages import has_shell_shebang
from agentteam.probing.tasks import Task, task_folders, task_lists
from agentteam.repo.parsers import as_list, as_map, as_strings, dig
from agentteam.repo.repo import Repo, join, per_repo
from agentteam.shell.grammar import MAX_CHARACTERS

_MAX_TASK_FOLDERS = 12
_MAX_CALLED = 8
_SCRIPT_PATH = re.compile(r"[\w./-]{1,200}")
# After one of these, a tool's name is talked about, looked for or fetched rather than run.
_MENTIONS = frozenset(
    {
        "echo",
        "printf",
        "which",
        "command",
        "type",
        "hash",
        "test",
        "[",
        "[[",
        "install",
        "add",
        "get",
        "curl",
        "wget",
    }
    | {
        "tar",
        "chmod",
        "mv",
        "cp",
        "rm",
        "mkdir",
        "cd",
        "grep",
        "cat",
        "git",
        "binstall",
        "uninstall",
        "pull",
        "i",
    }
)
_NAMING_OPTIONS = ("repo", "label", "name", "title")
_NOT_FOR_REAL = frozenset({"--dry-run", "--version", "--snapshot", "pkg-pr-new"})
_HOOK_SCRIPTS = ("/.husky/*", "/.githooks/*", "/.hooks/*", "/githooks/*")
_LEFTHOOK = (
    "/lefthook.yml",
    "/lefthook.yaml",
    "/.lefthook.yml",
    "/.lefthook.yaml",
    "/.config/lefthook.yml",
)


class Use(NamedTuple):
    evidence: Evidence
    script: str = ""
    action: str = ""
    """An action, reusable workflow or pre-commit hook, without its version."""
    step: CiStep | None = None


class Automation:
    def __init__(self, uses: Sequence[Use]) -> None:
        self._uses = uses
        # Many steps may call one long script.
        self._scripts = list(dict.fromkeys(use.script for use in uses))
        self._text = "\n".join(self._scripts)

    def using(self, names: Sequence[str]) -> list[Use]:
        """Those whose action or hook has one of the names in it."""
        wanted = [name.lower() for name in names]
        return [
            use for use in self._uses if use.action and any(name in use.action for name in wanted)
        ]

    def running(self, commands: Sequence[str]) -> list[Use]:
        """Those that run one of the commands, directly or through a wrapper such as npx."""
        found = {
            script
            for phrase in map(str.split, commands)
            if all(word in self._text for word in phrase)
            for script in self._scripts
            if all(word in script for word in phrase)
            and any(_runs(words, phrase) for words in commands_in(script))
        }
        return [use for use in self._uses if use.script in found] if found else []


@cache
def commands_in(script: str) -> list[Sequence[str]]:
    return [command.words for command in shell.parse(script).commands if command.words]


def _runs(command: Sequence[str], phrase: Sequence[str]) -> bool:
    for position, word in enumerate(command):
        if phrase[0] == word or phrase[0] == program_name(word):
            rest = command[position + 1 :]
            arguments = {
                *rest,
                *(argument.rpartition(":")[2] for argument in rest),
                *map(program_name, rest),
            }
            return arguments.issuperset(phrase[1:]) and not arguments & _NOT_FOR_REAL
        if word in _MENTIONS or (word.startswith("--") and word[2:] in _NAMING_OPTIONS):
            break
    return False


def program_name(word: str) -> str:
    """`tool`, given `./bin/tool`, `tool@1`, `host/owner/tool/v8@latest` or `owner/tool:latest`."""
    unversioned = re.sub(r"/v\d+$", "", word[:1] + word[1:].partition("@")[0])
    return unversioned.rpartition("/")[2].partition(":")[0]


@per_repo
def outer_tasks(repo: Repo) -> list[Task]:
    """The tasks of the outermost folders, where a repository keeps what concerns all of it."""
    lists = (
        found
        for folder in task_folders(repo)[:_MAX_TASK_FOLDERS]
        for found in task_lists(repo, folder)
    )
    return [task for found in lists for name, task in found.tasks.items() if name == task.name]


def find_task_runners(repo: Repo) -> Iterator[Fact]:
    for task in outer_tasks(repo):
        yield Fact("task_runner", task.runner, (Evidence(task.evidence.path),), dir=task.dir)


@per_repo
def automation(repo: Repo) -> Automation:
    uses = []
    for step in all_steps(repo):
        uses.append(Use(step.evidence, step.run, step.uses.partition("@")[0].lower(), step))
        uses += [
            Use(step.evidence, script, step=step) for script in _called(repo, step.run, step.dir)
        ]
    uses += _hooks(repo)
    for task in outer_tasks(repo):
        scripts = (task.script, *_script_files(repo, task.script, task.dir))
        uses += [Use(task.evidence, script) for script in scripts]
    return Automation(uses)


@per_repo
def _called(repo: Repo, script: str, folder: str) -> list[str]:
    """The tasks and script files that a step names. They are only searched, so a near guess does no harm."""
    named = (
        task
        for word in dict.fromkeys(script.split())
        for task in _tasks_by_name(repo).get((folder, word), ())
    )
    tasks = [task.script for task in named if task.invocation.split()[0] in script][:_MAX_CALLED]
    return [*tasks, *_script_files(repo, "\n".join([script, *tasks]), folder)]


@per_repo
def _tasks_by_name(repo: Repo) -> dict[tuple[str, str], list[Task]]:
    found: dict[tuple[str, str], list[Task]] = {}
    for task in outer_tasks(repo):
        found.setdefault((task.dir, task.name), []).append(task)
    return found


def _script_files(repo: Repo, script: str, folder: str) -> list[str]:
    words = dict.fromkeys(
        word for word in _SCRIPT_PATH.findall(script) if "/" in word or word.endswith(".sh")
    )
    paths = [
        join(folder, word.lstrip("/"))
        for word in words
        if word.endswith(".sh") or "." not in word[-6:]
    ]
    return [
        _shell_text(repo, path)
        for path in [path for path in paths if repo.is_file(path)][:_MAX_CALLED]
    ]


@per_repo
def _shell_text(repo: Repo, path: str) -> str:
    text = repo.skim(path)
    return (
        text
        if (path.endswith(".sh") or has_shell_shebang(text)) and len(text) <= MAX_CHARACTERS
        else ""
    )


def _hooks(repo: Repo) -> Iterator[Use]:
    for path in repo.find("/.pre-commit-config.yaml", "/.pre-commit-config.yml", "/prek.toml"):
        sources = as_list(
            dig(repo.toml(path) if path.endswith(".toml") else repo.yaml(path), "repos")
        )
        for hook in (hook for source in sources for hook in as_list(dig(source, "hooks"))):
            entry, name = (" ".join(as_strings(dig(hook, key))) for key in ("entry", "id"))
            yield Use(Evidence(path, getattr(hook, "line", None)), entry, name.lower())
    for path in repo.find(*_LEFTHOOK):
        for hook in as_map(repo.yaml(path)).values():
            for job in [*as_map(dig(hook, "commands")).values(), *as_list(dig(hook, "jobs"))]:
                yield Use(
                    Evidence(path, getattr(job, "line", None)),
                    " ".join(as_strings(dig(job, "run"))),
                )
    for path in repo.find(*_HOOK_SCRIPTS)[:_MAX_CALLED]:
        script = repo.skim(path)
        yield from (
            Use(Evidence(path), text) for text in (script, *_script_files(repo, script, "."))
        )

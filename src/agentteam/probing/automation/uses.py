"""What the repository runs by itself: CI steps, git hooks, tasks, and the scripts they call."""

import re
from collections.abc import Callable, Iterator, Sequence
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
_MENTIONING_WORDS = frozenset(
    {"echo", "printf", "which", "command", "type", "hash", "test", "[", "[["}
    | {"install", "i", "binstall", "uninstall", "add", "get", "pull", "curl", "wget"}
    | {"tar", "chmod", "mv", "cp", "rm", "mkdir", "cd", "grep", "cat", "git"}
    | {"--repo", "--label", "--name", "--title"}
)
# With one of these, a tool is only tried out.
TRIAL_ARGUMENTS = frozenset({"--dry-run", "--version", "--snapshot", "pkg-pr-new"})
_PRE_COMMIT = ("/.pre-commit-config.yaml", "/.pre-commit-config.yml", "/prek.toml")
_HOOK_SCRIPTS = ("/.husky/*", "/.githooks/*", "/.hooks/*", "/githooks/*")
_LEFTHOOK = (
    "/lefthook.yml",
    "/lefthook.yaml",
    "/.lefthook.yml",
    "/.lefthook.yaml",
    "/.config/lefthook.yml",
)


class Use(NamedTuple):
    """One script or action that the repository runs."""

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
        """The uses whose action or hook has one of the names in it."""
        found = []
        for use in self._uses:
            if use.action and any(name.lower() in use.action for name in names):
                found.append(use)
        return found

    def running(self, commands: Sequence[str]) -> list[Use]:
        """The uses that run one of the commands, directly or through a wrapper such as npx."""
        phrases = []
        for command in commands:
            if all(word in self._text for word in command.split()):
                phrases.append(command.split())
        if not phrases:
            return []
        return self.where(lambda script: any(runs(script, phrase) for phrase in phrases))

    def where(self, is_wanted: Callable[[str], bool]) -> list[Use]:
        """The uses whose script passes a test."""
        wanted = set(filter(is_wanted, self._scripts))
        return [use for use in self._uses if use.script in wanted]


@cache
def commands_in(script: str) -> list[Sequence[str]]:
    """The words of each command in a script."""
    return [command.words for command in shell.parse(script).commands if command.words]


def possible_starts(words: Sequence[str]) -> Iterator[int]:
    """The positions at which a command may name a program that it runs.

    CI starts tools through wrappers and variables that no catalogue knows, so any word counts.
    """
    for position, word in enumerate(words):
        yield position
        if word in _MENTIONING_WORDS:
            return


def runs(script: str, phrase: Sequence[str]) -> bool:
    """Whether a script runs the phrase's first word, with its other words as arguments."""
    # Looking for the words first saves parsing most scripts.
    if not all(word in script for word in phrase):
        return False
    for words in commands_in(script):
        for position in possible_starts(words):
            if phrase[0] not in (words[position], program_name(words[position])):
                continue
            arguments = _spellings(words[position + 1 :])
            if arguments.issuperset(phrase[1:]) and arguments.isdisjoint(TRIAL_ARGUMENTS):
                return True
            break
    return False


def _spellings(arguments: Sequence[str]) -> set[str]:
    """Each argument as it is, without its module (`:app:publish`), and as a program's name."""
    found: set[str] = set()
    for position, argument in enumerate(arguments):
        # As in `cargo build --profile release`, where it is no subcommand.
        option = arguments[position - 1] if position > 1 else ""
        if re.fullmatch(r"--[\w-]+", option) and re.fullmatch(r"\w+", argument):
            continue
        found.update((argument, argument.rpartition(":")[2], program_name(argument)))
    return found


def program_name(word: str) -> str:
    """`tool`, given `./bin/tool`, `tool@1`, `host/owner/tool/v8@latest` or `owner/tool:latest`."""
    # An `@` at the start belongs to a scope, as in `@owner/tool`.
    version_start = word.find("@", 1)
    if version_start > 0:
        word = word[:version_start]
    path = re.sub(r"/v\d+$", "", word)
    return path.rpartition("/")[2].partition(":")[0]


@per_repo
def outer_tasks(repo: Repo) -> list[Task]:
    """The tasks of the outermost folders, where a repository keeps what concerns all of it."""
    tasks = []
    for folder in task_folders(repo)[:_MAX_TASK_FOLDERS]:
        for task_list in task_lists(repo, folder):
            for name, task in task_list.tasks.items():
                if name == task.name:  # Otherwise it is an alias.
                    tasks.append(task)
    return tasks


def find_task_runners(repo: Repo) -> Iterator[Fact]:
    for task in outer_tasks(repo):
        yield Fact("task_runner", task.runner, (Evidence(task.evidence.path),), dir=task.dir)


@per_repo
def automation(repo: Repo) -> Automation:
    uses = []
    for step in all_steps(repo):
        action = step.uses.partition("@")[0].lower()
        uses.append(Use(step.evidence, step.run, action, step))
        for script in _called_scripts(repo, step.run, step.dir):
            uses.append(Use(step.evidence, script, step=step))
    uses += _pre_commit_hooks(repo)
    uses += _lefthook_jobs(repo)
    uses += _hook_scripts(repo)
    for task in outer_tasks(repo):
        for script in (task.script, *_script_files(repo, task.script, task.dir)):
            uses.append(Use(task.evidence, script))
    return Automation(uses)


@per_repo
def _called_scripts(repo: Repo, script: str, folder: str) -> list[str]:
    """The text of the tasks and script files that a step names.

    They are only searched, so a near guess does no harm.
    """
    called = []
    for word in dict.fromkeys(script.split()):
        for task in _tasks_by_name(repo).get((folder, word), ()):
            runner = task.invocation.split()[0]
            if runner in script:
                called.append(task.script)
    called = called[:_MAX_CALLED]
    return called + _script_files(repo, "\n".join([script, *called]), folder)


@per_repo
def _tasks_by_name(repo: Repo) -> dict[tuple[str, str], list[Task]]:
    """The outer tasks, by their folder and name."""
    found: dict[tuple[str, str], list[Task]] = {}
    for task in outer_tasks(repo):
        found.setdefault((task.dir, task.name), []).append(task)
    return found


def _script_files(repo: Repo, script: str, folder: str) -> list[str]:
    """The text of each shell script whose path a script names."""
    paths = []
    for word in dict.fromkeys(_SCRIPT_PATH.findall(script)):
        is_path_without_suffix = "/" in word and "." not in word[-6:]
        if word.endswith(".sh") or is_path_without_suffix:
            path = join(folder, word.lstrip("/"))
            if repo.is_file(path):
                paths.append(path)
    return [_shell_text(repo, path) for path in paths[:_MAX_CALLED]]


@per_repo
def _shell_text(repo: Repo, path: str) -> str:
    """The file's text if it is a shell script that can be parsed, or nothing."""
    text = repo.skim(path)
    is_shell = path.endswith(".sh") or has_shell_shebang(text)
    if is_shell and len(text) <= MAX_CHARACTERS:
        return text
    return ""


def _pre_commit_hooks(repo: Repo) -> Iterator[Use]:
    for path in repo.find(*_PRE_COMMIT):
        config = repo.toml(path) if path.endswith(".toml") else repo.yaml(path)
        for source in as_list(dig(config, "repos")):
            for hook in as_list(dig(source, "hooks")):
                entry = " ".join(as_strings(dig(hook, "entry")))
                name = " ".join(as_strings(dig(hook, "id")))
                yield Use(Evidence(path, getattr(hook, "line", None)), entry, name.lower())


def _lefthook_jobs(repo: Repo) -> Iterator[Use]:
    for path in repo.find(*_LEFTHOOK):
        for hook in as_map(repo.yaml(path)).values():
            jobs = [*as_map(dig(hook, "commands")).values(), *as_list(dig(hook, "jobs"))]
            for job in jobs:
                script = " ".join(as_strings(dig(job, "run")))
                yield Use(Evidence(path, getattr(job, "line", None)), script)


def _hook_scripts(repo: Repo) -> Iterator[Use]:
    for path in repo.find(*_HOOK_SCRIPTS)[:_MAX_CALLED]:
        hook = repo.skim(path)
        for script in (hook, *_script_files(repo, hook, ".")):
            yield Use(Evidence(path), script)

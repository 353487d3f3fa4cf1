"""Whether a command of ours is one that a prompt names, although the two are spelled otherwise."""

from collections.abc import Iterator, Sequence

from agentteam import shell
from agentteam.commands import effects
from agentteam.commands.catalogue import built_in
from agentteam.commands.classify import classify
from agentteam.commands.tasks import name_words, task_call
from agentteam.commands.wrappers import unwrap


def runs(command: str, named: str) -> bool:
    """Return whether `command` starts `named`, as `cd api && uv run pytest -q` starts `pytest`."""
    named_words = named.split()
    if not named_words:
        return False
    wanted = _plain(named_words)
    for words in _calls(command):
        start = _plain(words)[: len(wanted)]
        if start == wanted:
            return True
    return False


def runs_tests(command: str) -> bool:
    """Return whether the command starts a test runner, or a task that is named for tests."""
    for words in _calls(command):
        found = classify(built_in(), words)
        if found and effects.TEST in found.does:
            return True
        task = task_call(built_in(), words)
        if task and any("test" in name_words(name) for name in task.names):
            return True
    return False


def _calls(command: str) -> Iterator[Sequence[str]]:
    """Yield the words of each call in the command, and of each call that one of those wraps."""
    for call in shell.parse(command).commands:
        words: Sequence[str] = call.words
        while words:
            yield words
            wrapped = unwrap(built_in(), words)
            words = wrapped.words if wrapped else ()


def _plain(words: Sequence[str]) -> list[str]:
    """Return the call without its program's folder, and `npm run test` as `npm test`."""
    task = task_call(built_in(), words)
    if task and task.names:
        return [task.runner, *task.names, *task.arguments]
    return [built_in().program_of(words[0]), *words[1:]]

"""The paths that a script writes, unlike those that it reads, skips or only speaks of."""

import re

from agentteam.probing.tasks import Task
from agentteam.repo.repo import join

_PATH = r"""["']?([\w.][\w./-]*)"""
_REDIRECT = re.compile(rf"(?<![>=\d-])> *{_PATH}(?![\w./${{-])")
_GENERATING_WORD = re.compile(r"(?<![a-z])(code)?gen(erate)?(?![a-z]).*>")
_OUTPUT_OPTION = re.compile(
    rf"(?i)\s--?(?:o|(?:\w+[_-])?out(?:put)?(?:-?(?:dir|file|path))?|dest(?:ination)?)[ =]{_PATH}"
)
_COPY = re.compile(rf"""(?m)\b(?:cp|mv|rsync) [^\n;&|]* {_PATH}["']? *(?:$|[;&|])""")


def paths_overwritten(task: Task) -> set[str]:
    """Return the files that a task replaces as a whole with what a generator prints."""
    lines = [line for line in task.script.split("\n") if _GENERATING_WORD.search(line)]
    return _from_the_root(task._replace(script="\n".join(lines)), _REDIRECT)


def paths_written(task: Task) -> set[str]:
    """Return those too, and the folders, that it names as an output or copies to."""
    return _from_the_root(task, _REDIRECT, _OUTPUT_OPTION, _COPY)


def _from_the_root(task: Task, *patterns: re.Pattern[str]) -> set[str]:
    folder = join(task.dir, task.script_dir)
    return {join(folder, path) for pattern in patterns for path in pattern.findall(task.script)}

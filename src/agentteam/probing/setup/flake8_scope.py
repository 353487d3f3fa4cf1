"""Keeping flake8 out of the virtual environment, which most other linters skip by themselves."""

import re
import shlex
from collections.abc import Sequence
from fnmatch import fnmatchcase

from agentteam.probing.projects.folders import name_of
from agentteam.probing.projects.python_sources import ini_sections
from agentteam.probing.setup.lines import SetUpLine, program_of
from agentteam.probing.setup.python_environment import PlainEnvironment, PythonEnvironment
from agentteam.repo.repo import Repo, folder_of, join

_CONFIGS = ("setup.cfg", "tox.ini", ".flake8")


def without_the_venv(
    command: str, calls: Sequence[SetUpLine], environment: PythonEnvironment
) -> str:
    """The command with the environment excluded, if it has flake8 read the folder that holds it."""
    repo = environment.repo
    if not isinstance(environment, PlainEnvironment) or not calls or "exclude" in command:
        return command
    call = calls[-1]
    is_direct = all(other.through[-1:] in ((), ("python",)) for other in calls)
    if program_of(repo, call) != "flake8" or not is_direct or " && " in command:
        return command
    paths = [word for word in call.words[1:] if repo.exists(join(call.dir, word))]
    if call.dir != folder_of(environment.venv) or (paths and "." not in call.words):
        return command

    venv = name_of(environment.venv)
    extended = _patterns(repo, call.dir, "extend-exclude")
    for pattern in _patterns(repo, call.dir, "exclude") + extended:
        if fnmatchcase(venv, pattern.removeprefix("./").removesuffix("/*").rstrip("/")):
            return command
    # The option replaces the setting of its name.
    return f"{command} {shlex.quote('--extend-exclude=' + ','.join([*extended, venv]))}"


def _patterns(repo: Repo, folder: str, setting: str) -> list[str]:
    """The patterns that flake8's config gives for a setting."""
    for name in _CONFIGS:
        section = ini_sections(repo.text(join(folder, name))).get("flake8")
        if section is not None:
            value = section.get(setting) or section.get(setting.replace("-", "_"), "")
            return re.findall(r"[^,\s]+", value)
    return []

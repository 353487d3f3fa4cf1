"""What tox and nox install and set for the tests, so that the project's own environment can too."""

import re
from typing import Any

from agentteam.probing.facts import Evidence
from agentteam.probing.projects.python_sources import PROJECT, Source, extras_in, ini_sections
from agentteam.probing.setup.lines import SetUpLine, followed, lines_of, program_of
from agentteam.probing.setup.pip_lines import asked_for
from agentteam.probing.tasks import task_lists
from agentteam.probing.tasks.model import UNKNOWN
from agentteam.repo.parsers import as_map, as_strings, dig
from agentteam.repo.repo import Repo, join, per_repo

# A line for some environments only, such as `py312: pytest-asyncio`.
_FOR_SOME_FACTORS = re.compile(r"[\w!,{}.-]+: ")
_FOR_ALL_BUT_ONE = re.compile(r"^!\w+: *")
_TOX_ROOT = re.compile(r"\{tox_?(ini_?dir|root)\}")
_PIP_INSTALL = re.compile(r"(?:python -m )?pip install (.*)")
_TOX_REFERENCE = re.compile(r"\{\[(?P<section>[\w:.-]+)\](?P<key>\w+)\}")
_MAX_REFERENCES = 10
_CHOSEN_ENVIRONMENTS = re.compile(r" -e ?([\w.,-]+)")
_ONE_PYTHON = re.compile(r"(?:python|py)?3\.?(\d{1,2})")
_NOX_INSTALL = re.compile(r"\.install\(([^()]*)\)")
_STRING = re.compile(r"""["']([^"'\n]*)["']""")
_ARGUMENT = re.compile(r"""(?:"[^"]*"|'[^']*'|[^,"'])+""")
_TEST_SESSIONS = ("tests", "test", "unit", "pytest")


def installed_for_tests(repo: Repo, folder: str) -> tuple[list[Source], Evidence] | None:
    """What tox's base environment installs, or else nox's session of tests."""
    path, settings = _tox_base(repo, folder)
    if settings:
        return _tox_sources(repo, folder, settings), Evidence(path)
    for task_list in task_lists(repo, folder):
        for name in _TEST_SESSIONS:
            if task_list.runner == "nox" and name in task_list.tasks:
                evidence = task_list.tasks[name].evidence
                return _nox_sources(repo, folder, evidence), evidence
    return None


def isolated_test_calls(repo: Repo, folder: str) -> list[SetUpLine]:
    """What tox's base environment runs."""
    for task_list in task_lists(repo, folder):
        if task_list.runner == "tox" and (task := task_list.tasks.get("py")):
            return followed(repo, lines_of(repo, task.script, folder, task.evidence))
    return []


def tox_variables(repo: Repo, folder: str) -> dict[str, str]:
    """The variables that tox sets in every environment."""
    _, settings = _tox_base(repo, folder)
    given = settings.get("set_env") or settings.get("setenv")
    if isinstance(given, dict):
        return {name: value for name, value in given.items() if isinstance(value, str)}
    found = {}
    for line in _setting_lines(given):
        name, _, value = line.partition("=")
        found[name.strip()] = value.strip()
    return found


def pythons_asked_of_tox(repo: Repo, line: SetUpLine) -> list[str]:
    """The interpreters, such as `python3.12`, to which a call's environments are pinned."""
    chosen = _CHOSEN_ENVIRONMENTS.search(" ".join(line.words))
    if program_of(repo, line) != "tox" or not chosen:
        return []
    path, base = _tox_base(repo, line.dir)
    # This plugin fetches the interpreter.
    if re.search("tox-uv|uv-venv", repo.text(path) + repo.text(join(line.dir, "pyproject.toml"))):
        return []
    pythons = []
    for name in chosen[1].split(","):
        settings = base | _tox_environment(repo, path, name)
        pins = _setting_lines(settings.get("base_python") or settings.get("basepython"))
        pins = pins or [factor for factor in name.split("-") if factor.startswith("py3")]
        if len(pins) == 1 and (version := _ONE_PYTHON.fullmatch(pins[0])):
            pythons.append(f"python3.{version[1]}")
    return pythons


def _tox_environment(repo: Repo, path: str, name: str) -> dict[str, Any]:
    if not path.endswith(".toml"):
        return dict(ini_sections(repo.text(path)).get(f"testenv:{name}", {}))
    config = repo.toml(path)
    return as_map(dig(config, "tool", "tox", "env", name) or dig(config, "env", name))


def _tox_sources(repo: Repo, folder: str, settings: dict[str, Any]) -> list[Source]:
    sources = []
    if str(settings.get("skip_install")).lower() != "true":
        sources.append(PROJECT)
    sources += extras_in(" ".join(_setting_lines(settings.get("extras"))))
    for name in re.findall(r"[\w.-]+", " ".join(_setting_lines(settings.get("dependency_groups")))):
        sources.append(Source("group", name))
    for line in _setting_lines(settings.get("deps")):
        # tox takes `pytest >= 8` for one argument, and `-r requirements.txt` for two.
        words = line.split() if line.startswith("-") else ["".join(line.split())]
        sources += asked_for(repo, words, folder, folder)
    commands = _setting_lines(settings.get("commands_pre"))
    commands += _setting_lines(settings.get("commands"))
    for line in commands:
        if install := _PIP_INSTALL.match(line):
            sources += asked_for(repo, install[1].split(), folder, folder)
    return sources


def _setting_lines(value: Any) -> list[str]:
    """The lines of a setting that hold for every environment."""
    lines = []
    for line in "\n".join(as_strings(value)).split("\n"):
        line = _TOX_ROOT.sub(".", line.partition(" #")[0].strip())
        line = _FOR_ALL_BUT_ONE.sub("", line)
        if line and not _FOR_SOME_FACTORS.match(line):
            lines.append(line)
    return lines


@per_repo
def _tox_base(repo: Repo, folder: str) -> tuple[str, dict[str, Any]]:
    """The path of tox's config, and the settings of its base environment."""
    for task_list in task_lists(repo, folder):
        if task_list.runner != "tox":
            continue
        path = task_list.path
        text = repo.text(path)
        if path.endswith(".toml"):
            config = repo.toml(path)
            if path == join(folder, "pyproject.toml"):
                config = dig(config, "tool", "tox")
            if base := as_map(dig(config, "env_run_base")):
                return path, base
            text = "".join(as_strings(dig(config, "legacy_tox_ini")))
        return path, _with_references(ini_sections(text))
    return "", {}


def _with_references(sections: dict[str, dict[str, str]]) -> dict[str, str]:
    """The settings of `[testenv]`, with each `{[section]key}` replaced by that setting."""

    def referred_to(reference: re.Match[str]) -> str:
        return sections.get(reference["section"], {}).get(reference["key"].lower(), "")

    settings = {}
    for key, value in sections.get("testenv", {}).items():
        settings[key] = _TOX_REFERENCE.sub(referred_to, value, count=_MAX_REFERENCES)
    return settings


def _nox_sources(repo: Repo, folder: str, session: Evidence) -> list[Source]:
    from_session = "\n".join(repo.text(session.path).split("\n")[(session.line or 1) - 1 :])
    body = re.split(r"\n(?=[@\w])", from_session, maxsplit=1)[0]
    sources = []
    for arguments in _NOX_INSTALL.findall(body):
        # An argument that is computed becomes a word that names nothing.
        words = []
        for argument in _ARGUMENT.findall(arguments):
            literal = _STRING.fullmatch(argument.strip())
            words.append(literal[1] if literal else UNKNOWN)
        sources += asked_for(repo, words, folder, folder)
    return sources

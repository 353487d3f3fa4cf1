"""The environment variables that a test command needs."""

import re
import shlex
from collections.abc import Iterable, Mapping, Sequence

from agentteam.commands.catalogue import fits_any
from agentteam.commands.classify import variable_effects
from agentteam.commands.effects import TEST
from agentteam.probing.ci.secrets import is_secret
from agentteam.probing.commands.tracing.trace import Work
from agentteam.probing.commands.tracing.tracer import tracer
from agentteam.probing.facts import Fact
from agentteam.probing.known_tools import catalogue_of
from agentteam.probing.setup.ci_jobs import CiJob, lines_up_to_the_tests
from agentteam.probing.setup.credentials import is_for_a_connection, without_credentials
from agentteam.probing.setup.django_settings import DJANGO_SETTINGS, django_settings
from agentteam.probing.setup.isolated import tox_variables
from agentteam.probing.setup.pip_lines import relative
from agentteam.probing.setup.suites import Suite
from agentteam.probing.setup.variable_reads import VariableReads, variable_reads
from agentteam.repo.repo import Repo, join

_MAX_VARIABLES = 12
_NAME = re.compile(r"_?[A-Z][A-Z0-9_]*")
# No expansion and no space, and short enough for a prompt.
_LITERAL = re.compile(r"[\w@%+=:,./?&!#-]{1,120}", re.ASCII)
# The runtime or the framework reads these, so the project's code need not name them.
_READ_BY_THE_PLATFORM = {
    "python": ("PYTHONPATH", DJANGO_SETTINGS, "DJANGO_CONFIGURATION"),
    "javascript": ("NODE_ENV", "NODE_OPTIONS"),
    "ruby": ("RAILS_ENV", "RACK_ENV"),
    "php": ("APP_ENV",),
}
_ONLY_MORE_MEMORY = re.compile(r"--max[-_]old[-_]space[-_]size=\d+")
_HOST_OF_URL = re.compile(r"://(?:[^/@]*@)?([^/:?]+)")
_LOCAL_HOSTS = ("localhost", "127.0.0.1", "0.0.0.0")
_RESERVED_DOMAINS = ("example.com", "example.org", ".example", ".test", ".invalid", ".localhost")

_ENV_FILE = r"""["']?(?:\$\{?GITHUB_ENV\}?|\.env)["']?"""
# `echo "NAME=value" >> .env`, and the lines of `cat > .env <<EOF`.
_ECHOED_SETTING = re.compile(rf"""(?m)^ *echo ["']?(\w+)=([^"'\n]*?)["']? *>>? *{_ENV_FILE} *$""")
_ENV_DOCUMENT = re.compile(
    rf"""(?ms)^ *cat (?=[^\n]*> *{_ENV_FILE}\s)[^\n]*<<-? *["']?(\w+)[^\n]*\n(.*?)^\s*\1$"""
)
_SECRET_WITH_DEFAULT = re.compile(r"\$\{\{ *(?:secrets|vars)\.\w+ *\|\| *'([^']*)' *\}\}")
_WORKSPACE = re.compile(r"\$\{\{ *github\.workspace *\}\}|\$\{?GITHUB_WORKSPACE\b\}?")
_CURRENT_FOLDER = re.compile(r"\$\{?PWD\b\}?|\$\(pwd\)")


def variables_for(suite: Suite, fact: Fact) -> dict[str, str]:
    """What a command needs of the variables that every CI job sets for these tests, and tox's."""
    repo = suite.test.repo
    languages = _languages(suite, fact)
    reads = variable_reads(repo, suite, tuple(languages))
    found = {}
    for name, value in fit_to_copy(repo, _set_by_every_job(suite)).items():
        if name == "PYTHONPATH" and not _is_in_the_clone(suite, value):
            continue
        if _is_read_by_the_platform(name, languages) or _is_wanted(reads, name, value):
            found[name] = value
    if "python" in languages:
        if not suite.test.candidate.task:
            found = fit_to_copy(repo, tox_variables(repo, suite.test.dir)) | found
        if DJANGO_SETTINGS not in found and (settings := django_settings(suite)):
            found[DJANGO_SETTINGS] = settings
    return found if len(found) <= _MAX_VARIABLES else {}


def fit_to_copy(repo: Repo, variables: Mapping[str, str]) -> dict[str, str]:
    """Those of a CI line's variables that a person's shell should have too."""
    needed = {name: value for name, value in variables.items() if _is_needed(repo, name, value)}
    return without_credentials(needed)


def withheld_variables(suite: Suite, command: str) -> list[str]:
    """The servers, accounts and keys that these tests require, and that only CI gives them."""
    repo = suite.test.repo
    reads = variable_reads(repo, suite, tuple(_languages_of(suite.test.work)))
    given = _set_by_every_job(suite)
    connection = list(filter(is_for_a_connection, given))
    keys = [name for name in given if name not in connection and is_secret(name, given[name])]
    # A key that the tests can start without serves the few that reach a real service.
    keys = list(filter(reads.is_required, keys))
    # With a default for one of these, the tests have a server of their own choice.
    if any(map(reads.has_default, connection)):
        connection = []
    names = []
    for name in [*connection, *keys]:
        if f"{name}=" in command or fits_any(name, catalogue_of(repo).ci_variables):
            continue
        if _is_wanted(reads, name, given[name]):
            names.append(name)
    return names


def _is_wanted(reads: VariableReads, name: str, value: str) -> bool:
    """Whether the tests' code needs a variable. If it can start without, the name must say so.

    Any other variable that may be unset chooses a mode of CI's, such as testing the built package.
    """
    # Without these, the tests might fall back on the data that a developer works with.
    is_of_a_platform = any(name in names for names in _READ_BY_THE_PLATFORM.values())
    names_a_mode = "ENV" in name.split("_") and not is_of_a_platform
    is_test_mode = names_a_mode and value.lower() in ("test", "testing")
    if is_test_mode or name == "TESTING" or value.endswith(":memory:"):
        return True
    # What CI turns off, such as sending mail, should stay off.
    if value.lower() in ("0", "false"):
        return reads.is_read(name)
    # A pull request from a fork gets no secrets, so the tests have a way to do without.
    if "secrets." in value:
        return reads.is_required(name)
    is_setting = is_for_a_connection(name) or is_secret(name, value) or "ENV" in name.split("_")
    return reads.is_used(name) if is_setting else reads.is_required(name)


def _set_by_every_job(suite: Suite) -> dict[str, str]:
    """The variables that every CI job gives these tests. The value is empty where they differ."""
    if not suite.jobs:
        return {}
    first, *others = [_variables_of_job(suite.test.repo, job) for job in suite.jobs]
    found = {}
    for name, value in first.items():
        if _NAME.fullmatch(name) and all(name in other for other in others):
            found[name] = value if all(other[name] == value for other in others) else ""
    return found


def _languages(suite: Suite, fact: Fact) -> list[str]:
    """The languages of those of the suite's runners that a command shares an ecosystem with."""
    of_suite = _languages_of(suite.test.work)
    of_command = _languages_of(tracer(suite.test.repo).script(fact.value, fact.dir).doing(TEST))
    return [language for language in of_suite if language in of_command or not of_command]


def _languages_of(runs: Iterable[Work]) -> list[str]:
    return sorted({language for work in runs for language in work.languages})


def _is_in_the_clone(suite: Suite, search_path: str) -> bool:
    """Whether the folders are the project's, and not other repositories that CI checks out."""
    folders = [join(suite.test.dir, folder) for folder in search_path.split(":")]
    return all(map(suite.test.repo.is_folder, folders))


def _is_read_by_the_platform(name: str, languages: Sequence[str]) -> bool:
    return name == "TZ" or any(name in _READ_BY_THE_PLATFORM.get(one, ()) for one in languages)


def with_variables(command: str, variables: Mapping[str, str]) -> str:
    """The command, after those of the variables that it does not set itself."""
    settings = []
    for name, value in variables.items():
        if f"{name}=" not in command:
            settings.append(f"{name}={shlex.quote(value)}")
    return " ".join([*settings, command])


def _variables_of_job(repo: Repo, job: CiJob) -> dict[str, str]:
    """The variables that a job sets for its tests, with their values outside CI."""
    found: dict[str, str] = {}
    for step in [*job.earlier, job.step]:
        if not step.condition:
            found |= _written_to_a_file(step.run)
    found |= job.step.env
    for line in lines_up_to_the_tests(repo, job._replace(earlier=())):
        if line.words[0] == "export" and not line.is_conditional:
            found |= _assignments(line.words[1:])
        elif job.mention and job.mention.command.endswith(" ".join(line.words)):
            found |= line.variables
    # A variable that the steps themselves read serves them, and not the tests.
    scripts = "\n".join(step.run for step in [*job.earlier, job.step])
    read_by_steps = re.findall(r"\$\{?(?:env:)?(\w+)", scripts)
    read_by_steps += re.findall(r"\benv\.(\w+)", repo.text(job.step.workflow))
    kept = {}
    for name, value in found.items():
        if name not in read_by_steps or name.endswith(("_URL", "PYTHONPATH")):
            kept[name] = _outside_ci(name, value, job.step.dir)
    return kept


def _written_to_a_file(script: str) -> dict[str, str]:
    """The variables that a step hands to the later ones, or puts into a `.env`."""
    found: dict[str, str] = {}
    for name, value in _ECHOED_SETTING.findall(script):
        # Two values come from two branches, and neither holds for every run.
        found[name] = value if found.get(name, value) == value else ""
    for _, document in _ENV_DOCUMENT.findall(script):
        found |= _assignments(line.strip() for line in document.split("\n"))
    return found


def _outside_ci(name: str, value: str, folder: str) -> str:
    """The value in a clone that has no secrets, and in which the variable is not yet set."""
    value = _SECRET_WITH_DEFAULT.sub(r"\1", value)
    value = _WORKSPACE.sub(relative(".", folder), value)
    value = _CURRENT_FOLDER.sub(".", value)
    # As in `PYTHONPATH=src:$PYTHONPATH`.
    own = (f"${name}", f"${{{name}}}")
    return ":".join(part for part in value.split(":") if part not in own)


def _assignments(words: Iterable[str]) -> dict[str, str]:
    found = {}
    for word in words:
        name, _, value = word.partition("=")
        found[name] = value
    return found


def _is_needed(repo: Repo, name: str, value: str) -> bool:
    """Whether a variable is plain, harmless and of use on a machine other than CI's."""
    if not _NAME.fullmatch(name) or not _LITERAL.fullmatch(value):
        return False
    if _ONLY_MORE_MEMORY.fullmatch(value):
        return False
    catalogue = catalogue_of(repo)
    if fits_any(name, catalogue.ci_variables) or variable_effects(catalogue, {name: value}):
        return False
    # Another host is a container that only CI has, or a real server that tests should leave alone.
    if address := _HOST_OF_URL.search(value):
        return address[1] in _LOCAL_HOSTS or address[1].endswith(_RESERVED_DOMAINS)
    if name.endswith("HOST"):
        return value in _LOCAL_HOSTS
    # An absolute path is one on CI's machine.
    return not value.startswith("/") or value.startswith("/tmp")

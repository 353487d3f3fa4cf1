"""The environment variables that a test command needs."""

import re
import shlex
from collections.abc import Iterable, Mapping

from agentteam.commands.catalogue import fits_any
from agentteam.commands.classify import variable_effects
from agentteam.probing.extras.calls import scripts_of
from agentteam.probing.known_tools import catalogue_of
from agentteam.probing.setup.ci_jobs import CiJob, lines_up_to_the_tests
from agentteam.probing.setup.credentials import is_for_a_connection, without_credentials
from agentteam.probing.setup.django_settings import DJANGO_SETTINGS, django_settings
from agentteam.probing.setup.isolated import tox_variables
from agentteam.probing.setup.pip_lines import relative
from agentteam.probing.setup.services import falls_back_to_sqlite
from agentteam.probing.setup.suites import Suite
from agentteam.repo.repo import Repo, join

_MAX_VARIABLES = 12
_NAME = re.compile(r"_?[A-Z][A-Z0-9_]*")
# No expansion and no space, and short enough for a prompt.
_LITERAL = re.compile(r"[\w@%+=:,./?&!#-]{1,120}", re.ASCII)
# A variable such as `NODE_ENV` is what makes the tests find and read their own settings.
_FINDS_THE_SETTINGS = ("_ENV", "_SETTINGS_MODULE", "PYTHONPATH")
_SETTINGS_OF_TESTS = ("config/config.exs", "config/test.exs", "conftest.py", "tests/conftest.py")
# The name of something that code cannot do without: an address, an account, or its settings.
_REQUIRED_SETTING = re.compile(
    r"(^|_)(ENV|ENVIRONMENT|SETTINGS|CONFIG|URL|URI|DSN|HOST|PORT|DB|DATABASE|USER|USERNAME"
    r"|PASSWORD|SECRET|KEY|TOKEN|TZ|NODE_OPTIONS)($|_)|^PG|PATH$"
)
_FILES_THAT_NAME_VARIABLES = (*_SETTINGS_OF_TESTS, ".env.example", "CONTRIBUTING.md", "README.md")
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
_WRITES_ENV_FILE = re.compile(r"""> *["']?\.env\b""")
_SECRET_WITH_DEFAULT = re.compile(r"\$\{\{ *(?:secrets|vars)\.\w+ *\|\| *'([^']*)' *\}\}")
_WORKSPACE = re.compile(r"\$\{\{ *github\.workspace *\}\}|\$\{?GITHUB_WORKSPACE\b\}?")
_CURRENT_FOLDER = re.compile(r"\$\{?PWD\b\}?|\$\(pwd\)")


def variables_for(suite: Suite) -> dict[str, str]:
    """The variables that every CI job sets to a literal value for these tests, and tox's."""
    repo = suite.test.repo
    found = {}
    if suite.jobs:
        first, *others = [_variables_of_job(repo, job) for job in suite.jobs]
        for name, value in first.items():
            if all(other.get(name) == value for other in others):
                found[name] = value
    found = _without_ci_only_variables(suite, found)
    if not suite.test.candidate.task and "python" in suite.test.work[0].languages:
        found = tox_variables(repo, suite.test.dir) | found
    if DJANGO_SETTINGS not in found and (settings := django_settings(suite)):
        found[DJANGO_SETTINGS] = settings
    needed = {}
    for name, value in found.items():
        if _is_needed(repo, name, value) and not _has_default(suite, name):
            needed[name] = value
    return without_credentials(needed) if len(needed) <= _MAX_VARIABLES else {}


def fit_to_copy(repo: Repo, variables: Mapping[str, str]) -> dict[str, str]:
    """Those of a CI line's variables that a person's shell should have too."""
    needed = {name: value for name, value in variables.items() if _is_needed(repo, name, value)}
    return without_credentials(needed)


def withheld_variables(suite: Suite, command: str) -> list[str]:
    """The servers and accounts that every CI job gives these tests, and the command does not."""
    if not suite.jobs:
        return []
    repo = suite.test.repo
    first, *others = [_variables_of_job(repo, job) for job in suite.jobs]
    names = []
    for name in filter(is_for_a_connection, filter(_NAME.fullmatch, first)):
        if f"{name}=" in command or fits_any(name, catalogue_of(repo).ci_variables):
            continue
        if all(name in other for other in others) and not _has_default(suite, name):
            names.append(name)
    # Alone, these choose among the kinds of database, and one of those is the default.
    return [] if set(names) <= {"DB", "DATABASE"} else names


def _has_default(suite: Suite, name: str) -> bool:
    """Whether the project has a value that people run with. CI's may need CI's machine."""
    has_own_settings = suite.test.repo.is_file(join(suite.test.dir, ".env.test"))
    if has_own_settings and not name.endswith(_FINDS_THE_SETTINGS):
        return True
    if name == "DATABASE_URL" and falls_back_to_sqlite(suite):
        return True
    is_in_task = any(f"${{{name}:-" in script for script in scripts_of(suite.test))
    return is_in_task or _has_default_address(suite, name)


def _without_ci_only_variables(suite: Suite, variables: dict[str, str]) -> dict[str, str]:
    """The variables that there is a reason to keep. Most of CI's only suit its own machine.

    Beside a required setting, all are kept, since an application may refuse to start without one.
    So are those of a job that writes a `.env`. Otherwise the project must name one outside CI.
    """
    repo = suite.test.repo
    for job in suite.jobs[:1]:
        if any(_WRITES_ENV_FILE.search(step.run) for step in [*job.earlier, job.step]):
            return variables
    for name, value in variables.items():
        if _REQUIRED_SETTING.search(name) and _is_needed(repo, name, value):
            return variables
    paths = [join(suite.test.dir, path) for path in _FILES_THAT_NAME_VARIABLES]
    named = {}
    for name, value in variables.items():
        if any(name in repo.text(path) for path in paths):
            named[name] = value
    return named


def _has_default_address(suite: Suite, name: str) -> bool:
    """Whether the tests' settings give an address for when the variable is not set."""
    if not name.endswith("_URL"):
        return False
    with_default = re.compile(rf"""{re.escape(name)}["'][)\]]? *(,|\|\||or) *["']\w+://""")
    texts = [suite.test.repo.text(join(suite.test.dir, path)) for path in _SETTINGS_OF_TESTS]
    return any(map(with_default.search, texts))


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
    found = {}
    for name, value in _ECHOED_SETTING.findall(script):
        found[name] = value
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

"""The environment variables that a test command needs."""

import re
import shlex
from collections.abc import Iterable, Mapping

from agentteam.commands.catalogue import fits_any
from agentteam.commands.classify import variable_effects
from agentteam.probing.extras.calls import scripts_of
from agentteam.probing.known_tools import catalogue_of
from agentteam.probing.setup.ci_jobs import CiJob, lines_up_to_the_tests
from agentteam.probing.setup.isolated import tox_variables
from agentteam.probing.setup.pip_lines import relative
from agentteam.probing.setup.pytest_config import pytest_settings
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
_NAME_OF_KEY = re.compile(r"(SECRET|KEY|TOKEN)(_ID|_BASE)?$")
# A long value with a digit or a long unbroken word in it. It may follow a label, as `base64:`.
_CREDENTIAL = re.compile(r"(?P<label>\w+:)?(?P<key>(?=.*(?:\d|[A-Za-z]{16})).{16,})")
_NAMES_A_PLACE = re.compile(r"://|^\.{0,2}/|\.[a-z]\w{1,3}$")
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

_DJANGO_SETTINGS = "DJANGO_SETTINGS_MODULE"
_NAMED_SETTINGS = re.compile(rf"(?:--settings[ =]|{_DJANGO_SETTINGS}\W{{1,4}})(\w+(?:\.\w+)*)")
_SETS_UP_DJANGO = re.compile(rf"{_DJANGO_SETTINGS}|--ds\b|settings\.configure")
_SETTINGS_MODULES = ("test*.py", "dev*.py", "local.py")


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
    if _DJANGO_SETTINGS not in found and (settings := _django_settings(suite)):
        found[_DJANGO_SETTINGS] = settings
    # A default of the project's is what people run with. CI's value may need CI's machine.
    task_text = "\n".join(scripts_of(suite.test))
    has_own_settings = repo.is_file(join(suite.test.dir, ".env.test"))
    if falls_back_to_sqlite(suite):
        found.pop("DATABASE_URL", None)
    needed = {}
    for name, value in found.items():
        has_default = has_own_settings and not name.endswith(_FINDS_THE_SETTINGS)
        has_default = has_default or f"${{{name}:-" in task_text
        has_default = has_default or _has_default_address(suite, name)
        if _is_needed(repo, name, value) and not has_default:
            needed[name] = _without_credential(name, value)
    return needed if len(needed) <= _MAX_VARIABLES else {}


def _without_credential(name: str, value: str) -> str:
    """The value, or filler for one that a secret scanner would report in the committed prompts.

    The variable stays, since code may need it to start, or would fall back on a person's real key.
    The filler has the same length, and `a` is a digit of both hex and base64.
    """
    credential = _CREDENTIAL.fullmatch(value)
    if not credential or not _NAME_OF_KEY.search(name) or _NAMES_A_PLACE.search(value):
        return value
    return (credential["label"] or "") + re.sub(r"[A-Za-z0-9]", "a", credential["key"])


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


def _django_settings(suite: Suite) -> str:
    """The settings module for the tests, where manage.py names none or CI names another."""
    repo = suite.test.repo
    work = suite.test.work[0]
    manage = repo.text(join(work.dir, "manage.py"))
    task = suite.test.candidate.task
    if not manage or _NAMED_SETTINGS.search(task.script if task else suite.test.candidate.command):
        return ""
    modules = []
    for job in suite.jobs:
        modules += _NAMED_SETTINGS.findall(job.step.run)
    if work.tool.startswith("manage.py") and _DJANGO_SETTINGS not in manage:
        for mention in suite.documented_runs:
            modules += _NAMED_SETTINGS.findall(mention.section)
        modules += _settings_by_name(repo, work.dir)
    # pytest-django does not look into manage.py for the settings.
    if work.tool == "pytest" and not _SETS_UP_DJANGO.search(pytest_settings(repo, work.dir)):
        modules += _NAMED_SETTINGS.findall(manage)
    for module in modules:
        if repo.is_file(join(work.dir, module.replace(".", "/") + ".py")):
            return str(module)
    return ""


def _settings_by_name(repo: Repo, folder: str) -> list[str]:
    """The modules of a `settings` package that are named for tests or development."""
    modules = []
    start = "" if folder == "." else f"{folder}/"
    for pattern in _SETTINGS_MODULES:
        for path in repo.find(f"/{start}*/settings/{pattern}", f"/{start}settings/{pattern}"):
            modules.append(path.removeprefix(start).removesuffix(".py").replace("/", "."))
    return modules

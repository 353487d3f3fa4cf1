"""What must be running before the tests, where the repository says so."""

import re
from collections.abc import Sequence

from agentteam.probing.ci import CiStep
from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.projects.folders import name_of
from agentteam.probing.setup.ci_jobs import CiJob, matrix_of
from agentteam.probing.setup.lines import followed, lines_of_step
from agentteam.probing.setup.suites import Suite
from agentteam.repo.repo import Repo, folder_of, join

# `docker compose -f dev.yml up -d db`. It captures what follows `up`.
_COMPOSE_UP = re.compile(r"docker[ -]compose(?: +-[\w-]+(?: +[\w./-]+)?)* +up((?: +[\w.=-]+)*)")
_SERVER = r"(postgresql|mysql|mariadb|redis|mongod|memcached|rabbitmq)"
_SYSTEM_SERVICE = re.compile(rf"systemctl start {_SERVER}|service {_SERVER}\S* start")
# A server, as the name of an image or an action has it.
_KNOWN_SERVER = re.compile(
    r"(?<![a-z])(postgres|postgis|mysql|mariadb|mssql|redis|valkey|mongo|memcached|rabbitmq|couchdb"
    r"|elasticsearch|opensearch|clickhouse|cassandra|kafka|minio|localstack)(?:ql|db)?(?![a-z])"
)
_DOCKER_RUN = re.compile(r"(?m)\bdocker run\b(?=.* (?:-d|--detach)\b).*")
_NAMES_A_FILE = re.compile(r" (-f|--file) ")
_TAG_OR_DIGEST = re.compile(r"[:@].*")
_PLAIN_NAME = re.compile(r"[\w.:/ -]+")
_NOT_SERVICES = ("docker", "dind")
_DATABASES = ("postg", "mysql", "mariadb", "mssql", "oracle")
_TEST_SETTINGS = ("conftest.py", "tests/conftest.py", "tests/settings.py")
_RAILS_ADAPTER = r"(?m)^ *adapter: *(\S+)"
_LARAVEL_CONNECTION = r'(?m)^\s*<\w+ name="DB_CONNECTION" value="([a-z]+)'
# The language of the tests, a file of settings, and how that names a database.
_DATABASE_SETTINGS = (
    ("ruby", "config/database.yml", _RAILS_ADAPTER),
    ("ruby", "config/database.yml.sample", _RAILS_ADAPTER),
    ("ruby", "config/database.yml.example", _RAILS_ADAPTER),
    ("php", "phpunit.xml", _LARAVEL_CONNECTION),
    ("php", "phpunit.xml.dist", _LARAVEL_CONNECTION),
)
_SERVER_OF_ADAPTER = {
    **dict.fromkeys(("postgresql", "postgis", "pgsql"), "postgres"),
    **dict.fromkeys(("mysql", "mysql2", "trilogy"), "mysql"),
}
_MAX_COMPARED = 50
_MAX_REQUIRED = 3


def services(suite: Suite) -> list[Fact]:
    """The services that CI has wherever it runs these tests, or else those of the docs."""
    found = _services_of_every_run(suite)
    databases = {fact.value for fact in found if fact.value.startswith(_DATABASES)}
    # Tests of several backends let a person choose one, or skip those that are down.
    if len(databases) > 1 or len(found) > _MAX_REQUIRED:
        return []
    if falls_back_to_sqlite(suite):
        return [fact for fact in found if fact.value not in databases]
    return found


def possible_services(suite: Suite) -> list[Fact]:
    """The services of which CI always has one or more, where none is known to be a must."""
    needed = {fact.value for fact in services(suite)}
    found: dict[str, Fact] = {}
    for job in suite.jobs:
        names = [name for name in _services_of_job(suite.test.repo, job) if name not in needed]
        names = [name for name in names if _KNOWN_SERVER.search(name)]
        if not names or falls_back_to_sqlite(suite):
            return []
        for name in names:
            fact = Fact("test_service", name, (job.step.evidence,), dir=suite.test.dir)
            found.setdefault(name, fact)
    return [fact for fact in found.values() if _PLAIN_NAME.fullmatch(fact.value)]


def _server_of_action(uses: str) -> str:
    """`redis`, given `owner/redis-github-action@v1`. Nothing for an action that starts none."""
    found = _KNOWN_SERVER.search(uses.partition("/")[2].lower())
    return found[1] if found and not uses.startswith("./") else ""


def _services_of_every_run(suite: Suite) -> list[Fact]:
    in_ci = [(_services_of_job(suite.test.repo, job), job.step.evidence) for job in suite.jobs]
    # A command such as `make up` does not show what it starts, so a job that names it says more.
    in_ci = [run for run in in_ci if not run[0] or " " not in run[0][0]] or in_ci
    in_docs = []
    for mention in suite.documented_runs[:_MAX_COMPARED]:
        in_docs.append((_started_in(mention.section), mention.evidence))
    found = _common_to_all(in_ci, suite.test.dir) or _common_to_all(in_docs, suite.test.dir)
    if not found and not suite.jobs:
        return _database_of_the_framework(suite)
    return found


def _database_of_the_framework(suite: Suite) -> list[Fact]:
    """The one database server that the settings of Rails or Laravel give the tests."""
    for language, name, setting in _DATABASE_SETTINGS:
        if not any(language in work.languages for work in suite.test.work):
            continue
        path = join(suite.test.dir, name)
        adapters = set(re.findall(setting, suite.test.repo.text(path)))
        if len(adapters) == 1 and (server := _SERVER_OF_ADAPTER.get(adapters.pop())):
            return [Fact("test_prerequisite", server, (Evidence(path),), dir=suite.test.dir)]
    return []


def falls_back_to_sqlite(suite: Suite) -> bool:
    """Whether the tests' own settings take SQLite unless they are given a `DATABASE_URL`."""
    for name in _TEST_SETTINGS:
        text = suite.test.repo.text(join(suite.test.dir, name))
        if "DATABASE_URL" in text and "backends.sqlite3" in text:
            return True
    return False


def _common_to_all(runs: list[tuple[list[str], Evidence]], folder: str) -> list[Fact]:
    """The services that every run has.

    A service that only some runs have, such as one database of several, is optional.
    """
    if not runs:
        return []
    names, evidence = runs[0]
    facts = []
    for name in names:
        is_everywhere = all(name in others for others, _ in runs)
        if is_everywhere and _PLAIN_NAME.fullmatch(name) and name not in _NOT_SERVICES:
            facts.append(Fact("test_prerequisite", name, (evidence,), dir=folder))
    return facts


def _services_of_job(repo: Repo, job: CiJob) -> list[str]:
    # A job that also runs on SQLite starts its databases for the rest of its matrix.
    if any("sqlite" in values for values in matrix_of(repo, job).values()):
        return []
    beside = [_service_of(image) for image in job.step.services if " " not in image]
    # A step with a condition starts its service for only some of the runs.
    steps = [step for step in job.earlier if step.condition in ("", job.step.condition)]
    by_actions = [server for step in steps if (server := _server_of_action(step.uses))]
    by_commands = _started_in("\n".join(step.run for step in [*steps, job.step]))
    return beside + by_actions + by_commands + _tasks_that_start_containers(repo, steps)


def _tasks_that_start_containers(repo: Repo, steps: Sequence[CiStep]) -> list[str]:
    """Calls such as `make up`, whose task does nothing but `docker compose up`."""
    calls = []
    for step in steps:
        for line in lines_of_step(repo, step):
            started = [one for one in followed(repo, [line])[1:] if one.is_leaf]
            only_starts = all(_COMPOSE_UP.match(" ".join(one.words)) for one in started)
            if started and only_starts and line.dir == "." and line.words[0] != "sudo":
                calls.append(" ".join(line.words))
    return calls


def _service_of(image: str) -> str:
    """`redis`, given `bitnami/redis:7`, and `mssql`, given `mcr.microsoft.com/mssql/server`."""
    name = _TAG_OR_DIGEST.sub("", name_of(image))
    if name == "server" and "/" in image:
        return name_of(folder_of(image))
    return name


def _started_in(text: str) -> list[str]:
    """The services that a text starts with Docker, or as a service of the system."""
    names = [first or second for first, second in _SYSTEM_SERVICE.findall(text)]
    for container in _DOCKER_RUN.findall(text.replace("\\\n", " ")):
        names += _KNOWN_SERVER.findall(container)[-1:]
    for call in _COMPOSE_UP.finditer(text):
        started = [word for word in call[1].split() if word[0].isalpha()]
        # The bare command would not start the services of another file.
        if not started and not _NAMES_A_FILE.search(call[0]):
            started = ["docker compose up"]
        names += started
    return names

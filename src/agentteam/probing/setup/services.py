"""What must be running before the tests, where the repository says so."""

import re
from collections.abc import Collection

from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.setup.ci_jobs import CiJob
from agentteam.probing.setup.job_services import KNOWN_SERVER, started_in
from agentteam.probing.setup.suites import Suite
from agentteam.repo.repo import join

_PLAIN_NAME = re.compile(r"[\w.:/& -]+")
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


def possible_services(suite: Suite, needed: Collection[str]) -> list[Fact]:
    """The services of which CI always has one or more, where none is known to be a must."""
    found: dict[str, Fact] = {}
    for job, started in _jobs_with_services(suite):
        names = [name for name in started if name not in needed and KNOWN_SERVER.search(name)]
        if not names or falls_back_to_sqlite(suite):
            return []
        for name in names:
            fact = Fact("test_service", name, (job.step.evidence,), dir=suite.test.dir)
            found.setdefault(name, fact)
    return [fact for fact in found.values() if _PLAIN_NAME.fullmatch(fact.value)]


def _jobs_with_services(suite: Suite) -> list[tuple[CiJob, list[str]]]:
    """Each job with what it starts. A job `test-postgres` shows that the one server is optional."""
    started = {name for names in suite.services_by_job for name in names}
    in_titles = KNOWN_SERVER.findall(" ".join(job.step.job.lower() for job in suite.jobs))
    if len(started) == 1 and started.issubset(in_titles):
        return []
    runs = list(zip(suite.jobs, suite.services_by_job, strict=True))
    # A job with only the command's front-end tests says nothing of what its back end needs.
    served = {language for job, names in runs if names for language in job.languages}
    return [run for run in runs if not served or not run[0].languages or run[0].languages & served]


def _services_of_every_run(suite: Suite) -> list[Fact]:
    in_ci = [(started, job.step.evidence) for job, started in _jobs_with_services(suite)]
    # A command such as `make up` does not show what it starts, so a job that names it says more.
    in_ci = [run for run in in_ci if not run[0] or " " not in run[0][0]] or in_ci
    in_docs = []
    for mention in suite.documented_runs[:_MAX_COMPARED]:
        started = started_in(suite.test.repo, mention.section, suite.test.dir)
        in_docs.append((started, mention.evidence))
    found = _common_to_all(in_ci, suite.test.dir) or _common_to_all(in_docs, suite.test.dir)
    if not found and all(job.is_contained for job in suite.jobs):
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

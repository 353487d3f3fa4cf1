"""The servers that tests may need, where no CI job is known to run their command."""

import re
from collections.abc import Iterator

from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.projects.folders import name_of
from agentteam.probing.setup.ci_jobs import jobs_of_the_language
from agentteam.probing.setup.job_services import KNOWN_SERVER, services_of_job
from agentteam.probing.setup.services import falls_back_to_sqlite
from agentteam.probing.setup.suites import Suite
from agentteam.repo.parsers import as_map, as_text, dig
from agentteam.repo.repo import Repo, join

_TEST_FOLDERS = (".", "test", "tests", "spec")
# The files that set up every test, for each language.
_FIXTURES = {
    "python": ("conftest.py", "settings.py"),
    "ruby": ("spec_helper.rb", "rails_helper.rb", "test_helper.rb"),
    "php": ("phpunit.xml", "phpunit.xml.dist", "bootstrap.php"),
    "elixir": ("test_helper.exs", "config/test.exs"),
}
_STAND_IN = re.compile(r"sqlite|(fake|mock)[_-]?(redis|mongo)|mongomock|testcontainers")


def likely_services(suite: Suite) -> Iterator[Fact]:
    if suite.jobs or falls_back_to_sqlite(suite):
        return
    for name, path in (_of_other_jobs(suite) or _of_compose_files(suite)).items():
        yield Fact("likely_service", name, (Evidence(path),), suite.test.dir)


def _of_other_jobs(suite: Suite) -> dict[str, str]:
    """The servers of the jobs that test this language in another way, each with its file."""
    found: dict[str, str] = {}
    for job in jobs_of_the_language(suite.test):
        started = " ".join(services_of_job(suite.test.repo, job))
        for name in KNOWN_SERVER.findall(started):
            found.setdefault(name, job.step.workflow)
    return found


def _of_compose_files(suite: Suite) -> dict[str, str]:
    """The servers of a compose file that the tests' fixtures name too, each with that file."""
    repo = suite.test.repo
    folders = [join(suite.test.dir, name) for name in _TEST_FOLDERS]
    names = [name for one in suite.test.languages or _FIXTURES for name in _FIXTURES.get(one, ())]
    texts = [repo.skim(join(folder, name)) for folder in folders for name in names]
    fixtures = "\n".join(texts).lower()
    wanted = set(KNOWN_SERVER.findall(fixtures))
    if not wanted or _STAND_IN.search(fixtures):
        return {}
    found: dict[str, str] = {}
    paths = repo.find(*(f"/{join(folder, '*compose*.y*ml')}" for folder in [*folders, "."]))
    for path in sorted(paths, key=lambda path: not re.search("test|dev", path)):
        for name in _servers_in(repo, path):
            if name in wanted:
                found.setdefault(name, path)
    return found


def _servers_in(repo: Repo, path: str) -> Iterator[str]:
    """The servers that a compose file names in its services, their images or their variables."""
    for name, service in as_map(dig(repo.yaml(path), "services")).items():
        image = name_of(as_text(dig(service, "image")))
        yield from KNOWN_SERVER.findall(f"{name} {image} {dig(service, 'environment')}".lower())

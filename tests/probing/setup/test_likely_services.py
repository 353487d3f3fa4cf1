"""The servers and containers that tests need, where CI shows them only indirectly."""

import pytest

from tests.probing.setup.cases import APP, NPM, job
from tests.support.probing import GO, run, values

POSTGRES = {"db": {"image": "postgres:${{ inputs.version }}"}}
COMPOSE = {"compose.yaml": "services:\n  db: {image: postgres}\n  cache: {image: redis}\n"}


def unit_job(command):
    """A job with a server, whose name does not say that it runs the tests."""
    files = job(command, services=POSTGRES)
    return {path: text.replace('"test":', '"unit":') for path, text in files.items()}


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (GO | unit_job("make test/race"), ["postgres"]),
        (GO | unit_job("make test-acceptance"), []),
        (GO | unit_job("make migrate"), []),
        (GO | unit_job("go test ./..."), []),
        (GO | APP | job("pytest", services=POSTGRES), []),
        (APP | COMPOSE | {"conftest.py": "URL = 'redis://localhost'\n"}, ["redis"]),
        (APP | COMPOSE | {"conftest.py": "from fakeredis import Redis\n"}, []),
        (APP | COMPOSE | {"conftest.py": "URL = 'redis://localhost'\n"} | run("pytest"), []),
        (APP | COMPOSE, []),
    ],
)
def test_without_a_job_other_jobs_and_compose_files_show_the_servers(files, expected, make_repo):
    assert values(make_repo(files), "likely_service") == expected


def test_the_front_ends_job_does_not_make_the_back_ends_server_optional(make_repo):
    (front_end,) = job("make test-client").values()
    files = APP | NPM | job("make test-server", services=POSTGRES)
    files[".github/workflows/a.yml"] = front_end
    files["Makefile"] = "test: test-client test-server\n"
    files["Makefile"] += "test-client:\n\tnpm test\ntest-server:\n\t.venv/bin/pytest\n"
    files["CONTRIBUTING.md"] = "## Tests\n\n```sh\nmake test\n```\n"
    repo = make_repo(files)
    assert values(repo, "test_command") == ["make test"]
    assert values(repo, "test_prerequisite") == ["postgres"]


def test_a_job_called_test_is_ordinary_in_a_file_that_also_publishes(make_repo):
    (with_server,) = job("pytest", services=POSTGRES).values()
    other = "on: push\njobs:\n  a:\n    steps: [{run: pytest}]\n"
    files = {".github/workflows/test-and-docs.yml": with_server, ".github/workflows/min.yml": other}
    assert values(make_repo(APP | files), "test_prerequisite") == ["postgres"]


def test_the_tests_need_of_docker_is_told_although_the_linter_has_it_too(make_repo):
    files = GO | run("make lint", "go test ./...")
    files["go.mod"] += "require github.com/testcontainers/testcontainers-go v0.39.0\n"
    files["Makefile"] = "lint:\n\tdocker run a\n\tgo vet ./...\n"
    assert values(make_repo(files), "test_equipment") == ["Docker"]

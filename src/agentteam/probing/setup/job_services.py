"""The services that a CI job, or a guide's text, starts."""

import re
from collections.abc import Sequence

from agentteam.probing.ci import CiStep
from agentteam.probing.facts import typed_at_root
from agentteam.probing.projects.folders import name_of
from agentteam.probing.setup.ci_jobs import CiJob, matrix_of
from agentteam.probing.setup.lines import followed, lines_of_step
from agentteam.repo.repo import Repo, folder_of, join

# `docker compose -f dev.yml up -d db`. It captures what follows `up`.
_COMPOSE_UP = re.compile(r"docker[ -]compose(?: +-[\w-]+(?: +[\w./-]+)?)* +up((?: +[\w.=-]+)*)")
_SERVER = r"(postgresql|mysql|mariadb|redis|mongod|memcached|rabbitmq)"
_SYSTEM_SERVICE = re.compile(rf"systemctl start {_SERVER}|service {_SERVER}\S* start")
# A server, as the name of an image or an action has it.
KNOWN_SERVER = re.compile(
    r"(?<![a-z])(postgres|postgis|mysql|mariadb|mssql|redis|valkey|mongo|memcached|rabbitmq|couchdb"
    r"|elasticsearch|opensearch|clickhouse|cassandra|kafka|minio|localstack)(?:ql|db)?(?![a-z])"
)
_DOCKER_RUN = re.compile(r"(?m)\bdocker run\b(?=.* (?:-d|--detach)\b).*")
_NAMES_A_FILE = re.compile(r" (-f|--file) ")
_CHANGES_FOLDER = re.compile(r"\bcd ([\w./-]+)")
_COMPOSE_FILES = ("compose.yaml", "compose.yml", "docker-compose.yaml", "docker-compose.yml")
_TAG_OR_DIGEST = re.compile(r"[:@].*")


def services_of_job(repo: Repo, job: CiJob) -> list[str]:
    # A job that also runs on SQLite starts its databases for the rest of its matrix.
    if any("sqlite" in values for values in matrix_of(repo, job).values()):
        return []
    beside = [name for name in map(_service_of, job.step.services) if " " not in name]
    # A step with a condition starts its service for only some of the runs.
    steps = [step for step in job.earlier if step.condition in ("", job.step.condition)]
    by_actions = [server for step in steps if (server := server_of_action(step.uses))]
    by_commands = [
        name for one in [*steps, job.step] for name in started_in(repo, one.run, one.dir)
    ]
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


def started_in(repo: Repo, text: str, folder: str) -> list[str]:
    """The services that a text starts with Docker, or as a service of the system."""
    names = [first or second for first, second in _SYSTEM_SERVICE.findall(text)]
    for container in _DOCKER_RUN.findall(text.replace("\\\n", " ")):
        names += KNOWN_SERVER.findall(container)[-1:]
    for call in _COMPOSE_UP.finditer(text):
        started = [word for word in call[1].split() if word[0].isalpha()]
        # The bare command would not start the services of another file.
        if not started and not _NAMES_A_FILE.search(call[0]):
            started = _whole_compose_file(repo, call, folder)
        names += started
    return names


def _whole_compose_file(repo: Repo, call: re.Match[str], folder: str) -> list[str]:
    """A bare `docker compose up` as it is typed at the root, if its folder has a compose file."""
    for entered in _CHANGES_FOLDER.findall(call.string[: call.start()]):
        folder = join(folder, entered) if repo.is_folder(join(folder, entered)) else folder
    if not repo.locate(folder, *_COMPOSE_FILES):
        return []
    command = "docker compose up --build" if "--build" in call[1] else "docker compose up"
    return [typed_at_root(command, folder)]


def server_of_action(uses: str) -> str:
    """`redis`, given `owner/redis-github-action@v1`. Nothing for an action that starts none."""
    found = KNOWN_SERVER.search(uses.partition("/")[2].lower())
    return found[1] if found and not uses.startswith("./") else ""

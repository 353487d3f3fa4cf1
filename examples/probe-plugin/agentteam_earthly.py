"""An example probe plugin: the test and lint targets of an Earthfile."""

from collections.abc import Iterator

from agentteam.plugin import Evidence, Fact, Repo

KIND_OF_TARGET = {"test:": "test_command", "lint:": "lint_command"}


def probe(repo: Repo) -> Iterator[Fact]:
    for path in repo.find("/Earthfile"):
        yield Fact("task_runner", "earthly", (Evidence(path),))
        for number, line in enumerate(repo.text(path).splitlines(), 1):
            if kind := KIND_OF_TARGET.get(line.rstrip()):
                yield Fact(kind, f"earthly +{line.rstrip(': ')}", (Evidence(path, number),))

"""Docker and browsers, where the tests start them."""

import re
from collections.abc import Iterator, Sequence

from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.projects.components import components
from agentteam.probing.projects.dependencies import dependencies
from agentteam.probing.setup.lines import SetUpLine, program_of, words_after
from agentteam.probing.setup.suites import Suite
from agentteam.repo.repo import Repo, join

_PLAYWRIGHT = "Playwright browsers"
_DRIVE_A_BROWSER = ("karma", "wdio", "nightwatch", "testcafe", "web-test-runner", "wtr", "testem")
_STARTS_CONTAINERS = re.compile(r"testcontainers|dockertest|^pytest-(docker|databases)")
_USES_DOCKER = re.compile(r"docker[ -](compose|run)|testcontainers")
_RUNNER_CONFIGS = ("vitest.config.ts", "vitest.config.mts", "jest.config.js", "jest.config.ts")
_GLOBAL_SET_UP = re.compile(r"globalSetup: *(\[[^\]]*|.*)")


def equipment(suite: Suite, set_up: Sequence[SetUpLine]) -> Iterator[Fact]:
    """What the suite's command, its CI job and its dependencies show that it starts."""
    repo = suite.test.repo
    folder = suite.test.dir
    calls = [line for line in suite.calls if not line.is_conditional]
    for line in calls:
        if program_of(repo, line) in _DRIVE_A_BROWSER:
            yield Fact("test_equipment", "a browser", (line.evidence,), folder)
    if not any(installs_browsers(line) for line in [*set_up, *calls]):
        runs = [line for line in calls if words_after(repo, line, ["playwright test"]) is not None]
        for line in [*runs, *filter(installs_browsers, suite.ci_calls)]:
            yield Fact("test_equipment", _PLAYWRIGHT, (line.evidence,), folder)
    for manifest in _manifests_in(repo, [folder, *suite.folders]):
        if any(map(_STARTS_CONTAINERS.search, dependencies(repo, manifest))):
            yield Fact("test_equipment", "Docker", (Evidence(manifest),), folder)
    for place in suite.folders:
        for path in _global_set_ups(repo, place):
            if _USES_DOCKER.search(repo.text(path)):
                yield Fact("test_equipment", "Docker", (Evidence(path),), folder)


def _global_set_ups(repo: Repo, folder: str) -> list[str]:
    """The files that Vitest or Jest runs once before all tests."""
    paths = []
    for name in _RUNNER_CONFIGS:
        for setting in _GLOBAL_SET_UP.findall(repo.text(join(folder, name))):
            paths += [join(folder, path) for path in re.findall(r"\./[\w./-]+", setting)]
    return paths


def installs_browsers(line: SetUpLine) -> bool:
    return "playwright install" in " ".join(line.words)


def _manifests_in(repo: Repo, folders: Sequence[str]) -> list[str]:
    return [project.manifest for project in components(repo) if project.folder in folders]

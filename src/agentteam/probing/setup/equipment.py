"""Docker, browsers and a display, where the tests start them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from agentteam.probing.commands.tracing.trace import GUESSED, all_are
from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.guides.contributing import guide_texts
from agentteam.probing.projects.components import components
from agentteam.probing.projects.dependencies import dependencies
from agentteam.probing.projects.python_sources import offered, packages_in
from agentteam.probing.setup.lines import SetUpLine, program_of, words_after
from agentteam.probing.setup.suites import Suite
from agentteam.repo.repo import Repo, join

_PLAYWRIGHT = "Playwright browsers"
_BROWSER = "a browser"
_DISPLAY = "a display"
_INSTALLS_BROWSERS = re.compile(r"playwright(-core|@\S+|\.ps1|\S*/cli\.js)? install(?!-)")
# The packages with which a runner opens a browser.
_BROWSER_MODES = {
    "vitest": {"@vitest/browser-playwright": _PLAYWRIGHT, "@vitest/browser-webdriverio": _BROWSER},
}
_CHOOSES_TESTS = ("--project", "--config", "-c", "--dir", "--browser")
_DRIVE_A_BROWSER = ("karma", "wdio", "nightwatch", "testcafe", "web-test-runner", "wtr", "testem")
_STARTS_CONTAINERS = re.compile(r"testcontainers|dockertest|^pytest-(docker|databases)")
# In these, one call at the root runs the tests of every module.
_TEST_ALL_MODULES = ("dotnet", "maven", "gradle")
_USES_DOCKER = re.compile(r"docker[ -](compose|run)|testcontainers")
_ASKS_FOR_DOCKER = re.compile(
    r"(?i)\b(the tests|the test suite) (require|need|assume)s? (that )?\W{0,2}docker\b"
    r"|(?<!no )\bdocker\W{0,2} is (required|needed) (to run|for) (the )?(tests|test suite)\b"
)
_RUNNER_CONFIGS = ("vitest.config.ts", "vitest.config.mts", "jest.config.js", "jest.config.ts")
_GLOBAL_SET_UP = re.compile(r"globalSetup: *(\[[^\]]*|.*)")


def equipment(suite: Suite, set_up: Sequence[SetUpLine]) -> Iterator[Fact]:
    """What the suite's command, its CI job and its dependencies show that it starts."""
    calls = [line for line in suite.calls if not line.is_conditional]
    has_browsers = any(installs_browsers(line) for line in [*set_up, *calls])
    listed = _dependencies_of(suite)
    for name, evidence in chain(_browsers(suite, calls, listed), _display(suite)):
        if name != _PLAYWRIGHT or not has_browsers:
            yield Fact("test_equipment", name, (evidence,), suite.test.dir)
    paths = [path for name, path in listed.items() if _STARTS_CONTAINERS.search(name)]
    for place in suite.folders:
        set_ups = _global_set_ups(suite.test.repo, place)
        paths += [path for path in set_ups if _USES_DOCKER.search(suite.test.repo.text(path))]
    # A script in which no runner shows, and which calls Docker, runs its tests in there.
    if all_are(GUESSED, suite.test.work):
        paths += [one.evidence.path for one in suite.calls if one.words[0].startswith("docker")]
    if suite.test.dir == ".":
        repo = suite.test.repo
        guides = guide_texts(repo) | {path: repo.skim(path) for path in repo.find("/readme.*")}
        paths += [path for path, text in guides.items() if _ASKS_FOR_DOCKER.search(text)]
    for path in paths:
        yield Fact("test_equipment", "Docker", (Evidence(path),), suite.test.dir)


def installs_browsers(line: SetUpLine) -> bool:
    return bool(_INSTALLS_BROWSERS.search(" ".join(line.words)))


def _browsers(
    suite: Suite, calls: Sequence[SetUpLine], listed: Mapping[str, str]
) -> Iterator[tuple[str, Evidence]]:
    repo = suite.test.repo
    for line in calls:
        program = program_of(repo, line)
        runs_playwright = words_after(repo, line, ["playwright test"]) is not None
        if runs_playwright or program in _DRIVE_A_BROWSER:
            # Electron comes with the dependencies, and opens a window.
            if "electron" in listed:
                yield _DISPLAY, line.evidence
            else:
                yield _PLAYWRIGHT if runs_playwright else _BROWSER, line.evidence
        runs_all = not any(word.startswith(_CHOOSES_TESTS) for word in line.words[1:])
        for name, need in _BROWSER_MODES.get(program, {}).items():
            if runs_all and name in listed:
                yield need, Evidence(listed[name])
    for line in filter(installs_browsers, suite.ci_calls):
        yield _PLAYWRIGHT, line.evidence


def _display(suite: Suite) -> Iterator[tuple[str, Evidence]]:
    for job in suite.jobs[:1]:
        if "xvfb" in f"{job.step.run} {job.step.uses}".lower():
            yield _DISPLAY, job.step.evidence


def _dependencies_of(suite: Suite) -> dict[str, str]:
    """Each package that the suite's projects list anywhere, with the project's manifest."""
    repo = suite.test.repo
    listed: dict[str, str] = {}
    folders = (suite.test.dir, *suite.folders)
    for project in components(repo):
        is_module = project.ecosystem in _TEST_ALL_MODULES and project.workspace in suite.folders
        if project.folder in folders or is_module:
            names = set(dependencies(repo, project.manifest))
            if project.ecosystem == "python":
                names |= packages_in(repo, project.folder, offered(repo, project.folder))
            listed |= dict.fromkeys(sorted(names), project.manifest)
    return listed


def _global_set_ups(repo: Repo, folder: str) -> list[str]:
    """The files that Vitest or Jest runs once before all tests."""
    paths = []
    for name in _RUNNER_CONFIGS:
        for setting in _GLOBAL_SET_UP.findall(repo.text(join(folder, name))):
            paths += [join(folder, path) for path in re.findall(r"\./[\w./-]+", setting)]
    return paths

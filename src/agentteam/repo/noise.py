"""Folders that say nothing about the project: vendored code, fixtures, examples, agent set-ups."""

import re
from functools import cache

from agentteam import layout
from agentteam.footprints import agent_setup_folders

NOISE_FOLDERS = frozenset(
    {
        # Other people's code, and what tools install or cache
        "node_modules",
        "bower_components",
        "vendor",
        "vendored",
        "_vendor",
        "third_party",
        "third-party",
        "thirdparty",
        "3rdparty",
        "pods",
        "site-packages",
        ".venv",
        "venv",
        ".yarn",
        ".terraform",
        "__pycache__",
        # What tests work on
        "fixture",
        "fixtures",
        "__fixtures__",
        "test-fixtures",
        "test_fixtures",
        "testdata",
        "test-data",
        "test_data",
        "__snapshots__",
        "__mocks__",
        # Projects to learn or start from
        "example",
        "examples",
        "sample",
        "samples",
        "demo",
        "demos",
        "playground",
        "playgrounds",
        "template",
        "templates",
        "starters",
        "boilerplate",
    }
)

# A JVM source root. Below it, `com/example/demo` is a package name.
_PACKAGE_ROOT = re.compile(
    r"(?:^|/)src/(?:[^/]+/)?(?:java|kotlin|scala|groovy|clojure|com|org)(?:/|$)"
)
# Deeper down, these are as often the project's own modules.
_TOP_LEVEL_DEPENDENCIES = re.compile(r"(deps|extern|externals?)/")
# Outside the tests, a folder called `mocks` is as often the project's own module.
_TEST_MOCKS = re.compile(r"tests?/(?:.*/)?mocks/")
# What an `npm create` package copies into new projects.
_SCAFFOLD = re.compile(r"(?:^|/)create-[^/]+/(template-[^/]+)")


def is_ours(path: str) -> bool:
    """Whether the file is state that agentteam keeps.

    No pattern ever finds such a file, or a second run would differ from the first.
    """
    is_settings = path in (layout.SETTINGS, layout.LOCAL_SETTINGS)
    return is_settings or path == layout.MANIFEST or path.startswith(f"{layout.HOME}/")


def noise_in(folder: str) -> frozenset[str]:
    """The names that make a folder noise. Empty for a folder of the project's own."""
    # This runs for every folder, so a quick look for a word comes before the slower patterns.
    folder = folder.lower()
    if "src/" in folder and (package_root := _PACKAGE_ROOT.search(folder)):
        folder = folder[: package_root.start()]
    names = set()
    for name in folder.split("/"):
        is_placeholder = "{{" in name  # As in a cookiecutter template.
        if name in NOISE_FOLDERS or is_placeholder:
            names.add(name)
    if dependencies := _TOP_LEVEL_DEPENDENCIES.match(folder):
        names.add(dependencies[1])
    if _TEST_MOCKS.match(folder):
        names.add("mocks")
    if "create-" in folder and (scaffold := _SCAFFOLD.search(folder)):
        names.add(scaffold[1])
    if setup := _agent_setup_pattern().search(f"/{folder}/"):
        names.update(setup[1].split("/"))
    return frozenset(names)


@cache
def _agent_setup_pattern() -> re.Pattern[str]:
    """A pattern for any client's folder of agents or skills, between two slashes."""
    choices = "|".join(re.escape(folder.lower()) for folder in agent_setup_folders())
    return re.compile(f"/({choices})/")

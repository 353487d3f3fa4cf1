"""Folders whose files say nothing about the project: vendored code, fixtures, examples, and agent set-ups."""

import re

from agentteam import layout

NOISE_FOLDERS = frozenset(
    {
        "node_modules",
        "bower_components",
        "vendor",
        "vendored",
        "_vendor",
        "third_party",
        "third-party",
        "thirdparty",
    }
    | {"3rdparty", "pods", "site-packages", ".venv", "venv", ".yarn", ".terraform", "__pycache__"}
    | {
        "fixture",
        "fixtures",
        "__fixtures__",
        "test-fixtures",
        "test_fixtures",
        "testdata",
        "test-data",
        "test_data",
    }
    | {
        "__snapshots__",
        "example",
        "examples",
        "sample",
        "samples",
        "demo",
        "demos",
        "playground",
        "playgrounds",
    }
    | {"template", "templates", "starters", "boilerplate", "__mocks__"}
)

# Below a source root, `com/example/demo` is a package name.
_PACKAGE_ROOT = re.compile(
    r"(?:^|/)src/(?:[^/]+/)?(?:java|kotlin|scala|groovy|clojure|com|org)(?:/|$)"
)
# Deeper down, these are as often the project's own modules. So is `mocks`, outside the tests.
_BY_PLACE = re.compile(r"^(deps|extern|externals?)/|^tests?/(?:.*/)?(mocks)/")
# What an `npm create` package copies into new projects.
_SCAFFOLD = re.compile(r"(?:^|/)create-[^/]+/(template-[^/]+)")
_AGENT_SETUP = re.compile(
    r"(?:^|/)\.(?:claude|agents|codex|opencode|gemini|cursor|github)/(?:agents|skills)(?:/|$)"
)


def is_ours(path: str) -> bool:
    """State that agentteam keeps. No pattern ever finds it, or a second run would differ from the first."""
    return path.startswith(f"{layout.HOME}/") or path in (layout.MANIFEST, layout.SETTINGS)


def noise_in(folder: str) -> frozenset[str]:
    """The names that make a folder noise. Empty for a folder of the project's own."""
    folder = folder.lower()
    if "src/" in folder and (package_root := _PACKAGE_ROOT.search(folder)):
        folder = folder[: package_root.start()]
    names = {name for name in folder.split("/") if name in NOISE_FOLDERS or "{{" in name}
    if placed := _BY_PLACE.match(folder):
        names.add(placed[1] or placed[2])
    if "create-" in folder and (scaffold := _SCAFFOLD.search(folder)):
        names.add(scaffold[1])
    if "." in folder and (setup := _AGENT_SETUP.search(folder)):
        names.update(setup[0].strip("/").split("/"))
    return frozenset(names)

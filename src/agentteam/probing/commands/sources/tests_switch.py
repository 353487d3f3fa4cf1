"""The options without which CMake or Meson defines no tests."""

import re

from agentteam.repo.repo import Repo, join

# `option('build_tests', type: 'boolean', value: false)`, up to the next option.
_MESON_TEST_OPTION = re.compile(
    r"(?ims)^[ \t]*option *\(\s*'"
    r"(?P<name>(?:(?:build|enable|with)[_-]?)?(?:unit[_-]?)?test(?:s|ing)?(?:[_-]enabled?)?)'"
    r"(?P<settings>.*?)(?=^[ \t]*option *\(|\Z)"
)
_IS_OFF = re.compile(r"\bvalue\s*:\s*'?(false|disabled)\b")
_TURNED_ON = {"false": "true", "disabled": "enabled"}
# `option(FOO_BUILD_TESTS "Build the tests" OFF)`. A dependent option then lists its conditions.
_CMAKE_OPTION = re.compile(
    r"(?i)\b(?:cmake_dependent_)?option *\(\s*(?P<name>\w+)"
    r'\s+"[^"]*"\s*(?P<default>\w*)\s*(?:\)|"(?P<conditions>[^"]*)")'
)
_CMAKE_NAME_FOR_TESTS = re.compile(r"(?i)(\w*(BUILD|ENABLE|WITH)_|[a-z0-9]+_)?TEST(S|ING)?")


def cmake_test_options(repo: Repo, folder: str) -> str:
    """Return the options that turn the tests on, where they are off unless asked for."""
    options = list(_CMAKE_OPTION.finditer(repo.text(join(folder, "CMakeLists.txt"))))
    off = {option["name"] for option in options if option["default"].upper() in ("OFF", "")}
    for option in options:
        if _CMAKE_NAME_FOR_TESTS.fullmatch(option["name"]):
            conditions = (option["conditions"] or "").split(";")
            needed = [*map(str.strip, conditions), option["name"]]
            return "".join(f" -D{name}=ON" for name in needed if name in off)
    return ""


def meson_test_options(repo: Repo, folder: str) -> str:
    """Return the options that turn the tests on, where they are off unless asked for."""
    path = repo.locate(folder, "meson.options", "meson_options.txt")
    if path is None:
        return ""
    options = ""
    for option in _MESON_TEST_OPTION.finditer(repo.text(path)):
        if off := _IS_OFF.search(option["settings"]):
            options += f" -D{option['name']}={_TURNED_ON[off[1]]}"
    return options

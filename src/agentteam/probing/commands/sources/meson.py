"""The option without which Meson defines no tests, so that `meson test` passes with none."""

import re

from agentteam.repo.repo import Repo

# `option('build_tests', type: 'boolean', value: false)`, up to the next option.
_TEST_OPTION = re.compile(
    r"(?ims)^[ \t]*option *\(\s*'"
    r"(?P<name>(?:(?:build|enable|with)[_-]?)?(?:unit[_-]?)?test(?:s|ing)?(?:[_-]enabled?)?)'"
    r"(?P<settings>.*?)(?=^[ \t]*option *\(|\Z)"
)
_IS_OFF = re.compile(r"\bvalue\s*:\s*'?(false|disabled)\b")
_TURNED_ON = {"false": "true", "disabled": "enabled"}


def meson_test_options(repo: Repo, folder: str) -> str:
    """Return the options that turn the tests on, where they are off unless asked for."""
    path = repo.locate(folder, "meson.options", "meson_options.txt")
    if path is None:
        return ""
    options = ""
    for option in _TEST_OPTION.finditer(repo.text(path)):
        if off := _IS_OFF.search(option["settings"]):
            options += f" -D{option['name']}={_TURNED_ON[off[1]]}"
    return options

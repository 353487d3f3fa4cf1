"""Commands that run another command: `timeout 60 uv run pytest` is `pytest`."""

import re
from typing import NamedTuple

from agentteam.runtime.guard.arguments import Arguments, program_of
from agentteam.runtime.guard.packages import PACKAGE_MANAGERS, manager_call

_UV = """--directory --project --package --extra --group --only-group --python -p --env-file | -q --quiet --frozen
    --locked --no-sync --offline --all-extras --all-groups --all-packages --dev --no-dev --no-default-groups --active
    --isolated --no-project --exact"""
# Each row: the options that take a value, `|`, the other harmless options, and after another `|` the options with a
# value that make it do more than wrap.
_WRAPPERS = {
    "env": "-u -C --unset --chdir | -i",
    "timeout": "-k -s --kill-after --signal | --foreground --preserve-status -v",
    "time": "-f | -p -v -l | -o",
    "nice": "-n |",
    "stdbuf": "-i -o -e |",
    "command": "| -p",
    "builtin": "|",
    "exec": "|",
    "nohup": "|",
    "setsid": "|",
    "sudo": "| | -u -g",
    "doas": "| | -u",
    "watch": "-n |",
    "xvfb-run": "| -a",
    "cross-env": "|",
    "dotenv": "-e -f |",
    "corepack": "|",
    "uv run": f"{_UV} | --with --with-requirements",
    "uvx": "-p --python | -q | --from --with",
    "uv tool run": "-p --python | -q | --from --with",
    "pipx run": "| | --spec",
    "poetry run": "|",
    "pdm run": "|",
    "pipenv run": "|",
    "rye run": "|",
    "hatch run": "|",
    "pixi run": "-e --environment | --frozen --locked",
    "conda run": "-n --name | --no-capture-output",
    "bundle exec": "|",
    "composer exec": "|",
    "npx": "| -y --yes --no --no-install --offline | -p --package",
    "bunx": "| --bun",
    "npm exec": "| -y --yes --no | -p --package",
    "pnpm exec": "|",
    "pnpm dlx": "|",
    "yarn exec": "|",
    "yarn dlx": "|",
    "devbox run": "| -q",
    "mise exec": "|",
    "mise x": "|",
    "direnv exec": "|",
    "coverage run": "--source --rcfile --omit --include | -m -p -a --branch",
}
_WITH_AN_OPERAND = ("timeout", "direnv exec")
_CHANGE_FOLDER = "-C --chdir --directory"
_SCRIPT_HOSTS = {"php": ("artisan", "phpunit", "phpstan", "pest"), "python": ("manage.py",)}


class Wrapped(NamedTuple):
    words: list[str]
    env: dict[str, str]
    folder: str = ""
    plain: bool = True
    """The wrapper adds nothing of its own."""


def unwrap(words: list[str]) -> Wrapped | None:
    program, rest = re.sub(r"^(python|pypy)[\d.]*$|^py$", "python", program_of(words[0])), words[1:]
    if program == "python" or program in _SCRIPT_HOSTS:
        return _hosted(program, rest)
    if program == "nix" and rest[:1] in (["develop"], ["shell"]):
        start = next(
            (index for index, word in enumerate(rest) if word in ("-c", "--command")), len(rest)
        )
        return Wrapped(rest[start + 1 :], {}) if rest[start + 1 :] else None
    folder = ""
    if program in PACKAGE_MANAGERS:
        folder, rest = manager_call(program, rest)
    name = next(
        (n for size in range(3) if (n := " ".join([program, *rest[:size]])) in _WRAPPERS), None
    )
    if name is None:
        return None
    valued, harmless, risky = (*_WRAPPERS[name].split("|"), "")[:3]
    arguments = Arguments(rest[name.count(" ") :], f"{valued} {risky}", in_order=True)
    inner, env = arguments.operands[name in _WITH_AN_OPERAND :], {}
    while inner and re.match(r"\w+=", inner[0]):
        variable, _, env[variable] = inner.pop(0).partition("=")
    if name in ("env", "watch") and len(inner) == 1:
        inner = inner[0].split()  # `env -S 'git push'`
    if not inner or (name == "command" and arguments.has("-v -V")):
        return None
    plain = arguments.only(f"{valued} {harmless}") and name not in ("sudo", "doas", "nohup")
    folders = [value for option, value in arguments.options if option in _CHANGE_FOLDER.split()]
    return Wrapped(inner, env, folders[-1] if folders else folder, plain)


def _hosted(program: str, words: list[str]) -> Wrapped | None:
    """`python -m pytest`, `python manage.py` and `php artisan`."""
    start = 0
    while (
        program == "python"
        and start < len(words)
        and re.fullmatch(r"-[BEIOsSu]+|-[WX].*", words[start])
    ):
        start += 2 if words[start] in ("-W", "-X") else 1
    words = words[start:]
    if program == "python" and words[:1] == ["-m"] and words[1:]:
        return Wrapped([words[1].replace("_", "-"), *words[2:]], {})
    return Wrapped(words, {}) if words and program_of(words[0]) in _SCRIPT_HOSTS[program] else None

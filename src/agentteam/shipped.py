"""The built-in roles, workflows, probe rows and tools, compiled from YAML to plain data.

A wheel holds what `hatch_build.py` compiled. A checkout compiles on first use, and keeps the result
until a source file changes. The hook imports this module, so it imports nothing costly.
"""

from __future__ import annotations

import json
import os
import time

# Each name that `compiled` takes, and the module whose `compile_shipped()` makes its data.
COMPILERS = {
    "library": "agentteam.team.library",  # roles.yaml and workflows.yaml
    "templates": "agentteam.team.tuning",  # the Jinja in roles.yaml
    "rows": "agentteam.probing.rows.reading",  # probes/*.yaml
    "tools": "agentteam.commands.reading",  # probes/tools/*.yaml
}

_PACKAGE = os.path.dirname(os.path.abspath(__file__))
_WHEEL_DATA = os.path.join(_PACKAGE, "data")
_IS_WHEEL = os.path.isdir(_WHEEL_DATA)
_CHECKOUT = os.path.dirname(os.path.dirname(_PACKAGE))
_CACHE = os.path.join(_CHECKOUT, ".shipped_cache")

# Nothing is cached if a source changed after this moment. This process may be running the code from
# before that change, and a file system's clock can take two seconds to tell two edits apart.
_SETTLED_BEFORE = time.time() - 2

TYPE_CHECKING = False  # Saves the import of `typing`.
if TYPE_CHECKING:
    from pathlib import Path
    from typing import Any

    DATA: Path
    """The folder that holds roles.yaml, workflows.yaml, the schemas and probes/."""
else:

    def __getattr__(name):
        """`DATA`, made when it is asked for, so that the hook does not import `pathlib`."""
        if name != "DATA":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from pathlib import Path

        return Path(_WHEEL_DATA if _IS_WHEEL else _CHECKOUT)


def compiled(name: str) -> Any:
    """The data for a name in `COMPILERS`. Every call reads it anew, so keep what you get."""
    if _IS_WHEEL:
        with open(os.path.join(_WHEEL_DATA, "compiled", f"{name}.json"), "rb") as file:
            return json.load(file)
    return _from_checkout(name)


def compile_to_json(name: str) -> str:
    """The JSON text for a name in `COMPILERS`, made from the sources as they are now."""
    from importlib import import_module

    data = import_module(COMPILERS[name]).compile_shipped()
    return json.dumps(data, separators=(",", ":"))


def _from_checkout(name: str) -> Any:
    """The cached data if no source has changed since it was made, and otherwise new data."""
    # The state is taken first, so that an edit made while we compile outdates the result.
    state, last_change = _state_of_sources()
    cache_file = os.path.join(_CACHE, name)
    try:
        with open(cache_file, encoding="ascii") as file:
            if file.readline() == f"{state}\n":
                return json.load(file)
    except (OSError, ValueError):
        pass  # The cache is missing or was cut short.
    text = compile_to_json(name)
    if last_change < _SETTLED_BEFORE:
        _write_cache(cache_file, f"{state}\n{text}")
    return json.loads(text)


def _state_of_sources() -> tuple[str, float]:
    """A line that changes when a source is edited, added or removed, and when that last was."""
    entries = []
    last_change = 0.0
    for path in _source_files():
        try:
            status = os.stat(path)
        except FileNotFoundError:
            continue
        # `cp -p` and `tar` can set the modification time back, but not the change time.
        entries.append((path, status.st_size, status.st_mtime_ns, status.st_ctime_ns))
        last_change = max(last_change, status.st_mtime, status.st_ctime)
    return json.dumps(sorted(entries)), last_change


def _source_files() -> list[str]:
    """The shipped YAML and every module of the package, since a compiler may import any of them."""
    paths = [os.path.join(_CHECKOUT, "roles.yaml"), os.path.join(_CHECKOUT, "workflows.yaml")]
    for top in (os.path.join(_CHECKOUT, "probes"), _PACKAGE):
        for folder, subfolders, names in os.walk(top):
            if "__pycache__" in subfolders:
                subfolders.remove("__pycache__")
            for name in names:
                paths.append(os.path.join(folder, name))
    return paths


def _write_cache(path: str, text: str) -> None:
    """Replace the file in one step, since other processes may be reading or writing it."""
    from contextlib import suppress

    draft = f"{path}.{os.urandom(8).hex()}"
    with suppress(OSError):  # A read-only checkout compiles every time.
        os.makedirs(_CACHE, exist_ok=True)
        with open(draft, "w", encoding="ascii") as file:
            file.write(text)
        os.replace(draft, path)

"""Reading the fixtures: what a release stored, and what it printed."""

import json
from pathlib import Path

FIXTURES = Path(__file__).parent / "fixtures/0.1.0"
ABSENT = object()


def fixture(name):
    return json.loads((FIXTURES / f"{name}.json").read_bytes())


def unpack(name, folder):
    """Write out a fixture that holds text by path, and return the folder."""
    for path, text in fixture(name).items():
        file = folder / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text.encode())
        file.chmod(0o644)  # A run's tree.json records modes, so the umask must not decide them.
    return folder


def replace_in(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert old in text, file
    file.write_text(text.replace(old, new, 1), encoding="utf-8")


def field_types(values, path="$"):
    """The names of the types at each path of some JSON values, such as `$.files[].role`.

    A field that only some objects of a list have also gets the type `absent`.
    """
    types = {path: set()}
    objects = []
    items = []
    for value in values:
        types[path].add("absent" if value is ABSENT else type(value).__name__)
        if isinstance(value, dict):
            objects.append(value)
        elif isinstance(value, list):
            items.extend(value)
    if items:
        types.update(field_types(items, f"{path}[]"))
    for key in sorted(set().union(*objects)):
        children = [each.get(key, ABSENT) for each in objects]
        types.update(field_types(children, f"{path}.{key}"))
    return types

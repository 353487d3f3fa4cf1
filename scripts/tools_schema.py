"""Print the JSON Schema of `.agentteam/tools.yaml`, from the records in commands/model.py.

python scripts/tools_schema.py > tools.schema.json
"""

import ast
import inspect
import json
from itertools import pairwise
from typing import Any, get_origin

from agentteam.commands.effects import MEANINGS
from agentteam.commands.model import RECORD_OF_KEY, CatalogueFile
from agentteam.commands.reading import annotations_of

_JSON_TYPES = {bool: "boolean", int: "integer"}


def schema() -> dict[str, Any]:
    definitions = {kind.__name__: _record_schema(kind) for kind in RECORD_OF_KEY.values()}
    effects = [{"const": name, "description": meaning} for name, meaning in MEANINGS.items()]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "agentteam tools",
        **_record_schema(CatalogueFile),
        "$defs": {**definitions, "Effect": {"anyOf": effects}},
    }


def _record_schema(kind: Any) -> dict[str, Any]:
    descriptions = _field_descriptions(kind)
    properties = {}
    for key, annotation in annotations_of(kind).items():
        properties[key] = {"description": descriptions[key], **_value_schema(key, annotation)}
    return {
        "description": " ".join(kind.__doc__.split()),
        "type": "object",
        "additionalProperties": False,
        "required": [key for key in kind._fields if key not in kind._field_defaults],
        "properties": properties,
    }


def _value_schema(key: str, annotation: Any) -> dict[str, Any]:
    if key in RECORD_OF_KEY:
        item = {"$ref": f"#/$defs/{RECORD_OF_KEY[key].__name__}"}
    elif key == "does":
        item = {"$ref": "#/$defs/Effect"}
    else:
        item = {"type": _JSON_TYPES.get(annotation, "string")}
    if get_origin(annotation) is tuple:
        # One value on its own is a list of one.
        return {"anyOf": [{"type": "array", "items": item}, item]}
    return item


def _field_descriptions(kind: Any) -> dict[str, str]:
    """The text below each field, which Python keeps nowhere but in the source."""
    descriptions = {}
    (definition,) = ast.parse(inspect.getsource(kind)).body
    for field, below in pairwise(definition.body):
        if isinstance(field, ast.AnnAssign):
            descriptions[field.target.id] = below.value.value
    return descriptions


if __name__ == "__main__":
    print(json.dumps(schema(), indent=2))

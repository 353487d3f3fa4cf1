"""Validating the catalogue's YAML, and turning it into the plain data that `Catalogue` takes.

The build does this for the shipped files, and `init` and `update` for `.agentteam/tools.yaml`.
"""

import os
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, get_origin, get_type_hints

from agentteam import layout, shipped
from agentteam.commands.catalogue import packed
from agentteam.commands.effects import MEANINGS
from agentteam.commands.model import (
    FAILURE_MEANINGS,
    RECIPE_JOBS,
    RECORD_OF_KEY,
    CatalogueFile,
    Failure,
    Generator,
    Install,
    Preparation,
    Recipe,
    TestFileRule,
)
from agentteam.commands.tool_model import OPERAND_USES, Files, Sign, SingleTest, Tool, Usual
from agentteam.errors import AgentteamError
from agentteam.repo.fields import Fields
from agentteam.repo.index import compile_pattern
from agentteam.repo.reading import read_inside, read_text
from agentteam.repo.yaml_reader import parse_yaml
from agentteam.text import printable

# A repository's rules are copied into policy.json, which the hook reads on every call of a role.
MAX_OWN_CHARACTERS = 100_000
MAX_TEXT_LENGTH = 500

# What a usual command may hold between braces. docs/catalogue.md says what each becomes.
PLACEHOLDERS = (
    "bin",
    "exec",
    "file",
    "folder",
    "framework",
    "fvm",
    "gradle",
    "meson_tests",
    "mill",
    "module",
    "mvn",
    "phase",
    "pre_commit",
    "run",
    "solution",
    "sphinx_output",
    "test_option",
    "workspace",
)
_SIGN_KINDS = ("file", "test_file", "dependency", "package_manager")


def shipped_files() -> dict[str, dict[str, Any]]:
    """The data of each built-in file, by its name."""
    files = {}
    for path in sorted((shipped.DATA / "probes" / "tools").glob("*.yaml")):
        name = f"probes/tools/{path.name}"
        files[path.stem] = parse_catalogue(read_text(path, name), name, built_in=True)
    return files


def compile_shipped() -> dict[str, Any]:
    """All the built-in files as one, without the examples that only tests need."""
    merged: dict[str, list[Any]] = {}
    for data in shipped_files().values():
        for key, entries in data.items():
            merged.setdefault(key, []).extend(_without_examples(entries))
    return packed(merged)


def own_tools(root: Path) -> dict[str, Any]:
    """The data of the repository's `.agentteam/tools.yaml`. It is empty if there is none."""
    if not os.path.lexists(root / layout.OWN_TOOLS):
        return {}
    text = read_inside(root, layout.OWN_TOOLS)
    if len(text) > MAX_OWN_CHARACTERS:
        raise AgentteamError(
            f"is over the limit of {MAX_OWN_CHARACTERS:,} characters",
            path=layout.OWN_TOOLS,
            hint="Keep the tools that this repository uses.",
        )
    return parse_catalogue(text, layout.OWN_TOOLS)


def parse_catalogue(text: str, path: str, *, built_in: bool = False) -> dict[str, Any]:
    """The plain data of one file. A fault in it is an error that gives its line."""
    document = parse_yaml(text, path, strict=True)
    if document is None:
        return {}
    return read_catalogue(Fields(document, path, "the file"), built_in=built_in)


def read_catalogue(fields: Fields, *, built_in: bool = False) -> dict[str, Any]:
    """The plain data of a whole file's mapping, or of a library's `catalogue`."""
    return _read_record(CatalogueFile, fields, built_in)


def joined(catalogues: Sequence[dict[str, Any]]) -> dict[str, Any]:
    """Several catalogues as one, in which the rules of a later one are tried first."""
    sections: dict[str, list[Any]] = {}
    for catalogue in reversed(catalogues):
        for key, entries in catalogue.items():
            sections.setdefault(key, []).extend(entries)
    return sections


def _read_record(kind: Any, fields: Fields, built_in: bool) -> dict[str, Any]:
    fields.only(*kind._fields)
    data: dict[str, Any] = {}
    for key, annotation in annotations_of(kind).items():
        if kind is Failure and key in ("match", "not_match"):
            data[key] = list(fields.texts(key))  # Output can have several lines.
        elif key in fields:
            data[key] = _read_value(fields, key, annotation, built_in)
        elif key not in kind._field_defaults:
            fields.require(key)
    _check_record(kind, fields, data, built_in)
    return data


def _check_record(kind: Any, fields: Fields, data: dict[str, Any], built_in: bool) -> None:
    """Check what the types of the fields cannot say, and put each choice into `data`."""
    if kind is Tool and not data["programs"]:
        raise fields.error("programs", "'programs' is empty", "Name the tool's command.")
    if kind is Sign:
        _check_sign(fields)
    elif kind is Files and data["operands"] not in OPERAND_USES:
        hint = f"Choose from: {', '.join(OPERAND_USES)}."
        raise fields.error("operands", f"unknown use '{data['operands']}'", hint)
    elif kind is Failure:
        if "matches" not in fields:
            fields.require("contains")
        data["means"] = fields.choice("means", FAILURE_MEANINGS)
    elif kind is Usual:
        _check_usual(fields)
    elif kind in (SingleTest, Install, Preparation, Generator, Recipe) and "run" in fields:
        _check_placeholders(fields)
    if kind in (Generator, Recipe):
        _check_patterns(fields)
    if kind is Recipe:
        data["job"] = fields.choice("job", RECIPE_JOBS)
    if not built_in:
        _refuse_regexes(kind, fields)


def _refuse_regexes(kind: Any, fields: Fields) -> None:
    """Refuse a repository's regular expression, which could keep the probe busy for ever."""
    hint = "State the fact under [facts] in the config instead."
    if kind in (Sign, TestFileRule, Failure):
        hint = "Use 'contains'."
    for key in fields:
        has_value = key in fields  # A key that is left empty does not count.
        if key.endswith("matches") and has_value:
            raise fields.error(key, f"only the built-in catalogue may use '{key}'", hint)


def _read_value(fields: Fields, key: str, annotation: Any, built_in: bool) -> Any:
    nested = RECORD_OF_KEY.get(key)
    is_list = get_origin(annotation) is tuple
    if nested and is_list:
        entries = []
        for item in fields.items(key):
            entry = fields.nested(key, item, f"an entry of '{key}'")
            entries.append(_read_record(nested, entry, built_in))
        return entries
    if nested:
        return _read_record(nested, fields.section(key), built_in)
    if key == "does":
        return list(fields.names(key, "effect", MEANINGS))
    if key == "changes" and fields.text(key) not in MEANINGS:
        hint = f"Choose from: {', '.join(MEANINGS)}."
        raise fields.error(key, "'changes' must be an effect", hint)
    if is_list:
        return [_checked_text(fields, key, text) for text in fields.texts(key)]
    if annotation is bool:
        return fields.flag(key)
    if annotation is int:
        return fields.number(key)
    return _checked_text(fields, key, fields.text(key))


def _checked_text(fields: Fields, key: str, text: str) -> str:
    """The text, which may end up in a prompt as a command and so must be one plain line."""
    if not text.strip() or "\n" in text or printable(text) != text:
        raise fields.error(key, f"'{key}' must be one line of text", "Write it on one line.")
    if len(text) > MAX_TEXT_LENGTH:
        cause = f"'{key}' is over the limit of {MAX_TEXT_LENGTH} characters"
        raise fields.error(key, cause, "Shorten it.")
    return text


def _check_sign(fields: Fields) -> None:
    given = [key for key in _SIGN_KINDS if key in fields]
    if len(given) != 1:
        raise fields.error("file", f"a sign needs exactly one of: {', '.join(_SIGN_KINDS)}")


def _check_usual(fields: Fields) -> None:
    if "when" not in fields and "ecosystem" not in fields:
        cause = "the command would be offered in every repository"
        raise fields.error("run", cause, "Give it 'when' or 'ecosystem'.")
    _check_placeholders(fields)


def _check_patterns(fields: Fields) -> None:
    for key in ("config", "outputs", "source", "patterns"):
        for pattern in fields.texts(key):
            try:
                compile_pattern(pattern)
            except ValueError as error:
                raise fields.error(key, f"'{pattern}' is no usable pattern: {error}") from None


def _check_placeholders(fields: Fields) -> None:
    for name in re.findall(r"\{(\w+)\}", fields.text("run")):
        if name not in PLACEHOLDERS:
            hint = f"Choose from: {', '.join(PLACEHOLDERS)}."
            raise fields.error("run", f"unknown placeholder '{{{name}}}'", hint)


@cache
def annotations_of(kind: Any) -> dict[str, Any]:
    """The type of each field of a record."""
    return get_type_hints(kind)


def _without_examples(data: Any) -> Any:
    if isinstance(data, list):
        return [_without_examples(item) for item in data]
    if not isinstance(data, dict):
        return data
    kept = {key: _without_examples(value) for key, value in data.items() if key != "not_match"}
    # The guard trusts any other rule only for its examples, so those have to stay.
    if data.get("any_arguments") or "does" not in data:
        kept.pop("match", None)
    return kept

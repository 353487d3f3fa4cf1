"""The role library: the built-in one, then the copied `--library`, then the repository's own."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from agentteam import shipped
from agentteam.errors import AgentteamError, closest
from agentteam.repo.fields import Fields
from agentteam.repo.reading import read_text
from agentteam.repo.yaml_reader import parse_yaml
from agentteam.team.model import EVERY_ROLE, Library, Role, Workflow
from agentteam.team.role_entry import apply_entry
from agentteam.team.workflow_entry import parse_workflows

MAX_ROLES = 500
MAX_EXTENDS_CHAIN = 16


class Layer(NamedTuple):
    """The text of one library, and the path that errors should name."""

    path: str
    text: str


def load_library(layers: Sequence[Layer] = ()) -> Library:
    """The built-in roles and workflows with `layers` laid over them, the last on top."""
    documents = [Fields(data, path, "a library") for path, data in _built_in().items()]
    for layer in layers:
        documents.append(_document(layer))
    entries = _entries_by_name(documents)
    roles: dict[str, Role] = {}
    for name in entries:
        _resolve(name, entries, roles, ())
    workflows: dict[str, Workflow] = {}
    for document in documents:
        if "workflows" in document:
            workflows |= parse_workflows(document.data["workflows"], document.path, roles)
    # A parent is resolved before its children, but roles are listed as they were written.
    return Library({name: roles[name] for name in entries}, workflows)


def compile_shipped() -> dict[str, Any]:
    """The data of the built-in files, by the path that errors name, for `shipped.compiled`."""
    documents = {}
    for name in ("roles.yaml", "workflows.yaml"):
        path = f"built-in {name}"
        documents[path] = parse_yaml(read_text(shipped.DATA / name, name), path, strict=True)
    return documents


@cache
def _built_in() -> Any:
    return shipped.compiled("library")


def _document(layer: Layer) -> Fields:
    """The top-level mapping of a library."""
    data = parse_yaml(layer.text, layer.path, strict=True)
    if data is None:  # The file is empty, or all comments.
        data = {}
    document = Fields(data, layer.path, "a library", line=1)
    document.only("roles", "workflows", "format")
    if document.number("format", 1) > 1:
        raise document.error("format", "was written for a newer agentteam", "Upgrade agentteam.")
    return document


def _entries_by_name(documents: list[Fields]) -> dict[str, list[Fields]]:
    """Each role's entries, one for every library that names it, the lowest layer first."""
    entries: dict[str, list[Fields]] = {}
    for document in documents:
        listed = document.data.get("roles")
        if listed and not isinstance(listed, list):
            hint = "Start each role with '- name:'."
            raise document.error("roles", "'roles' must be a list", hint)
        for item in document.items("roles"):
            entry = document.nested("roles", item, "a role")
            name = entry.slug("name")
            entry.what = f"the role '{name}'"
            if name == EVERY_ROLE:
                cause = f"'{name}' stands for every role in the config"
                raise entry.error("name", cause, "Choose another name.")
            earlier = entries.setdefault(name, [])
            if earlier and earlier[-1].path == entry.path:
                cause = f"{entry.what} is already defined on line {earlier[-1].line}"
                raise entry.error("name", cause, "Keep one.")
            earlier.append(entry)
        if len(entries) > MAX_ROLES:
            raise document.error("roles", f"has more than the limit of {MAX_ROLES} roles")
    return entries


def _resolve(
    name: str, entries: dict[str, list[Fields]], roles: dict[str, Role], children: tuple[str, ...]
) -> Role:
    """The role with all its entries applied. It is also added to `roles`.

    `children` is the chain of roles that extend this one and are waiting for it.
    """
    if name in roles:
        return roles[name]
    role = Role(name, description="", prompt_body="")
    for entry in entries[name]:
        parent = name
        if "extends" in entry:
            parent = entry.known("extends", entry.text("extends"), "role", entries)
        if parent in children or len(children) > MAX_EXTENDS_CHAIN:
            chain = " → ".join((*children, name, parent))
            cause = f"'extends' goes round in a circle, or on for too long: {chain}"
            raise entry.error("extends", cause)
        if parent != name:
            # The parent as every layer leaves it, so that a change to it reaches this role.
            start = _resolve(parent, entries, roles, (*children, name))
            role = replace(start, name=name, include=role.include, triggers_on=role.triggers_on)
        role = apply_entry(entry, role)
    if not role.description:
        raise _missing_key_error(name, "description", entries)
    if not role.prompt_body:
        raise _missing_key_error(name, "prompt_body", entries)
    roles[name] = role
    return role


def _missing_key_error(name: str, key: str, entries: dict[str, list[Fields]]) -> AgentteamError:
    hint = "Add one, or start from another role with 'extends'."
    # An entry that was meant to change a role, but misspells its name, lacks these keys too.
    meant = closest(name, entries.keys() - {name})
    if meant:
        hint = f"Did you mean '{meant}'?"
    entry = entries[name][-1]
    return entry.error(key, f"{entry.what} has no '{key}'", hint)

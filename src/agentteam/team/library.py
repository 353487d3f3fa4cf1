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
    documents = [Fields(data, path, "a library") for path, data in _built_in().items()]
    for layer in layers:
        documents.append(_document(parse_yaml(layer.text, layer.path, strict=True), layer.path))
    entries = _entries_by_name(documents)
    roles: dict[str, Role] = {}
    for name in entries:
        _resolve(name, entries, roles, ())
    workflows: dict[str, Workflow] = {}
    for document in documents:
        if "workflows" in document:
            workflows |= parse_workflows(document.data["workflows"], document.path, roles)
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


def _document(data: Any, path: str) -> Fields:
    document = Fields({} if data is None else data, path, "a library", line=1)
    document.only("roles", "workflows", "format")
    if document.number("format", 1) > 1:
        raise document.error("format", "was written for a newer agentteam", "Upgrade agentteam.")
    return document


def _entries_by_name(documents: list[Fields]) -> dict[str, list[Fields]]:
    entries: dict[str, list[Fields]] = {}
    for document in documents:
        if not isinstance(document.data.get("roles") or [], list):
            raise document.error(
                "roles", "'roles' must be a list", "Start each role with '- name:'."
            )
        for item in document.items("roles"):
            entry = document.nested("roles", item, "a role")
            name = entry.slug("name")
            entry.what = f"the role '{name}'"
            if name == EVERY_ROLE:
                raise entry.error(
                    "name", f"'{name}' stands for every role in the config", "Choose another name."
                )
            if name in entries and (earlier := entries[name][-1]).path == entry.path:
                raise entry.error(
                    "name", f"{entry.what} is already defined on line {earlier.line}", "Keep one."
                )
            entries.setdefault(name, []).append(entry)
        if len(entries) > MAX_ROLES:
            raise document.error("roles", f"has more than the limit of {MAX_ROLES} roles")
    return entries


def _resolve(
    name: str, entries: dict[str, list[Fields]], roles: dict[str, Role], waiting: tuple[str, ...]
) -> Role:
    """A role starts from its parent as every layer leaves it, so a change to the parent reaches it."""
    if name in roles:
        return roles[name]
    role = Role(name, description="", prompt_body="")
    for entry in entries[name]:
        parent = (
            entry.known("extends", entry.text("extends"), "role", entries)
            if "extends" in entry
            else name
        )
        if parent in waiting or len(waiting) > MAX_EXTENDS_CHAIN:
            chain = " → ".join((*waiting, name, parent))
            raise entry.error(
                "extends", f"'extends' goes round in a circle, or on for too long: {chain}"
            )
        if parent != name:
            start = _resolve(parent, entries, roles, (*waiting, name))
            role = replace(start, name=name, include=role.include, triggers_on=role.triggers_on)
        role = apply_entry(entry, role)
    for key in ("description", "prompt_body"):
        if not getattr(role, key):
            raise _incomplete(
                entries[name][-1], name, key, [other for other in entries if other != name]
            )
    roles[name] = role
    return role


def _incomplete(entry: Fields, name: str, key: str, others: list[str]) -> AgentteamError:
    meant = closest(name, others)
    hint = (
        f"Did you mean '{meant}'?"
        if meant
        else "Add one, or start from another role with 'extends'."
    )
    return entry.error(key, f"{entry.what} has no '{key}'", hint)

"""The role library: the built-in one, then each copied library, then the repository's own."""

import json
import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from agentteam import __version__, shipped
from agentteam.commands.reading import MAX_OWN_CHARACTERS, read_catalogue
from agentteam.errors import AgentteamError, closest
from agentteam.repo.fields import Fields
from agentteam.repo.reading import MAX_FILE_BYTES, read_text
from agentteam.repo.yaml_reader import parse_yaml
from agentteam.team.model import EVERY_ROLE, Library, Role, Workflow
from agentteam.team.role_entry import apply_entry
from agentteam.team.workflow_entry import parse_workflows
from agentteam.team.workflows import with_joining_roles

MAX_ROLES = 500
MAX_EXTENDS_CHAIN = 16
# It is in every prompt, and paid for on every call.
MAX_EVERY_ROLE_CHARACTERS = 4_000

LIBRARY_KEYS = ("format", "requires", "roles", "workflows", "every_role", "config", "catalogue")
# `0.2`, `0.2.0`, or either after `>=`.
_OLDEST_VERSION = re.compile(r"(?:>= *)?v?(\d{1,9}(?:\.\d{1,9}){0,2})")


class Layer(NamedTuple):
    """The text of one library, and the path that errors should name."""

    path: str
    text: str
    data: Any = None
    """What stands in for the text of a Markdown role, which is not YAML."""


def load_library(layers: Sequence[Layer] = (), own_agents: Collection[str] = ()) -> Library:
    """The built-in roles and workflows with `layers` laid over them, the last on top.

    A workflow may name the user's `own_agents` as well as roles.
    """
    documents = [Fields(data, path, "a library") for path, data in _built_in().items()]
    for layer in layers:
        documents.append(read_document(layer))
    entries = _entries_by_name(documents)
    roles: dict[str, Role] = {}
    for name in entries:
        _resolve(name, entries, roles, ())
    workflows: dict[str, Workflow] = {}
    known_agents = [*roles, *own_agents]
    for document in documents:
        if "workflows" in document:
            workflows |= parse_workflows(document.data["workflows"], document.path, known_agents)

    # The rules are added last, so that a role which extends another gets them once.
    rules = _rules_for_every_role(documents)
    # A parent is resolved before its children, but roles are listed as they were written.
    finished = {}
    for name in entries:
        prompt_body = "\n\n".join([roles[name].prompt_body, *rules])
        finished[name] = replace(roles[name], prompt_body=prompt_body)
    for name, workflow in workflows.items():
        workflows[name] = with_joining_roles(workflow, finished)
    defaults = [document.section("config") for document in documents if "config" in document]
    return Library(finished, workflows, _catalogues(documents), tuple(defaults))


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


def read_document(layer: Layer) -> Fields:
    """The top-level mapping of a library."""
    data = layer.data or parse_yaml(layer.text, layer.path, strict=True)
    if data is None:  # The file is empty, or all comments.
        data = {}
    document = Fields(data, layer.path, "a library", line=1)
    refuse_oversized(data, layer.path)
    # The version comes first, since it is the likeliest cause of an unknown key.
    _refuse_if_too_new(document)
    document.only(*LIBRARY_KEYS)
    return document


def refuse_oversized(data: Any, path: str) -> None:
    """Raise if YAML aliases make the data's text longer than a file may be."""
    characters = 0
    unmeasured = [data]
    while unmeasured:
        value = unmeasured.pop()
        if isinstance(value, dict):
            unmeasured += [*value.keys(), *value.values()]
        elif isinstance(value, list):
            unmeasured += value
        elif isinstance(value, str):
            characters += len(value)
    if characters > MAX_FILE_BYTES:
        cause = f"expands to more than the limit of {MAX_FILE_BYTES >> 20} MiB"
        raise AgentteamError(cause, path=path)


def _refuse_if_too_new(document: Fields) -> None:
    if document.number("format", 1) > 1:
        raise document.error("format", "was written for a newer agentteam", "Upgrade agentteam.")
    if "requires" not in document:
        return
    oldest = _OLDEST_VERSION.fullmatch(str(document.data["requires"]).strip())
    if not oldest:
        cause = "'requires' must be a version of agentteam"
        raise document.error("requires", cause, f"Write it as {__version__}.")
    if _version_numbers(oldest[1]) > _version_numbers(__version__):
        cause = f"needs agentteam {oldest[1]} or later, and this is {__version__}"
        raise document.error("requires", cause, "Upgrade agentteam.")


def _version_numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)]


def _rules_for_every_role(documents: list[Fields]) -> list[str]:
    rules: list[str] = []
    for document in documents:
        for rule in document.texts("every_role"):
            if rule and rule not in rules:
                rules.append(rule)
        if sum(map(len, rules)) > MAX_EVERY_ROLE_CHARACTERS:
            cause = f"'every_role' is over the limit of {MAX_EVERY_ROLE_CHARACTERS:,} characters"
            raise document.error("every_role", cause, "Shorten it.")
    return rules


def _catalogues(documents: list[Fields]) -> tuple[dict[str, Any], ...]:
    catalogues = []
    characters = 0
    for document in documents:
        if "catalogue" not in document:
            continue
        characters += len(json.dumps(document.data["catalogue"], ensure_ascii=False))
        if characters > MAX_OWN_CHARACTERS:
            cause = f"'catalogue' is over the limit of {MAX_OWN_CHARACTERS:,} characters"
            raise document.error("catalogue", cause, "Keep the tools that are in use.")
        catalogues.append(read_catalogue(document.section("catalogue")))
    return tuple(catalogues)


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
            name = role_name(entry)
            entry.what = f"the role '{name}'"
            earlier = entries.setdefault(name, [])
            if earlier and earlier[-1].path == entry.path:
                cause = f"{entry.what} is already defined on line {earlier[-1].line}"
                raise entry.error("name", cause, "Keep one.")
            earlier.append(entry)
        if len(entries) > MAX_ROLES:
            raise document.error("roles", f"has more than the limit of {MAX_ROLES} roles")
    return entries


def role_name(entry: Fields) -> str:
    """The entry's name, once it is known to be one that a role can have."""
    name = entry.slug("name")
    if name == EVERY_ROLE:
        cause = f"'{name}' stands for every role in the config"
        raise entry.error("name", cause, "Choose another name.")
    return name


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
            role = replace(
                start,
                name=name,
                include=role.include,
                triggers_on=role.triggers_on,
                known_as=role.known_as,
            )
        role = apply_entry(entry, role)
        if "joins" in entry and role.joins:
            entry.known("joins", role.joins, "role", entries.keys() - {name})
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

"""Reading `.agentteam/config.toml`, and saving choices in it without disturbing the rest."""

import json
import re
from collections.abc import Collection, MutableMapping
from dataclasses import asdict, replace
from typing import Any, NamedTuple

from agentteam import layout
from agentteam.claude_code.names import model_name
from agentteam.probing.facts import KINDS
from agentteam.probing.stated import Stated, as_written, stated_in
from agentteam.repo.fields import Fields
from agentteam.repo.parsers import parse_toml
from agentteam.runtime.policy import STRICT, WATCH
from agentteam.team.config_defaults import merged_settings, models_to_save, refuse_reserved_keys
from agentteam.team.config_layout import changed_list, take_misplaced, with_comments_of
from agentteam.team.model import (
    ACCESS_LEVELS,
    EVERY_ROLE,
    MAX_TIMEOUT_SECONDS,
    Adoption,
    Config,
    DeniedAccess,
    ExtraAccess,
    Library,
    VerifyConfig,
)

FORMAT = 1
# For `adopted`, and for a list under `adopted`, `deny` or `verify`.
MAX_ENTRIES = 500
# Only the tool's part of the name may hold a wildcard, since the agent file must name the server.
_MCP_TOOL = r"mcp__[\w.-]+?(__[\w.*-]+)?"

NEW_WORKFLOWS = ("team", "review")
NEW_CONFIG = f"""\
# Your choices for agentteam. After an edit, run `agentteam update`. For example:
#   roles = {{ with = ["researcher"], without = ["release"] }}
#   models = {{ coder = "opus" }}
#   facts = {{ test_command = "make check" }}
format = {FORMAT}
workflows = {json.dumps(NEW_WORKFLOWS)}
clients = ["claude"]
"""

_KEYS = (
    "format",
    "workflows",
    "clients",
    "hooks",
    "roles",
    "models",
    "facts",
    "plugins",
    "guard",
    "allow",
    "deny",
    "related_repos",
    "out_of_scope_repos",
    "check",
    "verify",
    "use",
    "adopted",
    "private",
    "libraries",  # sources/records.py reads it, since the rest depends on the libraries.
)


def parse_config(text: str, library: Library, clients: Collection[str]) -> Config:
    """The choices in a config's text, over the library's defaults.

    Its names must be in `library` and `clients`.
    """
    top = Fields(_settings(text, library.roles), layout.CONFIG, "the config", source=text)
    if top.number("format", FORMAT) > FORMAT:
        raise top.error("format", "was written by a newer agentteam", "Upgrade agentteam.")
    own = _read(top, library, clients)
    if not library.config_defaults:
        return own
    # Each is read by itself first, so that an error names its own file and line.
    for defaults in library.config_defaults:
        refuse_reserved_keys(defaults)
        _read(defaults, library, clients)
    merged = merged_settings([each.data for each in (*library.config_defaults, top)])
    return _read(Fields(merged, layout.CONFIG, "the config", source=text), library, clients)


def names_workflows(text: str, library: Library) -> bool:
    """Whether the config's text, or a library's defaults, say which workflows are enabled."""
    own = Fields(_settings(text, library.roles), layout.CONFIG, "the config")
    return any("workflows" in layer for layer in (*library.config_defaults, own))


def _settings(text: str, roles: Collection[str]) -> dict[str, Any]:
    """The data of a config's text, with each key that was added below a table where it belongs."""
    settings = parse_toml(text, layout.CONFIG)
    _lift_misplaced(settings, roles)
    return settings


def _lift_misplaced(settings: MutableMapping[str, Any], roles: Collection[str]) -> None:
    movable = [key for key in _KEYS if key != "libraries"]
    for key, value in take_misplaced(settings, movable, roles).items():
        if isinstance(value, dict) and isinstance(settings.get(key), dict):
            settings[key].update(value)
        else:
            settings[key] = value


def _read(top: Fields, library: Library, clients: Collection[str]) -> Config:
    top.only(*_KEYS)
    check = top.section("check")
    check.only("ignore")
    with_roles, without_roles = _roles(top.section("roles"), library)
    workflows = _at_least_one(top, "workflows", "workflow", library.workflows)
    chosen_clients = _at_least_one(top, "clients", "client", clients)
    use = _used_agents(top.section("use"), library)
    # An adopted agent is guarded under its own name, which is the one that a refusal gives.
    guarded = [*library.roles, *use.values()]
    return Config(
        workflows=workflows or Config.workflows,
        clients=chosen_clients or Config.clients,
        hooks=top.flag("hooks", True),
        with_roles=with_roles,
        without_roles=without_roles,
        models=_models(top.section("models"), library),
        facts=_facts(top.section("facts")),
        plugins=top.texts("plugins"),
        guard=_guard(top),
        allow=_extra_access(top.section("allow"), guarded),
        deny=_denied_access(top.section("deny"), guarded),
        related_repos=top.texts("related_repos"),
        out_of_scope_repos=top.texts("out_of_scope_repos"),
        silenced=check.texts("ignore"),
        verify=_verify(top.section("verify")),
        use=use,
        adopted=_adopted_agents(top.section("adopted")),
        private=top.flag("private"),
    )


def _at_least_one(top: Fields, key: str, noun: str, choices: Collection[str]) -> tuple[str, ...]:
    """The names under `key`. The key may be absent, but its list may not be empty."""
    if key in top and not top.items(key):
        hint = f"Name a {noun}, or delete the line for the default."
        raise top.error(key, f"'{key}' is empty", hint)
    return top.names(key, noun, choices)


def _roles(roles: Fields, library: Library) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The roles under `with`, and those under `without`."""
    roles.only("with", "without")
    added = roles.names("with", "role", library.roles)
    dropped = roles.names("without", "role", library.roles)
    for name in added:
        if name in dropped:
            raise roles.error("without", f"'{name}' is in both 'with' and 'without'", "Keep one.")
    return added, dropped


def _models(models: Fields, library: Library) -> dict[str, str]:
    by_role = {}
    for key in models:
        role = models.known(key, key, "role", [*library.roles, EVERY_ROLE])
        with models.at(key):
            by_role[role] = model_name(models.text(key))
    return by_role


def _facts(facts: Fields) -> dict[str, tuple[Stated, ...]]:
    by_kind = {}
    for key in facts:
        kind = facts.known(key, key, "kind of fact", KINDS)
        by_kind[kind] = stated_in(facts, key, kind)
    return by_kind


def _extra_access(allow: Fields, roles: Collection[str]) -> dict[str, ExtraAccess]:
    by_role = {}
    for key in allow:
        role = allow.known(key, key, "role", roles)
        extra = allow.section(key)
        extra.only("commands", "paths", "commit", "skills", "tools")
        by_role[role] = ExtraAccess(
            commands=extra.texts("commands"),
            paths=extra.texts("paths"),
            commit=extra.flag("commit"),
            skills=extra.texts("skills"),
            tools=_mcp_tools(extra),
        )
    return by_role


def _guard(top: Fields) -> str:
    if "guard" not in top:
        return STRICT
    return top.known("guard", top.text("guard"), "guard", (STRICT, WATCH))


def _mcp_tools(extra: Fields) -> tuple[str, ...]:
    names = extra.texts("tools")
    for name in names:
        if not re.fullmatch(_MCP_TOOL, name):
            hint = (
                "Write mcp__SERVER or mcp__SERVER__TOOL. "
                f"A role's other tools are set in {layout.OWN_ROLES}."
            )
            raise extra.error("tools", f"'{name}' is not a tool of an MCP server", hint)
    return names


def _denied_access(deny: Fields, roles: Collection[str]) -> dict[str, DeniedAccess]:
    by_role = {}
    for key in deny:
        role = deny.known(key, key, "role", roles)
        denied = deny.section(key)
        denied.only("commands", "paths")
        by_role[role] = DeniedAccess(
            commands=denied.few_texts("commands", MAX_ENTRIES),
            paths=denied.few_texts("paths", MAX_ENTRIES),
        )
    return by_role


def _used_agents(use: Fields, library: Library) -> dict[str, str]:
    by_role: dict[str, str] = {}
    for key in use:
        role = use.known(key, key, "role", library.roles)
        if agent := use.text(key).strip():
            by_role[role] = agent
    return by_role


def _adopted_agents(adopted: Fields) -> dict[str, Adoption]:
    if len(adopted.data) > MAX_ENTRIES:
        raise adopted.error("adopted", f"'adopted' has more than the limit of {MAX_ENTRIES} agents")
    by_agent = {}
    for agent in adopted:
        entry = adopted.section(agent)
        entry.only("access", "commands", "tools")
        access = entry.choice("access", ACCESS_LEVELS) if "access" in entry else ""
        by_agent[agent] = Adoption(
            access,
            commands=entry.few_texts("commands", MAX_ENTRIES),
            tools=entry.few_texts("tools", MAX_ENTRIES),
        )
    return by_agent


def _verify(verify: Fields) -> VerifyConfig:
    verify.only("commands", "timeout", "red", "slow", "rewrites")
    timeout = verify.number("timeout", VerifyConfig.timeout)
    if timeout > MAX_TIMEOUT_SECONDS:
        raise verify.error("timeout", f"'timeout' must be at most {MAX_TIMEOUT_SECONDS:,} seconds")
    commands: tuple[str, ...] | None = None
    if verify.data.get("commands") is False:
        commands = ()
    elif "commands" in verify:
        # An empty command would pass.
        commands = tuple(filter(None, verify.few_texts("commands", MAX_ENTRIES)))
    return VerifyConfig(
        commands=commands,
        timeout=timeout,
        red=verify.few_texts("red", MAX_ENTRIES),
        slow=verify.few_texts("slow", MAX_ENTRIES),
        rewrites=verify.few_texts("rewrites", MAX_ENTRIES),
    )


class _Place(NamedTuple):
    """Where a value stands in the file."""

    table: str
    """Empty for the top level."""
    key: str


def config_text(text: str, saved: Config, wanted: Config) -> str:
    """`text`, which holds `saved`, changed to hold `wanted`. Comments and layout stay."""
    if _values_by_place(saved) == _values_by_place(wanted):
        return text
    import tomlkit

    roles = [*saved.models, *saved.use]
    # `saved` also has the models that a library gives, which the file does not list.
    in_file = {key.strip().lower() for key in _settings(text, roles).get("models", ())}
    own_models = {role: model for role, model in saved.models.items() if role in in_file}
    new_models = models_to_save(wanted.models, saved.models, own_models)
    before = _values_by_place(replace(saved, models=own_models))
    after = _values_by_place(replace(wanted, models=new_models))

    if not text.endswith("\n"):
        text += "\n"
    document = tomlkit.parse(text)
    _lift_misplaced(document, roles)
    for place in after | before:
        if before.get(place) == after.get(place):
            continue
        table: MutableMapping[str, Any] = document
        if place.table:
            table = document.setdefault(place.table, tomlkit.table())
        _set_key(table, place.key, after.get(place))
        if place.table in ("use", "adopted") and not table:
            del document[place.table]  # Release 0.1.0 refuses even an empty one.
    return with_comments_of(text, tomlkit.dumps(document))


def _set_key(table: MutableMapping[str, Any], key: str, value: object) -> None:
    """Set the key, or remove it if `value` is None. The key in another letter case is removed."""
    for written in list(table):
        if written != key and written.lower() == key:
            del table[written]
    if isinstance(value, list) and isinstance(table.get(key), list):
        table[key] = changed_list(table[key], value)
    elif value is not None:
        table[key] = value
    elif key in table:
        del table[key]


def _values_by_place(config: Config) -> dict[_Place, object]:
    """What flags, the picker and `verify --save` can change, as it is written in the file."""
    values: dict[_Place, object] = {
        _Place("", "workflows"): list(config.workflows),
        _Place("", "clients"): list(config.clients),
        _Place("", "hooks"): config.hooks,
        _Place("roles", "with"): list(config.with_roles),
        _Place("roles", "without"): list(config.without_roles),
    }
    if config.guard != STRICT:  # Release 0.1.0 refuses the key, so the default is not written.
        values[_Place("", "guard")] = config.guard
    if config.private:
        values[_Place("", "private")] = True
    for role, agent in config.use.items():
        values[_Place("use", role)] = agent
    for agent, adoption in config.adopted.items():
        entry = {key: value for key, value in asdict(adoption).items() if value}
        values[_Place("adopted", agent)] = entry
    for role, model in config.models.items():
        values[_Place("models", role)] = model
    for kind, texts in config.facts.items():
        place = _Place("facts", kind)
        if not texts:
            values[place] = ""
        elif len(texts) == 1:
            values[place] = as_written(texts[0])
        else:
            values[place] = list(map(as_written, texts))
    # Release 0.1.0 refuses `[verify]`, so an empty list is never written.
    for key in ("commands", "red", "slow", "rewrites"):
        if commands := getattr(config.verify, key):
            values[_Place("verify", key)] = list(commands)
    return values

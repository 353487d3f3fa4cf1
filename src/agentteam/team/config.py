"""Reading `.agentteam/config.toml`. `config_saving.py` writes it."""

import json
import re
from collections.abc import Collection, MutableMapping
from typing import Any

from agentteam import layout
from agentteam.claude_code.names import model_name
from agentteam.probing.facts import KINDS
from agentteam.probing.stated import Stated, stated_in
from agentteam.repo.fields import Fields
from agentteam.repo.parsers import parse_toml
from agentteam.runtime.policy import STRICT, WATCH
from agentteam.team.config_defaults import merged_settings, refuse_reserved_keys
from agentteam.team.config_layout import take_misplaced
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
    top = Fields(read_settings(text, library.roles), layout.CONFIG, "the config", source=text)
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
    own = Fields(read_settings(text, library.roles), layout.CONFIG, "the config")
    return any("workflows" in layer for layer in (*library.config_defaults, own))


def read_settings(text: str, roles: Collection[str]) -> dict[str, Any]:
    """The data of a config's text, with each key that was added below a table where it belongs."""
    settings = parse_toml(text, layout.CONFIG)
    lift_misplaced(settings, roles)
    return settings


def lift_misplaced(settings: MutableMapping[str, Any], roles: Collection[str]) -> None:
    """Move each top-level key that stands inside a table to the top level."""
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
        guard=top.choice("guard", (STRICT, WATCH), STRICT),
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
        by_agent[agent] = Adoption(
            access=entry.choice("access", ACCESS_LEVELS),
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

"""`.agentteam/config.toml`: reading the user's choices, and saving them without disturbing the rest of the file."""

from collections.abc import Collection, MutableMapping
from typing import Any

from agentteam import layout
from agentteam.claude_code.names import model_name
from agentteam.probing.facts import KINDS
from agentteam.repo.fields import Fields
from agentteam.repo.parsers import parse_toml
from agentteam.team.model import EVERY_ROLE, Config, ExtraAccess, Library

FORMAT = 1

NEW_CONFIG = f"""\
# Your choices for agentteam. After an edit, run `agentteam update`. For example:
#   roles = {{ with = ["researcher"], without = ["release"] }}
#   models = {{ coder = "opus" }}
#   facts = {{ test_command = "make check" }}
format = {FORMAT}
workflows = ["team"]
clients = ["claude"]
"""


def parse_config(text: str, library: Library, clients: Collection[str]) -> Config:
    top = Fields(parse_toml(text, layout.CONFIG), layout.CONFIG, "the config", source=text)
    if top.number("format", FORMAT) > FORMAT:
        raise top.error("format", "was written by a newer agentteam", "Upgrade agentteam.")
    top.only(
        *(
            "format",
            "workflows",
            "clients",
            "hooks",
            "roles",
            "models",
            "facts",
            "plugins",
            "allow",
        ),
        *("related_repos", "out_of_scope_repos", "check"),
    )
    check = top.section("check")
    check.only("ignore")
    with_roles, without_roles = _roles(top.section("roles"), library)
    return Config(
        workflows=_at_least_one(top, "workflows", "workflow", library.workflows)
        or Config.workflows,
        clients=_at_least_one(top, "clients", "client", clients) or Config.clients,
        hooks=top.flag("hooks", True),
        with_roles=with_roles,
        without_roles=without_roles,
        models=_models(top.section("models"), library),
        facts=_facts(top.section("facts")),
        plugins=top.texts("plugins"),
        allow=_widenings(top.section("allow"), library),
        related_repos=top.texts("related_repos"),
        out_of_scope_repos=top.texts("out_of_scope_repos"),
        silenced=check.texts("ignore"),
    )


def _at_least_one(top: Fields, key: str, noun: str, choices: Collection[str]) -> tuple[str, ...]:
    if key in top and not top.items(key):
        raise top.error(
            key, f"'{key}' is empty", f"Name a {noun}, or delete the line for the default."
        )
    return top.names(key, noun, choices)


def _roles(roles: Fields, library: Library) -> tuple[tuple[str, ...], tuple[str, ...]]:
    roles.only("with", "without")
    added, dropped = (roles.names(key, "role", library.roles) for key in ("with", "without"))
    if both := [name for name in added if name in dropped]:
        raise roles.error("without", f"'{both[0]}' is in both 'with' and 'without'", "Keep one.")
    return added, dropped


def _models(models: Fields, library: Library) -> dict[str, str]:
    chosen = {}
    for key in models:
        role, model = models.known(key, key, "role", [*library.roles, EVERY_ROLE]), models.text(key)
        with models.at(key):
            chosen[role] = model_name(model)
    return chosen


def _facts(facts: Fields) -> dict[str, tuple[str, ...]]:
    return {
        facts.known(key, key, "kind of fact", KINDS): ()
        if facts.data[key] is False
        else tuple(filter(None, facts.texts(key)))
        for key in facts
    }


def _widenings(allow: Fields, library: Library) -> dict[str, ExtraAccess]:
    widenings = {}
    for key in allow:
        role, extra = allow.known(key, key, "role", library.roles), allow.section(key)
        extra.only("commands", "paths", "commit")
        widenings[role] = ExtraAccess(
            extra.texts("commands"), extra.texts("paths"), extra.flag("commit")
        )
    return widenings


def config_text(text: str, saved: Config, wanted: Config) -> str:
    """`text`, which holds `saved`, changed to hold the choices in `wanted`. Comments and layout stay."""
    before, after = _choices(saved), _choices(wanted)
    if before == after:
        return text
    import tomlkit

    document = tomlkit.parse(text if text.endswith("\n") else f"{text}\n")
    for keys in dict.fromkeys([*after, *before]):
        if before.get(keys) != after.get(keys):
            *tables, key = keys
            table: MutableMapping[str, Any] = (
                document.setdefault(tables[0], tomlkit.table()) if tables else document
            )
            for spelt in [
                name for name in table if name.lower() == key and (name != key or keys not in after)
            ]:
                del table[spelt]
            if keys in after:
                table[key] = after[keys]
    return tomlkit.dumps(document)


def _choices(config: Config) -> dict[tuple[str, ...], object]:
    """What flags and the picker can change, by its place in the file."""
    choices: dict[tuple[str, ...], object] = {
        ("workflows",): list(config.workflows),
        ("clients",): list(config.clients),
        ("hooks",): config.hooks,
        ("roles", "with"): list(config.with_roles),
        ("roles", "without"): list(config.without_roles),
    }
    choices |= {("models", role): model for role, model in config.models.items()}
    choices |= {
        ("facts", kind): list(values) if len(values) > 1 else "".join(values)
        for kind, values in config.facts.items()
    }
    return choices

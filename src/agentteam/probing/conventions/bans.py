"""The APIs that a project has told its linter to refuse."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from agentteam.commands.model import BanRule
from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.known_tools import catalogue_of
from agentteam.probing.projects.components import main_components
from agentteam.probing.projects.folders import purpose_of, upwards
from agentteam.repo.javascript import Computed, literals_in
from agentteam.repo.parsers import as_list, as_map, as_text
from agentteam.repo.repo import Repo, folder_of, join

_SEVERITIES = ("error", "warn", "deny", "1", "2")
_OFF = ("off", "allow", "0", 0, "false")
_SWITCHES = ("level", "active")
_REPLACEMENT_KEYS = ("use", "replacement")
_MESSAGE_KEYS = ("message", "msg", "desc", "reason")
# Such as "Use `x.y` instead". A plain word without backticks is more likely prose.
_USE_INSTEAD = re.compile(r"(?i)\buse (?:`([^`\s]{1,60})`|(\w+[.:/][\w.:/-]*\w)) instead(?! of)")
_API_NAME = re.compile(r"[\w@$][\w@$.:/*-]{0,79}")
# What forbidigo allows at the end of a pattern, as a message.
_COMMENT_GROUP = re.compile(r"\(#.*\)\??$")
# A pattern that only picks files by their suffix, or that leaves some out, narrows no ban much.
_ANY_FOLDER = re.compile(r"\$all|!.*|(\*\*/)?\*(\.[\w{},?()\[\]]+)?|\*\*")
# Starter configs ban these browser globals, which code only ever uses by a slip.
_STOCK_BANS = ("event", "fdescribe", "fit", "name", "length", "isFinite", "isNaN")
_MAX_CONFIGS = 4
# More bans than this take too many words, so roles are sent to the config instead.
_MAX_NAMED = 5


class Ban(NamedTuple):
    name: str
    """Empty where the config bans something that has no plain name."""
    instead: str = ""
    scope: tuple[str, ...] = ()
    """Patterns for the files that it holds in, from the config's folder. Empty for all."""


def find_bans(repo: Repo) -> Iterator[Fact]:
    by_config: dict[str, list[Ban]] = {}
    for rule in catalogue_of(repo).ban_rules:
        for path in _main_configs(repo, rule):
            by_config.setdefault(path, []).extend(bans_in(repo, rule, path))
    for path, bans in by_config.items():
        named: dict[str, Ban] = {}
        for ban in sorted(bans, key=lambda ban: bool(ban.scope)):
            if ban.name:
                named.setdefault(ban.name, ban)
        folder = _folder_ruled_by(path)
        if len(named) > _MAX_NAMED or (bans and not named):
            yield Fact("ban_list", path, (Evidence(path),), dir=folder)
            continue
        for ban in named.values():
            scope = tuple(join(folder, pattern) for pattern in ban.scope)
            if folder != "." and not scope:
                scope = (folder,)
            evidence = (Evidence(path),)
            yield Fact("banned_api", ban.name, evidence, folder, paths=scope, detail=ban.instead)


def _main_configs(repo: Repo, rule: BanRule) -> list[str]:
    """The linter's configs for the main projects, the outermost first."""
    folders = {"."}
    for project in main_components(repo):
        folders.update(upwards(project.folder))
    paths = []
    for path in repo.find(*rule.paths):
        if _folder_ruled_by(path) in folders and purpose_of(folder_of(path)) == "code":
            paths.append(path)
    return paths[:_MAX_CONFIGS]


def _folder_ruled_by(config: str) -> str:
    """The config's folder, but the root for one that is kept under `config/`."""
    if config.startswith("config/"):
        return "."
    return folder_of(config)


def bans_in(repo: Repo, rule: BanRule, path: str) -> list[Ban]:
    """What one rule bans in one config."""
    text = repo.skim(path)
    # Looking for the rule's name first saves parsing most configs.
    if not any(key in text for key in rule.keys) or not re.search(rule.matches, text):
        return []
    if rule.unless_matches and re.search(rule.unless_matches, text):
        return []
    bans = _bans_below(rule, _config_data(repo, path), ())
    return [ban for ban in bans if ban.name not in _STOCK_BANS]


def _config_data(repo: Repo, path: str) -> Any:
    if path.endswith(".toml"):
        return repo.toml(path)
    if path.endswith((".yml", ".yaml")):
        return repo.yaml(path)
    return literals_in(repo.text(path))  # JSON, with or without comments, is JavaScript too.


def _bans_below(rule: BanRule, data: Any, scope: tuple[str, ...] | None) -> Iterator[Ban]:
    """The bans of the rule, wherever it stands in this part of a config."""
    if isinstance(data, list):
        for item in data:
            yield from _bans_below(rule, item, scope)
    scope = _scope_of(rule, as_map(data), scope)
    for key, value in as_map(data).items():
        if key in rule.keys:
            yield from _bans_of(rule, value, scope)
        else:
            yield from _bans_below(rule, value, scope)


def _scope_of(
    rule: BanRule, table: dict[str, Any], outer: tuple[str, ...] | None
) -> tuple[str, ...] | None:
    """The patterns of the files that a table is for: none for all, or None if that is unknown."""
    for key in rule.scope_keys:
        if key not in table or isinstance(table[key], dict):
            continue
        patterns = as_list(table[key])
        if isinstance(patterns, Computed) or not patterns:
            return None
        if not all(isinstance(each, str) and each != "$test" for each in patterns):
            return None
        return tuple(each for each in patterns if not _ANY_FOLDER.fullmatch(each))
    return outer


def _bans_of(rule: BanRule, value: Any, scope: tuple[str, ...] | None) -> Iterator[Ban]:
    """The bans in the rule's settings, or in a part of them."""
    if _is_off(value) or isinstance(value, Computed):
        return
    if isinstance(value, list):
        for item in value:
            yield from _bans_of(rule, item, scope)
    elif isinstance(value, str) and value not in _SEVERITIES:
        yield _ban(rule, value, {}, scope)
    elif isinstance(value, dict):
        yield from _bans_of_table(rule, value, _scope_of(rule, value, scope))


def _bans_of_table(
    rule: BanRule, table: dict[str, Any], scope: tuple[str, ...] | None
) -> Iterator[Ban]:
    for key, value in table.items():
        if key in rule.name_keys:
            names = [as_text(name) for name in as_list(value)]
            if any(name.startswith("!") for name in names):
                names = [""]  # Without its exceptions, the ban would be told too widely.
            for name in names:
                yield _ban(rule, name, table, scope)
        elif key in rule.list_keys or ("*" in rule.list_keys and isinstance(value, dict)):
            yield from _bans_of(rule, value, scope)
        elif not rule.name_keys and key not in (*_SWITCHES, "fix", "patterns"):
            yield _ban(rule, key, as_map(value) or {"message": value}, scope)


def _is_off(value: Any) -> bool:
    if isinstance(value, dict):
        return any(value.get(key) in _OFF for key in _SWITCHES)
    settings = as_list(value)
    return bool(settings) and settings[0] in _OFF


def _ban(rule: BanRule, name: str, details: dict[str, Any], scope: tuple[str, ...] | None) -> Ban:
    name = name.removesuffix("$")  # depguard marks an exact name so.
    if rule.names_are_regexes:
        name = _COMMENT_GROUP.sub("", name).strip("^$").removesuffix(r"\b")
        name = name.replace(r"\..*", r"\.*").replace(r"\.", ".")
    is_narrowed = any(key in details for key in rule.narrowing_keys)
    if is_narrowed or scope is None or not _API_NAME.fullmatch(name):
        return Ban("")
    return Ban(name, _replacement(details), scope)


def _replacement(details: dict[str, Any]) -> str:
    """The API to use instead, where the ban names just one."""
    for key in _REPLACEMENT_KEYS:
        if _API_NAME.fullmatch(as_text(details.get(key))):
            return as_text(details[key])
    for key in _MESSAGE_KEYS:
        if match := _USE_INSTEAD.search(as_text(details.get(key))):
            return match[1] or match[2]
    return ""

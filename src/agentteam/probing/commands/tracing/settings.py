"""Where a tool's own config, or the paths that it is given, change what a call of it does."""

import re
from collections.abc import Sequence
from typing import Any

from agentteam.commands import effects
from agentteam.commands.tool_model import ConfigKey, Setting
from agentteam.probing.ci import all_steps
from agentteam.probing.commands.sources.signs import SignScope, first_proof
from agentteam.probing.commands.tracing.partial_tests import runs_only_some_tests
from agentteam.probing.commands.tracing.programs import tool_of, trace_options
from agentteam.probing.commands.tracing.trace import ALWAYS_FAILS, CHANGES_ONLY, JOBS, Trace
from agentteam.probing.known_tools import catalogue_of
from agentteam.probing.projects.dependencies import node_major_version
from agentteam.probing.projects.folders import below, by_folder, depth, upwards
from agentteam.repo.parsers import as_list, as_map, dig
from agentteam.repo.repo import Repo, folder_of, join, per_repo

_MAX_CONFIGS = 100
# With one of these, ESLint looks for no config.
_ESLINT_OWN_CONFIG = re.compile(r"(-c|--config|--no-eslintrc|--no-config-lookup|-v|--version)($|=)")
_ESLINT_OLD_MODE = "ESLINT_USE_FLAT_CONFIG"
# With one of these, a tool leaves out what has not changed. `...[main]` is a filter of pnpm's.
_PICKS_WHAT_CHANGED = re.compile(
    r"(affected(:\w+)?|--(affected|changed|changed-?[sS]ince|only-?[cC]hanged|since|staged))($|=)"
    r"|(--filter=)?(\.\.\.)?\[(origin/|HEAD|main|master).*\]"
)


def with_settings(repo: Repo, trace: Trace, words: Sequence[str], folder: str) -> Trace:
    """Return the trace of a call as it is in this folder."""
    for setting in tool_of(repo, words[0]).settings:
        applies = trace.doing(setting.changes) or trace.has(setting.changes)
        if not applies or any(word in setting.unless_arguments for word in words):
            continue
        if cause := _where_set(repo, setting, folder):
            trace = _changed(trace, setting, f"{words[0]}, with {cause}")
    if languages := _driven_languages(repo, words[0]):
        narrowed = [work._replace(languages=languages) for work in trace.work]
        trace = trace._replace(work=tuple(narrowed))
    if trace.doing(effects.LINT) and _nx_fixes(repo, words, folder):
        trace = trace.adding(effects.REWRITE, "the lint target in nx.json")
    if _lacks_eslint_config(repo, words, folder):
        trace = trace.adding(ALWAYS_FAILS, "ESLint, with no config")
    if list(words[:2]) == ["next", "lint"] and node_major_version(repo, folder, "next") >= 16:
        trace = trace.adding(ALWAYS_FAILS, "next lint, which Next.js 16 has removed")
    if trace.work and any(map(_PICKS_WHAT_CHANGED.match, words)):
        trace = trace.adding(CHANGES_ONLY, words[0])
    if trace.doing(effects.TEST) and runs_only_some_tests(repo, words, folder):
        trace = trace.qualified(effects.PARTIAL)
    return trace


def rewriting_configs(repo: Repo) -> list[list[str]]:
    """Return each program whose config makes it rewrite, the folder, and what overrules that."""
    found = []
    for tool in catalogue_of(repo).tools_with("settings"):
        for setting in tool.settings:
            if effects.REWRITE not in setting.does:
                continue
            paths = repo.find(*(config.file for config in setting.configs))
            for folder in sorted(set(map(folder_of, paths)), key=depth)[:_MAX_CONFIGS]:
                if _where_set(repo, setting._replace(or_above=False), folder):
                    found.append([tool.programs[0], folder, *setting.unless_arguments])
    return sorted(found)


@per_repo
def _driven_languages(repo: Repo, program: str) -> tuple[str, ...]:
    """Return the languages that a tool which drives other tools is set up for here."""
    languages: list[str] = []
    for driven in tool_of(repo, program).drives:
        if first_proof(SignScope(repo), driven.when):
            languages += driven.languages
    return tuple(languages)


def _changed(trace: Trace, setting: Setting, cause: str) -> Trace:
    if setting.instead:
        trace = trace.without(setting.changes)
    for effect in setting.does:
        if effect in JOBS:
            work = tuple(one._replace(job=effect) for one in trace.work)
            trace = trace._replace(work=work, identity=trace.identity._replace(job=effect))
        else:
            trace = trace.adding(effect, cause)
    return trace


def _where_set(repo: Repo, setting: Setting, folder: str) -> str:
    """Return which key of which file turns the setting on, or nothing."""
    places = upwards(folder) if setting.or_above else [folder]
    for place in places:
        has_config = False
        for config in setting.configs:
            path = join(place, config.file)
            if not repo.is_file(path):
                continue
            if _is_on(repo, path, config):
                return f"`{config.key or config.contains}` in {path}"
            has_config = has_config or bool(_table_of_key(repo, path, config))
        # The nearest config hides those above it.
        if has_config:
            break
    return ""


def _is_on(repo: Repo, path: str, config: ConfigKey) -> bool:
    if config.contains:
        return config.contains.replace(" ", "") in repo.text(path).replace(" ", "")
    last_key = config.key.rpartition(".")[2]
    # Our YAML reader leaves every value a text.
    return dig(_table_of_key(repo, path, config), last_key) in (True, "true")


def _table_of_key(repo: Repo, path: str, config: ConfigKey) -> Any:
    if not config.key:
        return None
    if path.endswith(".toml"):
        data = repo.toml(path)
    elif path.endswith((".yml", ".yaml")):
        data = repo.yaml(path)
    else:
        data = repo.jsonc(path)
    return dig(data, *config.key.split(".")[:-1])


def _nx_fixes(repo: Repo, words: Sequence[str], folder: str) -> bool:
    """Whether nx.json makes the lint target fix. A named configuration may well undo that."""
    names_a_configuration = not {"-c", "--configuration", "--configuration=ci"}.isdisjoint(words)
    if words[0] != "nx" or names_a_configuration:
        return False
    options = as_map(dig(repo.jsonc(join(folder, "nx.json")), "targetDefaults", "lint", "options"))
    if options.get("fix") is True:
        return True
    arguments = []
    for value in options.values():
        for item in as_list(value):
            text = dig(item, "command") or item
            if isinstance(text, str):
                arguments += text.split()
    return trace_options(repo, ["nx", *arguments]).has(effects.REWRITE)


def _lacks_eslint_config(repo: Repo, words: Sequence[str], folder: str) -> bool:
    """Whether the call starts ESLint where there is no config for it.

    ESLint then stops with an error, and `next lint` asks which config to write.
    """
    runs_eslint = words[0] == "eslint" or list(words[:2]) == ["next", "lint"]
    if not runs_eslint or any(_ESLINT_OWN_CONFIG.match(word) for word in words):
        return False
    if _above_or_below(repo, folder, "eslint.config.*"):
        return False
    if words[0] == "eslint" and not _reads_old_eslint_config(repo, folder):
        return True
    if _above_or_below(repo, folder, ".eslintrc*"):
        return False
    manifests = _above_or_below(repo, folder, "package.json")
    return not any('"eslintConfig"' in repo.text(path) for path in manifests)


def _reads_old_eslint_config(repo: Repo, folder: str) -> bool:
    """From version 9, ESLint reads only `eslint.config.*`, unless a variable says otherwise."""
    manifests = [repo.text(join(place, "package.json")) for place in upwards(folder)]
    in_ci = [repo.text(path) for path in dict.fromkeys(step.path for step in all_steps(repo))]
    if any(_ESLINT_OLD_MODE in text for text in (*manifests, *in_ci)):
        return True
    if major := node_major_version(repo, folder, "eslint"):
        return major < 9
    # With no manifest to pin an older one, the newest runs.
    return bool(_above_or_below(repo, folder, "package.json"))


def _above_or_below(repo: Repo, folder: str, *patterns: str) -> list[str]:
    in_folder = _files_by_folder(repo, *patterns)
    found = []
    for place in upwards(folder):
        found += in_folder.get(place, [])
    return [*sorted(found), *below(_sorted_files(repo, *patterns), folder)]


@per_repo
def _files_by_folder(repo: Repo, *patterns: str) -> dict[str, list[str]]:
    return by_folder(_sorted_files(repo, *patterns))


@per_repo
def _sorted_files(repo: Repo, *patterns: str) -> list[str]:
    return sorted(repo.find(*patterns))

"""The catalogue, ready for look-ups: the built-in files, and a repository's own before them."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING, Any

from agentteam.commands.tool_model import (
    TOOL_RECORD_OF_KEY,
    Hint,
    Rule,
    ShellVariable,
    Tool,
    build_record,
)

if TYPE_CHECKING:
    from agentteam.commands.model import (
        BanRule,
        CiAction,
        Ecosystem,
        Failure,
        Generator,
        Install,
        NewDependency,
        OldestVersion,
        Package,
        Preparation,
        Recipe,
        Repair,
        TestFileRule,
        TestLanguage,
        ToolShell,
        TranslationTool,
    )

# What may follow a program's name: `@9`, `==1.2`, a Go module's `/v2`, or a suffix such as `.exe`.
_VERSION_OR_SUFFIX = re.compile(r"/v\d+(@.*)?$|(?<=\w)@[\w.^~-]*$|==.*|\.(?i:exe|cmd|bat|phar)$")
_VERSIONED_PYTHON = re.compile(r"(python|pypy)[\d.]*")


class Catalogue:
    """Takes plain data from `reading`. A record is built when it is first asked for, because
    the hook needs only one or two of several hundred tools.
    """

    def __init__(self, *layers: Mapping[str, Any]) -> None:
        """An earlier layer goes before a later one."""
        self._layers = layers
        self._entries: dict[str, list[dict[str, Any]]] = {}
        self._aliases: dict[str, str] = {}
        self._tools: dict[str, Tool] = {}
        self._tools_by_key: dict[str, list[Tool]] = {}
        for layer in layers:
            for entry in layer.get("tools", ()):
                for program in entry["programs"]:
                    self._entries.setdefault(program, []).append(entry)
                for alias in entry.get("aliases", ()):
                    self._aliases.setdefault(alias, entry["programs"][0])

    def program_of(self, word: str) -> str:
        """The catalogue's name for what a word starts: `eslint` for `./node_modules/.bin/eslint`
        and for `eslint@9`, `gradle` for `./gradlew`. An unknown program keeps its plain name.
        """
        path = _VERSION_OR_SUFFIX.sub("", word)
        name = path.replace("\\", "/").rpartition("/")[2]
        if "node_modules" in word:
            name = name.removesuffix(".js")
        if _VERSIONED_PYTHON.fullmatch(name):
            return "python"
        # macOS and Windows start `Git` as readily as `git`.
        if name not in self._entries:
            name = name.lower()
        if name in self._entries:
            return name
        return self._aliases.get(name, name)

    def knows(self, program: str) -> bool:
        return program in self._entries

    def tool(self, program: str) -> Tool | None:
        """All that is known of a program, which is spelt as `program_of` gives it."""
        if program not in self._entries:
            return None
        if program not in self._tools:
            entries = [_unpacked_tool(entry) for entry in self._entries[program]]
            self._tools[program] = build_record(Tool, _merged(entries))
        return self._tools[program]

    def tool_or_blank(self, program: str) -> Tool:
        """Like `tool`, but an unknown program gets an entry that says nothing."""
        return self.tool(program) or Tool((program,))

    def tools_with(self, key: str) -> Sequence[Tool]:
        """The entries that have a key, such as `usual`, in the catalogue's order."""
        if key not in self._tools_by_key:
            entries = [entry for entry in self._all_tools if key in entry]
            self._tools_by_key[key] = [build_record(Tool, entry) for entry in entries]
        return self._tools_by_key[key]

    @cached_property
    def _all_tools(self) -> list[dict[str, Any]]:
        entries: list[dict[str, Any]] = []
        for layer in self._layers:
            entries += map(_unpacked_tool, layer.get("tools", ()))
        return entries

    @cached_property
    def ecosystems(self) -> dict[str, Ecosystem]:
        """By name, the lowest rank first."""
        by_name: dict[str, Ecosystem] = {}
        for ecosystem in self._section("ecosystems"):
            by_name.setdefault(ecosystem.name, ecosystem)
        return dict(sorted(by_name.items(), key=lambda item: item[1].rank))

    @cached_property
    def test_files(self) -> list[TestFileRule]:
        return self._section("test_files")

    @cached_property
    def option_rules(self) -> list[Rule]:
        return self._section("option_rules")

    @cached_property
    def task_words(self) -> dict[str, Hint]:
        """What each word in the name of a task suggests."""
        by_word: dict[str, Hint] = {}
        for hint in self._section("task_words"):
            for word in hint.names:
                by_word.setdefault(word, hint)
        return by_word

    @cached_property
    def local_task_words(self) -> list[str]:
        return self._names("local_task_words")

    @cached_property
    def local_task_verbs(self) -> list[str]:
        return self._names("local_task_verbs")

    @cached_property
    def mcp_verbs(self) -> list[Hint]:
        return self._section("mcp_verbs")

    @cached_property
    def subcommand_hints(self) -> list[Hint]:
        return self._section("subcommand_hints")

    @cached_property
    def variables(self) -> list[Hint]:
        return self._section("variables")

    @cached_property
    def shell_variables(self) -> list[ShellVariable]:
        return self._section("shell_variables")

    @cached_property
    def hooks(self) -> list[Hint]:
        return self._section("hooks")

    @cached_property
    def actions(self) -> list[CiAction]:
        return self._section("actions")

    @cached_property
    def failures(self) -> list[Failure]:
        return self._section("failures")

    @cached_property
    def repairs(self) -> list[Repair]:
        return self._section("repairs")

    @cached_property
    def installs(self) -> list[Install]:
        return self._section("installs")

    @cached_property
    def packages(self) -> list[Package]:
        return self._section("packages")

    @cached_property
    def preparations(self) -> list[Preparation]:
        return self._section("preparations")

    @cached_property
    def shells(self) -> list[ToolShell]:
        return self._section("shells")

    @cached_property
    def ci_variables(self) -> list[str]:
        return self._names("ci_variables")

    @cached_property
    def ci_packages(self) -> list[str]:
        return self._names("ci_packages")

    @cached_property
    def ci_actions(self) -> list[str]:
        return self._names("ci_actions")

    @cached_property
    def ci_programs(self) -> list[str]:
        return self._names("ci_programs")

    @cached_property
    def outside_tools(self) -> list[str]:
        return self._names("outside_tools")

    @cached_property
    def generators(self) -> list[Generator]:
        return self._section("generators")

    @cached_property
    def recipes(self) -> list[Recipe]:
        return self._section("recipes")

    @cached_property
    def test_languages(self) -> list[TestLanguage]:
        return self._section("test_languages")

    @cached_property
    def oldest_versions(self) -> list[OldestVersion]:
        return self._section("oldest_versions")

    @cached_property
    def new_dependencies(self) -> list[NewDependency]:
        return self._section("new_dependencies")

    @cached_property
    def translation_tools(self) -> list[TranslationTool]:
        return self._section("translation_tools")

    @cached_property
    def ban_rules(self) -> list[BanRule]:
        return self._section("ban_rules")

    def action(self, uses: str) -> CiAction | None:
        """The entry for a CI step's `uses`, whatever its version and letter case."""
        name = uses.partition("@")[0].lower()
        for action in self.actions:
            if fits_any(name, action.uses):
                return action
        return None

    def is_lock_file(self, path: str) -> bool:
        return fits_any(path.rpartition("/")[2], self._lock_files)

    @cached_property
    def _lock_files(self) -> list[str]:
        names: list[str] = []
        for ecosystem in self.ecosystems.values():
            names += ecosystem.lock_files
        return names

    def _names(self, key: str) -> list[str]:
        names = []
        for layer in self._layers:
            names += _unpacked_section(layer, key)
        return names

    def _section(self, key: str) -> list[Any]:
        record_of_key = TOOL_RECORD_OF_KEY
        if key not in record_of_key:
            from agentteam.commands.model import RECORD_OF_KEY  # The hook rarely needs these.

            record_of_key = RECORD_OF_KEY
        records = []
        for layer in self._layers:
            for entry in _unpacked_section(layer, key):
                records.append(build_record(record_of_key[key], entry, record_of_key))
        return records


@cache
def built_in() -> Catalogue:
    """The shipped catalogue alone."""
    return Catalogue(_shipped_data())


def with_own_tools(own: Mapping[str, Any]) -> Catalogue:
    """The shipped catalogue, with what a repository adds from `.agentteam/tools.yaml`."""
    if not own:
        return built_in()
    return Catalogue(own, _shipped_data())


@cache
def _shipped_data() -> Any:
    from agentteam import shipped

    return shipped.compiled("tools")


def packed(data: Mapping[str, list[Any]]) -> dict[str, Any]:
    """The data with each section and each tool as JSON text, to be parsed when it is asked for.

    Parsing all of it would take a twentieth of the hook's time.
    """
    compact = partial(json.dumps, separators=(",", ":"))
    sections: dict[str, Any] = {key: compact(entries) for key, entries in data.items()}
    sections["tools"] = []
    for entry in data["tools"]:
        names = {key: entry[key] for key in ("programs", "aliases") if key in entry}
        sections["tools"].append({**names, "packed": compact(entry)})
    return sections


def _unpacked_tool(entry: dict[str, Any]) -> Any:
    return json.loads(entry["packed"]) if "packed" in entry else entry


def _unpacked_section(layer: Mapping[str, Any], key: str) -> Any:
    section = layer.get(key, ())
    return json.loads(section) if isinstance(section, str) else section


def _merged(entries: list[dict[str, Any]]) -> dict[str, Any]:
    """One entry from several for the same program: lists are joined, and the earlier value wins."""
    merged: dict[str, Any] = {}
    for entry in entries:
        for key, value in entry.items():
            if key not in merged:
                merged[key] = value
            elif isinstance(value, list):
                merged[key] = merged[key] + value
            elif isinstance(value, dict):
                merged[key] = _merged([merged[key], value])
    return merged


def suggested_by(name: str, hints: Iterable[Hint]) -> list[str]:
    """The effects of every hint that fits a name."""
    effects: list[str] = []
    for hint in hints:
        if fits_any(name, hint.names):
            effects += hint.does
    return effects


def fits_any(word: str, patterns: Iterable[str]) -> bool:
    # The probe calls this some ten thousand times, and most patterns have no wildcard.
    for pattern in patterns:  # noqa: SIM110
        if word == pattern or ("*" in pattern and fits(word, pattern)):
            return True
    return False


def fits(word: str, pattern: str) -> bool:
    """Whether a word fits a pattern in which only `*` is special."""
    if "*" not in pattern:
        return word == pattern
    # Compiling a pattern is slow, and is seldom needed once its plain parts are looked for.
    for part in pattern.split("*"):
        if part not in word:
            return False
    return fnmatchcase(word, pattern.replace("[", "[[]").replace("?", "[?]"))

"""Claude Code's settings files in every scope, and what makes the client ignore one.

Settings hold credentials, so no error quotes a value, or any key but those named here.
"""

import os
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from agentteam import layout
from agentteam.claude_code.hook_settings import has_hooks
from agentteam.claude_code.hook_shape import SHAPE, fatal_hook_fault
from agentteam.claude_code.names import PERMISSION_MODES
from agentteam.errors import AgentteamError
from agentteam.repo.parsers import as_map, dig, parse_json
from agentteam.repo.reading import read_inside, read_text

_MANAGED_FOLDERS = {
    "darwin": "/Library/Application Support/ClaudeCode",
    "win32": r"C:\Program Files\ClaudeCode",
}
MANAGED_FOLDER = Path(_MANAGED_FOLDERS.get(sys.platform, "/etc/claude-code"))

# With a value of another type under one of these keys, the client ignores the whole file.
# These are the common keys. It has many more.
_KEYS_BY_TYPE: dict[type, tuple[str, ...]] = {
    str: ("model", "agent", "outputStyle", "language", "apiKeyHelper", "permissions.defaultMode"),
    bool: (
        "disableAllHooks",
        "includeCoAuthoredBy",
        "enableAllProjectMcpServers",
        "alwaysThinkingEnabled",
        "respectGitignore",
    ),
    int: ("cleanupPeriodDays",),
    list: (
        "permissions.allow",
        "permissions.deny",
        "permissions.ask",
        "permissions.additionalDirectories",
    ),
    dict: ("permissions", "env", "statusLine", "enabledPlugins", "sandbox", "attribution"),
}
_TYPE_NAMES = {
    str: "text",
    bool: "true or false",
    int: "a whole number",
    list: "a list",
    dict: "an object",
}


@dataclass(frozen=True)
class Scope:
    """One settings file."""

    path: str
    is_managed: bool = False
    text: str = field(default="", repr=False)
    values: dict[str, Any] = field(default_factory=dict, repr=False)
    """Empty if the client ignores the file."""
    errors: tuple[AgentteamError, ...] = ()
    """Why it ignores the file."""

    def line_of(self, string: str) -> int:
        """The first line that has this key or value."""
        return _line_of(self.text, string)


def personal_folder() -> Path:
    """The folder of the user's own settings, agents and skills."""
    return Path(os.environ.get("CLAUDE_CONFIG_DIR") or os.path.expanduser("~/.claude"))


def read_scopes(root: Path) -> list[Scope]:
    """The settings files that exist, the one that wins first."""
    # Each drop-in file overrules those that sort before it, and the main file.
    drop_ins = sorted(MANAGED_FOLDER.glob("managed-settings.d/*.json"), reverse=True)
    managed = [str(path) for path in (*drop_ins, MANAGED_FOLDER / "managed-settings.json")]
    personal = str(personal_folder() / "settings.json")
    scopes = []
    for path in (*managed, layout.LOCAL_SETTINGS, layout.SETTINGS, personal):
        if os.path.lexists(root / path):
            scopes.append(_read(root, path, is_managed=path in managed))
    return scopes


def scope_with_hooks(scopes: Sequence[Scope]) -> Scope | None:
    """The first scope that registers all our hooks."""
    for scope in scopes:
        if has_hooks(scope.values):
            return scope
    return None


def hook_switches(scopes: Sequence[Scope]) -> Iterator[tuple[Scope, str]]:
    """Each scope and key that turns the project's hooks off."""
    managed = [scope for scope in scopes if scope.is_managed]
    scopes_by_key = {"disableAllHooks": scopes, "allowManagedHooksOnly": managed}
    for key, where_it_counts in scopes_by_key.items():
        for scope in where_it_counts:
            if key in scope.values:
                if scope.values[key] is True:
                    yield scope, key
                break  # The first scope that has the key overrules the rest.


def variable(scopes: Sequence[Scope], name: str) -> object:
    """An environment variable as the client sees it: the settings overrule the environment."""
    for scope in scopes:
        variables = as_map(scope.values.get("env"))
        if name in variables:
            return variables[name]
    return os.environ.get(name)


def _read(root: Path, path: str, *, is_managed: bool) -> Scope:
    try:
        text = read_text(Path(path), path) if os.path.isabs(path) else read_inside(root, path)
        values = parse_json(text, path) if text.strip() else {}
    except AgentteamError as error:
        hint = error.hint or "Correct it. Comments and trailing commas are not allowed."
        unreadable = AgentteamError(f"the file {error.cause}", line=error.line, hint=hint)
        return Scope(path, is_managed, errors=(unreadable,))
    if errors := tuple(_shape_errors(values, text)):
        return Scope(path, is_managed, text, errors=errors)
    return Scope(path, is_managed, text, values)


def _shape_errors(values: Any, text: str) -> Iterator[AgentteamError]:
    if not isinstance(values, dict):
        yield AgentteamError(
            "the file is not a JSON object", line=1, hint="Put the settings between { and }."
        )
        return
    for expected, keys in _KEYS_BY_TYPE.items():
        for key in keys:
            *parents, name = key.split(".")
            section = as_map(dig(values, *parents))
            if name in section and type(section[name]) is not expected:
                yield AgentteamError(
                    f"`{key}` is not {_TYPE_NAMES[expected]}",
                    line=_line_of(text, name),
                    hint="Correct it, or remove the key.",
                )
    mode = dig(values, "permissions", "defaultMode")
    if isinstance(mode, str) and mode not in PERMISSION_MODES:
        yield AgentteamError(
            "`permissions.defaultMode` is no known mode",
            line=_line_of(text, "defaultMode"),
            hint=f"Choose from: {', '.join(PERMISSION_MODES)}.",
        )
    if fault := fatal_hook_fault(values.get("hooks")):
        yield AgentteamError(fault, line=_line_of(text, "hooks"), hint=SHAPE)


def _line_of(text: str, string: str) -> int:
    position = text.find(f'"{string}"')
    if position < 0:
        return 1
    return text.count("\n", 0, position) + 1

"""Claude Code's settings in every scope, and what in them turns hooks or agents off.

Settings hold credentials, so no value is ever quoted, and no key but those named here.
"""

import os
import sys
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from agentteam import layout
from agentteam.checks.finding import Finding
from agentteam.claude_code.hook_settings import has_hooks
from agentteam.claude_code.hook_shape import SHAPE, fatal_hook_fault
from agentteam.errors import AgentteamError
from agentteam.repo.parsers import as_map, as_strings, dig, parse_json
from agentteam.repo.reading import read_inside, read_text

_MANAGED_FOLDERS = {
    "darwin": "/Library/Application Support/ClaudeCode",
    "win32": r"C:\Program Files\ClaudeCode",
}
MANAGED_FOLDER = Path(_MANAGED_FOLDERS.get(sys.platform, "/etc/claude-code"))
LOCAL_SETTINGS = ".claude/settings.local.json"

PERMISSION_MODES = (
    "default",
    "manual",
    "acceptEdits",
    "auto",
    "dontAsk",
    "bypassPermissions",
    "plan",
)
# With a value of another type under one of these keys, the client ignores the whole file. It has many more keys.
TYPED_KEYS: dict[type, tuple[str, ...]] = {
    str: ("model", "agent", "outputStyle", "language", "apiKeyHelper", "permissions.defaultMode"),
    bool: (
        *(
            "disableAllHooks",
            "includeCoAuthoredBy",
            "enableAllProjectMcpServers",
            "alwaysThinkingEnabled",
        ),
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
    path: str
    is_managed: bool = False
    text: str = field(default="", repr=False)
    values: dict[str, Any] = field(default_factory=dict, repr=False)
    """Empty if the client ignores the file."""
    faults: tuple[Finding, ...] = ()


def personal_folder() -> Path:
    return Path(os.environ.get("CLAUDE_CONFIG_DIR") or os.path.expanduser("~/.claude"))


def read_scopes(root: Path) -> list[Scope]:
    """The settings files that exist, the one that wins first."""
    managed = [
        MANAGED_FOLDER / "managed-settings.json",
        *sorted(MANAGED_FOLDER.glob("managed-settings.d/*.json")),
    ]
    paths = [
        *map(str, reversed(managed)),
        LOCAL_SETTINGS,
        layout.SETTINGS,
        str(personal_folder() / "settings.json"),
    ]
    return [
        _read(root, path, Path(path) in managed) for path in paths if os.path.lexists(root / path)
    ]


def hook_blockers(scopes: Sequence[Scope]) -> Iterator[Finding]:
    for key, among in (
        ("disableAllHooks", scopes),
        ("allowManagedHooksOnly", [s for s in scopes if s.is_managed]),
    ):
        deciding = next((scope for scope in among if key in scope.values), None)
        if deciding and deciding.values[key] is True:
            fix = "Ask whoever manages this machine." if deciding.is_managed else "Remove that key."
            message = f"`{key}` turns the team's hooks off, so no rule is enforced"
            yield Finding(
                "hooks-disabled", deciding.path, _line_of(deciding.text, key), message, fix
            )


def scope_with_hooks(scopes: Sequence[Scope]) -> Scope | None:
    return next((scope for scope in scopes if has_hooks(scope.values)), None)


def denied_agents(scopes: Sequence[Scope], names: Collection[str]) -> Iterator[Finding]:
    rules = {
        f"{tool}({name})": f"the agent '{name}'"
        for name in sorted(names)
        for tool in ("Agent", "Task")
    }
    rules |= dict.fromkeys(("Agent", "Task"), "any agent")
    for scope in scopes:
        for rule in filter(
            rules.__contains__, as_strings(dig(scope.values, "permissions", "deny"))
        ):
            message = f"`permissions.deny` does not let Claude Code start {rules[rule]}"
            yield Finding(
                "agent-denied",
                scope.path,
                _line_of(scope.text, rule),
                message,
                f"Remove '{rule}' from it.",
            )


def _read(root: Path, path: str, is_managed: bool) -> Scope:
    text = ""
    try:
        text = read_text(Path(path), path) if os.path.isabs(path) else read_inside(root, path)
        values = parse_json(text, path) if text.strip() else {}
        errors = list(_type_errors(values, text))
    except AgentteamError as error:
        hint = error.hint or "Correct it. Comments and trailing commas are not allowed."
        errors = [AgentteamError(f"the file {error.cause}", line=error.line, hint=hint)]
    if not errors:
        return Scope(path, is_managed, text, values)
    code = "broken-settings" if path == layout.SETTINGS else "broken-other-settings"
    outcome = "so Claude Code may ignore all of this file, hooks included"
    faults = tuple(
        Finding(code, path, error.line, f"{error.cause}, {outcome}", error.hint) for error in errors
    )
    return Scope(path, is_managed, text, faults=faults)


def _type_errors(values: Any, text: str) -> Iterator[AgentteamError]:
    if not isinstance(values, dict):
        yield AgentteamError(
            "the file is not a JSON object", line=1, hint="Put the settings between { and }."
        )
        return
    for kind, keys in TYPED_KEYS.items():
        for key in keys:
            *above, last = key.split(".")
            holder = as_map(dig(values, *above))
            if last in holder and type(holder[last]) is not kind:
                hint = "Correct it, or remove the key."
                yield AgentteamError(
                    f"`{key}` is not {_TYPE_NAMES[kind]}", line=_line_of(text, last), hint=hint
                )
    mode = dig(values, "permissions", "defaultMode")
    if isinstance(mode, str) and mode not in PERMISSION_MODES:
        hint = f"Choose from: {', '.join(PERMISSION_MODES)}."
        yield AgentteamError(
            "`permissions.defaultMode` is no known mode",
            line=_line_of(text, "defaultMode"),
            hint=hint,
        )
    if fault := fatal_hook_fault(values.get("hooks")):
        yield AgentteamError(fault, line=_line_of(text, "hooks"), hint=SHAPE)


def _line_of(text: str, string: str) -> int:
    return text.count("\n", 0, max(text.find(f'"{string}"'), 0)) + 1

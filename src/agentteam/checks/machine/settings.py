"""What in Claude Code's settings keeps the team's hooks or agents from working."""

from collections.abc import Collection, Iterator, Sequence

from agentteam import layout
from agentteam.checks.finding import Finding
from agentteam.claude_code.settings import Scope, hook_switches
from agentteam.claude_code.tools import SUBAGENT_TOOLS
from agentteam.repo.parsers import as_strings, dig


def broken_settings(scope: Scope) -> Iterator[Finding]:
    code = "broken-settings" if scope.path == layout.SETTINGS else "broken-other-settings"
    for error in scope.errors:
        message = f"{error.cause}, so Claude Code may ignore all of this file, hooks included"
        yield Finding(code, scope.path, error.line, message, error.hint)


def disabled_hooks(scopes: Sequence[Scope]) -> Iterator[Finding]:
    for scope, key in hook_switches(scopes):
        message = f"`{key}` turns the team's hooks off, so no rule is enforced"
        fix = "Ask whoever manages this machine." if scope.is_managed else "Remove that key."
        yield Finding("hooks-disabled", scope.path, scope.line_of(key), message, fix)


def denied_agents(scopes: Sequence[Scope], names: Collection[str]) -> Iterator[Finding]:
    """A finding for each rule of `permissions.deny` that stops one of the named agents."""
    stopped_by_rule = {}
    for tool in SUBAGENT_TOOLS:
        stopped_by_rule[tool] = "any agent"
        for name in names:
            stopped_by_rule[f"{tool}({name})"] = f"the agent '{name}'"
    for scope in scopes:
        for rule in as_strings(dig(scope.values, "permissions", "deny")):
            if stopped := stopped_by_rule.get(rule):
                message = f"`permissions.deny` does not let Claude Code start {stopped}"
                fix = f"Remove '{rule}' from it."
                yield Finding("agent-denied", scope.path, scope.line_of(rule), message, fix)

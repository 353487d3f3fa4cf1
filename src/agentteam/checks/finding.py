"""What `check` and `doctor` report, as plain data.

A code never changes, since people silence findings by it and use it in scripts.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from agentteam.errors import AgentteamError

ERROR = "error"
WARNING = "warning"

CHECK_CODES = {
    "update-pending": ERROR,
    "upgrade-pending": WARNING,
    "unreadable-source": ERROR,
    "library-outdated": ERROR,
    "conflict-markers": ERROR,
    "unreadable-agent": ERROR,
    "no-frontmatter": ERROR,
    "text-before-frontmatter": ERROR,
    "broken-frontmatter": ERROR,
    "frontmatter-cut": ERROR,
    "bad-name": ERROR,
    "bad-description": ERROR,
    "bad-hooks": ERROR,
    "rejected-by-client": ERROR,
    "duplicate-name": ERROR,
    "no-tools": ERROR,
    "ignored-tools-key": ERROR,
    "tool-pattern": ERROR,
    "unknown-tool": ERROR,
    "memory-adds-tools": ERROR,
    "unknown-model": ERROR,
    "missing-path": ERROR,
    "missing-task": ERROR,
    "wrong-package-manager": ERROR,
    "retired-tool": WARNING,
    "tools-exceed-policy": WARNING,
    "refused-command": WARNING,
    "hooks-unusable": WARNING,
    "ignored-field": WARNING,
    "description-cut": WARNING,
    "long-descriptions": WARNING,
    "ignored-by-git": WARNING,
    "not-checked": WARNING,
    "no-agents": WARNING,
    "unknown-ignore": WARNING,
}
DOCTOR_CODES = {
    "no-team": WARNING,
    "broken-team": ERROR,
    "client-unusable": ERROR,
    "client-old": WARNING,
    "broken-settings": ERROR,
    "broken-other-settings": WARNING,
    "hooks-disabled": ERROR,
    "hooks-missing": ERROR,
    "agent-denied": ERROR,
    "not-on-path": ERROR,
    "other-version": WARNING,
    "policy-unusable": ERROR,
    "policy-stale": ERROR,
    "untrusted": WARNING,
    "subdirectory": WARNING,
    "shadowed": WARNING,
    "rules-hidden": WARNING,
    "teammates-off": WARNING,
    "stuck-run": WARNING,
}
_SEVERITIES = CHECK_CODES | DOCTOR_CODES


@dataclass(frozen=True)
class Finding:
    code: str
    path: str
    """From the root. Empty where no file is at fault."""
    line: int | None
    message: str
    fix: str
    subject: str = ""
    """The tool, key, path or command that it is about. Unlike the line, it outlives an edit."""
    is_lenient: bool = False
    """It is only a warning, whatever its code."""
    is_only_pending: bool = False
    """Something newer could be had, but no file is wrong. `--allow-pending` lets it pass."""
    gone: tuple[str, ...] = ()
    """The commands and paths that no longer exist, and that an update would take out."""

    @property
    def severity(self) -> str:
        if self.is_lenient:
            return WARNING
        return _SEVERITIES[self.code]

    @property
    def id(self) -> str:
        """The entry of `[check] ignore` that silences it."""
        parts = (self.code, self.path, self.subject)
        return ":".join(part for part in parts if part)


def from_error(code: str, error: AgentteamError) -> Finding:
    return Finding(code, error.path or "", error.line, error.cause, error.hint)


def in_order(findings: Iterable[Finding]) -> list[Finding]:
    """The findings by file and line, each once."""
    return sorted(dict.fromkeys(findings), key=lambda finding: (finding.path, finding.line or 0))

"""What probing finds out."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from shlex import quote

COMMAND_KINDS = {
    "init_command": "environment set-up",
    "test_command": "test command",
    "single_test_command": "single test",
    "lint_command": "lint command",
    "typecheck_command": "type check",
    "format_check_command": "format check",
    "build_command": "build command",
    "docs_command": "docs build",
    "scan_command": "secret scan",
    "release_command": "release command",
}
PATH_KINDS = {
    "manifest": "manifest",
    "component": "component",
    "test_dir": "test folder",
    "spec_dir": "spec folder",
    "docs_dir": "docs folder",
    "migrations_dir": "migrations folder",
    "rules_file": "rules file",
    "nested_rules_file": "nested rules file",
    "architecture_doc": "architecture doc",
    "release_doc": "release doc",
    "release_workflow": "release workflow",
    "changelog": "changelog",
}
# Every kind of fact, with the words that people see for it.
KINDS = {
    "language": "language",
    "package_manager": "package manager",
    "task_runner": "task runner",
    "env_manager": "environment manager",
    **COMMAND_KINDS,
    "test_prerequisite": "needed by the tests",
    "test_framework": "test framework",
    "ci": "CI",
    "secret_scanner": "secret scanner",
    "doc_generator": "doc generator",
    "release_tool": "release tool",
    **PATH_KINDS,
    "rule": "rule",
    "slash_command": "slash command",
    "agent_launcher": "agent launcher",
    "visibility": "visibility",
}


@dataclass(frozen=True)
class Evidence:
    """A file or folder that exists, as a path from the root."""

    path: str
    line: int | None = None


@dataclass(frozen=True)
class Fact:
    kind: str
    value: str
    evidence: tuple[Evidence, ...]
    dir: str = "."
    """Where a command runs, or the component that the fact is about."""
    rewrites: bool = False
    """A check that may also change files. Read-only roles are not given it."""
    note: str = ""
    """A few words for people, such as "41 test files". It would go stale in a team file."""
    count: int = 1
    """How many documents or tests a folder holds. A trigger's `at_least` sums these by kind."""

    @property
    def from_root(self) -> str:
        return typed_at_root(self.value, self.dir)


def typed_at_root(command: str, folder: str) -> str:
    """The command as it is typed at the root, given the folder that it runs in."""
    if folder == ".":
        return command
    return f"cd {quote(folder)} && {command}"


class Facts:
    """Facts by kind, the best of each kind first."""

    def __init__(self, facts: Iterable[Fact] = ()) -> None:
        self._by_kind: dict[str, list[Fact]] = {kind: [] for kind in KINDS}
        for fact in facts:
            self._by_kind.setdefault(fact.kind, []).append(fact)

    def __iter__(self) -> Iterator[Fact]:
        for facts in self._by_kind.values():
            yield from facts

    def all(self, kind: str) -> list[Fact]:
        return list(self._by_kind.get(kind, ()))

    def best(self, kind: str) -> Fact | None:
        facts = self._by_kind.get(kind)
        return facts[0] if facts else None

    def values(self, kind: str) -> list[str]:
        return list(dict.fromkeys(fact.value for fact in self.all(kind)))

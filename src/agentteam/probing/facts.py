"""What probing finds out."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from shlex import quote

from agentteam.probing.kinds import KIND_BY_NAME
from agentteam.probing.kinds.model import Holds


def _labels(holds: Holds) -> dict[str, str]:
    return {name: kind.label for name, kind in KIND_BY_NAME.items() if kind.holds is holds}


# Kinds of fact, each with the words that people see for it.
KINDS = {name: kind.label for name, kind in KIND_BY_NAME.items()}
COMMAND_KINDS = _labels(Holds.COMMAND)
PATH_KINDS = _labels(Holds.PATH)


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
    """A few words for people, such as "41 test files". It would go stale, so no role sees it."""
    count: int = 1
    """How many documents or tests a folder holds. A trigger's `at_least` takes a kind's sum."""
    paths: tuple[str, ...] = ()
    """Folders or patterns from the root. The fact matters when a change touches one of them."""
    source: str = ""
    """The file or folder, from the root, that the value is made from."""
    command: str = ""
    """The command that goes with a value that is none, such as what makes a file. Run in `dir`."""
    detail: str = ""
    """A few words that the kind's sentence needs, such as the name of a tool."""
    remembered: bool = False
    """It comes from git history or another repository, and so is stored with the team."""
    is_unproven: bool = False
    """A check that neither CI nor a guide is seen to make, so it may fail on untouched code.
    Or a release tool of which only the settings are seen."""
    covers_only_changes: bool = False
    """A check such as `nx affected`, which passes without running where nothing has changed."""
    only_prints_faults: bool = False
    """A task that starts a check such as `gofmt -l`, and succeeds whatever that lists."""
    is_side_check: bool = False
    """A check that `verify` runs, but that only a role confined to a folder is told."""

    @property
    def key(self) -> object:
        """What makes two facts the same. The same command in another folder is another command."""
        if self.kind in COMMAND_KINDS or KIND_BY_NAME[self.kind].per_folder:
            return self.kind, self.value, self.dir
        return self.kind, self.value

    @property
    def from_root(self) -> str:
        return typed_at_root(self.value, self.dir)

    def is_inside(self, folder: str) -> bool:
        """Whether its `dir` is that folder or below it. A related repository is not below `.`."""
        if folder == ".":
            return not self.dir.startswith(("../", "/"))
        return self.dir == folder or self.dir.startswith(f"{folder}/")

    @property
    def to_run(self) -> str:
        """The command of the fact: its value, or the one that goes with that. Empty if none."""
        return self.value if self.kind in COMMAND_KINDS else self.command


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

    def without_commands(self) -> "Facts":
        """The facts for a role that has no shell."""
        return Facts(replace(fact, command="") for fact in self if fact.kind not in COMMAND_KINDS)

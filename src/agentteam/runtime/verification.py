"""What `agentteam verify` found, stored for the hook to read. Nothing here runs a command.

The latest result for each snapshot is in `.agentteam/runs/verify/results/<snapshot>`. A run takes
a snapshot and loads its result, and `runs/checks.py` says what that means for the verify step.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from agentteam import layout
from agentteam.errors import AgentteamError
from agentteam.runtime.runs.record import require_type
from agentteam.runtime.runs.store import Store

FORMAT = 1
# Folders below `layout.RUNS`.
RESULTS = f"{layout.VERIFY}/results"
LOGS = f"{layout.VERIFY}/logs"
# A log that would be too long has a line that starts with this, in place of its middle.
LOG_GAP = "[agentteam left out"

PASSED = "passed"
FINDINGS = "findings"
MISSING_TOOL = "missing_tool"
MISSING_VARIABLE = "missing_variable"
SERVICE_DOWN = "service_down"
TIMED_OUT = "timed_out"
REWROTE = "rewrote"
# With these the check never judged the code. They are for the user to mend, not for the author.
COULD_NOT_START = (MISSING_TOOL, MISSING_VARIABLE, SERVICE_DOWN)
OUTCOMES = (PASSED, FINDINGS, *COULD_NOT_START, TIMED_OUT, REWROTE)


class Check(NamedTuple):
    """A command for the shell, and the folder that it runs in, as a path from the root."""

    command: str
    dir: str = "."


class Result(NamedTuple):
    """How one check ended."""

    check: Check
    outcome: str
    seconds: float
    exit_code: int | None
    """None if we ended it."""
    log: str
    """The file with its output, as a path from the root."""
    detail: str = ""
    """What is missing or down, or which files it rewrote. For findings, it is a message that
    points to a failure to start all the same. It comes from the repository.
    """

    @property
    def succeeded(self) -> bool:
        """Whether it found no fault. A check that only prints its faults exits with 0 anyway."""
        return self.exit_code == 0 and self.outcome != FINDINGS


class Verification(NamedTuple):
    """One call of `verify`."""

    tree: str
    """The snapshot that was taken before the first check."""
    started_at: float
    """Seconds since 1970."""
    results: tuple[Result, ...] = ()
    """The checks that ran, in order."""
    changed: tuple[str, ...] = ()
    """The paths that changed while they ran."""
    finished: bool = False
    """False while it runs, and for good if it was interrupted."""

    @property
    def passed(self) -> bool:
        """Whether at least one check ran, all of them passed, and all saw exactly this tree."""
        if not self.finished or self.changed or not self.results:
            return False
        return all(result.outcome == PASSED for result in self.results)

    def not_run(self, needed: Iterable[Check]) -> list[Check]:
        """Those of the needed checks that have no result here."""
        ran = {result.check for result in self.results}
        return [check for check in needed if check not in ran]


def checks_touched_by(checks: Sequence[Check], paths: Iterable[str]) -> list[Check]:
    """Return the root's checks, and those of the parts of a monorepo that hold these paths.

    A path outside every part may matter to any of them, as a shared library or a lock file does.
    It gives all the checks, and so does an empty change.
    """
    parts = {check.dir for check in checks} - {"."}
    touched = set()
    for path in paths:
        holders = {part for part in parts if f"{path}/".startswith(f"{part}/")}
        if not holders:
            return list(checks)
        touched |= holders
    if not touched:
        return list(checks)
    return [check for check in checks if check.dir == "." or check.dir in touched]


def save_verification(store: Store, verification: Verification) -> None:
    """Store it as the result for its tree, in place of any earlier one."""
    data = {"format": FORMAT, **verification._asdict()}
    data["results"] = [result_json(result) for result in verification.results]
    store.write(_file_of(verification.tree), data)


def load_verification(store: Store, tree: str) -> Verification | None:
    """Return the latest result for a snapshot. A damaged one, or a newer format, counts as none."""
    try:
        data = store.read(_file_of(tree))
        if require_type(data["format"], int) != FORMAT or data["tree"] != tree:
            return None
        return Verification(
            tree=tree,
            started_at=require_type(data["started_at"], float),
            results=tuple(map(_result, require_type(data["results"], list))),
            changed=tuple(require_type(data["changed"], list[str])),
            finished=require_type(data["finished"], bool),
        )
    except (AgentteamError, OSError, KeyError, TypeError, ValueError):
        return None


def result_json(result: Result) -> dict[str, Any]:
    """Return a result as it is stored, and as `verify --json` prints it."""
    data = {**result.check._asdict(), **result._asdict()}
    del data["check"]
    return data


def _result(data: dict[str, Any]) -> Result:
    result = Result(
        check=Check(require_type(data["command"], str), require_type(data["dir"], str)),
        outcome=data["outcome"],
        seconds=require_type(data["seconds"], float),
        exit_code=require_type(data["exit_code"], int | None),
        log=require_type(data["log"], str),
        detail=require_type(data["detail"], str),
    )
    if result.outcome not in OUTCOMES or (result.outcome == PASSED and result.exit_code != 0):
        raise ValueError(result.outcome)
    return result


def _file_of(tree: str) -> str:
    if not tree.isalnum():
        raise ValueError(f"'{tree}' is not the id of a snapshot")
    # With `.json` at its end, `prettier --check .` would find fault with the file.
    return f"{RESULTS}/{tree}"

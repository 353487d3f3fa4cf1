"""Running commands one after another in a checkout, and telling how each ended."""

import time
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from agentteam.probing.commands.tracing.printed_faults import may_only_print_faults
from agentteam.probing.known_tools import catalogue_of
from agentteam.repo.git import run_git
from agentteam.repo.repo import Repo
from agentteam.runtime.checkout import is_in_repository
from agentteam.runtime.printed_faults import printed_faults
from agentteam.runtime.snapshots import Snapshots
from agentteam.runtime.verification import (
    FINDINGS,
    MISSING_TOOL,
    PASSED,
    REWROTE,
    TIMED_OUT,
    Check,
    Result,
)
from agentteam.text import few
from agentteam.verify.diagnosis import LINES_READ, Diagnosis, diagnose
from agentteam.verify.logs import LogFolder, end_of_log
from agentteam.verify.process import run_in_shell


class VerifyListener:
    """Is told of each command as it starts and ends. This one does nothing with that."""

    def started(self, check: Check) -> None:
        pass

    def ended(self, result: Result) -> None:
        pass

    def trying_instead(self, check: Check) -> None:
        """The commands up to the next `settled` are other ways to start this check."""

    def settled(self, check: Check, replacement: Result | None) -> None:
        pass


class Settings(NamedTuple):
    """What is the same for every command of one `verify`."""

    root: Path
    """The project, which keeps the logs."""
    repo: Repo
    """What the commands are looked up in."""
    timeout: float
    """Seconds for each command."""
    listener: VerifyListener = VerifyListener()


class Runner:
    def __init__(
        self, settings: Settings, folder: Path, snapshots: Snapshots, environment: Mapping[str, str]
    ) -> None:
        """`folder` is the top of the checkout in which the commands run."""
        self.settings = settings
        self.folder = folder
        self._snapshots = snapshots
        self._environment = environment
        self._logs = LogFolder(settings.root)
        self.tree = snapshots.take(folder)
        """The snapshot after the last command."""
        self.changed: list[str] = []
        """The paths that changed while the last command ran."""

    def run(self, check: Check) -> Result:
        self.settings.listener.started(check)
        log = self._logs.new_log(check.command)
        started = time.monotonic()
        exit_code = self._exit_code_of(check, self.settings.root / log)
        seconds = round(time.monotonic() - started, 2)

        self.look_at_tree()
        rewritten = self.tracked_among(self.changed)
        if exit_code is None:
            diagnosis = Diagnosis(TIMED_OUT)
        elif rewritten:
            diagnosis = Diagnosis(REWROTE, few(rewritten, 5))
        elif exit_code == 0:
            diagnosis = Diagnosis(FINDINGS if self._has_printed_faults(check, log) else PASSED)
        else:
            diagnosis = self._cause_of_failure(log)
        result = Result(check, diagnosis.outcome, seconds, exit_code, log, diagnosis.detail)
        self.settings.listener.ended(result)
        return result

    def look_at_tree(self) -> None:
        """Take a new snapshot, and note which paths have changed since the last one."""
        before = self.tree
        self.tree = self._snapshots.take(self.folder)
        self.changed = self._snapshots.changed_paths(before, self.tree)

    def diagnosis_of(self, log: str) -> Diagnosis | None:
        output = "\n".join(end_of_log(self.settings.root / log, LINES_READ))
        return diagnose(catalogue_of(self.settings.repo).failures, output)

    def tracked_among(self, paths: Sequence[str]) -> list[str]:
        if not paths or not is_in_repository(self.folder):
            return []
        listing = run_git(self.folder, "ls-files", "-z", "--recurse-submodules")
        return sorted(set(listing.split("\0")).intersection(paths))

    def _exit_code_of(self, check: Check, log_file: Path) -> int | None:
        folder = self.folder / check.dir
        if not folder.is_dir():
            log_file.write_text(f"There is no folder {check.dir}.\n", "utf-8", "replace")
            return 1
        timeout = self.settings.timeout
        return run_in_shell(check.command, folder, self._environment, timeout, log_file)

    def _has_printed_faults(self, check: Check, log: str) -> bool:
        if not may_only_print_faults(self.settings.repo, check.command, check.dir):
            return False
        try:
            output = (self.settings.root / log).read_text("utf-8", "replace")
        except FileNotFoundError:
            return True  # The command cleaned its log away, so nothing shows that it passed.
        return bool(printed_faults(output, str(self.folder / check.dir)))

    def _cause_of_failure(self, log: str) -> Diagnosis:
        diagnosis = self.diagnosis_of(log)
        if diagnosis is None:
            return Diagnosis(FINDINGS)
        # If the change deleted what is missing, the fault is the change's and not the machine's.
        if diagnosis.outcome == MISSING_TOOL and self._was_deleted(diagnosis.detail):
            return Diagnosis(FINDINGS)
        return diagnosis

    def _was_deleted(self, name: str) -> bool:
        """Whether the uncommitted change deleted a script or module of this name."""
        wanted = PurePosixPath(name).stem
        committed = self._snapshots.of_commit("HEAD", self.folder)
        for path in self._snapshots.changed_paths(committed, self.tree):
            file = PurePosixPath(path)
            if wanted == file.stem and not (self.folder / file).exists():
                return True
            for parent in file.parents[:-1]:
                if wanted == parent.name and not any((self.folder / parent).glob("*.*")):
                    return True
        return False

"""Running a session that has no terminal, and following its run to the end."""

import json
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import IO, Any, Protocol

from agentteam.errors import AgentteamError
from agentteam.launch.process import client_environment
from agentteam.launch.session import Launch
from agentteam.repo.parsers import as_list
from agentteam.runtime.runs import history
from agentteam.runtime.runs.run import Attempt, Run
from agentteam.runtime.runs.store import Store
from agentteam.signals import interrupts_held_back, signals_as_interrupts

_SECONDS_BETWEEN_LOOKS = 0.2
# A client that has started no run by then is working without our hooks.
_SECONDS_TO_START_A_RUN = 90
_LINES_OF_ERROR = 5


class SessionListener(Protocol):
    """Is told what happens while the session lasts."""

    def run_started(self, run: Run) -> None: ...

    def attempt_changed(self, attempt: Attempt) -> None: ...

    def checks_ended(self, run: Run) -> None: ...

    def client_printed(self, line: str) -> None:
        """The client printed a line that is not an event."""


@dataclass(frozen=True, kw_only=True)
class SessionResult:
    run: Run
    last_message: str
    error: str | None
    """Why the client stopped early. None if it did not."""
    refused_calls: int


def run_headless(launch: Launch, listener: SessionListener) -> SessionResult:
    """Return how the session ended. Raise if it ended before the lead had finished a turn."""
    store = Store(str(launch.root))
    follower = _Follower(store, launch.resumed_run, listener)
    with _client(launch, subprocess.PIPE) as process:
        assert process.stdout is not None
        for line in process.stdout:
            follower.read_line(line)
        process.wait()

    result = follower.last_result
    crashed = process.returncode != 0 and not result
    if follower.run is None or crashed:
        raise AgentteamError(
            f"Claude Code ended with exit code {process.returncode}, "
            "before it had finished the run's turn",
            hint="`agentteam status` shows how far it got, and `agentteam doctor` what is amiss.",
        )
    with history.changing(_as_stored(follower.run)) as referee:
        cost = result.get("total_cost_usd")
        if isinstance(cost, int | float):
            # A resumed session reports all that it has cost so far.
            referee.run.cost_usd = cost
    return _session_result(history.as_it_stands(referee.run), result, follower.refused_calls)


def run_other_headless(launch: Launch, listener: SessionListener) -> SessionResult:
    """Return how another client's session ended. It prints the lead's words, and no events."""
    follower = _Follower(Store(str(launch.root)), launch.resumed_run, listener)
    # Files, since a pipe that nobody reads would fill up and hold the client.
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        with _client(launch, out, err) as process:
            follower.follow(process, launch.mark)
        last_message = _text_in(out)
        complaint = "\n".join(_text_in(err).splitlines()[-_LINES_OF_ERROR:])

    if follower.run is None:
        for line in complaint.splitlines():
            listener.client_printed(line)
        raise AgentteamError(
            f"the hooks did not start a run in {launch.client.title}, so nothing was enforced",
            hint="Run `agentteam doctor` to see why, and `git status` to see what has changed.",
        )
    error = None
    if process.returncode != 0:
        error = complaint or f"exit code {process.returncode}"
    run = history.as_it_stands(_as_stored(follower.run))
    return SessionResult(run=run, last_message=last_message, error=error, refused_calls=0)


@contextmanager
def _client(
    launch: Launch, stdout: int | IO[bytes], stderr: IO[bytes] | None = None
) -> Iterator["subprocess.Popen[bytes]"]:
    """Start the client, and end it with the block: a session that nobody follows must not go on."""
    with signals_as_interrupts(), ExitStack() as clean_up:
        with interrupts_held_back():
            process = subprocess.Popen(
                launch.command,
                cwd=launch.root,
                env=client_environment(launch),
                stdin=subprocess.DEVNULL,
                stdout=stdout,
                stderr=stderr,
            )
            clean_up.enter_context(process)
            clean_up.callback(process.terminate)
        yield process


def _text_in(file: IO[bytes]) -> str:
    file.seek(0)
    return file.read().decode(errors="replace").strip()


def _as_stored(run: Run) -> Run:
    """Return the run as its record has it now. Raise if the record is gone."""
    stored = Store(run.root).load(run.id)
    if stored is None:
        raise AgentteamError(
            f"the record of run {run.id} was deleted, as `git clean -x` does",
            hint="It is not approved, but its changes are kept. Start a new run.",
        )
    return stored


def _session_result(run: Run, result: dict[str, Any], refused_calls: int) -> SessionResult:
    last_message = str(result.get("result") or "").strip()
    error = None
    if result.get("is_error"):
        error = last_message or str(result.get("subtype"))
    return SessionResult(
        run=run, last_message=last_message, error=error, refused_calls=refused_calls
    )


class _Follower:
    """Reads the session's events. Progress is what the hooks recorded, not what the model says."""

    def __init__(self, store: Store, resumed_run: Run | None, listener: SessionListener) -> None:
        self._store = store
        self._listener = listener
        self._started = time.time()
        self.run = resumed_run
        self.last_result: dict[str, Any] = {}
        self.refused_calls = 0

    def read_line(self, line: bytes) -> None:
        try:
            event = json.loads(line)
        except ValueError:
            event = None
        if isinstance(event, dict):
            self._read_event(event)
        elif line.strip():
            self._listener.client_printed(line.decode(errors="replace").rstrip())

    def _read_event(self, event: dict[str, Any]) -> None:
        # Other events can arrive before the hooks have started the run.
        if event.get("type") not in ("assistant", "user", "result"):
            return
        # There is one result for each turn of the lead.
        if event["type"] == "result":
            self.last_result = event
            self.refused_calls += len(as_list(event.get("permission_denials")))

        if self.run is None:
            self._report_progress(self._find_new_run(event.get("session_id")))
        else:
            self._report_progress()

    def follow(self, process: "subprocess.Popen[bytes]", mark: str) -> None:
        """Look at the record until the process ends, or has plainly started no run."""
        has_ended = False
        while not has_ended:
            time.sleep(_SECONDS_BETWEEN_LOOKS)
            has_ended = process.poll() is not None
            if self.run:
                self._report_progress()
                continue
            runs, _ = history.all_runs(self._store)
            ours = [run for run in runs if run.launch == mark]
            if ours:
                self._report_progress(ours[0])
            elif time.time() > self._started + _SECONDS_TO_START_A_RUN:
                return

    def _report_progress(self, new_run: Run | None = None) -> None:
        """Tell the listener what is new in the run's record, or all of it for a `new_run`."""
        if new_run:
            earlier_attempts = []
            checked_at = 0.0
            self.run = new_run
            self._listener.run_started(self.run)
        else:
            assert self.run
            earlier_attempts = self.run.attempts
            checked_at = self.run.checked_at
            self.run = _as_stored(self.run)

        for index, attempt in enumerate(self.run.attempts):
            is_new = index >= len(earlier_attempts)
            if is_new or attempt.outcome != earlier_attempts[index].outcome:
                self._listener.attempt_changed(attempt)
        if self.run.checks and self.run.checked_at > checked_at:
            self._listener.checks_ended(self.run)

    def _find_new_run(self, session: object) -> Run:
        runs, _ = history.all_runs(self._store)
        for run in runs:
            if run.session == session and run.started >= self._started:
                return run
        raise AgentteamError(
            "the hooks did not start a run, so Claude Code was stopped before it went on unguarded",
            hint="Run `agentteam doctor` to see why.",
        )

"""Following a Claude Code session that has no terminal, and saying how its run ended."""

import json
import subprocess
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from agentteam.cli.terminal import note, say, warn
from agentteam.cli.views.run import progress_line, run_text
from agentteam.errors import AgentteamError
from agentteam.repo.parsers import as_list
from agentteam.runtime.runs import history
from agentteam.runtime.runs.run import Run
from agentteam.runtime.runs.store import Store
from agentteam.text import counted

APPROVED, NOT_APPROVED, FAILED, AT_USER_GATE = 0, 1, 2, 3


def run_headless(
    command: list[str], root: Path, environment: dict[str, str], resumed: Run | None
) -> int:
    watcher = _Watcher(Store(str(root)), resumed)
    with subprocess.Popen(
        command, cwd=root, env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE
    ) as process:
        try:
            for event in _events(process.stdout or []):
                watcher.see(event)
        except BaseException:
            process.terminate()
            raise
    if watcher.run is None or (process.returncode and not watcher.result):
        cause = f"Claude Code ended with exit code {process.returncode}, before it had finished the run's turn"
        raise AgentteamError(
            cause,
            hint="`agentteam status` shows how far it got, and `agentteam doctor` what is amiss.",
        )
    return _report(
        history.named_run(watcher.store, watcher.run.id), watcher.result, watcher.refusals
    )


def _events(lines: Iterable[bytes]) -> Iterator[dict[str, Any]]:
    for line in lines:
        try:
            event = json.loads(line)
        except ValueError:
            event = None
        if isinstance(event, dict):
            yield event
        elif line.strip():
            note(line.decode(errors="replace").rstrip())


class _Watcher:
    """Progress comes from what the hooks recorded, not from what the model says."""

    def __init__(self, store: Store, resumed: Run | None) -> None:
        self.store = store
        self.run = resumed
        self.since = time.time()
        self.result: dict[str, Any] = {}
        self.refusals = 0

    def see(self, event: dict[str, Any]) -> None:
        if event.get("type") not in ("assistant", "user", "result"):
            return
        if event["type"] == "result":  # There is one for each turn of the lead.
            self.result = event
            self.refusals += len(as_list(event.get("permission_denials")))
        shown = [attempt.outcome for attempt in self.run.attempts] if self.run else []
        self.run = (
            history.named_run(self.store, self.run.id)
            if self.run
            else self._find(event.get("session_id"))
        )
        for index, attempt in enumerate(self.run.attempts):
            if shown[index : index + 1] != [attempt.outcome]:
                note(progress_line(attempt))

    def _find(self, session: object) -> Run:
        runs, _ = history.all_runs(self.store)
        run = next(
            (run for run in runs if run.session == session and run.started >= self.since), None
        )
        if run is None:
            raise AgentteamError(
                "the hooks did not start a run, so Claude Code was stopped before it went on unguarded",
                hint="Run `agentteam doctor` to see why.",
            )
        note(f"Run {run.id} of the workflow {run.workflow} has started.")
        return run


def _report(run: Run, result: dict[str, Any], refusals: int) -> int:
    last_words = str(result.get("result") or "").strip()
    if result.get("is_error"):
        warn(f"Claude Code stopped early: {last_words or result.get('subtype')}")
    elif last_words:
        say(f"\n{last_words}")
    say(f"\n{run_text(run)}")
    if isinstance(cost := result.get("total_cost_usd"), int | float):
        say(f"  Cost: ${cost:.2f}")
    if refusals:
        say(
            f"  Refused: {counted(refusals, 'tool call')}, by the team's rules or for want of a permission"
        )
    if run.state == "open":
        resume = f"agentteam run --resume {run.id} --headless"
        if run.waits_for_user:
            say(
                f"\nTo {'agree and go on' if run.is_at_user_gate else 'allow one more round'}: {resume} --approve"
            )
        else:
            say(f"\nTo go on: {resume}")
        say(f"To give up: agentteam status --abandon {run.id}")
        if run.is_at_user_gate:
            return AT_USER_GATE
    if result.get("is_error") and not run.attempts:
        return FAILED
    return APPROVED if run.is_approved else NOT_APPROVED

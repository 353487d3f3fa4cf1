"""What `verify` shows while it runs: how each command ended, and what to do about a failure."""

import sys
from pathlib import Path

from agentteam.cli import progress
from agentteam.cli.terminal import note, say, say_lines, style, terminal_width, wrap
from agentteam.cli.views.verify import end_of_failure, few_checks
from agentteam.pipeline import Inspection
from agentteam.runtime.verification import (
    FINDINGS,
    MISSING_TOOL,
    MISSING_VARIABLE,
    PASSED,
    REWROTE,
    SERVICE_DOWN,
    TIMED_OUT,
    Check,
    Result,
)
from agentteam.team.checks import check_of, checks_in, typed
from agentteam.text import code, listed, one_line
from agentteam.verify.runner import VerifyListener

_LABELS = {
    PASSED: "passed",
    FINDINGS: "failed",
    MISSING_TOOL: "missing tool",
    MISSING_VARIABLE: "missing variable",
    SERVICE_DOWN: "service down",
    TIMED_OUT: "timed out",
    REWROTE: "rewrote files",
}
_LABEL_WIDTH = max(map(len, _LABELS.values()))
_INDENT = "    "
# What the progress line adds to the command: "Running " and " (1234 s)".
_PROGRESS_WIDTH = 20


class Reporter(VerifyListener):
    """Prints each command as it ends. With `--json` that goes to stderr, in one line."""

    def __init__(
        self, inspection: Inspection, root: Path, *, is_fresh: bool, as_json: bool
    ) -> None:
        self._inspection = inspection
        self._root = root
        self._is_fresh = is_fresh
        self._as_json = as_json
        self._is_trying = False
        self._has_set_up_failed = False
        self._set_up = [check_of(fact) for fact in inspection.facts.all("init_command")]

    def started(self, check: Check) -> None:
        command = one_line(typed(check))
        if sys.stderr.isatty():
            progress.stop()
            progress.start(f"Running {command[: terminal_width() - _PROGRESS_WIDTH]}")
        else:
            note(f"Running {command}")

    def ended(self, result: Result) -> None:
        if self._is_set_up(result.check) and result.exit_code != 0:
            self._has_set_up_failed = True
        line = _result_line(result)
        if self._as_json:
            note(line)
        elif self._is_trying:
            say(_INDENT + line)
        else:
            say(line)
            if result.outcome != PASSED:
                say_lines(self._explanation(result))

    def trying_instead(self, check: Check) -> None:
        self._is_trying = True
        if not self._as_json:
            say(f"{_INDENT}Trying other ways to start it:")

    def settled(self, check: Check, replacement: Result | None) -> None:
        self._is_trying = False
        if self._as_json:
            return
        if replacement is None:
            say(f"{_INDENT}None of them started.")
        elif replacement.outcome != PASSED:
            say_lines(self._explanation(replacement))

    def _explanation(self, result: Result) -> list[str]:
        lines = []
        for line in end_of_failure(self._root, result):
            # The bar keeps the repository's words apart from ours.
            lines.append(f"{_INDENT}{style('|', 'dim')} {line}".rstrip())
        lines.append(wrap(_INDENT, self._next_step(result)))
        # In a worktree, the logs are kept with the run.
        log = result.log if self._root == self._inspection.repo.root else self._root / result.log
        lines.append(f"{_INDENT}Log: {log}")
        return lines

    def _next_step(self, result: Result) -> str:
        if result.outcome == MISSING_TOOL:
            what = code(result.detail) if result.detail else "A tool or module"
            return f"{what} is missing. {self._how_to_install(result.check)}"
        if result.outcome == MISSING_VARIABLE:
            what = code(result.detail) if result.detail else "A variable"
            return f"{what} is not set. Set it, or put it before the command in the config."
        if result.outcome == SERVICE_DOWN:
            return self._how_to_start_services(result)
        if result.outcome == TIMED_OUT:
            return (
                "It was ended at the time limit. If it is only slow, raise --timeout, or `timeout` "
                "under [verify]. If it watches or waits, put a form that ends in the config."
            )
        if result.outcome == REWROTE:
            return f"It changed {result.detail}. {self._after_rewriting(result.check)}"
        if result.exit_code == 0:
            return f"It exited with 0, but lists faults. {self._after_findings(result.check)}"
        if result.detail:
            return (
                f"It exited with {result.exit_code}. Its output also says {code(result.detail)}, "
                "so look at the set-up before you blame the code."
            )
        return f"It exited with {result.exit_code}. {self._after_findings(result.check)}"

    def _is_set_up(self, check: Check) -> bool:
        return self._is_fresh and check in self._set_up

    def _how_to_install(self, check: Check) -> str:
        if self._is_set_up(check):
            return "Install it, or correct `init_command` under [facts]."
        if self._has_set_up_failed:
            return "That may come from the failed set-up."
        if self._is_fresh:
            return "Unless another way starts it, install it with `init_command` under [facts]."
        search = "`agentteam verify --fresh` looks for a command that works."
        if self._set_up:
            return f"Run the set-up, {few_checks(self._set_up)}. If you have, {search}"
        return f"Install it, or activate the environment that has it. {search}"

    def _how_to_start_services(self, result: Result) -> str:
        what = code(result.detail) if result.detail else "a service"
        text = f"It could not reach {what}. Start it or check the network, and run this again."
        if needed := self._inspection.facts.values("test_prerequisite"):
            text += f" The project's tests need {listed(needed)}."
        return text

    def _after_rewriting(self, check: Check) -> str:
        if self._is_set_up(check):
            return "Commit that change, or use a form of the set-up that leaves it alone."
        if self._is_fresh:
            return "With --save, it is withheld from the read-only roles."
        return (
            "Read `git diff`, and keep or undo the change. Listed as `rewrites` under [verify], "
            "it is no longer run here or given to the read-only roles."
        )

    def _after_findings(self, check: Check) -> str:
        if self._is_set_up(check):
            return "Mend the set-up first, as the checks may fail for lack of it."
        if self._is_fresh and self._has_set_up_failed:
            return "That may come from the failed set-up."
        if self._is_fresh:
            return "It is red on a clean checkout. Fix it, or let --save tell the roles so."
        if check in checks_in(self._inspection.config.verify.red):
            return "The config says that it fails on a clean checkout too, so look for what is new."
        return "Fix what it reports."


def _result_line(result: Result) -> str:
    colour = "green" if result.outcome == PASSED else "red"
    label = style(_LABELS[result.outcome].ljust(_LABEL_WIDTH), colour)
    return f"{label} {result.seconds:6.1f} s  {one_line(typed(result.check))}"

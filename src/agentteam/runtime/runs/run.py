"""Where one run of a workflow stands. `machine` changes it; nothing here reads or writes a file."""

from __future__ import annotations

from agentteam.runtime.runs.plan import RunPlan

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FORMAT = 1
APPROVE, DONE = "APPROVE", "done"
RUNNING, CUT_OFF, NO_VERDICT, VOID = "running", "cut off", "no verdict", "void"
OUT_OF_TURN = "out of turn"


class Attempt:
    """One stretch of one agent's work. A teammate or a resumed agent has several."""

    def __init__(
        self, agent: str, role: str, step: int, outcome: str = RUNNING, teammate: str = ""
    ) -> None:
        self.agent = agent
        self.role = role
        self.step = step
        self.outcome = outcome
        self.teammate = teammate
        """Its name, if it is one."""
        self.report = ""
        """The path of the saved report."""
        self.reminders = 0
        self.saw_change = False


class Run:
    def __init__(
        self, run_id: str, session: str, workflow: str, definition: dict[str, Any]
    ) -> None:
        self.id = run_id
        self.session = session
        self.workflow = workflow
        self.definition = definition
        """A copy, so that an update of the team does not move the steps under a run."""
        self.plan = RunPlan(definition)
        self.command = ""
        self.task = ""
        self.started = 0.0
        self.state = "open"
        """Later `finished` or `abandoned`."""
        self.results: list[dict[str, str]] = [{} for _ in self.plan.steps]
        """For each step, the outcomes that still stand, by role."""
        self.attempts: list[Attempt] = []
        self.rounds: dict[str, int] = {}
        """Correction rounds since the last user gate, by `RunStep.fixed_by`: each fixer has a cap of its own."""
        self.granted: dict[str, int] = {}
        self.all_rounds = 0
        self.current_pass = 1
        self.passes: int | None = None
        starts_with_work = bool(self.plan.steps) and self.plan.steps[0].kind == "work"
        self.watched_from = len(self.plan.steps) if starts_with_work else 0
        """Approvals from this step on are about the tree. Earlier ones are about a document, such as a plan."""
        self.tree = ""
        """The name of the last snapshot of the tree."""
        self.claims: dict[str, str] = {}
        """Which of the writers now at work has each file."""
        self.notices: list[str] = []
        self.reminded_at = -1
        """How many attempts there were when the lead was last told that the run is unfinished."""

    def to_json(self) -> dict[str, Any]:
        fields = {key: value for key, value in vars(self).items() if key != "plan"}
        return {
            "format": FORMAT,
            **fields,
            "attempts": [vars(attempt) for attempt in self.attempts],
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Run:
        """Raises KeyError, TypeError or ValueError for data of another shape."""
        if data["format"] != FORMAT:
            raise ValueError(f"format {data['format']}")
        run = cls(data["id"], data["session"], data["workflow"], data["definition"])
        vars(run).update({key: data[key] for key in vars(run) if key not in ("plan", "attempts")})
        for stored in data["attempts"]:
            attempt = Attempt("", "", 0)
            vars(attempt).update({key: stored[key] for key in vars(attempt)})
            run.attempts.append(attempt)
        return run

    @property
    def running(self) -> list[Attempt]:
        return [attempt for attempt in self.attempts if attempt.outcome == RUNNING]

    def latest(self, agent: str) -> Attempt | None:
        return next(
            (attempt for attempt in reversed(self.attempts) if attempt.agent == agent), None
        )

    def is_settled(self, index: int) -> bool:
        step, results = self.plan.steps[index], self.results[index]
        if any(outcome not in (APPROVE, DONE) for outcome in results.values()):
            return False
        if step.optional:
            return True
        return (
            bool(results) if step.one_of or step.kind == "user" else len(results) == len(step.roles)
        )

    @property
    def position(self) -> int:
        """The first step that holds up the rest, or the number of steps."""
        return next(
            (index for index in range(len(self.results)) if not self.is_settled(index)),
            len(self.results),
        )

    @property
    def is_complete(self) -> bool:
        return self.position == len(self.results) and not self.running

    @property
    def is_approved(self) -> bool:
        """Only a run that was closed has had its last look at the tree."""
        return self.state == "finished" and self.is_complete

    @property
    def objectors(self) -> list[str]:
        """The gates that have sent the work back and still wait for the correction."""
        results = self.results[self.position] if self.position < len(self.results) else {}
        return [role for role, outcome in results.items() if outcome not in (APPROVE, DONE)]

    @property
    def is_at_cap(self) -> bool:
        if not self.objectors:
            return False
        fixer = self.plan.steps[self.position].fixed_by
        return self.rounds.get(fixer, 0) >= self.cap(fixer)

    def cap(self, fixer: str) -> int:
        return self.plan.corrections + self.granted.get(fixer, 0)

    @property
    def is_at_user_gate(self) -> bool:
        return (
            not self.running
            and not self.is_complete
            and self.plan.steps[self.position].kind == "user"
        )

    @property
    def waits_for_user(self) -> bool:
        return self.is_at_user_gate or (self.is_at_cap and not self.running)

    @property
    def is_over(self) -> bool:
        """Complete, or turned down in a workflow where nobody corrects."""
        return self.is_complete or bool(
            self.objectors and not self.running and not self.plan.authors(self.position)
        )

    def is_gate(self, attempt: Attempt) -> bool:
        step = self.plan.steps[attempt.step]
        return step.kind == "gate" and attempt.role in step.roles

    def user_agreed_to(self, attempt: Attempt) -> bool:
        """Only the gate right before a step speaks for it: accepting a plan is not consent to a push."""
        before = attempt.step - 1
        return (
            attempt.outcome == RUNNING and before >= 0 and self.results[before] == {"user": APPROVE}
        )

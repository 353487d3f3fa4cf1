"""Where one run of a workflow stands. `rules` changes it, and `store` reads and writes it."""

from typing import Any, Self

from agentteam.runtime.runs.plan import RunPlan, RunStep

FORMAT = 1

# The states of a run.
OPEN = "open"
FINISHED = "finished"
ABANDONED = "abandoned"

# The outcomes of an attempt. A gate that does not approve has its verdict as its outcome.
RUNNING = "running"
DONE = "done"  # A role that is no gate has reported.
APPROVE = "APPROVE"
NO_VERDICT = "no verdict"
VOID = "void"  # The tree changed while the gate was judging it.
CUT_OFF = "cut off"  # It ended without a report.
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
        # The agent's name, if it is a teammate.
        self.teammate = teammate
        # The path of the saved report.
        self.report = ""
        # How often it was sent back for a verdict or a count.
        self.reminders = 0
        # Whether the tree changed while it was judging.
        self.saw_change = False


class Run:
    """The attributes of a run and of its attempts are the keys of run.json: do not rename them."""

    def __init__(
        self, run_id: str, session: str, workflow: str, definition: dict[str, Any]
    ) -> None:
        self.id = run_id
        self.session = session
        self.workflow = workflow
        # A copy of the workflow, so that an update of the team does not move the steps under a run.
        self.definition = definition
        self.plan = RunPlan(definition)
        # The slash command that started it, with any plugin's prefix.
        self.command = ""
        self.task = ""
        self.started = 0.0
        self.state = OPEN
        # For each step, the outcomes that still stand, by role.
        self.results: list[dict[str, str]] = [{} for _ in self.plan.steps]
        self.attempts: list[Attempt] = []
        # Correction rounds since the last user gate, and the extra ones that the user has granted.
        # Each `fixed_by` role has a count of its own, and the authors share the one under "".
        self.rounds: dict[str, int] = {}
        self.granted: dict[str, int] = {}
        self.all_rounds = 0
        self.current_pass = 1
        # How many passes the plan asks for. None leaves it to the lead.
        self.passes: int | None = None
        # Approvals from this step on are about the tree. Earlier ones are about a document, such
        # as a plan. Where the run starts with work, none is about the tree until a writer starts.
        self.watched_from = 0
        if self.plan.steps and self.plan.steps[0].kind == "work":
            self.watched_from = len(self.plan.steps)
        # The name of the last snapshot in tree.json.
        self.tree = ""
        # Which of the writers now at work has each file.
        self.claims: dict[str, str] = {}
        self.notices: list[str] = []
        # How many attempts there were when the lead was last told that the run is unfinished.
        self.reminded_at = -1

    def to_json(self) -> dict[str, Any]:
        data = {"format": FORMAT, **vars(self)}
        del data["plan"]  # It follows from the definition.
        data["attempts"] = [vars(attempt) for attempt in self.attempts]
        return data

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        """The stored run. Raises KeyError, TypeError or ValueError for data of another shape."""
        if data["format"] != FORMAT:
            raise ValueError(f"format {data['format']}")
        run = cls(data["id"], data["session"], data["workflow"], data["definition"])
        for key in vars(run):
            if key not in ("plan", "attempts"):
                setattr(run, key, data[key])
        for stored in data["attempts"]:
            attempt = Attempt(stored["agent"], stored["role"], stored["step"])
            for key in vars(attempt):
                setattr(attempt, key, stored[key])
            run.attempts.append(attempt)
        return run

    @property
    def running(self) -> list[Attempt]:
        return [attempt for attempt in self.attempts if attempt.outcome == RUNNING]

    def latest(self, agent: str) -> Attempt | None:
        """The agent's last attempt, if it has made one."""
        for attempt in reversed(self.attempts):
            if attempt.agent == agent:
                return attempt
        return None

    def has_results_after(self, index: int) -> bool:
        return any(self.results[index + 1 :])

    def is_settled(self, index: int) -> bool:
        """Whether the step lets the run go on."""
        step = self.plan.steps[index]
        results = self.results[index]
        if self._objectors_at(index):
            return False
        if step.optional:
            return True
        if step.one_of or step.kind == "user":
            return bool(results)
        return len(results) == len(step.roles)

    @property
    def position(self) -> int:
        """The first step that holds up the rest, or the number of steps."""
        for index in range(len(self.results)):
            if not self.is_settled(index):
                return index
        return len(self.results)

    @property
    def current_step(self) -> RunStep:
        """The step at `position`. Ask only while one is unsettled."""
        return self.plan.steps[self.position]

    @property
    def is_complete(self) -> bool:
        return self.position == len(self.results) and not self.running

    @property
    def is_approved(self) -> bool:
        """Whether it is complete and closed. Closing a run checks the tree one last time."""
        return self.state == FINISHED and self.is_complete

    @property
    def objectors(self) -> list[str]:
        """The gates that have sent the work back and still wait for the correction."""
        position = self.position
        if position == len(self.results):
            return []
        return self._objectors_at(position)

    def _objectors_at(self, index: int) -> list[str]:
        results = self.results[index]
        return [role for role, outcome in results.items() if outcome not in (APPROVE, DONE)]

    @property
    def is_at_cap(self) -> bool:
        """Whether the work was sent back, and no correction round is left."""
        if not self.objectors:
            return False
        fixer = self.current_step.fixed_by
        return self.rounds.get(fixer, 0) >= self.cap(fixer)

    def cap(self, fixer: str) -> int:
        """How many correction rounds this `fixed_by` role has in all."""
        return self.plan.corrections + self.granted.get(fixer, 0)

    @property
    def is_at_user_gate(self) -> bool:
        return not self.running and not self.is_complete and self.current_step.kind == "user"

    @property
    def waits_for_user(self) -> bool:
        return self.is_at_user_gate or (self.is_at_cap and not self.running)

    @property
    def is_over(self) -> bool:
        """Whether it is complete, or was turned down in a workflow where nobody corrects."""
        if self.is_complete:
            return True
        return bool(self.objectors) and not self.running and not self.plan.authors(self.position)

    def is_gate(self, attempt: Attempt) -> bool:
        """Whether the attempt judges. A gate's `fixed_by` role shares its step, and does not."""
        step = self.plan.steps[attempt.step]
        return step.kind == "gate" and attempt.role in step.roles

    def user_agreed_to(self, attempt: Attempt) -> bool:
        """Whether the user approved at the gate right before the attempt's step.

        No earlier gate speaks for it: accepting a plan is not consent to a push.
        """
        if attempt.outcome != RUNNING or attempt.step == 0:
            return False
        return self.results[attempt.step - 1] == {"user": APPROVE}

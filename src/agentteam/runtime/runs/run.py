"""Where one run of a workflow stands. `rules` changes it, and `record` makes it JSON and back.

The annotated attributes of `Run` and `Attempt` are the keys of run.json: do not rename them.
"""

from typing import Any

from agentteam.runtime.runs.plan import USER, RunPlan, RunStep

# The states of a run.
OPEN = "open"
FINISHED = "finished"
ABANDONED = "abandoned"

# Verdicts.
APPROVE = "APPROVE"
REQUEST_CHANGES = "REQUEST-CHANGES"
REJECT = "REJECT"
OBJECTIONS = (REQUEST_CHANGES, REJECT)

# The outcomes of an attempt, besides a verdict.
RUNNING = "running"
CONSULTED = "consulted"  # A role that has no step is at work. It holds nobody up.
DONE = "done"  # A role that is no gate has reported.
NO_VERDICT = "no verdict"
VOID = "void"  # The tree changed while the gate was judging it.
CUT_OFF = "cut off"  # It ended without a report.
OUT_OF_TURN = "out of turn"

# The results of a step, besides a verdict and DONE.
PASSED = "passed"
FAILED = "failed"
COULD_NOT_START = "could not start"
OVERRULED = "overruled"

# After this many changes that no writer explains, the user decides.
MAX_VOIDS = 2


class Attempt:
    """One stretch of one agent's work. A teammate or a resumed agent has several."""

    agent: str
    role: str
    step: int
    outcome: str
    # The agent's name, if it is a teammate.
    teammate: str
    # The paths, from the root, of the saved report and of the diff that it was given to judge.
    report: str = ""
    diff: str = ""
    # The verdict in its report, whether or not that counted.
    verdict: str = ""
    # The snapshot of the tree when it started.
    tree: str = ""
    # As the client reports them. Not every way of ending says.
    tokens: int | None = None
    # How often it was sent back for a verdict or a count.
    reminders: int = 0
    # Whether the tree changed while it was judging.
    saw_change: bool = False
    # What it said when it last paused. That becomes its report only if it ends without another.
    last_words: str | None = None
    # Whether it has ever stopped to wait for a command of its own.
    has_paused: bool = False
    # While it works: checksums of its shell commands, and the background tasks that it waits for.
    commands: list[int]
    waits_for: list[str]

    def __init__(
        self, agent: str, role: str, step: int, outcome: str = RUNNING, teammate: str = ""
    ) -> None:
        self.agent = agent
        self.role = role
        self.step = step
        self.outcome = outcome
        self.teammate = teammate
        self.commands = []
        self.waits_for = []

    @property
    def is_at_work(self) -> bool:
        return self.outcome in (RUNNING, CONSULTED)


class Run:
    id: str
    session: str
    workflow: str
    # A copy of the workflow, so that an update of the team does not move the steps under a run.
    definition: dict[str, Any]
    # The slash command that started it, with any plugin's prefix.
    command: str = ""
    # The client that it runs in, and the mark of the `agentteam run` that started that, if any.
    client: str = "claude"
    launch: str = ""
    task: str = ""
    started: float = 0.0
    state: str = OPEN
    # What the whole session has cost, in US dollars. Only a headless one says.
    cost_usd: float | None = None
    notices: list[str]

    # For each step: the results that still stand, by role; the roles whose `when` the change does
    # not meet; and how many approvals a role still owes where several agents share its gate.
    results: list[dict[str, str]]
    skipped: list[list[str]]
    owed: list[dict[str, int]]
    # Every gate that the user has overruled, also in an earlier pass.
    overruled: list[str]
    # Correction rounds since the last user gate, and the extra ones that the user has granted.
    # Each `fixed_by` role has a count of its own, and the authors share the one under "".
    rounds: dict[str, int]
    granted: dict[str, int]
    all_rounds: int = 0
    current_pass: int = 1
    # How many passes the plan asks for. None leaves it to the lead.
    passes: int | None = None
    # Which of the writers now at work has each file.
    claims: dict[str, str]
    # How many attempts there were when the lead was last told that the run is unfinished.
    reminded_at: int = -1

    # The worktree that the work is in, as an absolute path. Empty if it is at the root.
    worktree: str = ""
    related_repos: list[str]
    # The commit that was checked out when it began, if there was one.
    start_commit: str = ""
    # Snapshots: the files and HEAD as the run found them,
    start_tree: str = ""
    start_head: str = ""
    # where the run's change and the current pass's change begin,
    base: str = ""
    pass_base: str = ""
    # the files at the last look, and the same without the edits that void nothing.
    tree: str = ""
    judged_tree: str = ""
    # Approvals from this step on are about the tree. Earlier ones are about a document, such as a
    # plan. Where the run starts with work, none is about the tree until a writer starts.
    watched_from: int = 0
    # How often a change that no writer explains has voided a verdict, and the paths in question.
    voids: int = 0
    voiding_paths: list[str]
    # Those of them that the user has overruled. They void nothing any more.
    ignored_paths: list[str]

    # The checks that a verify step last read, as `verify --json` has them. Each also has its
    # `result` for the step, and `already_failed` if it passes only because it failed before too.
    checks: list[dict[str, Any]]
    # When those checks started. Results from before that have been dealt with.
    checked_at: float = 0.0

    def __init__(
        self, run_id: str, session: str, workflow: str, definition: dict[str, Any]
    ) -> None:
        self.id = run_id
        self.session = session
        self.workflow = workflow
        self.definition = definition
        self.plan = RunPlan(definition)
        # The folder whose `.agentteam/runs/` holds the run. The store sets it.
        self.root = ""
        self.attempts: list[Attempt] = []
        self.notices = []
        self.results = [{} for _ in self.plan.steps]
        self.skipped = [list(step.when) for step in self.plan.steps]
        self.owed = [{} for _ in self.plan.steps]
        self.overruled = []
        self.rounds = {}
        self.granted = {}
        self.claims = {}
        self.related_repos = []
        self.voiding_paths = []
        self.ignored_paths = []
        self.checks = []
        if self.plan.steps and self.plan.steps[0].kind == "work":
            self.watched_from = len(self.plan.steps)

    @property
    def folder(self) -> str:
        """Where the work is."""
        return self.worktree or self.root

    @property
    def running(self) -> list[Attempt]:
        return [attempt for attempt in self.attempts if attempt.outcome == RUNNING]

    @property
    def has_work(self) -> bool:
        """Whether its folder holds a change that the run has made, or is there to review."""
        return self.plan.is_review or self.tree not in (self.base, self.start_tree)

    def latest(self, agent: str) -> Attempt | None:
        """The agent's last attempt, if it has made one."""
        for attempt in reversed(self.attempts):
            if attempt.agent == agent:
                return attempt
        return None

    def base_of(self, index: int) -> str:
        """The snapshot at which the change begins that this step is about."""
        if index in self.plan.loop:
            return self.pass_base
        return self.base

    def has_results_after(self, index: int) -> bool:
        return any(self.results[index + 1 :])

    def missing_at(self, index: int) -> list[str]:
        """Who has no result at the step yet, of those that the change needs."""
        accounted_for = [*self.results[index], *self.skipped[index]]
        return [name for name in self.plan.steps[index].takers if name not in accounted_for]

    def objectors_at(self, index: int) -> list[str]:
        results = self.results[index]
        return [name for name, result in results.items() if result in (*OBJECTIONS, FAILED)]

    def is_settled(self, index: int) -> bool:
        """Whether the step lets the run go on."""
        step = self.plan.steps[index]
        if COULD_NOT_START in self.results[index].values():
            return False
        # A review collects every gate's findings, since no correction follows an objection.
        if self.objectors_at(index) and not self.plan.is_review:
            return False
        if step.optional:
            return True
        if step.one_of:
            return bool(self.results[index])
        return not self.missing_at(index)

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
        """Whether it is closed with every gate's approval. Closing checks the tree once more."""
        is_unopposed = not self.objectors and not self.overruled
        return self.state == FINISHED and self.is_complete and is_unopposed

    @property
    def objectors(self) -> list[str]:
        """The gates whose objection stands, among the steps that the run has reached."""
        names = []
        for index in range(min(self.position + 1, len(self.results))):
            names += self.objectors_at(index)
        return names

    @property
    def is_sent_back(self) -> bool:
        """Whether an objection holds the run up until the work is corrected."""
        return bool(self.objectors) and not self.plan.is_review

    @property
    def is_at_cap(self) -> bool:
        """Whether the work was sent back, and no correction round is left."""
        if not self.is_sent_back:
            return False
        fixer = self.current_step.fixed_by
        return self.rounds.get(fixer, 0) >= self.cap(fixer)

    def cap(self, fixer: str) -> int:
        """How many correction rounds this `fixed_by` role has in all."""
        return self.plan.corrections + self.granted.get(fixer, 0)

    @property
    def is_at_void_cap(self) -> bool:
        return self.voids >= MAX_VOIDS

    @property
    def cannot_verify(self) -> bool:
        """Whether the run is at a verify step, one of whose checks could not start."""
        position = self.position
        return position < len(self.results) and COULD_NOT_START in self.results[position].values()

    @property
    def is_at_user_gate(self) -> bool:
        return not self.running and not self.is_complete and self.current_step.kind == "user"

    @property
    def is_at_verify_step(self) -> bool:
        return not self.running and self.position in self.plan.verify_steps

    @property
    def waits_for_user(self) -> bool:
        if self.running or self.is_complete:
            return False
        return self.is_at_user_gate or self.is_at_cap or self.is_at_void_cap or self.cannot_verify

    @property
    def is_over(self) -> bool:
        """Whether it is complete, or was turned down in a workflow where nobody corrects."""
        if self.is_complete:
            return True
        return self.is_sent_back and not self.running and not self.plan.authors(self.position)

    def is_gate(self, attempt: Attempt) -> bool:
        """Whether the attempt judges. A gate's `fixed_by` role shares its step, and does not."""
        step = self.plan.steps[attempt.step]
        return step.kind == "gate" and attempt.role in step.roles

    def user_agreed_to(self, attempt: Attempt) -> bool:
        """Whether the user approved at the gate right before the attempt's step.

        No earlier gate speaks for it: accepting a plan is not consent to a push.
        """
        if attempt.outcome != RUNNING or attempt.step == 0 or self.position < attempt.step:
            return False
        return self.results[attempt.step - 1] == {USER: APPROVE}

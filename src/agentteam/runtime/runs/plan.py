"""A workflow as it applies to one team.

The policy stores it, the manifest describes it, and the hook runs it. Steps are known by their
index. The steps between two user gates are a stage, and one time through the repeated steps is a
pass.
"""

from typing import Any

MAX_PASSES = 30
# Words that the hook and the lead's instructions must agree on.
APPROVAL_HEADER = "Team gate"
# By this variable, `agentteam run` finds the run that its client has started.
LAUNCH_VARIABLE = "AGENTTEAM_LAUNCH"
HOOKS_LIVE = "agentteam hooks are live"
TEAMS_VARIABLE = "CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS"
VERIFY_COMMAND = "agentteam verify --yes"
# Who takes a step that has no roles.
VERIFY = "verify"
USER = "user"


def teams_are_on(value: object) -> bool:
    """Whether this value of `TEAMS_VARIABLE` lets the lead start teammates."""
    return str(value).strip().lower() in ("1", "true", "yes", "on")


def skill_of(workflow: str) -> str:
    """The name of the skill that starts a workflow."""
    return "agent-team" if workflow == "team" else f"agent-team-{workflow}"


def count_line(each: str) -> str:
    """What starts the line in which a plan says how often the repeated steps run."""
    return f"{each.upper()} COUNT:"


class RunStep:
    """One step. docs/workflows.md explains the keys. `record` checks the annotated types."""

    # `work` is done by roles, a `gate` ends with verdicts, and `user` waits for the user.
    kind: str
    roles: list[str]
    one_of: bool
    title: str
    optional: bool
    at_once: int
    fixed_by: str
    repeated: bool
    # On a gate that exit codes decide: the `command` and `dir` of each check. It has no roles, so
    # the hook of 0.1.0, which does not know this key, passes over it.
    checks: list[dict[str, str]]
    # A plugin knows no repository, so the run's first `verify` fills in the checks of such a gate.
    finds_checks: bool
    # For some of the roles, the patterns of the paths that a change must touch to need them.
    when: dict[str, list[str]]

    def __init__(self, data: dict[str, Any]) -> None:
        self.kind = data["kind"]
        self.roles = data.get("roles", [])
        self.one_of = data.get("one_of", False)
        self.conjunction = "or" if self.one_of else "and"
        self.title = data.get("title") or f" {self.conjunction} ".join(self.roles)
        self.optional = data.get("optional", False)
        self.at_once = data.get("at_once", 1)
        self.fixed_by = data.get("fixed_by", "")
        self.repeated = data.get("repeated", False)
        self.checks = data.get("checks", [])
        self.finds_checks = data.get("finds_checks", False)
        self.when = data.get("when", {})

    @property
    def is_verify(self) -> bool:
        return bool(self.checks) or self.finds_checks

    @property
    def takers(self) -> list[str]:
        """The names under which the step's results are kept."""
        if self.is_verify:
            return [VERIFY]
        if self.kind == "user":
            return [USER]
        return self.roles

    @property
    def is_parallel(self) -> bool:
        """Whether several agents can be at work on it at once."""
        return self.at_once > 1 or (len(self.roles) > 1 and not self.one_of)


class RunPlan:
    corrections: int
    led_by: str
    # What one pass is called, such as "slice".
    each: str
    # The access level of each of our roles.
    access: dict[str, str]
    # For each role that an agent of the user's fills, the access level that ours would have had.
    # A team that release 0.1.0 wrote does not say.
    own_access: dict[str, str]
    # Whether it judges a change that is already there, and so has nobody to send it back to.
    is_review: bool

    def __init__(self, data: dict[str, Any]) -> None:
        self.steps = [RunStep(step) for step in data["steps"]]
        self.corrections = data["corrections"]
        self.led_by = data.get("led_by", "")
        self.each = data.get("each", "")
        self.access = data["access"]
        self.own_access = data.get("own_access", {})
        self.is_review = data.get("review", False)
        self.loop = [index for index, step in enumerate(self.steps) if step.repeated]
        self.verify_steps = [index for index, step in enumerate(self.steps) if step.is_verify]
        self.lacks_checks = any(step.finds_checks for step in self.steps)

    def is_advisor(self, role: str) -> bool:
        """Whether nothing is known of the role's job, so that it owes no verdict."""
        return not self._access_of(role)

    def is_read_only(self, role: str) -> bool:
        return self._access_of(role) in ("inspect", "check")

    def is_release(self, role: str) -> bool:
        return self._access_of(role) == "release"

    def _access_of(self, role: str) -> str:
        return self.access.get(role) or self.own_access.get(role, "")

    def has_writer_before(self, index: int) -> bool:
        for step in self.steps[:index]:
            if step.kind == "work" and not all(map(self.is_read_only, step.roles)):
                return True
        return False

    def steps_of(self, role: str) -> list[int]:
        """The steps at which the role works, or corrects what a gate sends back."""
        found = []
        for index, step in enumerate(self.steps):
            if role in step.roles or role == step.fixed_by:
                found.append(index)
        return found

    def stage_start(self, index: int) -> int:
        """The first step after the user gate that precedes this one."""
        user_gate = self._last_before(index, "user")
        if user_gate is None:
            return 0
        return user_gate + 1

    def authors(self, index: int) -> list[str]:
        """Who corrects the work that the gate at `index` sends back."""
        if self.steps[index].fixed_by:
            return [self.steps[index].fixed_by]
        last_work = self._last_before(index, "work")
        if last_work is None:
            return []
        # Everyone who worked in this stage. If nobody did, those who worked last before it.
        first = min(self.stage_start(index), last_work)
        roles = []
        for step in self.steps[first:index]:
            if step.kind == "work":
                roles.extend(step.roles)
        return list(dict.fromkeys(roles))

    def counting_step(self) -> int | None:
        """The step whose report says how many passes the repeated steps need."""
        if not self.loop:
            return None
        return self._last_before(self.loop[0], "work")

    def _last_before(self, index: int, kind: str) -> int | None:
        for earlier in reversed(range(index)):
            if self.steps[earlier].kind == kind:
                return earlier
        return None

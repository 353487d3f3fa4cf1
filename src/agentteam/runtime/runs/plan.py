"""A workflow as it applies to one team.

The policy stores it, the manifest describes it, and the hook runs it. Steps are known by their
index. The steps between two user gates are a stage, and one time through the repeated steps is a
pass.
"""

from typing import Any

MAX_PASSES = 30
# Words that the hook and the lead's instructions must agree on.
APPROVAL_HEADER = "Team gate"
HOOKS_LIVE = "agentteam hooks are live"
TEAMS_VARIABLE = "CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS"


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
    """One step. docs/workflows.md explains the keys."""

    def __init__(self, data: dict[str, Any]) -> None:
        # `work` is done by roles, a `gate` ends with their verdicts, and `user` waits for the user.
        self.kind: str = data["kind"]
        self.roles: list[str] = data.get("roles", [])
        self.one_of: bool = data.get("one_of", False)
        self.conjunction = "or" if self.one_of else "and"
        self.title: str = data.get("title") or f" {self.conjunction} ".join(self.roles)
        self.optional: bool = data.get("optional", False)
        self.at_once: int = data.get("at_once", 1)
        self.fixed_by: str = data.get("fixed_by", "")
        self.repeated: bool = data.get("repeated", False)

    @property
    def is_parallel(self) -> bool:
        """Whether several agents can be at work on it at once."""
        return self.at_once > 1 or (len(self.roles) > 1 and not self.one_of)


class RunPlan:
    def __init__(self, data: dict[str, Any]) -> None:
        self.steps = [RunStep(step) for step in data["steps"]]
        self.corrections: int = data["corrections"]
        self.led_by: str = data.get("led_by", "")
        # What one pass is called, such as "slice".
        self.each: str = data.get("each", "")
        # The access level of each of our roles.
        self.access: dict[str, str] = data["access"]
        # The repeated steps.
        self.loop = [index for index, step in enumerate(self.steps) if step.repeated]

    def is_own_agent(self, role: str) -> bool:
        """Whether the user's own agent fills this role. It is unguarded, and its word is advice."""
        return role not in self.access

    def is_read_only(self, role: str) -> bool:
        return self.access.get(role) in ("inspect", "check")

    def is_release(self, role: str) -> bool:
        return self.access.get(role) == "release"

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

"""A workflow as it applies to one team. It is stored in the policy, described in the manifest and run by the hook."""

from __future__ import annotations

TYPE_CHECKING = False  # Importing typing or dataclasses would cost the hook more than its own work.
if TYPE_CHECKING:
    from typing import Any

MAX_PASSES = 30
# Words that the hook and the lead's instructions must agree on.
APPROVAL_HEADER = "Team gate"
HOOKS_LIVE = "agentteam hooks are live"
TEAMS_VARIABLE = "CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS"
# However it stands with an agent, it can use these to say so.
REPORTING_TOOLS = ("SubagentHandback", "SendMessage", "StructuredOutput", "ToolSearch")


def teams_are_on(value: object) -> bool:
    """`value` is that of `TEAMS_VARIABLE`."""
    return str(value).strip().lower() in ("1", "true", "yes", "on")


def skill_of(workflow: str) -> str:
    return "agent-team" if workflow == "team" else f"agent-team-{workflow}"


def count_line(each: str) -> str:
    """What starts the line in which a plan says how often the repeated steps run."""
    return f"{each.upper()} COUNT:"


class RunStep:
    """`work` is done by roles, a `gate` ends with their verdicts, and a `user` step waits for the user."""

    def __init__(self, data: dict[str, Any]) -> None:
        self.kind: str = data["kind"]
        self.roles: list[str] = data.get("roles", [])
        self.one_of: bool = data.get("one_of", False)
        self.title: str = data.get("title") or (" or " if self.one_of else " and ").join(self.roles)
        self.optional: bool = data.get("optional", False)
        self.at_once: int = data.get("at_once", 1)
        self.fixed_by: str = data.get("fixed_by", "")
        self.repeated: bool = data.get("repeated", False)


class RunPlan:
    def __init__(self, data: dict[str, Any]) -> None:
        self.steps = [RunStep(step) for step in data["steps"]]
        self.corrections: int = data["corrections"]
        self.led_by: str = data.get("led_by", "")
        self.each: str = data.get("each", "")
        """What one pass of the repeated steps is called."""
        self.access: dict[str, str] = data["access"]
        """By role. A role of a step that is missing here is the user's own agent, whose word is advice."""
        self.loop = [index for index, step in enumerate(self.steps) if step.repeated]

    def is_advice(self, role: str) -> bool:
        return role not in self.access

    def is_read_only(self, role: str) -> bool:
        return self.access.get(role) in ("inspect", "check")

    def steps_of(self, role: str) -> list[int]:
        return [
            index
            for index, step in enumerate(self.steps)
            if role in step.roles or role == step.fixed_by
        ]

    def stage_start(self, index: int) -> int:
        """The first step after the user gate that precedes this one."""
        return max(
            (before + 1 for before in range(index) if self.steps[before].kind == "user"), default=0
        )

    def authors(self, index: int) -> list[str]:
        """Who corrects the work that the gate at `index` sends back."""
        if self.steps[index].fixed_by:
            return [self.steps[index].fixed_by]
        work = [before for before in range(index) if self.steps[before].kind == "work"]
        nearest = [before for before in work if before >= self.stage_start(index)] or work[-1:]
        return list(dict.fromkeys(role for before in nearest for role in self.steps[before].roles))

    def counting_step(self) -> int | None:
        """The step whose report says how many passes the repeated steps need."""
        before = range(self.loop[0] if self.loop else 0)
        return max((index for index in before if self.steps[index].kind == "work"), default=None)

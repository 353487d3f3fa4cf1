"""What the guard says. Each refusal names what to do instead."""

from typing import NamedTuple

from agentteam import layout
from agentteam.runtime.guard import effects as fx
from agentteam.runtime.guard.effects import shown
from agentteam.runtime.policy import Grant, Policy

_REPORT = "Say in your report what is needed, and the lead will pass it on."
_EDITS = {"tests": "test files", "docs": "documentation", "release": "version and changelog files"}
# By kind of effect, or by what stands in the way of a path.
_REASONS = {
    fx.UNREADABLE: "The guard cannot read this call: {text}. Split it into smaller, plain calls.",
    fx.UNCLEAR: "The guard cannot vouch for this command: {text}. Write it plainly: spell its values out, set no "
    "variable for it, and put `--` before file names that come from a variable.",
    fx.SPAWN: f"Roles do not start roles or skills. {_REPORT}",
    fx.STEER: f"{{it}} changes the team or its run, or starts another agent, which no role may do. {_REPORT}",
    fx.OUTWARD: "The {role} role may not push, tag, merge, publish, deploy or post: {it}. Leave the work in the tree, "
    "and say in your report that it is ready.",
    fx.COMMIT: "The {role} role may not commit or rewrite history: {it}. Leave the changes uncommitted, and list them "
    "in your report.",
    fx.REWRITE: "{it} changes files that the {role} role may not. Use a form that only checks, with no option that "
    "fixes or writes, and report what it finds. A formatter may be given files that the role edits, by name.",
    fx.RUN: "The {role} role may not run {it}. Use {usable}, or say in your report what should be run. The user can "
    f"allow it under [allow.{{role}}] in {layout.CONFIG}.",
    "secret": "{it} may hold secrets, and no role reads or changes such files. Use its example file or the code that "
    "reads it, or ask in your report for what you need.",
    "team file": f"{{it}} is one of the team's own files, which a role may only read, with Read or cat. {_REPORT}",
    "git file": f"{{it}} is git's own, and no role changes it. {_REPORT}",
    "holds team files": "Clearing {it} would take the team's own files with it. Name the paths to remove.",
    "read-only": "The {role} role is read-only and may not change {it}. Print the output instead, or describe the "
    "change in your report.",
    "outside": f"{{it}} is outside the project. Work inside it. {_REPORT}",
    "other folder": f"The {{role}} role works in {{folders}} only, and {{it}} is not there. {_REPORT}",
    "not a test": "In {it} the {role} role may change inline tests and nothing else, and only with the Edit tool. "
    "Report a product bug instead of fixing it.",
    "other file": f"The {{role}} role edits {{edits}} only, and {{it}} is not among them. {_REPORT}",
    "lead edits": "During a run the lead does not edit: {it}. Hand the change to the role that owns it.",
    "enforcing": "{it} enforces the team's rules and is not touched during a run. Use `agentteam status` to see the "
    "run, or ask the user whether to abandon it.",
    "consent": "{it} needs the user's consent. Without it, stop and report what is ready.",
}


class Refusal(NamedTuple):
    reason: str
    needs_consent: bool = False
    """The user's consent would lift it, so the hook may ask instead of denying."""


def refuse(cause: str, subject: str) -> Refusal:
    return Refusal(
        _REASONS[cause].format(it=shown(subject), text=subject), needs_consent=cause == "consent"
    )


def refuse_role(cause: str, subject: str, grant: Grant, policy: Policy) -> Refusal:
    reason = _REASONS.get(cause, _REASONS[fx.RUN])
    details = {
        "folders": ", ".join(grant.folders),
        "edits": _EDITS.get(grant.access),
        "usable": _usable(grant, policy),
    }
    return Refusal(reason.format(it=shown(subject), text=subject, role=grant.name, **details))


def _usable(grant: Grant, policy: Policy) -> str:
    looking = "commands that only look (git diff, git log, grep, ls, cat)"
    if grant.access == "inspect":
        return looking
    checks = [each for each in policy.commands if each.kind == "check" and "*" not in each.run][:3]
    examples = ", ".join(
        shown(each.run if each.dir == "." else f"cd {each.dir} && {each.run}") for each in checks
    )
    return f"{looking} and checks that rewrite nothing" + (f" ({examples})" if examples else "")

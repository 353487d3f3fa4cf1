"""What the guard says. Each refusal names what to do instead."""

from typing import NamedTuple

from agentteam import layout
from agentteam.runtime.guard.effects import Kind, shown
from agentteam.runtime.policy import Grant, Policy

_MAX_EXAMPLES = 3
_REPORT = "Say in your report what is needed, and the lead will pass it on."
_CONFIG_FORBIDS = "[deny.{role}] in " + layout.CONFIG + " forbids it. "
_EDITS = {"tests": "test files", "docs": "documentation", "release": "version and changelog files"}
# By cause: a kind of effect, or what stands in the way of a path. `{it}` is the quoted subject.
_REASONS: dict[str, str] = {
    Kind.UNREADABLE: "The guard cannot read this call: {text}. Split it into smaller, plain calls.",
    Kind.UNCLEAR: (
        "The guard cannot vouch for this command: {text}. Write it plainly: spell its values out, "
        "set no variable for it, and put `--` before file names that come from a variable."
    ),
    Kind.START_AGENT: "Roles do not start roles or skills. " + _REPORT,
    Kind.DESTROY: (
        "{it} throws away work that may not be yours and cannot be had back, so it takes the "
        "user's consent. Undo your own change with an edit, or say in your report what should go."
    ),
    Kind.OTHER_HOST: (
        "{it} acts on another machine, so it takes the user's consent. "
        "Work in the checkout, and say in your report what should be done there."
    ),
    "denied command": "The {role} role may not run {it}: " + _CONFIG_FORBIDS + _REPORT,
    "denied path": "The {role} role may not change {it}: " + _CONFIG_FORBIDS + _REPORT,
    Kind.STEER: (
        "{it} changes the team or its run, or starts another agent, which no role may do. "
        + _REPORT
    ),
    Kind.OUTWARD: (
        "The {role} role may not push, tag, merge, publish, deploy or post: {it}. "
        "Leave the work in the tree, and say in your report that it is ready."
    ),
    Kind.COMMIT: (
        "The {role} role may not commit or rewrite history: {it}. "
        "Leave the changes uncommitted, and list them in your report."
    ),
    Kind.REWRITE: (
        "{it} changes files that the {role} role may not. Use a form that only checks, with no "
        "option that fixes or writes, and report what it finds. A formatter may be given files "
        "that the role edits, by name."
    ),
    Kind.RUN: (
        "The {role} role may not run {it}. Use {usable}, or say in your report what should be run. "
        "The user can allow it under [allow.{role}] in " + layout.CONFIG + "."
    ),
    "secret": (
        "{it} may hold secrets, and no role reads or changes such files. Use its example file or "
        "the code that reads it, or ask in your report for what you need."
    ),
    "team file": (
        "{it} is one of the team's own files, which a role may only read, with Read or cat. "
        + _REPORT
    ),
    "git file": "{it} is git's own, and no role changes it. " + _REPORT,
    "holds team files": (
        "Clearing {it} would take the team's own files with it. Name the paths to remove."
    ),
    "read-only": (
        "The {role} role is read-only and may not change {it}. "
        "Print the output, write it to the temporary folder, or describe the change in your report."
    ),
    "shared scratch": (
        "Other programs use the temporary folder too, and {it} may be theirs. "
        "Remove only what you made, by its name."
    ),
    "outside": "{it} is outside the project. Work inside it. " + _REPORT,
    "other folder": "The {role} role works in {folders} only, and {it} is not there. " + _REPORT,
    "not a test": (
        "In {it} the {role} role may change inline tests and nothing else, and only with the Edit "
        "tool. Report a product bug instead of fixing it."
    ),
    "other file": "The {role} role edits {edits} only, and {it} is not among them. " + _REPORT,
    "lead edits": (
        "During a run the lead does not edit: {it}. Hand the change to the role that owns it."
    ),
    "enforcing": (
        "{it} enforces the team's rules and is not touched during a run. "
        "Use `agentteam status` to see the run, or ask the user whether to abandon it."
    ),
    "consent": "{it} needs the user's consent. Without it, stop and report what is ready.",
}


class Refusal(NamedTuple):
    reason: str
    needs_consent: bool = False
    """The user's consent would lift it, so the hook may ask instead of denying."""
    cause: str = ""
    """A kind of effect, or another key of the texts above."""
    subject: str = ""
    """The path, command, skill or tool that was refused."""
    words: tuple[str, ...] = ()
    """The command or tool that has the refused effect, where that is no effect on a path."""


def refuse(cause: str, subject: str) -> Refusal:
    """A refusal that names no role."""
    reason = _REASONS[cause].format(it=shown(subject), text=subject)
    return Refusal(reason, needs_consent=cause == "consent", cause=cause, subject=subject)


def ask(cause: str, subject: str, words: tuple[str, ...]) -> Refusal:
    """A refusal that the user's consent would lift."""
    return refuse(cause, subject)._replace(needs_consent=True, words=words)


def refuse_role(
    cause: str, subject: str, grant: Grant, policy: Policy, words: tuple[str, ...] = ()
) -> Refusal:
    """A refusal for one role. A cause with no text of its own reads as an unknown program."""
    reason = _REASONS.get(cause, _REASONS[Kind.RUN]).format(
        it=shown(subject),
        text=subject,
        role=grant.name,
        folders=", ".join(grant.folders),
        edits=_EDITS.get(grant.access),
        usable=_usable_commands(grant, policy),
    )
    return Refusal(reason, cause=cause, subject=subject, words=words)


def refuse_generated(path: str, command: str, grant: Grant) -> Refusal:
    """The refusal of a hand edit that the next run of a generator would undo."""
    generator = shown(command) if command else "the generator that its header names"
    if grant.access == "code":
        instead = f"Change what it is made from, and run {generator}."
    else:
        instead = f"Say in your report what should change, and that {generator} must be run."
    return Refusal(
        f"{shown(path)} is generated, so an edit by hand would be lost. {instead} "
        f"The user can open the file with `paths` under [allow.{grant.name}] in {layout.CONFIG}.",
        cause="generated",
        subject=path,
    )


def _usable_commands(grant: Grant, policy: Policy) -> str:
    usable = "commands that only look (git diff, git log, grep, ls, cat)"
    if grant.access == "inspect":
        return usable
    usable += " and checks that rewrite nothing"
    examples = []
    for command in policy.commands:
        if command.kind != "check" or "*" in command.run:
            continue
        if command.dir == ".":
            examples.append(shown(command.run))
        else:
            examples.append(shown(f"cd {command.dir} && {command.run}"))
    if examples:
        usable += f" ({', '.join(examples[:_MAX_EXAMPLES])})"
    return usable

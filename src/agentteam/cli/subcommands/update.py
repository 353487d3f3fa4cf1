"""`agentteam update`: probe again, and merge the changes around people's edits."""

import argparse
from collections.abc import Iterator, Sequence

from agentteam.checks.cautions import cautions
from agentteam.cli.choices import inspect_with_flags, nobody_to_ask, should_ask
from agentteam.cli.revision import PendingUpdate
from agentteam.cli.terminal import hanging, print_json, say, style, warn
from agentteam.cli.views import plan as plan_view
from agentteam.cli.views.team import roles_json
from agentteam.errors import AgentteamError
from agentteam.pipeline import Inspection
from agentteam.sync.item import Item
from agentteam.sync.writer import apply
from agentteam.text import counted


def run(arguments: argparse.Namespace) -> int:
    inspection = inspect_with_flags(arguments)
    if not inspection.survey.has_team and not (arguments.adopt and inspection.survey.own_agents):
        return _leave_alone(inspection, as_json=arguments.json)
    revision = PendingUpdate(inspection, adopt=arguments.adopt)
    asking = should_ask(arguments)
    if asking and revision.proposal.plan.pending:
        from agentteam.cli.interactive.review import review

        if not review(revision, arguments.resolve):
            say("Nothing was written.")
            return 0
        items = revision.final_items()
    else:
        revision.keep_edited_roles()
        revision.hand_over_released_roles()
        if arguments.resolve:
            revision.settle_all(arguments.resolve)
        items = revision.final_items()
        if not arguments.json and any(item.pending for item in items):
            say("\n".join([*plan_view.numbered(items), ""]))
    writing = asking or (arguments.yes and not arguments.dry_run)
    if writing:
        apply(inspection.repo.root, items)
    _report(revision, items, arguments, writing=writing)
    if not (writing or arguments.dry_run) and any(item.pending for item in items):
        raise nobody_to_ask()
    return 1 if any(item.conflicts for item in items) else 0


def _leave_alone(inspection: Inspection, *, as_json: bool) -> int:
    if not inspection.survey.own_agents:
        raise AgentteamError(
            "there is no team here to update", hint="Run `agentteam init` to write one."
        )
    message = (
        f"agentteam did not write the {counted(len(inspection.survey.own_agents), 'agent')} here, so nothing was "
        "changed. `agentteam update --adopt` takes them over, and `agentteam init` writes a team around them."
    )
    if as_json:
        roles = roles_json(inspection.choices)
        print_json(
            {"schema": 1, "written": False, "roles": roles, "files": [], "warnings": [message]}
        )
    else:
        say(hanging("", message))
    return 0


def _report(
    revision: PendingUpdate, items: Sequence[Item], arguments: argparse.Namespace, *, writing: bool
) -> None:
    warnings = cautions(revision.inspection.repo, revision.proposal)
    if arguments.adopt:
        warnings += _refused_tools(revision)
    if arguments.json:
        warnings += revision.remarks
        written = writing and any(item.writes for item in items)
        roles, files = roles_json(revision.inspection.choices), plan_view.as_json(items)
        print_json(
            {"schema": 1, "written": written, "roles": roles, "files": files, "warnings": warnings}
        )
    else:
        if arguments.dry_run and (diff := plan_view.diff(items)):
            say(plan_view.coloured(diff))
        for line in (
            *plan_view.remarks(items),
            *(hanging("", remark) for remark in revision.remarks),
        ):
            say(line)
        for line in _outcome(
            items, sum(item is None for item in revision.decided.values()), writing=writing
        ):
            say(line)
    for warning in warnings:
        warn(warning)


def _refused_tools(revision: PendingUpdate) -> list[str]:
    """An adopted agent may have had a wider job than the role of its name."""
    from agentteam.checks.agents.files import read_agents
    from agentteam.checks.team import beyond_policy

    findings = beyond_policy(revision.proposal.team, read_agents(revision.inspection.repo.root))
    return [f"{finding.path}: {finding.message}. {finding.fix}" for finding in findings]


def _outcome(items: Sequence[Item], skipped: int, *, writing: bool) -> Iterator[str]:
    conflicted = [item for item in items if item.conflicts]
    for item in conflicted:
        for conflict in item.conflicts:
            yield from (*plan_view.both_texts(item, conflict), "")
    if not skipped and not any(item.pending for item in items):
        yield "The team is up to date."
    elif not writing:
        yield "Nothing was written."
    else:
        done = sum(item.pending and item.after != item.before for item in items)
        yield (
            style(f"Updated {counted(done, 'file')}.", "green") if done else "No file was changed."
        )
        yield from plan_view.saved_texts(items)
    if skipped:
        yield f"Skipped {counted(skipped, 'file')}: the next update will ask again."
    if conflicted:
        yield hanging(
            "",
            f"Left {counted(len(conflicted), 'file')} alone because of conflicts. Run `agentteam update` in a "
            "terminal, or pass --resolve mine or --resolve new.",
        )

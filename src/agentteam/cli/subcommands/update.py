"""`agentteam update`: probe again, and merge the changes around people's edits."""

import argparse
from collections.abc import Sequence

from agentteam import layout
from agentteam.checks.cautions import cautions
from agentteam.cli import exit_codes
from agentteam.cli.consent import may_write_unasked, require_yes_or_dry_run, should_ask
from agentteam.cli.team_options import inspect_with_options
from agentteam.cli.terminal import print_json, say, say_lines, style, warn, wrap
from agentteam.cli.views.libraries import show_library_changes
from agentteam.cli.views.own_agents import casting_remarks
from agentteam.cli.views.plan import (
    all_conflict_lines,
    coloured_diff,
    numbered_changes,
    saved_text_lines,
    team_result_json,
    untouched_file_lines,
)
from agentteam.cli.writing import offer_to_unignore, write_team
from agentteam.clients.render import known_clients
from agentteam.errors import AgentteamError
from agentteam.pipeline import Inspection
from agentteam.sync.item import Item
from agentteam.text import counted
from agentteam.update import PendingUpdate, has_something_to_update


def run(arguments: argparse.Namespace) -> int:
    return update_inspected(inspect_with_options(arguments), arguments)


def update_inspected(inspection: Inspection, arguments: argparse.Namespace) -> int:
    if not has_something_to_update(inspection, adopt=arguments.adopt):
        _report_no_team(inspection, as_json=arguments.json)
        return exit_codes.DONE

    show_library_changes(inspection, as_json=arguments.json)
    return update_team(inspection, arguments)


def update_team(inspection: Inspection, arguments: argparse.Namespace) -> int:
    """Propose the update, write it if the user agrees, and return the exit code."""
    update = PendingUpdate(inspection, adopt=arguments.adopt)
    if not arguments.json:
        for line in update.grants:
            say(wrap("", line, indent=2))
    asking = should_ask(arguments)
    reviewing = asking and any(item.pending for item in update.items)
    if reviewing:
        from agentteam.cli.interactive.review import review_update

        if not review_update(update, arguments.resolve):
            say("Nothing was written.")
            return exit_codes.DONE
    else:
        update.accept_all(arguments.resolve)

    items = update.final_items()
    has_changes = any(item.pending for item in items)
    # A review has shown the list already.
    if has_changes and not reviewing and not arguments.json:
        say_lines(numbered_changes(items))
        say()

    writing = asking or may_write_unasked(arguments)
    if writing:
        write_team(update.inspection, update.proposal, items)
    if asking:
        offer_to_unignore(update.inspection, items)
    _report(update, items, arguments, writing=writing)

    if has_changes and not asking:
        require_yes_or_dry_run(arguments)
    if any(item.conflicts for item in items):
        return exit_codes.NEEDS_ATTENTION
    return exit_codes.DONE


def _report_no_team(inspection: Inspection, *, as_json: bool) -> None:
    own_agents = inspection.survey.own_agents
    if not own_agents:
        raise AgentteamError(
            "there is no team here to update", hint="Run `agentteam init` to write one."
        )
    message = (
        f"agentteam did not write the {counted(len(own_agents), 'agent')} here, so nothing was "
        "changed. `agentteam update --adopt` takes them over, and `agentteam init` writes a team "
        "around them."
    )
    if as_json:
        print_json(team_result_json(inspection.choices, [], [message], written=False))
    else:
        say(wrap("", message))


def _report(
    update: PendingUpdate, items: Sequence[Item], arguments: argparse.Namespace, *, writing: bool
) -> None:
    warnings = cautions(update.inspection, update.proposal, is_written=writing)
    update.remarks += casting_remarks(update.inspection)
    if arguments.adopt:
        warnings += _refused_tool_warnings(update)

    if arguments.json:
        warnings += [*update.grants, *update.remarks]
        written = writing and any(item.writes for item in items)
        print_json(team_result_json(update.inspection.choices, items, warnings, written=written))
    else:
        if arguments.dry_run and (diff := coloured_diff(items)):
            say(diff)
        say_lines(untouched_file_lines(items))
        for remark in update.remarks:
            say(wrap("", remark))
        say_lines(all_conflict_lines(items))
        _print_summary(items, len(update.skipped), written=writing)
        if writing:
            _print_first_steps(update.proposal.team.config.clients, items)

    for warning in warnings:
        warn(warning)


def _print_first_steps(clients: Sequence[str], items: Sequence[Item]) -> None:
    """Say what a client needs if it is new to the team, or if a hook file of its own changed."""
    for name in clients:
        client = known_clients()[name]
        agents = [item for item in items if item.path.startswith(f"{client.agents_folder}/")]
        is_new = bool(agents) and all(item.before is None and item.writes for item in agents)
        # Codex skips a changed hook in silence, until the user has trusted it again.
        own_hooks = set(client.hook_paths) - {layout.SETTINGS}
        if is_new or any(item.writes and item.path in own_hooks for item in items):
            say(wrap("", client.first_step))


def _refused_tool_warnings(update: PendingUpdate) -> list[str]:
    """Return a warning for each adopted agent that has tools which its role may not use."""
    # Only `--adopt` needs these, so other updates do not wait for them.
    from agentteam.checks.agents.files import read_agents
    from agentteam.checks.team import beyond_policy

    findings = beyond_policy(update.proposal.team, read_agents(update.inspection.repo.root))
    return [f"{finding.path}: {finding.message}. {finding.fix}" for finding in findings]


def _print_summary(items: Sequence[Item], skipped: int, *, written: bool) -> None:
    pending = [item for item in items if item.pending]
    if not pending and not skipped:
        say("The team is up to date.")
    elif not written:
        say("Nothing was written.")
    else:
        changed = [item for item in pending if item.after != item.before]
        if changed:
            say(style(f"Updated {counted(len(changed), 'file')}.", "green"))
        else:
            say("No file was changed.")
        say_lines(saved_text_lines(items))

    if skipped:
        say(f"Skipped {counted(skipped, 'file')}: the next update will ask again.")
    conflicted = [item for item in items if item.conflicts]
    if conflicted:
        advice = (
            f"Left {counted(len(conflicted), 'file')} alone because of conflicts. "
            "Run `agentteam update` in a terminal, or pass --resolve mine or --resolve new."
        )
        say(wrap("", advice))

"""`agentteam remove`: take out what we wrote, and nothing else."""

import argparse
from collections.abc import Sequence

from agentteam.cli import exit_codes
from agentteam.cli.consent import may_write_unasked, should_ask
from agentteam.cli.terminal import print_json, say, say_lines, style
from agentteam.cli.views.plan import (
    files_json,
    numbered_changes,
    plain_diff,
    saved_text_lines,
    untouched_file_lines,
)
from agentteam.errors import AgentteamError
from agentteam.repo.git import project_root
from agentteam.sync.item import Action, Item
from agentteam.sync.private import unhide
from agentteam.sync.removal import removal_items, remove_snapshots_and_logs
from agentteam.sync.writer import apply
from agentteam.text import counted


def run(arguments: argparse.Namespace) -> int:
    root = project_root(arguments.path)
    items = removal_items(root, force=arguments.force)
    has_team = any(item.writes for item in items)
    if not arguments.json:
        _print_proposal(items, has_team=has_team)

    asking = has_team and should_ask(arguments)
    if asking:
        from agentteam.cli.interactive.prompts import confirm

        say()
        removing = confirm("Remove the team?")
    else:
        removing = has_team and may_write_unasked(arguments)
    if removing:
        remove_snapshots_and_logs(root)
        apply(root, items)
        unhide(root)

    if arguments.json:
        print_json({"schema": 1, "written": removing, "files": files_json(items)})
    if has_team and not (asking or arguments.yes or arguments.dry_run):
        raise AgentteamError(
            "nothing was removed, as nobody can be asked", hint="Pass --yes to go ahead."
        )
    if has_team and not arguments.json:
        _print_result(items, removed=removing, dry_run=arguments.dry_run)
    return exit_codes.DONE


def _print_proposal(items: Sequence[Item], *, has_team: bool) -> None:
    if has_team:
        say("To take the team out:")
        say()
    else:
        say("There is no team of agentteam's here.")
    say_lines(numbered_changes(items))
    say_lines(untouched_file_lines(items))


def _print_result(items: Sequence[Item], *, removed: bool, dry_run: bool) -> None:
    say()
    if removed:
        files = [item for item in items if item.action == Action.REMOVE]
        say(style(f"Removed {counted(len(files), 'file')}.", "green"))
        say_lines(saved_text_lines(items))
    elif dry_run:
        say(f"{plain_diff(items)}Nothing was removed.")
    else:
        say("Nothing was removed.")

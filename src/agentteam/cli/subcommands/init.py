"""`agentteam init`: probe, propose, let the user pick, write."""

import argparse
import os
import posixpath
import shlex
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from agentteam import layout
from agentteam.checks.cautions import cautions
from agentteam.cli import exit_codes
from agentteam.cli.consent import may_write_unasked, require_yes_or_dry_run, should_ask
from agentteam.cli.team_options import inspect_with_options
from agentteam.cli.terminal import note, print_json, say, say_lines, style, warn, wrap
from agentteam.cli.views.libraries import show_library_changes
from agentteam.cli.views.own_agents import own_agents_json
from agentteam.cli.views.plan import plain_diff, team_result_json, untouched_file_lines
from agentteam.cli.views.team import team_heading, team_lines
from agentteam.cli.writing import offer_to_unignore, write_team
from agentteam.clients.render import known_clients
from agentteam.configure import open_matches
from agentteam.errors import AgentteamError
from agentteam.pipeline import Inspection, Proposal, propose
from agentteam.repo.git import git_top
from agentteam.repo.reading import real_path
from agentteam.sync.item import Item
from agentteam.team.checks import chosen_checks
from agentteam.team.model import Team
from agentteam.text import counted, listed


def run(arguments: argparse.Namespace) -> int:
    inspection = inspect_with_options(arguments)
    root = inspection.repo.root
    if root != Path(os.path.realpath(arguments.path or ".")):
        note(f"The team is for all of {root}. For this folder alone, pass --here.")
    if inspection.survey.has_team:
        from agentteam.cli.subcommands import update

        if arguments.private and not inspection.saved_config.private:
            raise AgentteamError(
                "there is a shared team here already",
                hint="To have a private one instead, run `agentteam remove` first.",
            )
        note("This repository already has a team, so this is `agentteam update`.")
        return update.update_inspected(inspection, arguments)

    show_library_changes(inspection, as_json=arguments.json)
    if not inspection.repo.in_git:
        warn(f"{root} is not a git repository, so git cannot undo what is written there.")
    if should_ask(arguments):
        _ask_and_write(inspection)
        return exit_codes.DONE

    proposal = propose(inspection)
    if not arguments.json:
        say(team_heading(root.name, inspection.facts))
        say()
        say_lines(team_lines(proposal.team, open_matches(inspection)))

    writing = may_write_unasked(arguments)
    if writing:
        write_team(inspection, proposal, proposal.plan.items)
    _report(inspection, proposal, written=writing, as_json=arguments.json)

    if arguments.dry_run and not arguments.json:
        say()
        say(plain_diff(proposal.plan.items))
        say("This was a dry run: nothing was written.")
    require_yes_or_dry_run(arguments)
    return exit_codes.DONE


def _ask_and_write(inspection: Inspection) -> None:
    from agentteam.cli.interactive.picker import pick_team
    from agentteam.cli.interactive.prompts import confirm

    picked = None
    if inspection.repo.in_git or confirm("Go on all the same?"):
        say(team_heading(inspection.repo.root.name, inspection.facts))
        say()
        picked = pick_team(inspection)
    if picked is None:
        say("Nothing was written.")
        return

    proposal = propose(picked)
    write_team(picked, proposal, proposal.plan.items)
    offer_to_unignore(picked, proposal.plan.items)
    _report(picked, proposal, written=True, as_json=False)


def _report(inspection: Inspection, proposal: Proposal, *, written: bool, as_json: bool) -> None:
    items = proposal.plan.items
    warnings = cautions(inspection, proposal, is_written=written)
    if as_json:
        result = team_result_json(inspection.choices, items, warnings, written=written)
        result["own_agents"] = own_agents_json(proposal.team, open_matches(inspection))
        print_json(result)
    else:
        say_lines(untouched_file_lines(items))
        if written:
            _print_what_was_written(proposal.plan.pending, inspection)
            _print_how_to_start(proposal.team, inspection.repo.root)
            if chosen_checks(inspection.facts, inspection.config):
                say("The commands were read, not run. To try them: agentteam verify")
    for warning in warnings:
        warn(warning)


def _print_what_was_written(written: Sequence[Item], inspection: Inspection) -> None:
    # A role has a file for each client.
    roles = {item.role for item in written if item.role}
    summary = counted(len(roles), "role")
    if any(item.path == layout.MANIFEST for item in written):
        summary += f" and {layout.MANIFEST}"

    say()
    say(style(f"Wrote {summary}.", "green"))
    root = inspection.repo.root
    top = git_top(root)
    if top is None:
        return
    if inspection.config.private:
        say("The team is private: git ignores its files in this clone, so commit nothing.")
        return
    paths = _paths_to_commit(root, written)
    working_folder = Path.cwd().resolve()
    if git_top(working_folder) == top:
        paths = [os.path.relpath(root / path, working_folder) for path in paths]
        say("Read them, then commit:")
    else:
        say(f"Read them, then commit in {root}:")
    say(f"  git add {shlex.join(paths)}")


def _paths_to_commit(root: Path, written: Sequence[Item]) -> list[str]:
    """Return what to pass to `git add` so that it takes all that was written."""
    paths = set()
    for item in written:
        # Not a client's whole folder, which may hold someone's local settings.
        first_two_parts = item.path.split("/")[:2]
        path = "/".join(first_two_parts)
        if item.path.startswith(f"{layout.HOME}/"):
            path = layout.HOME
        paths.add(real_path(root, path))
        # git refuses a path behind a link, so the link and its target are each named.
        for place in (item.path, *map(str, PurePosixPath(item.path).parents)):
            if (root / place).is_symlink():
                folder, name = posixpath.split(place)
                paths.add(posixpath.normpath(f"{real_path(root, folder)}/{name}"))
                if place.startswith(f"{path}/"):
                    paths.add(real_path(root, place))
    return sorted(paths)


def _print_how_to_start(team: Team, root: Path) -> None:
    clients = [known_clients()[name] for name in team.config.clients]
    titles_by_command: dict[str, list[str]] = {}
    for client in clients:
        command = client.start(team.workflows[0])
        titles_by_command.setdefault(command, []).append(client.title)

    place = "at the root of the repository" if git_top(root) in (None, root) else f"in {root}"
    say(f"To start, open your client {place} and type:")
    for command, titles in titles_by_command.items():
        if len(titles_by_command) == 1:
            say(f"  {command}")
        else:
            say(wrap(f"  {command}  ", f"in {listed(titles)}", "dim"))
    for client in clients:
        say(wrap("", client.first_step))

"""`agentteam remove`: take out what we wrote, and nothing else."""

import argparse

from agentteam.cli.terminal import is_interactive, print_json, say, style
from agentteam.cli.views import plan as plan_view
from agentteam.errors import AgentteamError
from agentteam.repo.git import project_root
from agentteam.sync.item import Action
from agentteam.sync.removal import removal_items
from agentteam.sync.writer import apply
from agentteam.text import counted


def run(arguments: argparse.Namespace) -> int:
    root = project_root(arguments.path)
    items = removal_items(root, force=arguments.force)
    has_work = any(item.writes for item in items)
    writing = has_work and arguments.yes and not arguments.dry_run
    undecided = has_work and not (arguments.yes or arguments.dry_run)
    if not arguments.json:
        opening = "To take the team out:\n" if has_work else "There is no team of agentteam's here."
        say("\n".join([opening, *plan_view.numbered(items), *plan_view.remarks(items)]))
        if undecided and is_interactive():
            from agentteam.cli.interactive.prompts import confirm

            say()
            writing, undecided = confirm("Remove the team?"), False
    if writing:
        apply(root, items)
    if arguments.json:
        print_json({"schema": 1, "written": writing, "files": plan_view.as_json(items)})
    elif writing:
        removed = counted(sum(item.action == Action.REMOVE for item in items), "file")
        say("\n".join(["", style(f"Removed {removed}.", "green"), *plan_view.saved_texts(items)]))
    elif has_work and not undecided:
        say(f"\n{plan_view.diff(items) if arguments.dry_run else ''}Nothing was removed.")
    if undecided:
        raise AgentteamError(
            "nothing was removed, as nobody can be asked", hint="Pass --yes to go ahead."
        )
    return 0

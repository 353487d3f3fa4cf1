"""`agentteam init`: probe, propose, let the user pick, write."""

import argparse
import shlex
from collections.abc import Iterator, Sequence

from agentteam import layout
from agentteam.checks.cautions import cautions
from agentteam.cli.choices import inspect_with_flags, nobody_to_ask, should_ask
from agentteam.cli.terminal import hanging, note, print_json, say, style, warn
from agentteam.cli.views import plan as plan_view
from agentteam.cli.views.team import heading, proposal_lines, roles_json
from agentteam.clients.client import Client
from agentteam.clients.render import known_clients
from agentteam.pipeline import Inspection, Proposal, propose
from agentteam.sync.item import Item
from agentteam.sync.writer import apply
from agentteam.team.model import Workflow
from agentteam.text import counted, listed


def run(arguments: argparse.Namespace) -> int:
    inspection = inspect_with_flags(arguments)
    if inspection.survey.has_team:
        from agentteam.cli.subcommands import update

        note("This repository already has a team, so this is `agentteam update`.")
        return update.run(arguments)
    if not inspection.repo.in_git:
        warn(
            f"{inspection.repo.root} is not a git repository, so git cannot undo what is written there."
        )
    if should_ask(arguments):
        return _ask_and_write(inspection)
    proposal = propose(inspection)
    writing = arguments.yes and not arguments.dry_run
    if not arguments.json:
        say(
            "\n".join(
                [
                    heading(inspection.repo.root.name, inspection.facts),
                    "",
                    *proposal_lines(proposal.team),
                ]
            )
        )
    _conclude(inspection, proposal, writing=writing, as_json=arguments.json)
    if arguments.dry_run and not arguments.json:
        say(f"\n{plan_view.diff(proposal.plan.items)}\nThis was a dry run: nothing was written.")
    if not (arguments.yes or arguments.dry_run):
        raise nobody_to_ask()
    return 0


def _ask_and_write(inspection: Inspection) -> int:
    from agentteam.cli.interactive.picker import pick
    from agentteam.cli.interactive.prompts import confirm

    picked = None
    if inspection.repo.in_git or confirm("Go on all the same?"):
        say(heading(inspection.repo.root.name, inspection.facts) + "\n")
        picked = pick(inspection)
    if picked is None:
        say("Nothing was written.")
    else:
        _conclude(picked, propose(picked), writing=True, as_json=False)
    return 0


def _conclude(inspection: Inspection, proposal: Proposal, *, writing: bool, as_json: bool) -> None:
    items = proposal.plan.items
    if writing:
        apply(inspection.repo.root, items)
    warnings = cautions(inspection.repo, proposal)
    if as_json:
        roles, files = roles_json(inspection.choices), plan_view.as_json(items)
        print_json(
            {"schema": 1, "written": writing, "roles": roles, "files": files, "warnings": warnings}
        )
    else:
        for line in (
            *plan_view.remarks(items),
            *(_next_steps(inspection, proposal) if writing else ()),
        ):
            say(line)
    for warning in warnings:
        warn(warning)


def _next_steps(inspection: Inspection, proposal: Proposal) -> Iterator[str]:
    team, written = proposal.team, proposal.plan.pending
    yield ""
    roles = counted(len({item.role for item in written if item.role}), "role")
    manifest = (
        f" and {layout.MANIFEST}" if any(item.path == layout.MANIFEST for item in written) else ""
    )
    yield style(f"Wrote {roles}{manifest}.", "green")
    if inspection.repo.in_git:
        yield "Read them, then commit:"
        yield f"  git add {shlex.join(_to_commit(written))}"
    clients = [known_clients()[name] for name in team.config.clients]
    yield "To start, open your client at the root of the repository and type:"
    yield from _ways_to_start(clients, team.workflows[0])
    yield from (hanging("", client.first_step) for client in clients)


def _ways_to_start(clients: Sequence[Client], workflow: Workflow) -> Iterator[str]:
    titles: dict[str, list[str]] = {}
    for client in clients:
        titles.setdefault(client.start(workflow), []).append(client.title)
    for command, names in titles.items():
        yield hanging(f"  {command}  ", f"in {listed(names)}" if len(titles) > 1 else "", "dim")


def _to_commit(written: Sequence[Item]) -> list[str]:
    """Not a client's whole folder, which may hold someone's local settings."""
    depths = {item.path: 1 if item.path.startswith(f"{layout.HOME}/") else 2 for item in written}
    return sorted({"/".join(path.split("/")[:depth]) for path, depth in depths.items()})

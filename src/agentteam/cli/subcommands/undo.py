"""`agentteam undo`: put the files back as the last run found them."""

import argparse

from agentteam.cli import exit_codes
from agentteam.cli.consent import may_write_unasked, require_yes_or_dry_run, should_ask
from agentteam.cli.terminal import print_json, say, say_lines
from agentteam.cli.views.undo import file_rows, proposal_lines, result_lines, undo_json
from agentteam.repo.git import project_root
from agentteam.undo.plan import apply, plan_redo, plan_undo


def run(arguments: argparse.Namespace) -> int:
    root = project_root(arguments.path)
    plan = plan_redo(root) if arguments.redo else plan_undo(root, arguments.run)
    rows = file_rows(plan)
    if not arguments.json:
        say_lines(proposal_lines(plan, rows))

    asking = bool(plan.changes) and should_ask(arguments)
    if asking:
        from agentteam.cli.interactive.prompts import confirm

        say()
        agreed = confirm("Put the files back?")
    else:
        agreed = bool(plan.changes) and may_write_unasked(arguments)
    saved_in = apply(plan) if agreed else None

    if arguments.json:
        print_json(undo_json(plan, rows, saved_in))
    if plan.changes and not asking:
        require_yes_or_dry_run(arguments)
    if plan.changes and not arguments.json:
        say()
        say_lines(result_lines(plan, saved_in))
    return exit_codes.NEEDS_ATTENTION if plan.left else exit_codes.DONE

"""Writing a team for `init` and `update`, and seeing to it that git sees what it should."""

from collections.abc import Sequence

from agentteam.checks.ignored import fixing_items, ignored_files
from agentteam.cli.terminal import say
from agentteam.pipeline import Inspection, Proposal
from agentteam.sync import private
from agentteam.sync.item import Item
from agentteam.sync.writer import apply


def write_team(inspection: Inspection, proposal: Proposal, items: Sequence[Item]) -> None:
    """Carry out `items`, which are the proposal's as the user has decided them."""
    root = inspection.repo.root
    if inspection.config.private:
        private.refuse_tracked(root, items)
        # First, so that a run which is stopped leaves nothing for git to see.
        private.hide(root, proposal.plan.items)
    elif inspection.survey.has_team:
        private.unhide(root)
    apply(root, items)


def offer_to_unignore(inspection: Inspection, items: Sequence[Item]) -> None:
    """Ask whether to edit .gitignore, if it hides a team that is meant to be shared.

    `--yes` never does this: someone may have chosen to ignore those files.
    """
    if inspection.config.private:
        return
    ignored = ignored_files(inspection.repo, [item for item in items if item.after is not None])
    if ignored is None:
        return
    from agentteam.cli.interactive.prompts import confirm

    say()
    say(f"git ignores part of the team, so colleagues would not get it. {ignored.advice}")
    if confirm("Add them now?"):
        apply(inspection.repo.root, fixing_items(inspection.repo, ignored))

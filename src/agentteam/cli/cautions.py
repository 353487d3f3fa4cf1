"""What would keep a freshly written team from working, for `init` and `update` to warn of."""

import shutil

from agentteam import layout
from agentteam.checks.ignored import ignored_files
from agentteam.pipeline import Proposal
from agentteam.repo.repo import Repo
from agentteam.sync.item import Action
from agentteam.text import counted

INSTALL_HINT = "Install it with `pipx install PATH-OR-GIT-URL` or `uv tool install PATH-OR-GIT-URL`."


def cautions(repo: Repo, proposal: Proposal) -> list[str]:
    """With the warnings that probing left."""
    found = list(repo.warnings)
    items, config = proposal.plan.items, proposal.team.config
    if any(item.path == layout.MANIFEST and item.action == Action.KEEP for item in items):
        found.append(
            f"{layout.MANIFEST} is not ours, and the team's skills will read it. Rename it and run `agentteam update`, "
            "or take it over with `agentteam update --adopt`."
        )
    written = [item for item in items if item.after is not None]
    paths = [*(item.path for item in written), *(layout.base_of(item.home) for item in written if item.home)]
    if ignored := ignored_files(repo, paths):
        found.append(
            f"git ignores {counted(len(ignored.paths), 'file')} of the team ({ignored.source}:{ignored.line}: "
            f"{ignored.pattern}), so colleagues will not get them. {ignored.advice}"
        )
    if config.hooks and "claude" in config.clients and shutil.which("agentteam") is None:
        found.append(f"agentteam is not on PATH, so the hooks will enforce nothing. {INSTALL_HINT}")
    return found

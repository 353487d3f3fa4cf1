"""A session that is ready to start, and the preparations that are the same for every client."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from agentteam.clients.claude import CLIENT as CLAUDE_CODE
from agentteam.clients.client import Client
from agentteam.repo.drafted import RULES_FILES
from agentteam.runtime.policy import Policy
from agentteam.runtime.runs.run import Run

# A command without wildcards, parentheses or operators, which would change what `Bash(...)` means.
_FITS_IN_A_RULE = re.compile(r"""[\w ./:=@,+'"\[\]-]+""")


@dataclass
class Launch:
    """A client's session that is ready to start, and what to tell the user first."""

    root: Path
    command: list[str]
    resumed_run: Run | None
    related_repos: list[Path] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    client: Client = CLAUDE_CODE
    mark: str = field(default_factory=lambda: os.urandom(8).hex())
    """The hooks put this on the run that they start."""


def add_related_repos(launch: Launch, policy: Policy) -> None:
    """Add each related repository that is there, and warn of one that lacks a clone or rules."""
    for path in policy.related_repos:
        folder = (launch.root / path).resolve()
        if not folder.is_dir():
            launch.warnings.append(
                f"the related repository {path} is not there, so it is left out. "
                f"Clone it to {folder}."
            )
            continue
        if not any((folder / name).is_file() for name in RULES_FILES):
            launch.warnings.append(
                f"the related repository {path} has no rules file. "
                f"Draft one with `agentteam context {path}`."
            )
        launch.related_repos.append(folder)


def plain_parts(text: str) -> list[str]:
    """Return the parts of `a && b` that a permission rule can name. A client checks each alone."""
    parts = [part.strip() for part in text.split("&&")]
    return [part for part in parts if _FITS_IN_A_RULE.fullmatch(part)]

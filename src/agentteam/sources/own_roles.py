"""The repository's own roles: Markdown files in `.agentteam/roles/`, and `roles.yaml` on top."""

import os
import posixpath
from collections.abc import Mapping
from pathlib import Path

from agentteam import layout
from agentteam.errors import AgentteamError
from agentteam.repo.reading import read_inside
from agentteam.sources.folder import Agents, add_role, is_markdown, notes_of
from agentteam.sync.disk import files_under
from agentteam.team.library import MAX_ROLES, Layer
from agentteam.team.markdown_role import read_markdown_role


def own_layers(root: Path, added: Mapping[str, str]) -> tuple[list[Layer], list[str]]:
    """Return the layers of the repository's own roles, and notes on what is ignored in them.

    `added` has, by path, the text of Markdown roles that are yet to be written.
    """
    paths = set(added)
    for path in files_under(root, layout.MARKDOWN_ROLES):
        name = posixpath.basename(path)
        if is_markdown(name) and name.lower() != "readme.md" and not name.startswith("."):
            paths.add(path)
    if len(paths) > MAX_ROLES:
        cause = f"has more than the limit of {MAX_ROLES} roles"
        raise AgentteamError(cause, path=layout.MARKDOWN_ROLES)

    agents = Agents()
    for path in sorted(paths):
        text = added.get(path) or read_inside(root, path)
        add_role(agents, read_markdown_role(text, path))
    layers = [role.layer for role in agents.roles]
    # A link that leads nowhere counts as present, so that reading it gives an error.
    if os.path.lexists(root / layout.OWN_ROLES):
        layers.append(Layer(layout.OWN_ROLES, read_inside(root, layout.OWN_ROLES)))
    return layers, notes_of(agents.roles)

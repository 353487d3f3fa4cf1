"""Whether the clients beside Claude Code will run the team's hooks on this machine."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from agentteam import layout
from agentteam.checks.finding import Finding
from agentteam.claude_code.hook_settings import has_hooks
from agentteam.clients.client import Client
from agentteam.clients.render import known_clients
from agentteam.errors import AgentteamError
from agentteam.repo.git import find_program
from agentteam.repo.parsers import as_map, parse_json
from agentteam.repo.reading import read_inside
from agentteam.team.model import Config


def other_clients(root: Path, config: Config) -> Iterator[Finding | str]:
    """For each of the team's other clients: a finding, or a few words on what is in order."""
    for name in config.clients:
        client = known_clients()[name]
        if name == "claude":
            continue
        if config.hooks and (finding := missing_hooks(root, client)):
            yield finding
        if client.trust is None:
            yield f"whether {client.title} trusts this folder is not known"
        elif not find_program(client.programs[0]):
            # A team is written for all colleagues, and each may use only one of its clients.
            yield f"{client.title} (`{client.programs[0]}`) is not on PATH, so it is not looked at"
        else:
            trust = client.trust(root, ())
            message = f"{client.title} {trust.state}"
            if trust.fix:
                yield Finding("untrusted", "", None, message, trust.fix)
            else:
                yield message


def missing_hooks(root: Path, client: Client) -> Finding | None:
    """A finding if a file through which the client would run our hook does not do so."""
    for path in client.hook_paths:
        if not _calls_our_hook(root, path, client):
            message = f"the team's hooks are missing, so {client.title} only requests its rules"
            return Finding("hooks-missing", path, None, message, "Run `agentteam update`.")
    return None


def _calls_our_hook(root: Path, path: str, client: Client) -> bool:
    if client.hook_file is None or path != client.hook_file.path:
        return (root / path).is_file()
    paths = [path]
    if path == layout.SETTINGS:
        paths.append(layout.LOCAL_SETTINGS)  # Where a private team has them.
    for each in paths:
        with suppress(AgentteamError):
            if has_hooks(as_map(parse_json(read_inside(root, each), each)), client.hook_file):
                return True
    return False

"""`agentteam export plugin DIR`: the library as a Claude Code plugin."""

import argparse
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from agentteam.cli.choices import known_names, library_file
from agentteam.cli.terminal import say, style
from agentteam.cli.views import plan as plan_view
from agentteam.clients.claude_plugin import plugin_files
from agentteam.clients.file import File
from agentteam.errors import AgentteamError
from agentteam.repo.fields import SLUG
from agentteam.sync.export import LIBRARY, Record, export, read_record
from agentteam.sync.item import Action, Item
from agentteam.team.library import Layer, load_library
from agentteam.team.model import Library
from agentteam.text import counted

DEFAULT_NAME = "agentteam"


def run(arguments: argparse.Namespace) -> int:
    if not arguments.directory.strip():
        raise AgentteamError("DIR is empty", hint="Name a folder, or `.` for this one.")
    folder = Path(arguments.directory).resolve()
    saved = read_record(folder)
    layer = library_file(arguments.library) or _copied_library(folder, saved)
    library = load_library([layer] if layer else [])
    record = _with_flags(saved, arguments, library)
    files = plugin_files(
        record.name, library, record.workflows or list(library.workflows), record.roles
    )
    items = export(folder, [*files, *([File(LIBRARY, layer.text)] if layer else [])], record)
    for line in _report(items, record.name, arguments.directory, is_first=not saved.digests):
        say(line)
    return int(any(item.action == Action.CONFLICT for item in items))


def _copied_library(folder: Path, saved: Record) -> Layer | None:
    return (
        library_file(str(folder / LIBRARY))
        if LIBRARY in saved.digests and (folder / LIBRARY).exists()
        else None
    )


def _with_flags(saved: Record, arguments: argparse.Namespace, library: Library) -> Record:
    """A flag that is not given keeps the value that it had last time."""
    name = (saved.name or DEFAULT_NAME) if arguments.name is None else arguments.name
    if not SLUG.fullmatch(name):
        raise AgentteamError(
            f"--name: '{name}' is not usable", hint="Use a-z, 0-9 and `-`, as in 'acme-team'."
        )
    workflows = known_names(
        "--workflow", "workflow", arguments.workflows or saved.workflows, library.workflows
    )
    roles = known_names("--with", "role", arguments.with_roles, library.roles)
    roles = roles or [role for role in saved.roles if role in library.roles]
    return replace(
        saved, name=name, workflows=list(dict.fromkeys(workflows)), roles=list(dict.fromkeys(roles))
    )


def _report(items: Sequence[Item], name: str, directory: str, *, is_first: bool) -> Iterator[str]:
    if not is_first:
        yield from plan_view.numbered(items)
        yield from plan_view.remarks(items)
        is_current = not any(item.pending for item in items)
        yield (
            f"The plugin '{name}' is up to date."
            if is_current
            else "Commit and push it to reach those who use it."
        )
        return
    place = shlex.quote(
        directory
        if Path(directory).is_absolute() or directory.startswith(".")
        else f"./{directory}"
    )
    roles = counted(sum(bool(item.role) for item in items), "role")
    yield style(f"Wrote the plugin '{name}', with {roles}, to {directory}.", "green")
    yield "Try it:"
    yield f"  claude --plugin-dir {place}"
    yield "To share it, push the folder as a git repository. Then, in each repository that is to use it:"
    yield "  claude plugin marketplace add GIT-URL --scope project"
    yield f"  claude plugin install {name}@{name} --scope project"
    yield "Its hooks enforce nothing on a machine where agentteam is not on PATH."

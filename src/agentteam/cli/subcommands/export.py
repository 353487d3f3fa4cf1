"""`agentteam export plugin DIR`: the library as a Claude Code plugin."""

import argparse
import shlex
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from agentteam.cli import exit_codes
from agentteam.cli.terminal import say, say_lines, style, warn
from agentteam.cli.views.plan import numbered_changes, untouched_file_lines
from agentteam.clients.claude_plugin import plugin_files
from agentteam.clients.file import File
from agentteam.configure import known_names
from agentteam.errors import AgentteamError
from agentteam.repo.fields import SLUG
from agentteam.sources.records import MAX_LIBRARIES
from agentteam.sources.snapshot import Snapshot, take_snapshot
from agentteam.sources.stack import parse_sources
from agentteam.sync.export import ExportRecord, export, library_copy, read_record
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

    snapshots = _libraries(arguments.libraries, folder, saved)
    layers: list[Layer] = []
    for snapshot in snapshots:
        layers += snapshot.layers
        for remark in snapshot.notes:
            warn(remark)
    library = load_library(layers)
    record = _with_flags(saved, arguments, library)

    workflows = record.workflows or list(library.workflows)
    files = list(plugin_files(record.name, library, workflows, record.roles))
    # The copies let the next export do without `--library`.
    for position, snapshot in enumerate(snapshots):
        files.append(File(library_copy(position), snapshot.text))
    items = export(folder, files, record)

    was_exported_before = bool(saved.digests)
    if was_exported_before:
        _print_changes(items, record.name)
    else:
        _print_next_steps(items, record.name, arguments.directory)

    if any(item.action == Action.CONFLICT for item in items):
        return exit_codes.NEEDS_ATTENTION
    return exit_codes.DONE


def _libraries(sources: Sequence[str], folder: Path, saved: ExportRecord) -> list[Snapshot]:
    """Return the libraries that the flags name, or else those of the last export."""
    if not sources:
        copies = []
        for position in range(MAX_LIBRARIES):
            name = library_copy(position)
            if name in saved.digests and (folder / name).exists():
                copies.append(str(folder / name))
        sources = copies
    return [take_snapshot(address) for address in parse_sources(sources, folder)]


def _with_flags(
    saved: ExportRecord, arguments: argparse.Namespace, library: Library
) -> ExportRecord:
    """Return the record of this export. A flag that is not given keeps its last value."""
    name = arguments.name
    if name is None:
        name = saved.name or DEFAULT_NAME
    if not SLUG.fullmatch(name):
        raise AgentteamError(
            f"--name: '{name}' is not usable", hint="Use a-z, 0-9 and `-`, as in 'acme-team'."
        )

    workflows = arguments.workflows or saved.workflows
    workflows = known_names("--workflow", "workflow", workflows, library.workflows)

    if arguments.with_roles:
        roles = known_names("--with", "role", arguments.with_roles, library.roles)
    else:
        # The library may have lost a role since the last export.
        roles = [role for role in saved.roles if role in library.roles]

    return replace(
        saved, name=name, workflows=list(dict.fromkeys(workflows)), roles=list(dict.fromkeys(roles))
    )


def _print_changes(items: Sequence[Item], name: str) -> None:
    say_lines(numbered_changes(items))
    say_lines(untouched_file_lines(items))
    if any(item.pending for item in items):
        say("Commit and push it to reach those who use it.")
    else:
        say(f"The plugin '{name}' is up to date.")


def _print_next_steps(items: Sequence[Item], name: str, directory: str) -> None:
    role_files = [item for item in items if item.role]
    roles = counted(len(role_files), "role")
    say(style(f"Wrote the plugin '{name}', with {roles}, to {directory}.", "green"))

    if not Path(directory).is_absolute() and not directory.startswith("."):
        directory = f"./{directory}"
    say("Try it:")
    say(f"  claude --plugin-dir {shlex.quote(directory)}")
    say(
        "To share it, push the folder as a git repository. "
        "Then, in each repository that is to use it:"
    )
    say("  claude plugin marketplace add GIT-URL --scope project")
    say(f"  claude plugin install {name}@{name} --scope project")
    say("Its hooks enforce nothing on a machine where agentteam is not on PATH.")

"""The opening of a proposal that changes a library: what is taken, and what it newly allows."""

from collections.abc import Sequence

from agentteam.cli.terminal import say, style, warn
from agentteam.pipeline import Inspection
from agentteam.team.grants import new_grants
from agentteam.text import one_line


def show_library_changes(
    inspection: Inspection, *, as_json: bool, notes: Sequence[str] = ()
) -> None:
    """Print the changes before anything is asked or written. For JSON they become warnings."""
    libraries = inspection.libraries
    if libraries.previous is None:
        return
    grants = new_grants(
        libraries.previous,
        libraries.library,
        team_before=inspection.survey.written_roles,
        team_after=inspection.selected_roles,
    )
    if as_json:
        for sentence in (*notes, *libraries.changes, *grants):
            inspection.repo.warn(one_line(sentence))
        return

    for sentence in notes:
        warn(one_line(sentence))
    # Nothing is wrapped, so that a URL or a command can be read and copied as it is.
    for sentence in libraries.changes:
        say(one_line(sentence))
    if grants:
        say(style("New in what the roles may do:", "bold", "yellow"))
        for sentence in grants:
            say(f"  - {one_line(sentence)}")
    if libraries.changes or grants:
        say()

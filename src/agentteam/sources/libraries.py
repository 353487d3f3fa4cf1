"""All the libraries of a repository as one, with what a command changes about them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from agentteam import layout
from agentteam.clients.file import File
from agentteam.errors import AgentteamError
from agentteam.sources.own_roles import own_layers
from agentteam.sources.records import SourceRecord, is_copy, with_records
from agentteam.sources.stack import Copy, named_stack, saved_stack, shown_name, upgraded_stack
from agentteam.sync.disk import files_under
from agentteam.team.config import NEW_CONFIG
from agentteam.team.config_defaults import without_starting_values
from agentteam.team.library import Layer, load_library
from agentteam.team.model import Library

_SHORT_COMMIT = 7


@dataclass(frozen=True)
class LibraryRequest:
    """What a command asks for. By default, the libraries stay as they are."""

    sources: Sequence[str] = ()
    """The `--library` flags, which replace the whole stack."""
    upgrade: bool = False
    added_roles: Mapping[str, str] = field(default_factory=dict)
    """The text of each Markdown role that `add` is to write, by path."""


@dataclass(frozen=True)
class Libraries:
    library: Library
    config_source: str
    """The config's text, with these libraries recorded in it."""
    files: Sequence[File]
    """The copies and added roles to write. An empty text stands for no file."""
    warnings: Sequence[str]
    previous: Library | None = None
    """The library before the request. None if there was no request."""
    changes: Sequence[str] = ()
    """A sentence for each library that is taken, upgraded or dropped."""
    only_sources_change: bool = False
    """Every copy stays as it is, and all that is new is where it came from."""


def open_libraries(
    root: Path, config_source: str, request: LibraryRequest, agents: Collection[str] = ()
) -> Libraries:
    """Return the libraries with the request carried out in memory. Nothing is written.

    `agents` are the user's own, which a workflow may name.
    """
    saved = saved_stack(root, config_source)
    own, warnings = own_layers(root, request.added_roles)
    if request == LibraryRequest():
        library = load_library([*_layers(saved), *own], agents)
        return Libraries(library, config_source, list(_unlisted_copies(root, saved)), warnings)

    stack = saved
    if request.sources:
        stack = named_stack(root, request.sources, saved)
    elif request.upgrade:
        stack = upgraded_stack(root, saved)
        warnings += without_a_source(saved)
    library = _load(stack, own, agents)
    previous = _previous_library(root, saved, agents)

    new_defaults = sorted(_keys_with_defaults(library) - _keys_with_defaults(previous))
    config_source = without_starting_values(config_source, NEW_CONFIG, new_defaults)
    if stack != saved:
        config_source = with_records(config_source, [copy.record for copy in stack])

    files = list(_copy_files(root, saved, stack))
    for path, text in request.added_roles.items():
        files.append(File(path, text, merged=False, reason="the role's source", saves_old=True))
    for copy in stack:
        if copy.snapshot and not _is_among(copy, saved):
            warnings += copy.snapshot.notes
    return Libraries(
        library,
        config_source,
        files,
        warnings,
        previous=previous,
        changes=list(_changes(root, saved, stack)),
        only_sources_change=bool(request.sources) and _contents(stack) == _contents(saved),
    )


def without_a_source(saved: Sequence[Copy]) -> list[str]:
    """Return a warning if there is no library to ask for a newer version, or one has no source."""
    if not saved:
        return ["there is no library whose source could be asked. Name one with --library."]
    warnings = []
    for copy in saved:
        if not copy.record.source:
            warnings.append(
                f"{copy.record.copy} has no recorded source, so it stays as it is. "
                "To record one, run `agentteam update --library SOURCE`."
            )
    return warnings


def _layers(stack: Sequence[Copy]) -> list[Layer]:
    return [copy.layer for copy in stack]


def _contents(stack: Sequence[Copy]) -> list[tuple[str, str]]:
    """Return the path and the digest of each copy."""
    return [(copy.record.copy, copy.digest) for copy in stack]


def _is_among(copy: Copy, stack: Sequence[Copy]) -> bool:
    """Return whether the stack has a copy at the same path and with the same data."""
    return (copy.record.copy, copy.digest) in _contents(stack)


def _load(stack: Sequence[Copy], own: Sequence[Layer], agents: Collection[str]) -> Library:
    """Return the library as the copies give it. An error names a source's file and line."""
    at_source: list[Layer] = []
    for copy in stack:
        if copy.snapshot:
            at_source += copy.snapshot.layers
        else:
            at_source.append(copy.layer)
    library = load_library([*at_source, *own], agents)
    if [layer.text for layer in at_source] == [copy.text for copy in stack]:
        return library
    # Every later run reads the copy of a folder, so this one must too.
    return load_library([*_layers(stack), *own], agents)


def _previous_library(root: Path, saved: Sequence[Copy], agents: Collection[str]) -> Library:
    """Return the library as it was before the request."""
    try:
        own, _ = own_layers(root, {})
        return load_library([*_layers(saved), *own], agents)
    except AgentteamError:
        # The request may be what repairs it. Against the built-in one, more is shown as new.
        return load_library()


def _keys_with_defaults(library: Library) -> set[str]:
    keys: set[str] = set()
    for defaults in library.config_defaults:
        keys.update(defaults)
    return keys


def _copy_files(root: Path, saved: Sequence[Copy], stack: Sequence[Copy]) -> Iterator[File]:
    """Yield the copies to write, and with an empty text those to remove."""
    edited = {copy.record.copy for copy in saved if copy.was_edited}
    for copy in stack:
        if copy.snapshot:
            path = copy.record.copy
            # An empty library is still a copy.
            text = copy.snapshot.text or "\n"
            reason = f"the copy of {copy.record.source}"
            yield File(path, text, merged=False, reason=reason, saves_old=path in edited)

    kept = {copy.record.copy for copy in stack}
    for copy in saved:
        if copy.record.copy and copy.record.copy not in kept:
            # Without a source, the copy may be all that there is of it.
            is_unique = copy.record.copy in edited or not copy.record.source
            yield File(copy.record.copy, "", merged=False, reason="dropped", saves_old=is_unique)
    yield from _unlisted_copies(root, [*saved, *stack])


def _unlisted_copies(root: Path, stack: Sequence[Copy]) -> Iterator[File]:
    """Yield the removal of each copy whose entry someone has deleted from the config."""
    listed = {copy.record.copy for copy in stack}
    for path in files_under(root, layout.LIBRARIES):
        if is_copy(path) and path not in listed:
            reason = "the config does not list it"
            yield File(path, "", merged=False, reason=reason, saves_old=True)


def _changes(root: Path, saved: Sequence[Copy], stack: Sequence[Copy]) -> Iterator[str]:
    """Yield a sentence for each library that is taken, changed or dropped."""
    before = {shown_name(root, copy.record): copy for copy in saved}
    after = {shown_name(root, copy.record): copy for copy in stack}
    for name, copy in after.items():
        if name not in before or before[name].text is None:
            yield f"Library {name}: taken{_at_commit(copy.record)}."
        elif copy.digest == before[name].digest:
            continue
        elif copy.record.digest == before[name].record.digest:
            yield f"Library {name}: its copy was edited, and is put back."
        else:
            yield f"Library {name}: {what_changed(before[name].record, copy.record)}."
    for name, copy in before.items():
        # The same copy from another source has only moved.
        if name not in after and not _is_among(copy, stack):
            yield f"Library {name}: dropped. The --library flags of one call are the whole stack."


def _at_commit(record: SourceRecord) -> str:
    if not record.commit:
        return ""
    return f" at commit {record.commit[:_SHORT_COMMIT]}"


def what_changed(old: SourceRecord, new: SourceRecord) -> str:
    """Return words such as "changed from commit 1a2b3c4 to 5d6e7f8"."""
    if not old.commit or not new.commit:
        return "changed since it was copied"
    return f"changed from commit {old.commit[:_SHORT_COMMIT]} to {new.commit[:_SHORT_COMMIT]}"

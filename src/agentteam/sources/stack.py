"""A repository's libraries, the lowest first: as they are saved, or as their sources are now."""

import json
import os
import posixpath
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from agentteam import layout
from agentteam.errors import AgentteamError
from agentteam.repo.reading import read_inside
from agentteam.repo.yaml_reader import parse_yaml
from agentteam.sources.address import Address, GitAddress, LocalAddress, parse_address
from agentteam.sources.records import MAX_LIBRARIES, SourceRecord, read_records
from agentteam.sources.snapshot import Snapshot, take_snapshot
from agentteam.team.library import Layer, refuse_oversized

_DIGEST_LENGTH = 12
_MAX_NAME_LENGTH = 48
_WORD = re.compile(r"[a-z0-9]+")
_FILE_ENDING = re.compile(r"\.(git|ya?ml|md)$")


@dataclass(frozen=True)
class Copy:
    """One library, as the repository keeps it."""

    record: SourceRecord
    text: str | None
    """None: the copy is not there."""
    snapshot: Snapshot | None = None
    """Set if the source was read just now."""

    @property
    def layer(self) -> Layer:
        if self.text is None:
            cause = "names a library of which there is no copy"
            if self.record.copy:
                cause += f" at {self.record.copy}"
            hint = "Run `agentteam update --upgrade` to fetch it, or pass --library."
            raise AgentteamError(cause, path=layout.CONFIG, hint=hint)
        return Layer(self.record.copy, self.text)

    @property
    def digest(self) -> str:
        """A hash of the copy's data, which a formatter or a CRLF checkout does not change."""
        return digest_of(self.text or "")

    @property
    def was_edited(self) -> bool:
        if self.text is None or not self.record.digest:
            return False
        return self.digest != self.record.digest


def digest_of(text: str) -> str:
    from hashlib import sha256

    try:
        data = parse_yaml(text, "", strict=True)
        refuse_oversized(data, "")
    except AgentteamError:
        data = text  # Loading it will say what is wrong.
    return sha256(json.dumps(data).encode()).hexdigest()[:_DIGEST_LENGTH]


def saved_stack(root: Path, config: str) -> list[Copy]:
    """Return the libraries that the repository has. It uses no network."""
    records = read_records(config)
    is_listed = any(record.copy == layout.LIBRARY for record in records)
    if not is_listed and os.path.lexists(root / layout.LIBRARY):
        # Release 0.1.0 made this copy without recording its source.
        records.insert(0, SourceRecord(copy=layout.LIBRARY))
    stack = []
    for record in records:
        text = None
        if record.copy and os.path.lexists(root / record.copy):
            text = read_inside(root, record.copy)
        stack.append(Copy(record, text))
    return stack


def parse_sources(sources: Sequence[str], root: Path) -> list[Address]:
    """Return what the `--library` flags name. All are checked before any is fetched."""
    if len(sources) > MAX_LIBRARIES:
        raise AgentteamError(f"--library is given more than the limit of {MAX_LIBRARIES} times")
    addresses: dict[str, Address] = {}
    for source in sources:
        address = parse_address(source, start=Path.cwd(), root=root)
        # Of a source that is named twice, the later place counts.
        addresses.pop(address.source, None)
        addresses[address.source] = address
    return list(addresses.values())


def named_stack(root: Path, sources: Sequence[str], saved: Sequence[Copy]) -> list[Copy]:
    """Return the libraries that the `--library` flags name, in place of the saved ones."""
    addresses = parse_sources(sources, root)
    by_copy = {copy.record.copy: copy for copy in saved if copy.text is not None}
    by_source = {copy.record.source: copy for copy in saved}
    # The paths of the copies that stay, which a new library must not get.
    taken = {address.source for address in addresses if address.source in by_copy}
    for address in addresses:
        if address.source in by_source:
            taken.add(by_source[address.source].record.copy)

    stack = []
    for address in addresses:
        if address.source in by_copy:  # Naming a copy keeps that library as it is.
            stack.append(by_copy[address.source])
            continue
        is_file = isinstance(address, LocalAddress) and not address.path.is_dir()
        if address.source in by_source and by_source[address.source].record.copy:
            path = by_source[address.source].record.copy
        elif is_file and len(addresses) == 1:
            path = layout.LIBRARY
        else:
            path = _free_path(address, taken)
        taken.add(path)
        stack.append(_fresh_copy(address, path))
    return stack


def upgraded_stack(root: Path, saved: Sequence[Copy]) -> list[Copy]:
    """Return the saved libraries as their sources are now."""
    addresses = [recorded_address(root, copy.record) for copy in saved]
    taken = {copy.record.copy for copy in saved}
    stack = []
    for copy, address in zip(saved, addresses, strict=True):
        if address is None:
            stack.append(copy)
            continue
        path = copy.record.copy or _free_path(address, taken)
        taken.add(path)
        fresh = _fresh_copy(address, path)
        if copy.record.commit and fresh.record.digest == copy.record.digest:
            # A commit elsewhere in the source is not worth a pull request in every repository.
            fresh = replace(fresh, record=replace(fresh.record, commit=copy.record.commit))
        stack.append(fresh)
    return stack


def recorded_address(root: Path, record: SourceRecord) -> Address | None:
    """Return what a record's source names, or None if it has none."""
    if not record.source:
        return None
    try:
        return parse_address(record.source, start=root, root=root)
    except AgentteamError as error:
        raise AgentteamError(error.cause, path=layout.CONFIG, hint=error.hint) from None


def shown_name(root: Path, record: SourceRecord) -> str:
    """Return the library's name for a message: its source without credentials, or its copy."""
    try:
        address = recorded_address(root, record)
    except AgentteamError:
        address = None
    return address.source if address else record.copy


def _fresh_copy(address: Address, path: str) -> Copy:
    snapshot = take_snapshot(address)
    record = SourceRecord(address.source, snapshot.commit, path, digest_of(snapshot.text))
    return Copy(record, snapshot.text, snapshot)


def _free_path(address: Address, taken: Collection[str]) -> str:
    """Return a path for a copy, named after the source's repository, folder or file."""
    location = address.url if isinstance(address, GitAddress) else address.source
    last_part = posixpath.basename(location.rstrip("/")).lower()
    words = _WORD.findall(_FILE_ENDING.sub("", last_part))
    name = "-".join(words)[:_MAX_NAME_LENGTH] or "library"
    path = f"{layout.LIBRARIES}/{name}.yaml"
    number = 1
    while path in taken:
        number += 1
        path = f"{layout.LIBRARIES}/{name}-{number}.yaml"
    return path

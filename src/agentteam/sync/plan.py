"""Comparing the generated files with what is on disk. Nothing is written here."""

import os
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from agentteam import __version__, layout
from agentteam.clients.file import File
from agentteam.errors import AgentteamError
from agentteam.probing.facts import Facts
from agentteam.repo.reading import resolve_inside
from agentteam.sync import records
from agentteam.sync.bases import read_bases, role_at
from agentteam.sync.disk import plain, read, styled_like
from agentteam.sync.item import Action, Item
from agentteam.sync.meaning import same_data, same_text
from agentteam.sync.survey import Finder
from agentteam.team.model import Choice


@dataclass(frozen=True)
class Plan:
    items: tuple[Item, ...]
    written_by: str = ""
    """The version of agentteam that last brought the team up to date."""

    @property
    def pending(self) -> list[Item]:
        return [item for item in self.items if item.pending]

    @property
    def upgraded(self) -> bool:
        """Another version wrote the team, so what is pending may be our own doing."""
        return self.written_by not in ("", __version__)


def build_plan(
    root: Path,
    files: Sequence[File],
    *,
    facts: Facts | None = None,
    choices: Sequence[Choice] = (),
    restore: Collection[str] = (),
    adopt: bool = False,
) -> Plan:
    """`facts` and `choices` give the reasons. `restore` names roles to write again although the user deleted them."""
    root = root.resolve()
    written_by = records.written_by(root)
    values = records.facts_in("\n".join(file.text for file in files if file.merged), facts or Facts())
    planner = _Planner(root, values, choices, restore, adopt)
    items = [*planner.wanted(files), *planner.unwanted(files)]
    items += records.record_items(root, values, team_changes=any(item.writes for item in items))
    return Plan(tuple(items), written_by)


class _Planner:
    def __init__(
        self, root: Path, facts: records.Values, choices: Sequence[Choice], restore: Collection[str], adopt: bool
    ) -> None:
        self.root = root
        self.facts = facts
        self.old_facts = records.stored_facts(root)
        self.choices = {choice.role.name: choice for choice in choices}
        self.restore = restore
        self.adopt = adopt
        self.bases = read_bases(root)
        self.finder = Finder(root)

    def wanted(self, files: Sequence[File]) -> Iterator[Item]:
        first_at: dict[object, str] = {}
        for file in files:
            twin = first_at.setdefault(resolve_inside(self.root, file.path) or file.path, file.path)
            if twin != file.path:
                yield Item(file.path, Action.KEEP, role=file.role, reason=f"a link makes it the same file as {twin}")
            else:
                yield self._editable(file) if file.merged else self._final(file)

    def unwanted(self, files: Sequence[File]) -> Iterator[Item]:
        wanted = {file.path for file in files}
        for home, base in self.bases.items():
            if home in wanted:
                continue
            role, path = role_at(home), self.finder.find(home)
            item = Item(path or home, Action.RECORD, role=role, home=home, base=base.text)
            if path:
                yield self._dropped(replace(item, before=read(self.root, path)), base.text)
            elif role and not base.pending:
                yield replace(item, action=Action.STAYS_DELETED, generated=base.text, reason=_way_back(role, home))
            else:
                yield replace(item, path=layout.base_of(home))

    def _final(self, file: File) -> Item:
        before = read(self.root, file.path)
        if not file.text:
            return Item(file.path, Action.UNCHANGED if before is None else Action.REMOVE, before)
        if before is None:
            return Item(file.path, Action.ADD, after=file.text)
        if same_data(file.path, plain(before), plain(file.text)):
            return Item(file.path, Action.UNCHANGED, before, before)
        return Item(file.path, Action.CHANGE, before, styled_like(before, file.text))

    def _editable(self, file: File) -> Item:
        base, path = self.bases.get(file.path), self.finder.find(file.path)
        item = Item(path or file.path, Action.ADD, role=file.role, home=file.path, generated=file.text)
        if base and path:
            before = read(self.root, path)
            # A pending base is not in its place yet, so the item must write even if the text is the same.
            known = replace(item, before=before, after=before, base=None if base.pending else base.text)
            return self._merged(known, base.text, file.text)
        if base and not base.pending and file.role not in self.restore:
            notes = ("its generated text has changed",) if base.text != file.text else ()
            reason = _way_back(file.role, file.path)
            return replace(item, action=Action.STAYS_DELETED, base=base.text, reason=reason, notes=notes)
        if path or os.path.lexists(self.root / file.path):
            return self._not_ours(item, file, adoptable=path is not None)
        choice = self.choices.get(file.role)
        return replace(item, before=read(self.root, file.path), after=file.text, reason=choice.reason if choice else "")

    def _merged(self, item: Item, base: str, new: str) -> Item:
        if base == new:
            return replace(item, action=Action.UNCHANGED)
        from agentteam.sync.outcome import merged

        changes = records.changed_facts(self.old_facts, self.facts, base, new)
        return merged(replace(item, reason="; ".join(changes)), base)

    def _not_ours(self, item: Item, file: File, *, adoptable: bool) -> Item:
        kept = Item(item.path, Action.KEEP, role=file.role, reason="not written by agentteam")
        try:
            before = read(self.root, item.path)
        except AgentteamError as error:
            return replace(kept, notes=(f"it {error.cause}",))
        if before is not None and plain(before) == file.text:
            return replace(item, action=Action.UNCHANGED, before=before, after=before)
        if self.adopt and adoptable:
            from agentteam.sync.outcome import adopted

            return adopted(replace(item, before=before), kept)
        return kept

    def _dropped(self, item: Item, base: str) -> Item:
        choice = self.choices.get(item.role)
        if choice:
            reason = "its client is no longer chosen" if choice.selected else choice.reason
        else:
            reason = "no longer in the library" if item.role and self.choices else "no longer generated"
        if same_text(item.home, base, plain(item.before or "")):
            return replace(item, action=Action.REMOVE, reason=reason)
        return replace(item, action=Action.RELEASE, after=item.before, reason=reason)


def _way_back(role: str, home: str) -> str:
    how = f"`--with {role}` brings it back" if role else f"delete {layout.base_of(home)} to get it back"
    return f"you deleted it; {how}"

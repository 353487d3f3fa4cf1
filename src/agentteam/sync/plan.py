"""Comparing the generated files with what is on disk. Nothing is written here."""

import os
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from agentteam import __version__, layout
from agentteam.clients.file import File
from agentteam.errors import AgentteamError
from agentteam.probing.facts import Facts
from agentteam.repo.parsers import parse_json, parse_toml
from agentteam.repo.reading import resolve_inside
from agentteam.repo.yaml_reader import parse_yaml
from agentteam.sync import outcome, records
from agentteam.sync.bases import read_bases, role_at
from agentteam.sync.disk import plain, read, styled_like
from agentteam.sync.item import Action, Item
from agentteam.sync.reasons import changed_parts
from agentteam.sync.survey import Finder
from agentteam.team.model import Choice

_PURPOSES = {
    layout.CONFIG: "your choices",
    layout.LIBRARY: "the copy of your library",
    layout.POLICY: "what the hooks enforce",
    layout.SETTINGS: "our hooks, beside your own settings",
}
_PARSERS = {".json": parse_json, ".toml": parse_toml, ".yaml": parse_yaml}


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
    values = records.facts_in(
        "\n".join(file.text for file in files if file.merged), facts or Facts()
    )
    planner = _Planner(root, values, choices, restore, adopt)
    items = [*planner.wanted(files), *planner.unwanted(files)]
    items += records.record_items(root, values, team_changes=any(item.writes for item in items))
    return Plan(tuple(items), written_by)


class _Planner:
    def __init__(
        self,
        root: Path,
        facts: records.Values,
        choices: Sequence[Choice],
        restore: Collection[str],
        adopt: bool,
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
                yield Item(
                    file.path,
                    Action.KEEP,
                    role=file.role,
                    reason=f"a link makes it the same file as {twin}",
                )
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
                yield outcome.dropped(
                    replace(item, before=read(self.root, path), reason=self._why_dropped(role))
                )
            elif role and not base.pending:
                yield outcome.still_deleted(replace(item, generated=base.text))
            else:
                yield replace(item, path=layout.base_of(home))

    def _final(self, file: File) -> Item:
        before, reason = read(self.root, file.path), _PURPOSES.get(file.path, "")
        if not file.text:
            return Item(file.path, Action.UNCHANGED if before is None else Action.REMOVE, before)
        if before is None:
            return Item(file.path, Action.ADD, after=file.text, reason=reason)
        if _same_data(file.path, plain(before), plain(file.text)):
            return Item(file.path, Action.UNCHANGED, before, before)
        return Item(file.path, Action.CHANGE, before, styled_like(before, file.text), reason=reason)

    def _editable(self, file: File) -> Item:
        base, path = self.bases.get(file.path), self.finder.find(file.path)
        item = Item(
            path or file.path, Action.ADD, role=file.role, home=file.path, generated=file.text
        )
        if base and path:
            before = read(self.root, path)
            return self._merged(
                replace(item, before=before, after=before, base=base.text, unfinished=base.pending)
            )
        if base and not base.pending and file.role not in self.restore:
            return outcome.still_deleted(replace(item, base=base.text))
        if path or os.path.lexists(self.root / file.path):
            return self._not_ours(item, file, adoptable=path is not None)
        choice = self.choices.get(file.role)
        return replace(
            item,
            before=read(self.root, file.path),
            after=file.text,
            reason=choice.reason if choice else "",
        )

    def _merged(self, item: Item) -> Item:
        if item.base == item.generated:
            return replace(item, action=Action.UNCHANGED)
        base, new = item.base or "", item.generated or ""
        reason = "; ".join(
            records.changed_facts(self.old_facts, self.facts, base, new)
        ) or changed_parts(base, new)
        return outcome.merged(replace(item, reason=reason))

    def _not_ours(self, item: Item, file: File, *, adoptable: bool) -> Item:
        kept = Item(item.path, Action.KEEP, role=file.role, reason="not written by agentteam")
        if file.role and self.finder.is_in_the_way(item.path, file.role):
            kept = replace(
                kept, notes=(f"it does not load as {file.role}, so rename it to get that role",)
            )
        if base := self.bases.get(file.path):  # It would make the role count as deleted.
            kept = replace(kept, home=file.path, base=base.text)
        try:
            before = read(self.root, item.path)
            if before is not None and plain(before) == file.text:
                return replace(item, action=Action.UNCHANGED, before=before, after=before)
            # A skill of the same name is another procedure: there is nothing in it for our changes to flow into.
            if self.adopt and adoptable and (file.role or file.path == layout.MANIFEST):
                return outcome.adopted(replace(item, before=before))
        except AgentteamError as error:
            return replace(kept, notes=(error.cause,))
        return kept

    def _why_dropped(self, role: str) -> str:
        if choice := self.choices.get(role):
            return "its client is no longer chosen" if choice.selected else choice.reason
        return "no longer in the library" if role and self.choices else "no longer generated"


def _same_data(path: str, one: str, other: str) -> bool:
    parse = _PARSERS.get(os.path.splitext(path)[1])
    try:
        return one == other or (parse is not None and parse(one, path) == parse(other, path))
    except AgentteamError:
        return False

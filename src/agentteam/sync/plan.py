"""Comparing the generated files with what is on disk. Nothing is written here."""

import os
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from agentteam import __version__, layout
from agentteam.clients.file import File
from agentteam.errors import AgentteamError
from agentteam.probing.facts import Facts
from agentteam.repo.parsers import parse_json, parse_toml
from agentteam.repo.reading import resolve_inside
from agentteam.repo.yaml_reader import parse_yaml
from agentteam.sync import outcome, records, settings_layout
from agentteam.sync.bases import PENDING_SUFFIX, read_bases, read_deleted, role_at
from agentteam.sync.disk import plain, read, styled_like
from agentteam.sync.item import Action, Item
from agentteam.sync.merge.files import deleted_parts
from agentteam.sync.originals import read_original
from agentteam.sync.reasons import changed_parts
from agentteam.sync.survey import Finder
from agentteam.team.model import Choice

_PURPOSES = {
    layout.CONFIG: "your choices",
    layout.POLICY: "what the hooks enforce",
    layout.REMEMBERED: "facts that not every clone can find",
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
        """Whether another version wrote the team, so that what is pending may be our own doing."""
        return self.written_by not in ("", __version__)


def build_plan(
    root: Path,
    files: Sequence[File],
    *,
    facts: Facts | None = None,
    choices: Sequence[Choice] = (),
    restore: Collection[str] = (),
    adopt: bool = False,
    take_over: Collection[str] = (),
) -> Plan:
    """Return what has to happen to each file for the team on disk to be `files`.

    `facts` and `choices` give the reasons. `restore` names roles to write again although the
    user deleted them, and `take_over` those to adopt although `adopt` is not set.
    """
    root = root.resolve()
    written_by = records.written_by(root)
    editable_text = "\n".join(file.text for file in files if file.merged)
    mentioned_facts = records.facts_in(editable_text, facts or Facts())
    planner = _Planner(root, mentioned_facts, choices, restore, adopt, take_over)
    items = planner.wanted_items(files) + planner.unwanted_items(files)
    items += settings_layout.record_items(root, items)
    team_changes = any(item.writes for item in items)
    items += records.record_items(root, mentioned_facts, team_changes=team_changes)
    return Plan(tuple(items), written_by)


class _Planner:
    def __init__(
        self,
        root: Path,
        facts: records.FactValues,
        choices: Sequence[Choice],
        restore: Collection[str],
        adopt: bool,
        take_over: Collection[str],
    ) -> None:
        self.root = root
        self.facts = facts
        self.old_facts = records.stored_facts(root)
        self.choices = {choice.role.name: choice for choice in choices}
        self.restore = restore
        self.adopt = adopt
        self.take_over = take_over
        self.bases = read_bases(root)
        self.finder = Finder(root)

    def wanted_items(self, files: Sequence[File]) -> list[Item]:
        items = []
        first_path_to: dict[Path | str, str] = {}
        for file in files:
            # A client's folder may be a link to another's. The first file for a place gets it.
            real_path = resolve_inside(self.root, file.path) or file.path
            first_path = first_path_to.setdefault(real_path, file.path)
            if first_path != file.path:
                reason = f"a link makes it the same file as {first_path}"
                items.append(Item(file.path, Action.KEEP, role=file.role, reason=reason))
            elif file.merged:
                items.append(self._editable_item(file))
            else:
                items.append(self._replaced_item(file))
        return items

    def unwanted_items(self, files: Sequence[File]) -> list[Item]:
        """Return an item for each file that has a base, but is no longer generated."""
        wanted = {file.path for file in files}
        items = []
        for home, base in self.bases.items():
            if home in wanted:
                continue
            role = role_at(home)
            item = Item(home, Action.RECORD, role=role, home=home, base=base.text)
            if path := self.finder.find(home):
                before = read(self.root, path)
                item = replace(item, path=path, before=before, reason=self._why_dropped(role))
                if original := read_original(self.root, home):
                    if role not in self.choices:
                        item = replace(item, reason="it no longer fills a role")
                    items.append(outcome.unadopted(item, original))
                else:
                    items.append(outcome.dropped(item))
            elif role and not base.pending:
                # The base stays, as it is how we know that the user deleted the role.
                items.append(outcome.still_deleted(replace(item, generated=base.text)))
            else:  # Only the base is left to remove.
                items.append(replace(item, path=layout.base_of(home)))
        return items

    def _replaced_item(self, file: File) -> Item:
        """Return the item for a file that is written whole, with no merge and no base."""
        before = read(self.root, file.path)
        if not file.text:
            action = Action.UNCHANGED if before is None else Action.REMOVE
            return outcome.replaced(Item(file.path, action, before), file)
        reason = file.reason or _PURPOSES.get(file.path, "")
        if before is None:
            return Item(file.path, Action.ADD, after=file.text, reason=reason)
        if _is_same_data(file.path, plain(before), plain(file.text)):
            return Item(file.path, Action.UNCHANGED, before, before)
        item = Item(file.path, Action.CHANGE, before, styled_like(before, file.text), reason=reason)
        return outcome.replaced(item, file)

    def _editable_item(self, file: File) -> Item:
        """Return the item for a file that people may edit, move or delete."""
        base = self.bases.get(file.path)
        path = self.finder.find(file.path)
        item = Item(
            path or file.path, Action.ADD, role=file.role, home=file.path, generated=file.text
        )
        if base and path:
            before = read(self.root, path)
            item = replace(item, before=before, after=before)
            return self._merged(replace(item, base=base.text, unfinished=base.pending))
        if base and not base.pending and file.role not in self.restore:
            return outcome.still_deleted(replace(item, base=base.text))
        if path or os.path.lexists(self.root / file.path):
            return self._not_ours(item, file, is_same_agent=path is not None)
        if choice := self.choices.get(file.role):
            item = replace(item, reason=choice.reason)
        return replace(item, before=read(self.root, file.path), after=file.text)

    def _merged(self, item: Item) -> Item:
        if item.base == item.generated:
            return replace(item, action=Action.UNCHANGED)
        base = item.base or ""
        new = item.generated or ""
        if changes := records.changed_facts(self.old_facts, self.facts, base, new):
            reason = "; ".join(changes)
        else:
            reason = changed_parts(base, new)
        deleted = read_deleted(self.root, item.home)
        # After a run that was stopped, what the file lacks may be that run's doing.
        if not os.path.lexists(self.root / (layout.base_of(item.home) + PENDING_SUFFIX)):
            deleted = deleted_parts(item.home, base, plain(item.before or ""), new, deleted)
        return outcome.merged(replace(item, reason=reason, deleted=deleted))

    def _not_ours(self, item: Item, file: File, *, is_same_agent: bool) -> Item:
        """Return the item for a file that is in the place of one of ours."""
        kept = Item(item.path, Action.KEEP, role=file.role, reason="not written by agentteam")
        if file.role and self.finder.is_in_the_way(item.path, file.role):
            note = f"it does not load as {file.role}, so rename it to get that role"
            kept = replace(kept, notes=(note,))
        if base := self.bases.get(file.path):
            # This removes the base, which would make the role count as deleted.
            kept = replace(kept, home=file.path, base=base.text)
        # A skill of the same name is another procedure, with nothing for our changes to flow into.
        is_skill = not file.role and file.path != layout.MANIFEST
        try:
            before = read(self.root, item.path)
            if before is not None and plain(before) == file.text:
                return replace(item, action=Action.UNCHANGED, before=before, after=before)
            adopting = self.adopt or file.role in self.take_over
            if adopting and is_same_agent and not is_skill:
                return outcome.adopted(replace(item, before=before))
        except AgentteamError as error:
            return replace(kept, notes=(error.cause,))
        return kept

    def _why_dropped(self, role: str) -> str:
        choice = self.choices.get(role)
        if choice and choice.selected and not choice.agent:
            return "its client is no longer chosen"
        if choice:
            return choice.reason
        if role and self.choices:
            return "no longer in the library"
        return "no longer generated"


def _is_same_data(path: str, one: str, other: str) -> bool:
    """Return whether two texts of a file differ at most in formatting and comments."""
    if one == other:
        return True
    parse = _PARSERS.get(os.path.splitext(path)[1])
    if parse is None:
        return False
    try:
        return bool(parse(one, path) == parse(other, path))
    except AgentteamError:
        return False

"""Joining a draft with the rules file as people have left it."""

import os
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from agentteam.context.draft import Draft
from agentteam.context.line import FINISHING, PITFALLS, PITFALLS_PREFACE, TITLES
from agentteam.context.sections import find_sections, items_of, with_sections
from agentteam.context.target import Target
from agentteam.context.topics.changelog import ENTRY_OPENING
from agentteam.context.topics.duties import SUBJECTS_OPENING
from agentteam.context.topics.pitfalls import MAX_PITFALLS, Pitfall, place_in
from agentteam.context.topics.together import TOGETHER_OPENING
from agentteam.errors import AgentteamError
from agentteam.probing.known_tools import catalogue_of
from agentteam.repo.drafted import PENDING_RECORD, RECORD, Drafted
from agentteam.repo.repo import Repo, per_repo
from agentteam.sync.disk import plain, read, styled_like
from agentteam.sync.item import Action, Item
from agentteam.sync.merge.files import deleted_parts, merge
from agentteam.sync.merge.markers import has_markers
from agentteam.text import counted, one_line

MAX_LINES = 200
# A drafted line is still in a section if this share of its words is.
_MIN_WORDS_LEFT = 0.6


@dataclass
class RulesUpdate:
    """What a draft makes of the rules file."""

    items: list[Item] = field(default_factory=list)
    """The rules file, if there is or will be one, and then the record."""
    sections: dict[str, list[str]] = field(default_factory=dict)
    """The drafted lines of each section that is still ours."""
    suggestions: list[Pitfall] = field(default_factory=list)
    """The pitfalls among those lines that the user has not seen before."""
    notes: list[str] = field(default_factory=list)


def plan_rules_update(
    repo: Repo, target: Target, draft: Draft, last: Drafted, declined: Collection[str] = ()
) -> RulesUpdate:
    """Return the rules file with the draft merged in. Nothing is written here.

    `last` is the draft before this one, and `declined` names places whose pitfall is not wanted.
    """
    text = target.text or ""
    if has_markers(plain(text)):
        raise AgentteamError(
            "holds conflict markers", path=target.path, hint="Settle the conflict first."
        )
    last = _last_draft_in(target, last)
    last = replace(last, declined=tuple(dict.fromkeys([*last.declined, *declined])))
    merger = _SectionMerger(repo, target, draft, last)
    for title in TITLES:
        merger.merge_section(title)

    update = merger.update
    drafted = [merger.bases[title] for title in TITLES if merger.bases.get(title)]
    record = replace(last, markdown="\n".join(drafted), deleted=tuple(sorted(merger.deleted)))
    if item := _rules_file_item(target, _new_text(target, merger.merged, last), record):
        update.items.append(item)
    update.items.append(_record_item(repo, record))
    return update


def _last_draft_in(target: Target, last: Drafted) -> Drafted:
    """Return the last draft if the file holds it, as after a rename, or else an empty one."""
    if target.text is None:
        return Drafted(target.path, created=True)
    text = plain(target.text)
    if target.path != last.file and last.blanked(text) == text:
        return Drafted(target.path)
    return replace(last, file=target.path)


class _SectionMerger:
    """Merges the drafted sections in turn, as they share the room that the file has left."""

    def __init__(self, repo: Repo, target: Target, draft: Draft, last: Drafted) -> None:
        self.repo = repo
        self.target = target
        self.draft = draft
        self.declined = last.declined
        text = target.text or ""
        self.deleted = set(last.deleted)
        # By title, each section as it is in the file.
        self.mine = _section_texts(text, last.markdown)
        # By title, each section as it was last drafted. Merging replaces it with the new draft.
        self.bases = _section_texts(last.markdown)
        without_ours = with_sections(text, dict.fromkeys(self.bases, ""), last.markdown)
        self.hand_written = without_ours + target.imported
        self.lines_free = MAX_LINES - len(text.splitlines())
        self.merged: dict[str, str] = {}
        self.update = RulesUpdate()

    def merge_section(self, title: str) -> None:
        base = self.bases.get(title, "")
        mine = self.mine.get(title, "")
        last_lines = items_of(base)
        if title == PITFALLS:
            lines = self._pitfall_lines(last_lines)
        else:
            lines = self._drafted_lines(title, last_lines)
        reason = _why_left_alone(title, base, mine, _section(title, lines), self.target)
        if reason:
            if lines:
                self.update.notes.append(f'"{title}" {reason}.')
            return

        lines = self._cut_to_fit(title, lines, len(last_lines))
        # A section of ours that has lost its record is its own base.
        merged = self._merged_text(title, base or mine, mine, lines)
        self.lines_free -= merged.count("\n") - mine.count("\n")
        if merged and not mine:
            self.lines_free -= 1  # The empty line above a new section.
        self.merged[title] = merged
        self.bases[title] = _section(title, lines)
        self.update.sections[title] = lines
        if title == PITFALLS:
            known_places = set(map(place_in, last_lines))
            for pitfall in self.draft.pitfalls:
                if pitfall.text in lines and pitfall.place not in known_places:
                    self.update.suggestions.append(pitfall)

    def _pitfall_lines(self, last_lines: Sequence[str]) -> list[str]:
        """Return the lines of the pitfalls that are found now, with those of the last draft."""
        # A pitfall stays after its fixes have grown too old to be read, while its place exists.
        kept = {}
        for line in last_lines:
            place = place_in(line)
            if self.repo.exists(place.strip("` ").rstrip("/")):
                kept[place] = line
        found = {}
        for pitfall in self.draft.pitfalls:
            if pitfall.place not in self.declined:
                found[pitfall.place] = pitfall.text
        # A shallow clone knows less than the last draft did, so it overwrites nothing.
        by_place = (found | kept) if self.draft.lacks_history else (kept | found)
        # Release 0.1.0 drafted more, and those that the user chose then may stay.
        limit = max(MAX_PITFALLS, len(kept))
        return list(by_place.values())[-limit:]

    def _drafted_lines(self, title: str, last_lines: Sequence[str]) -> list[str]:
        """Return a section's lines, without those that a person's own text covers."""
        lines = []
        for line in self.draft.lines[title]:
            if not _mentions(self.repo, self.hand_written, line.about):
                lines.append(line.text)
        if title == FINISHING and self.draft.lacks_history:
            return _with_lines_from_history(lines, last_lines)
        return lines

    def _cut_to_fit(self, title: str, lines: list[str], last_count: int) -> list[str]:
        """Return as many lines as there is room for. A section may stay as long as it was."""
        room = self.lines_free
        if title not in self.mine:
            room -= _lines_around_list(title)
        allowed = last_count + max(room, 0)
        if len(lines) > allowed:
            left_out = counted(len(lines) - allowed, "line")
            self.update.notes.append(
                f'Left {left_out} out of "{title}", as the file would pass {MAX_LINES} lines.'
            )
        return lines[:allowed]

    def _merged_text(self, title: str, base: str, mine: str, lines: Sequence[str]) -> str:
        """Return the section, or nothing if only its heading is left. The user wins a conflict."""
        heading = f"## {title}\n"
        new = _section(title, lines) or heading
        if mine:
            self.deleted = set(deleted_parts("section.md", base, mine, new, self.deleted))
        merged = merge("section.md", base, mine, new, deleted=self.deleted)
        for note in merged.notes:
            self.update.notes.append(f'"{title}": {note}')
        for conflict in merged.conflicts:
            kept = f'"{title}": kept your line: {one_line(conflict.mine)}.'
            if conflict.new:
                self.update.notes.append(f"{kept} The draft now says: {one_line(conflict.new)}")
            else:
                self.update.notes.append(f"{kept} The draft no longer has it.")
        if merged.text.strip() == heading.strip():
            return ""
        return merged.text


def _section_texts(text: str, drafted: str = "") -> dict[str, str]:
    return {title: section.text for title, section in find_sections(text, drafted).items()}


def _with_lines_from_history(lines: list[str], last_lines: Sequence[str]) -> list[str]:
    """Return a shallow clone's lines, with those that a fuller history gave in their places."""
    openings = (TOGETHER_OPENING, ENTRY_OPENING, SUBJECTS_OPENING)
    if not any(line.startswith(openings) for line in last_lines):
        return lines
    result = [line for line in lines if not line.startswith(openings)]
    for position, line in enumerate(last_lines):
        if line.startswith(openings):
            result.insert(position, line)
    return result


def _mentions(repo: Repo, text: str, name: str) -> bool:
    """Return whether `text` has a command or a path, and not just a longer one like it."""
    if not name:
        return False
    pattern = rf"(?<![\w-]){re.escape(_usual_spelling(repo, name))}(?![\w:-])"
    return re.search(pattern, _usual_spelling(repo, text)) is not None


def _usual_spelling(repo: Repo, text: str) -> str:
    """Return `text` with one kind of quotes, and with `pnpm test` for `pnpm run test`."""
    for program in _script_runners(repo):
        text = text.replace(f"{program} run ", f"{program} ")
    return text.replace('"', "'")


@per_repo
def _script_runners(repo: Repo) -> list[str]:
    """Return the programs that run the scripts of package.json."""
    programs: list[str] = []
    for tool in catalogue_of(repo).tools_with("tasks"):
        if tool.tasks and tool.tasks.package_scripts:
            programs += tool.programs
    return programs


def _section(title: str, lines: Sequence[str]) -> str:
    """Return the Markdown of a section. Without lines, there is none."""
    if not lines:
        return ""
    text = f"## {title}\n\n"
    if title == PITFALLS:
        text += f"{PITFALLS_PREFACE}\n\n"
    for line in lines:
        text += f"- {line}\n"
    return text


def _lines_around_list(title: str) -> int:
    """Return how many lines a new section takes apart from its items."""
    # The one item here stands in for the empty line above the section.
    return _section(title, [""]).count("\n")


def _why_left_alone(title: str, base: str, mine: str, new: str, target: Target) -> str:
    """Return why a section is not ours to write, or nothing if it is."""
    if not mine:
        if base:
            return "stays deleted"
        if title in find_sections(target.imported):
            return "is in the file that this one imports"
        return ""
    if mine == new:  # It is the draft word for word, so only its record is lost.
        return ""
    if any(_is_still_in(mine, line) for line in items_of(base)):
        return ""
    return "is your own section, so it is left as it is"


def _is_still_in(section: str, line: str) -> bool:
    words = set(re.findall(r"\w+", line))
    words_left = words.intersection(re.findall(r"\w+", section))
    return len(words_left) >= _MIN_WORDS_LEFT * len(words)


def _new_text(target: Target, merged: dict[str, str], last: Drafted) -> str:
    """Return the file with the merged sections. Raise if one would not be read as a section."""
    text = with_sections(target.text or "", merged, last.markdown)
    # One under a renamed heading stays where it was read.
    found = find_sections(text) | find_sections(target.text or "", last.markdown)
    for title, section in merged.items():
        if section and title not in found:
            raise AgentteamError(
                "ends inside a code block or a comment", path=target.path, hint="Close it first."
            )
    return text


def _rules_file_item(target: Target, text: str, record: Drafted) -> Item | None:
    if target.text is None:
        if not text:
            return None
        return Item(target.path, Action.ADD, after=text)
    if text == target.text:
        return Item(target.path, Action.UNCHANGED, text, text)
    if record.created and not plain(text).strip():
        return Item(target.path, Action.REMOVE, before=target.text)
    return Item(target.path, Action.CHANGE, target.text, text)


def _record_item(repo: Repo, record: Drafted) -> Item:
    before = read(repo.root, RECORD)
    after = None
    if record.markdown or record.declined:
        after = styled_like(before, record.record)
    was_stopped = os.path.lexists(repo.root / PENDING_RECORD)
    return Item(
        RECORD, Action.RECORD, before, after, announcement=record.record, unfinished=was_stopped
    )

"""Joining a draft with the rules file as people have left it."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace

from agentteam.context.changelog import ENTRY_OPENING
from agentteam.context.draft import Draft
from agentteam.context.line import FINISHING, PITFALLS, PITFALLS_PREFACE, TITLES
from agentteam.context.pitfalls import Pitfall, place_in
from agentteam.context.sections import find_sections, items_of, with_sections
from agentteam.context.target import Target
from agentteam.context.together import OPENING
from agentteam.errors import AgentteamError
from agentteam.repo.drafted import RECORD, Drafted
from agentteam.repo.repo import Repo
from agentteam.sync.disk import plain, read, styled_like
from agentteam.sync.item import Action, Item
from agentteam.sync.merge.files import merge
from agentteam.sync.merge.markers import has_markers
from agentteam.text import counted, one_line

MAX_LINES = 200
_MAX_PITFALLS = 10
_ALIKE = 0.6


@dataclass
class Revision:
    items: list[Item] = field(default_factory=list)
    """The rules file, if there is or will be one, and then the record."""
    sections: dict[str, list[str]] = field(default_factory=dict)
    """The drafted lines of each section that is still ours."""
    suggestions: list[Pitfall] = field(default_factory=list)
    """The pitfalls among those lines that the user has not seen before."""
    notes: list[str] = field(default_factory=list)


def revise(
    repo: Repo, target: Target, draft: Draft, last: Drafted, declined: Collection[str] = ()
) -> Revision:
    text = target.text or ""
    if has_markers(plain(text)):
        raise AgentteamError(
            "holds conflict markers", path=target.path, hint="Settle the conflict first."
        )
    if target.text is None or (
        target.path != last.file and last.blanked(plain(text)) == plain(text)
    ):
        last = Drafted(created=target.text is None)  # The draft is gone with its file.
    last = replace(
        last, file=target.path, declined=tuple(dict.fromkeys([*last.declined, *declined]))
    )
    bases = {title: section.text for title, section in find_sections(last.markdown).items()}
    mine = {title: section.text for title, section in find_sections(text).items()}
    authored = with_sections(text, dict.fromkeys(bases, "")) + target.imported
    revision, merged = Revision(), {}
    room = MAX_LINES - len(text.splitlines())
    for title in TITLES:
        base, my = bases.get(title, ""), mine.get(title, "")
        lines = _lines(repo, title, draft, last, items_of(base), authored)
        if reason := _why_left_alone(title, base, my, _section(title, lines), target):
            revision.notes += [f'"{title}" {reason}.'] * bool(lines)
            continue
        allowed = max(
            len(items_of(base)) + room - (0 if my else _overhead(title)), len(items_of(base))
        )
        if len(lines) > allowed:
            left_out = counted(len(lines) - allowed, "line")
            revision.notes.append(
                f'Left {left_out} out of "{title}", as the file would pass {MAX_LINES} lines.'
            )
        lines = lines[:allowed]
        merged[title] = _merged(title, base or my, my, lines, revision.notes)
        room -= merged[title].count("\n") - my.count("\n") + bool(merged[title] and not my)
        bases[title], revision.sections[title] = _section(title, lines), lines
        if title == PITFALLS:
            known = {*map(place_in, items_of(base))}
            revision.suggestions = [
                each for each in draft.pitfalls if each.text in lines and each.place not in known
            ]
    record = replace(last, markdown="\n".join(bases[title] for title in TITLES if bases.get(title)))
    revision.items = list(_items(repo, target, _checked(target, merged), record))
    return revision


def _lines(
    repo: Repo, title: str, draft: Draft, last: Drafted, before: Sequence[str], authored: str
) -> list[str]:
    if title == PITFALLS:
        # A pitfall that was taken stays after its fixes have left the window, for as long as its place exists.
        kept = {
            place_in(text): text
            for text in before
            if repo.exists(place_in(text).strip("` ").rstrip("/"))
        }
        found = {
            each.place: each.text for each in draft.pitfalls if each.place not in last.declined
        }
        return list((found | kept if draft.lacks_history else kept | found).values())[
            -_MAX_PITFALLS:
        ]
    lines = [line.text for line in draft.lines[title] if not _mentions(authored, line.about)]
    if (
        title == FINISHING
        and draft.lacks_history
        and (told := [text for text in before if _is_from_history(text)])
    ):
        return [text for text in lines if not _is_from_history(text)] + told
    return lines


def _is_from_history(text: str) -> bool:
    return text.startswith((OPENING, ENTRY_OPENING))


def _mentions(text: str, name: str) -> bool:
    return bool(
        name
        and re.search(rf"(?<![\w-]){re.escape(_one_spelling(name))}(?![\w:-])", _one_spelling(text))
    )


def _one_spelling(text: str) -> str:
    return re.sub(r"\b(npm|pnpm|yarn|bun) run ", r"\1 ", text).replace('"', "'")


def _section(title: str, lines: Sequence[str]) -> str:
    preface = f"{PITFALLS_PREFACE}\n\n" if title == PITFALLS else ""
    return f"## {title}\n\n{preface}" + "".join(f"- {line}\n" for line in lines) if lines else ""


def _overhead(title: str) -> int:
    """The lines that a section takes beside its list. The list's one line here stands for the gap above."""
    return _section(title, [""]).count("\n")


def _why_left_alone(title: str, base: str, mine: str, new: str, target: Target) -> str:
    if base and not mine:
        return "stays deleted"
    if not mine:
        return (
            "is in the file that this one imports"
            if title in find_sections(target.imported)
            else ""
        )
    # A section that is the draft, word for word, lost its record.
    is_ours = mine == new or any(_is_left_of(line, mine) for line in items_of(base))
    return "" if is_ours else "is your own section, so it is left as it is"


def _is_left_of(line: str, section: str) -> bool:
    words = set(re.findall(r"\w+", line))
    return len(words.intersection(re.findall(r"\w+", section))) >= _ALIKE * len(words)


def _merged(title: str, base: str, mine: str, lines: Sequence[str], notes: list[str]) -> str:
    """Where both sides changed a line, the user's stays."""
    heading = f"## {title}\n"
    merged = merge("section.md", base, mine, _section(title, lines) or heading)
    notes += [f'"{title}": {note}' for note in merged.notes]
    for conflict in merged.conflicts:
        now = f"now says: {one_line(conflict.new)}" if conflict.new else "no longer has it."
        notes.append(f'"{title}": kept your line: {one_line(conflict.mine)}. The draft {now}')
    return "" if merged.text.strip() == heading.strip() else merged.text


def _checked(target: Target, merged: dict[str, str]) -> str:
    text = with_sections(target.text or "", merged)
    if not {title for title, section in merged.items() if section} <= set(find_sections(text)):
        raise AgentteamError(
            "ends inside a code block or a comment", path=target.path, hint="Close it first."
        )
    return text


def _items(repo: Repo, target: Target, text: str, record: Drafted) -> Iterator[Item]:
    if target.text is None:
        yield from [Item(target.path, Action.ADD, None, text)] * bool(text)
    elif text == target.text:
        yield Item(target.path, Action.UNCHANGED, text, text)
    elif record.created and not plain(text).strip():
        yield Item(target.path, Action.REMOVE, target.text, None)
    else:
        yield Item(target.path, Action.CHANGE, target.text, text)
    before = read(repo.root, RECORD)
    after = styled_like(before, record.record) if record.markdown or record.declined else None
    yield Item(RECORD, Action.RECORD, before, after)

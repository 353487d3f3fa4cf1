"""Merging Markdown: which text each sentence, row or other block ends up with."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from agentteam.sync.merge.align import ALIKE_IN_PLACE, likeness
from agentteam.sync.merge.blocks import (
    HEADER,
    PROSE,
    QUOTE,
    ROW,
    Block,
    Document,
    Unit,
    cells,
    parse,
    prose_key,
)
from agentteam.sync.merge.ledger import Ledger
from agentteam.sync.merge.order import Thread, weave
from agentteam.sync.merge.parts import merge_parts
from agentteam.sync.merge.render import Piece, render


def merge_markdown(base: str, mine: str, new: str, ledger: Ledger) -> str:
    if new in (base, mine):
        return mine
    if mine == base:
        return new
    my_document = parse(mine)
    merged = _merge(parse(base).units, my_document, parse(new), ledger)
    return mine if parse(merged).meaning == my_document.meaning else merged


def _merge(base: Sequence[Unit], mine: Document, new: Document, ledger: Ledger) -> str:
    threads = weave(base, mine.units, new.units)
    thread_of = {unit: thread for thread in threads for unit in thread.versions if unit}
    left_out = [unit for unit in new.units if _was_deleted(thread_of[unit], unit, thread_of)]
    unwanted = {thread_of[unit] for unit in left_out}
    texts = {thread: _text(thread, ledger) for thread in threads if thread not in unwanted}
    for quote, old, fresh in _quoted_by_me(threads):
        texts[quote] = texts[quote].replace(old.text, fresh.text, 1)
        left_out.remove(fresh)
    for _, units in groupby(left_out, key=lambda unit: unit.block):
        ledger.left_out(" ".join(unit.text for unit in units))
    for thread, text in list(texts.items()):  # A row that the user keeps needs its table.
        if text and thread.mine and (header := thread.mine.block.header):
            top = thread_of[header.units[0]]
            texts[top] = texts.get(top) or header.units[0].text
    return render([Piece(thread, text) for thread, text in texts.items() if text], mine, ledger)


def _quoted_by_me(threads: Sequence[Thread]) -> Iterator[tuple[Thread, Unit, Unit]]:
    """Changed sentences that the user did not delete but put in a quotation: that, the old text and the new."""
    quotes = [
        (each, each.mine.text)
        for each in threads
        if each.mine and not each.base and each.mine.block.kind == QUOTE
    ]
    for old, mine, new in (each.versions for each in threads):
        if old and new and not mine and old.block.kind == PROSE and old.key != new.key:
            whole = re.compile(rf"(?:^[ \t>]*|[.!?] ){re.escape(old.text)}(?!\S)", re.MULTILINE)
            yield from [(quote, old, new) for quote, text in quotes if whole.search(text)][:1]


def _was_deleted(thread: Thread, new: Unit, thread_of: dict[Unit, Thread]) -> bool:
    """Whether this is new or changed text for a sentence, block, table or section that the user deleted."""
    if thread.mine or thread.base:
        return thread.mine is None and thread.base is not None and thread.base.key != new.key

    def is_gone(block: Block | None) -> bool:
        known = [thread_of[unit] for unit in (block.units if block else ()) if thread_of[unit].base]
        return bool(known) and not any(each.mine for each in known)

    if is_gone(new.block) or is_gone(new.block.header):
        return True
    heading = new.block.heading
    in_section = (each for unit, each in thread_of.items() if unit.block.heading is heading)
    return is_gone(heading) and not any(each.mine for each in in_section)


def _text(thread: Thread, ledger: Ledger) -> str:
    """Empty if the unit goes."""
    base, mine, new = thread.versions
    if mine is None:
        return new.text if new and not base else ""
    if base and (beside := _beside_my_lines(base, mine, new)):
        return beside
    if new is None:
        if base and base.key == mine.key:
            return ""
        is_my_own = base is None or likeness(base, mine) < ALIKE_IN_PLACE
        return mine.text if is_my_own else ledger.settle(_where(mine), mine.text, "")
    if base and (base.text == mine.text or base.key == mine.key != new.key):
        return new.text
    if new.key == mine.key or (base and base.key == new.key):
        return mine.text
    return (base and _by_parts(base, mine, new)) or ledger.settle(_where(mine), mine.text, new.text)


def _beside_my_lines(base: Unit, mine: Unit, new: Unit | None) -> str:
    """A line with no full stop runs on into the next sentence, but is no edit of it. Empty if that is not the case."""
    if (
        mine.block.kind != PROSE
        or mine.text == base.text
        or (new and new.key in (base.key, mine.key))
    ):
        return ""
    found = re.fullmatch(rf"(.+\n[ \t]*)?{re.escape(base.text)}([ \t]*\n.+)?", mine.text, re.DOTALL)
    if found is None:
        return ""
    above, below = found[1] or "", found[2] or ""
    return above + new.text + below if new else (above.rstrip() + below).strip()


def _by_parts(base: Unit, mine: Unit, new: Unit) -> str | None:
    if mine.block.kind in (PROSE, HEADER):
        return None
    if mine.block.kind == ROW:
        row = merge_parts(cells(base.text), cells(mine.text), cells(new.text), prose_key)
        return f"| {' | '.join(row)} |" if row else None
    lines = merge_parts(
        base.text.split("\n"), mine.text.split("\n"), new.text.split("\n"), str.rstrip
    )
    return "\n".join(lines) if lines else None


def _where(unit: Unit) -> str:
    heading = unit.block.heading
    return f'the text under "{heading.key.lstrip("# ")}"' if heading else "the text"

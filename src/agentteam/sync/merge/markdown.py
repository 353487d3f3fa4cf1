"""Merging Markdown: which text each sentence, row or other block ends up with."""

from collections.abc import Sequence
from itertools import groupby

from agentteam.sync.merge.align import ALIKE_IN_PLACE, likeness
from agentteam.sync.merge.blocks import HEADER, PROSE, ROW, Block, Document, Unit, cells, parse, prose_key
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
    for _, units in groupby(left_out, key=lambda unit: unit.block):
        ledger.left_out(" ".join(unit.text for unit in units))
    unwanted = {thread_of[unit] for unit in left_out}
    texts = {thread: _text(thread, ledger) for thread in threads if thread not in unwanted}
    for thread, text in list(texts.items()):  # A row that the user keeps needs its table.
        if text and thread.mine and (header := thread.mine.block.header):
            top = thread_of[header.units[0]]
            texts[top] = texts.get(top) or header.units[0].text
    return render([Piece(thread, text) for thread, text in texts.items() if text], mine, ledger)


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


def _by_parts(base: Unit, mine: Unit, new: Unit) -> str | None:
    if mine.block.kind in (PROSE, HEADER):
        return None
    if mine.block.kind == ROW:
        row = merge_parts(cells(base.text), cells(mine.text), cells(new.text), prose_key)
        return f"| {' | '.join(row)} |" if row else None
    lines = merge_parts(base.text.split("\n"), mine.text.split("\n"), new.text.split("\n"), str.rstrip)
    return "\n".join(lines) if lines else None


def _where(unit: Unit) -> str:
    heading = unit.block.heading
    return f'the text under "{heading.key.lstrip("# ")}"' if heading else "the text"

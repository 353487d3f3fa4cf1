"""Adding generated text to Markdown that someone else wrote. Nothing of theirs changes or moves."""

from collections import defaultdict
from itertools import dropwhile, groupby

from agentteam.sync.merge.align import Alignment
from agentteam.sync.merge.blocks import HEADING, ROW, Block, Unit, parse
from agentteam.sync.merge.ledger import Ledger
from agentteam.sync.merge.order import Thread
from agentteam.sync.merge.render import Piece, render


def adopt_markdown(mine: str, new: str, from_heading: str) -> str:
    """`mine`, with the text of `new` that it has nothing like. Only that from `from_heading` on, if one is given."""
    document, new_document = parse(mine), parse(new)
    found = Alignment(new_document.units, document.units)
    titles = [_title(each.blocks) for each in (new_document, document)]
    if titles[0] and titles[1]:
        found.pair(titles[0], titles[1])
    found.pair_equal()
    found.pair_alike()
    tables_there = {unit.block.header for unit in found.became if unit.block.header}
    wanted = dropwhile(lambda unit: from_heading not in ("", unit.key), new_document.units)
    following = dict(zip(document.blocks, document.blocks[1:], strict=False))
    added_above: dict[Block | None, list[Unit]] = defaultdict(list)
    for heading, units in groupby(wanted, key=lambda unit: unit.block.heading):
        my_heading = (
            found.became[heading.units[0]].block
            if heading and heading.units[0] in found.became
            else None
        )
        last = my_heading
        for unit in units:
            if counterpart := found.became.get(unit):
                last = (
                    counterpart.block
                    if my_heading and counterpart.block.heading is my_heading
                    else last
                )
            elif unit.block.header not in tables_there:
                added_above[last and _next_free_place(last, following)].append(unit)

    pieces = []
    for block in (*document.blocks, None):
        pieces += [Piece(Thread(None, None, unit), unit.text) for unit in added_above[block]]
        pieces += [
            Piece(Thread(None, unit, None), unit.text) for unit in (block.units if block else ())
        ]
    return render(pieces, document, Ledger()) if any(added_above.values()) else mine


def _title(blocks: list[Block]) -> Unit | None:
    return next(
        (
            block.units[0]
            for block in blocks
            if block.kind == HEADING and block.key.startswith("# ")
        ),
        None,
    )


def _next_free_place(last: Block, following: dict[Block, Block]) -> Block | None:
    """The first block after `last` that is not part of its table or list item. None: the end of the file."""
    block = following.get(last)
    while block and (block.kind == ROW or (last.depth and block.depth > last.depth)):
        block = following.get(block)
    return block

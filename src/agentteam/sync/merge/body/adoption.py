"""Adding generated text to Markdown that someone else wrote. Nothing of theirs changes or moves."""

from collections import defaultdict
from itertools import chain, dropwhile, groupby, pairwise

from agentteam.sync.merge.body.align import Alignment
from agentteam.sync.merge.body.blocks import HEADING, ROW, BodyBlock, Document, Unit, parse
from agentteam.sync.merge.body.order import Track
from agentteam.sync.merge.body.render import MergedUnit, render
from agentteam.sync.merge.log import MergeLog
from agentteam.team.orders import Orders


def adopt_markdown(mine: str, new: str, from_heading: str) -> str:
    """Return `mine` with the text of `new` that it has nothing like.

    If `from_heading` is not empty, only the text from that heading on is added. A sentence is
    left out if it names a command that `mine` forbids.
    """
    my_document = parse(mine)
    new_document = parse(new)
    wanted = new_document.units
    if from_heading:
        wanted = list(dropwhile(lambda unit: unit.key != from_heading, wanted))
        orders = Orders(mine)
        wanted = [unit for unit in wanted if not orders.contradicts(unit.text)]
    added_above = _additions(wanted, _counterparts(new_document, my_document), my_document)
    if all(unit.block.kind == HEADING for unit in chain(*added_above.values())):
        return mine  # There is nothing to add, or only headings with nothing under them.

    units = []
    for block in (*my_document.blocks, None):  # None is the end of the file.
        for unit in added_above.get(block, []):
            units.append(MergedUnit(Track(new=unit), unit.text))
        if block:
            for unit in block.units:
                units.append(MergedUnit(Track(mine=unit), unit.text))
    return render(units, my_document, MergeLog())


def _counterparts(new: Document, mine: Document) -> dict[Unit, Unit]:
    """Return, for the generated units that the user has something like, the user's unit."""
    alignment = Alignment(new.units, mine.units)
    new_title = _title(new)
    my_title = _title(mine)
    if new_title and my_title:  # A file has one title, however it is worded.
        alignment.pair(new_title, my_title)
    alignment.pair_equal()
    alignment.pair_alike()
    return alignment.became


def _title(document: Document) -> Unit | None:
    for block in document.blocks:
        if block.kind == HEADING and block.key.startswith("# "):
            return block.units[0]
    return None


def _additions(
    wanted: list[Unit], counterparts: dict[Unit, Unit], mine: Document
) -> dict[BodyBlock | None, list[Unit]]:
    """Return the units to add, by the user's block that they go above. None is the file's end."""
    # A table that the user has something like gains no rows: its columns may differ.
    known_tables = {unit.block.header for unit in counterparts if unit.block.header}
    following = dict(pairwise(mine.blocks))
    added_above: dict[BodyBlock | None, list[Unit]] = defaultdict(list)
    for heading, section in groupby(wanted, key=lambda unit: unit.block.heading):
        my_heading = None
        if heading and heading.units[0] in counterparts:
            my_heading = counterparts[heading.units[0]].block
        last_match = my_heading
        for unit in section:
            if counterpart := counterparts.get(unit):
                if my_heading and counterpart.block.heading is my_heading:
                    last_match = counterpart.block
            elif unit.block.header not in known_tables:
                added_above[_next_free_place(last_match, following)].append(unit)
    return added_above


def _next_free_place(
    last: BodyBlock | None, following: dict[BodyBlock, BodyBlock]
) -> BodyBlock | None:
    """Return the first block after `last` that is not part of its table or list item."""
    if last is None:
        return None
    block = following.get(last)
    while block and (block.kind == ROW or 0 < last.depth < block.depth):
        block = following.get(block)
    return block

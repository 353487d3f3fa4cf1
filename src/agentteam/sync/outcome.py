"""What a merge or an adoption makes of a plan item."""

from dataclasses import replace

from agentteam.sync.disk import plain, styled_like
from agentteam.sync.item import Action, Conflict, Item


def merged(item: Item, base: str) -> Item:
    mine, new = plain(item.before or ""), item.generated or ""
    if mine in (base, new):
        return replace(
            item, action=Action.UNCHANGED if mine == new else Action.CHANGE, after=styled_like(item.before, new)
        )
    return replace(item, action=Action.CONFLICT, conflicts=(Conflict("the whole file", mine, new),))


def adopted(item: Item, otherwise: Item) -> Item:
    return replace(item, action=Action.ADOPT, after=item.before)

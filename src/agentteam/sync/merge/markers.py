"""git's conflict markers, which a merge of two branches can leave in a team file or its base."""

import re

_MARKER = re.compile(r"^(?:<{7}|>{7})(?: |$)", re.MULTILINE)
_CONFLICT = re.compile(
    r"^<{7}(?: [^\n]*)?\n(?P<ours>.*?)"
    r"(?:^\|{7}[^\n]*\n.*?)?"  # The common ancestor, in the diff3 style.
    r"^={7}\n(?P<theirs>.*?)"
    r"^>{7}(?: [^\n]*)?(?:\n|\Z)",
    re.MULTILINE | re.DOTALL,
)
# An empty side wins unless nearly all words of the other side are in the user's file.
_SHARE_OF_EMPTY_SIDE = 0.9


def has_markers(text: str) -> bool:
    return _MARKER.search(text) is not None


def settled_like(mine: str, base: str) -> str:
    """Return `base` with each conflict settled for the side that the user took in `mine`.

    People settle the conflict in the file that they read, and overlook its base.
    """
    my_words = set(mine.split())

    def share_in_mine(side: str) -> float:
        words = set(side.split())
        if not words:
            return _SHARE_OF_EMPTY_SIDE
        return len(words & my_words) / len(words)

    def chosen_side(conflict: re.Match[str]) -> str:
        return max(conflict["ours"], conflict["theirs"], key=share_in_mine)

    return _CONFLICT.sub(chosen_side, base)

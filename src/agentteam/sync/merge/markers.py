"""git's conflict markers, which a merge of two branches can leave in a team file or its base."""

import re

_HUNK = re.compile(
    r"^<{7}(?: [^\n]*)?\n(.*?)(?:^\|{7}[^\n]*\n.*?)?^={7}\n(.*?)^>{7}(?: [^\n]*)?(?:\n|\Z)",
    re.MULTILINE | re.DOTALL,
)


def has_markers(text: str) -> bool:
    return re.search(r"^(?:<{7}|>{7})(?: |$)", text, re.MULTILINE) is not None


def settled_like(mine: str, base: str) -> str:
    """People settle the conflict in the file they read, and overlook its base. This takes the sides that they took."""
    my_words = set(mine.split())

    def likeness(side: str) -> float:
        words = set(side.split())
        return len(words & my_words) / len(words) if words else 0.9

    return _HUNK.sub(lambda hunk: max(hunk[1], hunk[2], key=likeness), base)

"""`json.loads` for the hook's first look at a call.

Importing `json` compiles regular expressions, and with `re` that takes over half as long as
starting Python does. The scanner that `json` itself uses needs neither.
"""


class _Defaults:
    """The settings that the scanner would otherwise read from a `json.JSONDecoder`."""

    strict = True
    array_hook = None  # From Python 3.15 on.
    object_hook = None
    object_pairs_hook = None
    parse_float = float
    parse_int = int
    parse_constant = float


def loads(data: bytes) -> object:
    """The value that `json.loads` returns, or the error that it raises."""
    try:
        from _json import make_scanner

        text = data.decode().strip(" \t\r\n")
        value, end = make_scanner(_Defaults)(text, 0)  # type: ignore[arg-type]
        if end == len(text):
            return value
    except Exception:
        pass  # The scanner is CPython's own, and raises no proper errors without `json`.
    import json

    return json.loads(data)

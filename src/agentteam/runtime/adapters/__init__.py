"""Other clients' events as Claude Code would send them, and our replies as those clients take them.

A module here has the name of the client's module in `clients/others/`, and defines `ADAPTER`. The
two are apart because the hook imports this one on every tool call. So, like `hook.py`, nothing
here imports `typing`, `json` or `re` at the top.
"""

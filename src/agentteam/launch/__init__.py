"""Starting a workflow in a client, and following a session that has no terminal.

`request` says what the user asked for. `claude` or `other_clients` makes a `session.Launch` of
that, and `process` or `headless` runs it.
"""

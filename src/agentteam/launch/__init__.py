"""Starting a workflow in a client, and following a session that has no terminal."""

"""Starting a workflow in Claude Code, and following a session that has no terminal."""

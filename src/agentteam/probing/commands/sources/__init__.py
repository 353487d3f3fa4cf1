"""Where commands are found: tasks, CI, the docs and the usual ones. Start at `candidates`."""

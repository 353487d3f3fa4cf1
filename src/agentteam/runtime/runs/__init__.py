"""A run of a workflow: its plan, its state, the rules that change it, and its files on disk."""

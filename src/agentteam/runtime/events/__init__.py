"""What the hook does on each of Claude Code's events. `dispatch` picks the handler."""

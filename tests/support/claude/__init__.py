"""The real Claude Code, talking to a scripted API on loopback."""

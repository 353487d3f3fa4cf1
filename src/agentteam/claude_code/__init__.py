"""What agentteam knows of Claude Code itself: its names, file formats and hook protocol."""

"""How a project wants a change written, and written up in its commits and its changelog."""

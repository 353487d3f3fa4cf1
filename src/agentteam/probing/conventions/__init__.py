"""How a project wants a change written up: its commits, its pull requests and its changelog."""

"""The clients beside Claude Code. Each module has a client's name, and defines its `CLIENT`."""

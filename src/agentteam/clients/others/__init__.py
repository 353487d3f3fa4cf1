"""The clients beside Claude Code. Each module here is one: it has the client's name, and defines `CLIENT`."""

"""What a repository writes down for people and agents: docs, specs and rules files."""

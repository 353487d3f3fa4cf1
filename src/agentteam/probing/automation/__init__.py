"""What CI, git hooks and tasks run by themselves."""

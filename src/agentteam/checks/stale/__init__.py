"""Commands and paths that a prompt names and the repository no longer has."""

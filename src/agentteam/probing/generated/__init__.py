"""Generated files that are committed, with their source and the command that writes them."""

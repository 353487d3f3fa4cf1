"""Reading a repository that nobody has vouched for: one listing, patterns, bounded parsers."""

"""From a repository to facts, each with its evidence."""

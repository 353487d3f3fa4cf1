"""One module for each subcommand, with a `run` function that returns its exit code."""

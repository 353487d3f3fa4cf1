"""The set-up of a fresh clone, and how each command is started after it. Start at `probe`."""

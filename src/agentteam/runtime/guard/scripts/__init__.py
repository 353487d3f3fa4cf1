"""Following a shell script down to its single commands."""

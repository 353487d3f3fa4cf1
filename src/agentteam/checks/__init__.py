"""What `check` and `doctor` look for."""

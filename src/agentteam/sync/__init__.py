"""From generated files to disk, without losing an edit."""

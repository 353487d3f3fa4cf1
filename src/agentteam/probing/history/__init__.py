"""What git history shows, and how the team remembers it for clones that lack that history."""

"""Who may have an effect, and what a role is told when it may not."""

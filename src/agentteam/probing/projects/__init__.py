"""The projects in a repository: their folders, languages, workspaces and dependencies."""

"""Probe a repository and write a tuned agent team for it. The public API is `agentteam.plugin`."""

__version__ = "0.2.0"

"""Whether each agent file loads, and does what it says."""

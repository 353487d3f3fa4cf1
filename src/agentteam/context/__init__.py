"""What `agentteam context` drafts for the rules file, and how that joins what people wrote.

`draft` gathers lines from the modules in `topics/`, `target` picks the file, and `update` merges.
"""

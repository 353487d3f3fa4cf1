"""What `agentteam` exits with. Scripts rely on these, so none may change."""

DONE = 0
# Findings, a conflict, or a run that was not approved.
NEEDS_ATTENTION = 1
FAILED = 2
WAITS_FOR_USER = 3
# What a shell gives for Ctrl-C.
INTERRUPTED = 130

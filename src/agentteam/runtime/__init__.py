"""What runs inside a client's hook.

It starts on every tool call, so it imports no YAML, Jinja or prompts.

    hook.py, bystanders.py         the entry point, and the calls that it need not look at
    adapters/                      other clients' events, turned into Claude Code's
    events/                        Claude Code's events, and its replies
    casting.py                     which agent acts as which role
    guard/                         whether a role may make a tool call
    runs/                          a workflow's run, for any client. Events call `runs/referee.py`
    snapshots.py, verification.py  the tree as a git tree, and what `verify` found in it
"""

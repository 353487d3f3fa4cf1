"""What runs inside a Claude Code hook.

It starts on every tool call, so it imports no YAML, Jinja or prompts.

    hook.py, bystanders.py   the entry point, and the calls that it need not look at
    events/                  what to do on each event
    guard/                   whether a role may make a tool call
    runs/                    the state and the rules of a workflow's run
"""

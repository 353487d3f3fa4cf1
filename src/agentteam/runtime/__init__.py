"""What runs inside a Claude Code hook. It starts on every tool call, so it imports no YAML, Jinja or prompts."""

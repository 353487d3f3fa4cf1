"""The real Codex, OpenCode, Gemini CLI and Copilot CLI, with nothing to talk to but a scripted model on loopback."""

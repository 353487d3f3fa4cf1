"""The real Codex, OpenCode, Gemini CLI and Copilot CLI, with only a scripted model on loopback."""

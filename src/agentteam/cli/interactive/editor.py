"""Letting the user edit a text in their own editor."""

import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from agentteam.errors import AgentteamError
from agentteam.repo.reading import read_text

_HINT = "Set EDITOR to one that waits until the file is closed, such as `nano` or `code --wait`."


def edit(text: str) -> str:
    on_windows = sys.platform == "win32"
    editor = (
        os.environ.get("VISUAL") or os.environ.get("EDITOR") or ("notepad" if on_windows else "vi")
    )
    with tempfile.TemporaryDirectory(prefix="agentteam-") as folder:
        draft = Path(folder, "conflict.md")
        draft.write_text(text, encoding="utf-8")
        # As for git, the variable holds a shell command.
        argument = f'"{draft}"' if on_windows else shlex.quote(str(draft))
        if exit_code := subprocess.run(f"{editor} {argument}", shell=True).returncode:
            raise AgentteamError(
                f"the editor `{editor}` ended with exit code {exit_code}", hint=_HINT
            )
        return read_text(draft, "the edited text")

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


def edit_text(text: str) -> str:
    """Return the text as the user saved it."""
    editor = _editor()
    with tempfile.TemporaryDirectory(prefix="agentteam-") as folder:
        draft = Path(folder, "conflict.md")
        draft.write_text(text, encoding="utf-8")
        # As for git, the variable holds a shell command.
        exit_code = subprocess.run(f"{editor} {_quote_for_shell(draft)}", shell=True).returncode
        if exit_code != 0:
            raise AgentteamError(
                f"the editor `{editor}` ended with exit code {exit_code}", hint=_HINT
            )
        return read_text(draft, "the edited text")


def _editor() -> str:
    for variable in ("VISUAL", "EDITOR"):
        if os.environ.get(variable):
            return os.environ[variable]
    if sys.platform == "win32":
        return "notepad"
    return "vi"


def _quote_for_shell(path: Path) -> str:
    # cmd.exe does not know the single quotes that shlex writes.
    if sys.platform == "win32":
        return f'"{path}"'
    return shlex.quote(str(path))

"""The pinned client in a home of its own, with an empty environment and a dummy key."""

import json
import os
import shutil
import subprocess
import sysconfig
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.support.claude.api import ScriptedApi
from tests.support.npm import npm_program

VERSION = "2.1.358"
PATIENCE = 300  # Seconds. Only a hang should reach this, however busy the machine is.
AGENTTEAM = Path(sysconfig.get_path("scripts"), "agentteam")
_KEY = "dummy-key-for-the-scripted-api"


@contextmanager
def claude_in(folder):
    """For a fixture: `with claude_in(tmp_path / "client") as claude: yield claude`."""
    program = npm_program("@anthropic-ai/claude-code", VERSION, "claude")
    api = ScriptedApi()
    try:
        yield Claude(program, api, folder)
    finally:
        api.close()


@dataclass
class Session:
    events: list

    @property
    def init(self):
        return next(event for event in self.events if event.get("subtype") == "init")

    @property
    def result(self):
        return [event for event in self.events if event["type"] == "result"][-1]


class Claude:
    def __init__(self, program, api, folder):
        self.api = api
        self.home, self.bin, scratch = folder / "home", folder / "bin", folder / "tmp"
        for made in (self.home, self.bin, scratch):
            made.mkdir(parents=True)
        self.program = self.bin / "claude"
        for name, target in {
            "claude": program,
            "agentteam": AGENTTEAM,
            "git": shutil.which("git"),
        }.items():
            (self.bin / name).symlink_to(target)
        (self.home / ".gitconfig").write_text("[user]\nname = test\nemail = test@example.invalid\n")
        self.environment = {
            "PATH": f"{self.bin}{os.pathsep}{os.defpath}",
            "HOME": str(self.home),
            "SHELL": shutil.which("bash"),
            "LANG": "C.UTF-8",
            "TMPDIR": str(scratch),
            "CLAUDE_CODE_TMPDIR": str(scratch),
            "ANTHROPIC_API_KEY": _KEY,
            "ANTHROPIC_BASE_URL": api.url,
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        }

    def trust(self, root):
        """Record what a person has answered by their second start in `root`."""
        answers = {
            "hasCompletedOnboarding": True,
            "theme": "dark",
            # The client remembers a key by its last 20 characters.
            "customApiKeyResponses": {"approved": [_KEY[-20:]], "rejected": []},
            "projects": {str(root): {"hasTrustDialogAccepted": True}},
        }
        (self.home / ".claude.json").write_text(json.dumps(answers))

    def execute(self, folder, *command):
        """Run `claude` or `agentteam` in the client's environment."""
        return subprocess.run(
            [self.bin / command[0], *command[1:]],
            cwd=folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )

    def run(self, folder, script, *flags, prompt=""):
        """`claude -p`, led by `script`. The client allows every tool, so only hooks refuse."""
        self.api.play(script)
        done = self.execute(
            folder,
            *(
                "claude",
                "-p",
                f"{prompt} {script.tag}".strip(),
                "--output-format",
                "stream-json",
                "--verbose",
            ),
            *("--permission-mode", "acceptEdits", "--allowedTools", "Bash,Skill", *flags),
        )
        assert done.returncode == 0, done.stderr + done.stdout
        return Session([json.loads(line) for line in done.stdout.splitlines()])

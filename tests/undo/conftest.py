import os
import stat

import pytest

from agentteam.runtime.policy import Policy
from agentteam.runtime.runs.referee import Referee
from agentteam.runtime.runs.run import FINISHED, Run
from agentteam.runtime.runs.store import Store

WORKFLOW = {"steps": [{"kind": "work", "roles": ["coder"]}], "corrections": 2, "access": {}}


@pytest.fixture(scope="session")
def start_run():
    """Record a run that finds the files as they are. It needs no team, which keeps tests quick."""

    def start(root, state=FINISHED, cwd=None, related_repos=()):
        run = Run(os.urandom(4).hex(), "window", "quick", WORKFLOW)
        run.root = str(root)
        policy = Policy({}, related_repos=tuple(related_repos))
        Referee(run, policy).start("agent-team-quick", "A task", str(cwd or root))
        run.state = state
        Store(str(root)).save(run)
        return run

    return start


@pytest.fixture(scope="session")
def on_disk():
    """Every file and link outside git's and our own folders, with all that we claim to restore."""

    def look(root):
        found = {}
        for path in root.rglob("*"):
            name = path.relative_to(root).as_posix()
            if {".git", ".agentteam"}.intersection(name.split("/")):
                continue
            if path.is_symlink():
                found[name] = ("link", os.fsencode(os.readlink(path)))
            elif path.is_file():
                found[name] = (stat.S_IMODE(path.stat().st_mode), path.read_bytes())
        return found

    return look

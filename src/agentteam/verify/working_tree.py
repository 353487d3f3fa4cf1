"""Running checks in the user's own files, and recording the result for the workflows."""

import os
import time
from collections.abc import Sequence
from pathlib import Path

from agentteam.runtime.runs.store import Store
from agentteam.runtime.snapshots import Snapshots
from agentteam.runtime.verification import Check, Verification, save_verification
from agentteam.verify.runner import Runner, Settings


def verify_working_tree(
    settings: Settings,
    checks: Sequence[Check],
    related_repos: Sequence[str] = (),
    worktree: Path | None = None,
) -> Verification:
    """Return the result of running these checks, which is also stored under the tree's snapshot.

    `related_repos` must be those that the hook's snapshots have, or it will not find the result.
    The checks run in `worktree`, if one is given, and otherwise at the root.
    """
    root = settings.root
    store = Store(str(root))
    runner = Runner(settings, worktree or root, Snapshots(root, related_repos), os.environ)
    record = Verification(runner.tree, time.time())
    for check in checks:
        # From here on, an earlier pass of this tree no longer stands, even if we are killed.
        save_verification(store, record)
        result = runner.run(check)
        # A later command may put a file back, but this one saw it changed.
        changed = sorted({*record.changed, *runner.changed})
        record = record._replace(results=(*record.results, result), changed=tuple(changed))
    record = record._replace(finished=True)
    save_verification(store, record)
    return record

"""One Claude Code session as a hook sees it: who is acting, and the run that is open."""

from __future__ import annotations

import os
import re

from agentteam.errors import AgentteamError
from agentteam.runtime.runs.store import Store, session_file
from agentteam.text import few

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from agentteam.runtime.policy import Policy
    from agentteam.runtime.runs.run import Run


class Session:
    """Read when it is made. To change it, use `with session:`, which locks, reads again and saves at the end."""

    def __init__(self, root: str, policy: Policy, event: dict[str, Any]) -> None:
        self.root = root
        self.policy = policy
        self.event = event
        self.id: str = event["session_id"]
        self.agent: str = event.get("agent_id") or ""
        """Empty for the main conversation."""
        self.store = Store(root)
        self.warning = ""
        """For the user, beside whatever else the hook answers."""
        self._read()

    def __enter__(self) -> Session:
        self._lock = self.store.lock(self.id)
        self._read()
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        with self._lock:
            if error is None:
                self._save()

    def _read(self) -> None:
        stored = self.store.read(session_file(self.id))
        self._runs: dict[str, str] = stored.get(
            "runs", {}
        )  # By plugin: it and the repository's team do not mix.
        self._names: dict[str, str] = stored.get("names", {})
        self._teammates: dict[str, str] = stored.get("teammates", {})
        self.run: Run | None = None
        if run_id := self._runs.get(self.policy.plugin):
            try:
                self.run = self.store.load(run_id)
            except AgentteamError as error:
                self.warning = f"{error} Until then only each role's access is enforced."
        if self.run and self.run.state != "open":
            self.run = None

    def _save(self) -> None:
        if self.run:
            self.store.save(self.run)
        self._runs[self.policy.plugin] = (
            self.run.id if self.run and self.run.state == "open" else ""
        )
        self.store.write(
            session_file(self.id),
            {"runs": self._runs, "names": self._names, "teammates": self._teammates},
        )

    @property
    def teammate(self) -> str:
        """The acting teammate's name. The client gives it in place of the agent's type, and builds the id from it."""
        name = self.event.get("agent_type") or ""
        return name if self.agent in self._teammates or (name and f"{name}-" in self.agent) else ""

    @property
    def role(self) -> str:
        """The acting agent's name as the policy spells it. It may be nobody that the policy knows."""
        return self.unqualified(self._agent_type())

    def unqualified(self, name: str) -> str:
        """A role's or skill's name without the plugin's prefix. Empty if it is not the plugin's."""
        prefix = f"{self.policy.plugin}:" if self.policy.plugin else ""
        return name.removeprefix(prefix) if name.startswith(prefix) else ""

    def requested_type(self, spelling: str) -> str:
        """The agent that the client will start for `subagent_type`, which it matches loosely."""
        prefix = f"{self.policy.plugin}:" if self.policy.plugin else ""
        known = [prefix + name for name in (*self.policy.roles, *self.policy.own_agents)]
        similar = (name for name in known if _letters(name) == _letters(spelling))
        return spelling if spelling in known else next(similar, spelling)

    def expect_teammate(self, name: str, agent_type: str) -> None:
        self._names[_letters(name)] = agent_type

    def bind_teammate(self, agent: str = "", agent_type: str = "") -> None:
        """Tie an id to its type for good, since the name may be given to another role later."""
        self._teammates[agent or self.agent] = agent_type or self._agent_type()

    def _agent_type(self) -> str:
        name = self.teammate
        if not name:
            return self.event.get("agent_type") or ""
        as_requested = re.sub(r"-\d+$", "", name)  # The client numbers a name that is taken.
        expected = self._names.get(_letters(name)) or self._names.get(_letters(as_requested))
        return self._teammates.get(self.agent) or expected or as_requested

    def look_at_tree(self) -> None:
        """At each boundary between roles, before the run is changed: void what a changed tree no longer supports."""
        from agentteam.runtime.runs import rules, tree
        from agentteam.text import listed, one_line

        assert self.run
        run, name = self.run, f"{self.run.id}/tree.json"
        stored = self.store.read(name)
        before = stored.get(run.tree, {})
        now, changed = tree.look(self.root, self.policy.related_repos, before)
        only_readers = bool(run.running) and all(
            run.plan.is_read_only(attempt.role) for attempt in run.running
        )
        is_unexpected = only_readers or not run.running
        voided = rules.tree_changed(run) if changed and run.tree else []
        if changed and run.tree and (only_readers or (voided and is_unexpected)):
            when = "only read-only roles ran" if only_readers else "no role was at work"
            effect = (
                f" That voids the word of {listed(list(dict.fromkeys(voided)))}." if voided else ""
            )
            self.warning = one_line(f"{few(changed, 4)} changed while {when}.{effect}")
            run.notices.append(self.warning)
        if now != before or not run.tree:
            # Both are kept until the run is saved, so that a crash in between cannot swallow a change.
            previous, run.tree = run.tree, os.urandom(4).hex()
            self.store.write(name, {previous: before, run.tree: now})


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())

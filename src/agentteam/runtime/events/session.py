"""One Claude Code session as a hook sees it: who is acting, and the run that is open."""

import os
import re
from typing import Any, Self

from agentteam import layout
from agentteam.errors import AgentteamError
from agentteam.runtime.bystanders import has_teammate_id
from agentteam.runtime.policy import Policy
from agentteam.runtime.runs import rules
from agentteam.runtime.runs.run import OPEN, Attempt, Run
from agentteam.runtime.runs.store import Store
from agentteam.text import few, listed, one_line

# The client adds a number to a teammate's name that is already taken, as in `eyes-2`.
_ADDED_NUMBER = r"-\d+$"
_NOT_LETTER_OR_DIGIT = r"[\W_]"


class Session:
    """A session as it was stored when the event came.

    To change it or its run, use `with session:`. That locks it, reads it again, and saves it at the
    end. Another hook may have been faster, so take `session.run` afresh inside the block.
    """

    def __init__(self, root: str, policy: Policy, event: dict[str, Any]) -> None:
        self.root = root
        self.policy = policy
        self.event = event
        self.id: str = event["session_id"]
        # The id of the acting agent. The main conversation has none.
        self.agent: str = event.get("agent_id") or ""
        self.cwd: str = event.get("cwd") or root
        self.store = Store(root)
        # For the user, beside whatever else the hook answers.
        self.warning = ""
        self._read()

    def __enter__(self) -> Self:
        self._lock = self.store.lock(self.id)
        self._read()
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        with self._lock:
            if error is None:
                self._save()

    def _read(self) -> None:
        stored = self.store.read(layout.session_file(self.id))
        # Each plugin has a run of its own, and the repository's team has the one under "".
        self._run_ids: dict[str, str] = stored.get("runs", {})
        # The agent types of teammates: by name once one is asked for, by id once it has started.
        self._types_by_name: dict[str, str] = stored.get("names", {})
        self._types_by_id: dict[str, str] = stored.get("teammates", {})
        self.run = self._load_open_run()

    def _load_open_run(self) -> Run | None:
        run_id = self._run_ids.get(self.policy.plugin)
        if not run_id:
            return None
        try:
            run = self.store.load(run_id)
        except AgentteamError as error:
            self.warning = f"{error} Until then only each role's access is enforced."
            return None
        if run and run.state == OPEN:
            return run
        return None

    def _save(self) -> None:
        self._run_ids[self.policy.plugin] = ""
        if self.run:
            self.store.save(self.run)
            if self.run.state == OPEN:
                self._run_ids[self.policy.plugin] = self.run.id
        self.store.write(
            layout.session_file(self.id),
            {"runs": self._run_ids, "names": self._types_by_name, "teammates": self._types_by_id},
        )

    @property
    def attempt(self) -> Attempt | None:
        """The acting agent's latest attempt in the open run, if there is one."""
        if not self.run:
            return None
        return self.run.latest(self.agent)

    @property
    def teammate(self) -> str:
        """The acting teammate's name, or "" for any other agent."""
        name = self.event.get("agent_type") or ""
        if self.agent in self._types_by_id or has_teammate_id(self.agent, name):
            return name
        return ""

    @property
    def role(self) -> str:
        """The acting agent's name as the policy would spell it. The policy may not know it."""
        return self.without_plugin(self._agent_type())

    def without_plugin(self, name: str) -> str:
        """A role's or skill's name without the plugin's prefix, or "" if it is not the plugin's."""
        if not name.startswith(self._plugin_prefix):
            return ""
        return name.removeprefix(self._plugin_prefix)

    def requested_type(self, spelling: str) -> str:
        """The agent that the client will start for `subagent_type`, which it matches loosely."""
        names = (*self.policy.roles, *self.policy.own_agents)
        known = [self._plugin_prefix + name for name in names]
        if spelling in known:
            return spelling
        for name in known:
            if _loose_name(name) == _loose_name(spelling):
                return name
        return spelling

    def expect_teammate(self, name: str, agent_type: str) -> None:
        """Note the type of a teammate that is about to start. Its own events give only its name."""
        self._types_by_name[_loose_name(name)] = agent_type

    def bind_teammate(self, agent: str = "", agent_type: str = "") -> None:
        """Tie an id to its type for good, since the name may be given to another role later."""
        self._types_by_id[agent or self.agent] = agent_type or self._agent_type()

    @property
    def _plugin_prefix(self) -> str:
        return f"{self.policy.plugin}:" if self.policy.plugin else ""

    def _agent_type(self) -> str:
        name = self.teammate
        if not name:
            return self.event.get("agent_type") or ""
        requested_name = re.sub(_ADDED_NUMBER, "", name)
        return (
            self._types_by_id.get(self.agent)
            or self._types_by_name.get(_loose_name(name))
            or self._types_by_name.get(_loose_name(requested_name))
            or requested_name
        )

    def check_tree(self) -> None:
        """Void what a changed tree no longer supports, and take a new snapshot.

        Call it whenever a role starts or stops, before the run is changed.
        """
        # Imported here because it brings subprocess and hashlib, which a tool call rarely needs.
        from agentteam.runtime.runs import tree

        run = self.run
        assert run
        file_name = f"{run.id}/tree.json"
        before = self.store.read(file_name).get(run.tree, {})
        now, changed = tree.take_snapshot(self.root, self.policy.related_repos, before)
        is_first_snapshot = not run.tree
        if changed and not is_first_snapshot:
            self._void_approvals(run, changed)
        if now != before or is_first_snapshot:
            # Both are kept until the run is saved, so that a crash in between hides no change.
            previous = run.tree
            run.tree = os.urandom(4).hex()
            self.store.write(file_name, {previous: before, run.tree: now})

    def _void_approvals(self, run: Run, changed: list[str]) -> None:
        """Apply a change of the tree to the run, and tell the user if no writer explains it."""
        running = run.running
        only_readers = all(run.plan.is_read_only(attempt.role) for attempt in running)
        voided = rules.tree_changed(run)
        if running and only_readers:
            when = "only read-only roles ran"
        elif voided and not running:
            when = "no role was at work"
        else:
            return
        notice = f"{few(changed, 4)} changed while {when}."
        if voided:
            notice += f" That voids the word of {listed(list(dict.fromkeys(voided)))}."
        self.warning = one_line(notice)
        run.notices.append(self.warning)


def _loose_name(name: str) -> str:
    """The name as the client compares it: `Test_Runner` is `test-runner`."""
    return re.sub(_NOT_LETTER_OR_DIGIT, "", name.lower())

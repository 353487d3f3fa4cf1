"""One Claude Code session as a hook sees it: who is acting, and the run that is open."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from agentteam import layout
from agentteam.errors import AgentteamError
from agentteam.runtime import casting
from agentteam.runtime.bystanders import has_teammate_id
from agentteam.runtime.policy import Policy
from agentteam.runtime.runs.record import has_type
from agentteam.runtime.runs.run import OPEN, Attempt, Run
from agentteam.runtime.runs.store import Store, damaged

if TYPE_CHECKING:
    from agentteam.runtime.runs.referee import Referee

# The client adds a number to a teammate's name that is already taken, as in `eyes-2`.
_ADDED_NUMBER = r"-\d+$"


class Session:
    """A session as it was stored when the event came."""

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
        self.warnings: list[str] = []
        self._read()

    @contextmanager
    def changing(self) -> "Iterator[Referee | None]":
        """The referee of the open run, if there is one, for a block that may change the session.

        This locks the session, reads it again, and saves it at the end. Another hook may have been
        faster, so take the run and its attempts afresh inside the block.
        """
        with self.store.lock(self.id):
            self._read()
            run = self.run
            if run is None:
                yield None
            else:
                from agentteam.runtime.runs.referee import Referee  # Only a run needs it.

                known_notices = len(run.notices)
                yield Referee(run, self.policy)
                self.warnings += run.notices[known_notices:]
            self._save()

    def _read(self) -> None:
        name = layout.session_file(self.id)
        stored = self.store.read(name)
        if not has_type(stored, dict[str, dict[str, str]]):
            raise damaged(name)
        # Each plugin has a run of its own, and the repository's team has the one under "".
        self._run_ids: dict[str, str] = stored.get("runs", {})
        # The agent types of teammates: by name once one is asked for, by id once it has started.
        self._types_by_name: dict[str, str] = stored.get("names", {})
        self._types_by_id: dict[str, str] = stored.get("teammates", {})
        # In Codex, the lead calls an agent by the name of its task.
        self._ids_by_task: dict[str, str] = stored.get("tasks", {})
        self.run = self._load_open_run()

    def _load_open_run(self) -> Run | None:
        run_id = self._run_ids.get(self.policy.plugin)
        if not run_id:
            return None
        try:
            run = self.store.load(run_id)
        except AgentteamError as error:
            self.warnings = [f"{error} Until then only each role's access is enforced."]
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
        stored = {
            "runs": self._run_ids,
            "names": self._types_by_name,
            "teammates": self._types_by_id,
            "tasks": self._ids_by_task,
        }
        self.store.write(layout.session_file(self.id), stored)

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
        """The role that the acting agent has. The policy may not know it."""
        return casting.role_of(self.policy, self._agent_type())

    @property
    def background_tasks(self) -> list[dict[str, Any]]:
        """The client's tasks that are still running: subagents, teammates and shell commands."""
        tasks = self.event.get("background_tasks") or []
        return [task for task in tasks if task.get("status") == "running"]

    def expect_teammate(self, name: str, agent_type: str) -> None:
        """Note the type of a teammate that is about to start. Its own events give only its name."""
        self._types_by_name[casting.loose_name(name)] = agent_type

    def bind_teammate(self, agent: str = "", agent_type: str = "") -> None:
        """Tie an id to its type for good, since the name may be given to another role later."""
        self._types_by_id[agent or self.agent] = agent_type or self._agent_type()

    def bind_task(self, name: str) -> None:
        """Note that the lead calls the acting agent by this name."""
        self._ids_by_task[name] = self.agent

    def agent_called(self, name: str) -> str:
        """The id of the agent that the lead means. In most clients it uses the id itself."""
        return self._ids_by_task.get(name, name)

    def _agent_type(self) -> str:
        name = self.teammate
        if not name:
            return self.event.get("agent_type") or ""
        requested_name = re.sub(_ADDED_NUMBER, "", name)
        return (
            self._types_by_id.get(self.agent)
            or self._types_by_name.get(casting.loose_name(name))
            or self._types_by_name.get(casting.loose_name(requested_name))
            or requested_name
        )

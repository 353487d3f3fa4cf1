"""Claude Code's hook events without the client, in the real one's shapes and order."""

import io
from contextlib import redirect_stderr, redirect_stdout
from itertools import count

from agentteam.cli.main import main
from agentteam.runtime.hook import respond
from agentteam.runtime.runs.plan import APPROVAL_HEADER


class Answer(dict):
    @property
    def decision(self):
        return self.get("decision") or self.get("hookSpecificOutput", {}).get("permissionDecision")

    @property
    def to_model(self):
        output = self.get("hookSpecificOutput", {})
        return (
            self.get("reason")
            or output.get("permissionDecisionReason")
            or output.get("additionalContext")
            or ""
        )

    @property
    def to_user(self):
        return self.get("systemMessage", "")


class Actor:
    def __init__(self, root, identity, plugin="", cwd=None):
        self.root = root
        self.identity = identity
        self.plugin = str(plugin)
        # In a worktree this moves, while the client's project folder stays at the root.
        self.cwd = cwd or root

    def payload(self, event, **fields):
        return {"hook_event_name": event, "cwd": str(self.cwd), **self.identity, **fields}

    def send(self, event, **fields):
        return Answer(respond(self.payload(event, **fields), str(self.root), self.plugin))

    def use(self, tool, **arguments):
        return self.send("PreToolUse", tool_name=tool, tool_input=arguments)

    def bash(self, command):
        return self.use("Bash", command=command)

    def write(self, path, text="changed\n"):
        """Writes the file if the hook allows it."""
        answer = self.use("Write", file_path=str(self.cwd / path), content=text)
        if not answer.decision:
            (self.cwd / path).parent.mkdir(parents=True, exist_ok=True)
            (self.cwd / path).write_text(text)
        return answer


class Agent(Actor):
    @property
    def id(self):
        return self.identity["agent_id"]

    def start(self):
        return self.send("SubagentStart")

    def stop(self, report, **fields):
        return self.send("SubagentStop", last_assistant_message=report, **fields)


class Lead(Actor):
    def __init__(self, root, session="window-1", plugin="", **identity):
        super().__init__(root, {"session_id": session, **identity}, plugin)
        self._numbers = count(1)

    def type(self, line):
        command, _, text = line.removeprefix("/").partition(" ")
        return self.send("UserPromptExpansion", command_name=command, command_args=text)

    def request(self, role, **options):
        return self.use("Agent", subagent_type=role, description=role, prompt="Go.", **options)

    def agent(self, role, teammate=""):
        """One that has not started yet."""
        number = f"{next(self._numbers):016x}"
        agent_id = f"a{teammate}-{number}" if teammate else f"a{number}"
        return Agent(
            self.root,
            self.identity | {"agent_id": agent_id, "agent_type": teammate or role},
            self.plugin,
            self.cwd,
        )

    def spawn(self, role, name=""):
        options = {"name": name} if name else {}
        answer = self.request(role, **options)
        assert not answer, answer
        agent = self.agent(role, name)
        agent.start()
        return agent

    def delegate(self, *roles, report="Done.\nAPPROVE"):
        for role in roles:
            answer = self.spawn(role).stop(report)
            assert not answer, answer

    def build(self, path="src/shop.py", text="changed\n"):
        """Have a coder write one file."""
        coder = self.spawn("coder")
        answer = coder.write(path, text)
        assert not answer, answer
        coder.stop("Built. All tests pass.")

    def verify(self):
        """What `agentteam verify --yes` prints, once the hook has let the lead run it."""
        answer = self.bash("agentteam verify --yes")
        assert not answer.decision, answer
        with redirect_stdout(io.StringIO()) as output, redirect_stderr(output):
            main(["verify", "--yes", str(self.cwd)])
        return output.getvalue()

    def ask(self, answer, header=APPROVAL_HEADER, option="Approve it"):
        """Ask the user, who gives `answer`. Returns the hook's refusal, or its reply to that."""
        question = {
            "question": "Go on?",
            "header": header,
            "options": [{"label": option}, {"label": "No"}],
        }
        response = {"questions": [question], "answers": {"Go on?": answer}}
        refusal = self.use("AskUserQuestion", questions=[question])
        return refusal or self.send(
            "PostToolUse", tool_name="AskUserQuestion", tool_response=response
        )

    def end_turn(self, *tasks):
        return self.send("Stop", background_tasks=[{"status": "running", **task} for task in tasks])

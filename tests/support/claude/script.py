"""What the model says. A `Script` plays one conversation, and keeps what the client sent in it."""

import json
import re
from dataclasses import dataclass
from uuid import uuid4

WAITING = "Waiting."
_TAG = re.compile(r"script-[0-9a-f]{12}")


@dataclass
class Call:
    tool: str
    arguments: dict
    script: "Script | None" = None
    """The conversation that this call starts."""


@dataclass
class Until:
    """Ends each turn until the client has said this, however background work is timed."""

    text: str


class Script:
    """A reply is text, a `Call`, a list of calls made at once, or a function that returns one.

    Whichever conversation is given `tag` in its prompt follows the script.
    """

    def __init__(self, *replies):
        self.replies = replies
        self.tag = f"script-{uuid4().hex[:12]}"
        self.requests = []

    def reply_to(self, request):
        self.requests.append(request)
        said = [
            _text(message["content"])
            for message in request["messages"]
            if message["role"] == "assistant"
        ]
        # The request holds the whole conversation, which shows how far the script has come.
        replies_to_skip = sum(text != WAITING for text in said)
        for reply in self.replies:
            if isinstance(reply, Until):
                if not replies_to_skip and reply.text not in self.heard:
                    return WAITING
            elif replies_to_skip:
                replies_to_skip -= 1
            else:
                return reply() if callable(reply) else reply
        return "Nothing more."

    @property
    def tools(self):
        return [tool["name"] for tool in self.requests[0]["tools"]]

    @property
    def model(self):
        return self.requests[0]["model"]

    @property
    def system(self):
        return _text(self.requests[0]["system"])

    @property
    def heard(self):
        """Everything that the client has told the model."""
        messages = self.requests[-1]["messages"] if self.requests else []
        return "\n".join(
            _text(message["content"]) for message in messages if message["role"] != "assistant"
        )

    @property
    def errors(self):
        """The text of each tool call that failed or was refused."""
        blocks = [
            block
            for message in self.requests[-1]["messages"]
            for block in _blocks(message["content"])
        ]
        return [_text(block["content"]) for block in blocks if block.get("is_error")]


def tag_of(request):
    prompts = (
        _text(message["content"]) for message in request["messages"] if message["role"] == "user"
    )
    for prompt in prompts:
        # In auto mode a subagent is shown the user's prompt first, and then its own.
        if tags := _TAG.findall(prompt):
            return tags[-1]
    return None


def call(tool, **arguments):
    return Call(tool, arguments)


def bash(command):
    return call("Bash", command=command)


def write(path, content):
    return call("Write", file_path=str(path), content=content)


def agent(role, *replies, **options):
    """Start `role`, which then says `replies`. It runs in the foreground if the client allows."""
    script = Script(*replies)
    arguments = {
        "subagent_type": role,
        "description": role,
        "prompt": script.tag,
        "run_in_background": False,
    }
    return Call("Agent", arguments | options, script)


def _blocks(content):
    return [{"type": "text", "text": content}] if isinstance(content, str) else content or []


def _text(content):
    def of(block):
        if block["type"] == "tool_result":
            return _text(block.get("content"))
        return block["text"] if block["type"] == "text" else json.dumps(block)

    return "\n".join(map(of, _blocks(content)))

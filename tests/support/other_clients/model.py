"""A model on OpenAI's and Google's APIs. It makes one call for the lead, or plays a script."""

import json
import re
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from typing import NamedTuple

LEAD = "words-for-the-lead"
ROLE = "words-for-the-role"
_IDS = count(1)


class Request(NamedTuple):
    text: str
    """Every string in the request."""
    tools: frozenset


class Model(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Endpoint)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.expect()

    def expect(self, tool=None, **arguments):
        """Start again. The conversation that was given `LEAD` will call this tool."""
        self.call, self.requests = tool and (tool, arguments), []
        self.scripts = {}
        self.heard = {}

    def script(self, name, *steps):
        """The words that give these steps to the conversation whose prompt has them.

        A step is a text to say, a tool with its arguments, or a function from the request's text
        to either. `heard[name]` is the last request of that conversation.
        """
        self.scripts[name] = list(steps)
        return f"script-{name}-begins"

    def wait_for(self, name):
        """Return once the conversation with this script has begun, or after a minute."""
        deadline = time.monotonic() + 60
        while name not in self.heard and time.monotonic() < deadline:
            time.sleep(0.05)

    def _next_step(self, request):
        # A lead's own prompt comes before the prompts that it gives to roles.
        found = re.search(r"script-([\w-]+?)-begins", request.text)
        if not found:
            return None
        self.heard[found[1]] = request.text
        steps = self.scripts[found[1]]
        step = steps.pop(0) if steps else None
        return step(request.text) if callable(step) else step

    @property
    def lead(self):
        return next(request for request in self.requests if LEAD in request.text)

    @property
    def role(self):
        """The first request of the conversation that the lead started with `ROLE`."""
        return next(
            request
            for request in self.requests
            if ROLE in request.text and LEAD not in request.text
        )

    def answer(self, request):
        """A tool call, a text, or None for "Done."."""
        if not request.tools:  # The client's own, say for a title.
            return None
        self.requests.append(request)
        if self.scripts:
            return self._next_step(request)
        if "complete_task" in request.tools:  # How one of Gemini's subagents ends.
            return "complete_task", {"result": "Done."}
        return self.call if LEAD in request.text and ROLE not in request.text else None


@contextmanager
def scripted_model():
    with Model() as model:
        threading.Thread(
            target=model.serve_forever, kwargs={"poll_interval": 0.05}, daemon=True
        ).start()
        try:
            yield model
        finally:
            model.shutdown()


class _Endpoint(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        declared = [
            each
            for tool in body.get("tools") or ()
            for each in tool.get("functionDeclarations", [tool])
        ]
        tools = frozenset(each.get("function", each).get("name") for each in declared)
        if "input" in body and "tools" not in body:
            tools |= {"exec"}  # Codex declares its tools among the messages.
        call = self.server.answer(Request("\n".join(_strings(body)), tools))
        if "contents" in body:
            events = _gemini_events(call)
        elif "input" in body:
            events = _responses_events(call)
        else:
            events = _chat_events(call)
        with suppress(ConnectionError):
            self.send_response(200)
            self.send_header("Content-Type", "text/event-stream")
            self.end_headers()
            self.wfile.write("".join(f"data: {event}\n\n" for event in events).encode())

    def log_message(self, *_):
        """Keep the test output clean."""


def _strings(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)


def _gemini_events(call):
    part = {"functionCall": {"name": call[0], "args": call[1]}} if call else {"text": "Done."}
    yield json.dumps(
        {"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}
    )


def _responses_events(step):
    number = next(_IDS)
    if isinstance(step, tuple):
        tool, arguments = step
        namespace, _, name = tool.rpartition(".")
        item = {"id": f"item_{number}", "call_id": f"call_{number}", "name": name}
        if namespace:
            item["namespace"] = namespace
        if isinstance(arguments, str):
            item |= {"type": "custom_tool_call", "input": arguments}
        else:
            item |= {"type": "function_call", "arguments": json.dumps(arguments)}
    else:
        content = [{"type": "output_text", "text": step or "Done.", "annotations": []}]
        item = {"type": "message", "role": "assistant", "id": f"msg_{number}", "content": content}
    item["status"] = "completed"
    response = {"id": f"resp_{number}", "object": "response", "output": []}
    yield json.dumps({"type": "response.created", "response": response})
    yield json.dumps({"type": "response.output_item.done", "output_index": 0, "item": item})
    response |= {"status": "completed", "output": [item]}
    yield json.dumps({"type": "response.completed", "response": response})


def _chat_events(step):
    is_call = isinstance(step, tuple)
    said = {"content": step or "Done."}
    if is_call:
        function = {"name": step[0], "arguments": json.dumps(step[1])}
        call = {"index": 0, "id": f"call_{next(_IDS)}", "type": "function", "function": function}
        said = {"tool_calls": [call]}
    for delta, reason in (
        ({"role": "assistant", **said}, None),
        ({}, "tool_calls" if is_call else "stop"),
    ):
        choice = {"index": 0, "delta": delta, "finish_reason": reason}
        yield json.dumps(
            {"id": "1", "object": "chat.completion.chunk", "model": "scripted", "choices": [choice]}
        )
    yield "[DONE]"

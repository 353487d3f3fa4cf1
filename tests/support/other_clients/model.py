"""A model on OpenAI's and Google's API that makes one tool call for the lead, or just answers."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

LEAD = "words-for-the-lead"
ROLE = "words-for-the-role"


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
        """A tool call, or None for text. It rests on the request alone, so a client may retry."""
        if not request.tools:  # The client's own, say for a title.
            return None
        self.requests.append(request)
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
        call = self.server.answer(Request("\n".join(_strings(body)), tools))
        events = _gemini_events(call) if "contents" in body else _chat_events(call)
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


def _chat_events(call):
    said = {"content": "Done."}
    if call:
        function = {"name": call[0], "arguments": json.dumps(call[1])}
        said = {
            "tool_calls": [{"index": 0, "id": "call_1", "type": "function", "function": function}]
        }
    for delta, reason in (
        ({"role": "assistant", **said}, None),
        ({}, "tool_calls" if call else "stop"),
    ):
        choice = {"index": 0, "delta": delta, "finish_reason": reason}
        yield json.dumps(
            {"id": "1", "object": "chat.completion.chunk", "model": "scripted", "choices": [choice]}
        )
    yield "[DONE]"

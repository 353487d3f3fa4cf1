"""As much of the Messages API as the client needs, on loopback."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from uuid import uuid4

from tests.support.claude.script import tag_of

_USAGE = {"input_tokens": 500, "output_tokens": 50}


class ScriptedApi(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Endpoint)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self._scripts = {}
        threading.Thread(
            target=self.serve_forever, kwargs={"poll_interval": 0.05}, daemon=True
        ).start()

    def play(self, script):
        self._scripts[script.tag] = script

    def close(self):
        self.shutdown()
        self.server_close()

    def answer(self, request):
        """The reply's content blocks. A request with no tools is the client's, as for a title."""
        script = self._scripts.get(tag_of(request)) if request.get("tools") else None
        reply = script.reply_to(request) if script else "Unscripted."
        if isinstance(reply, str):
            return [{"type": "text", "text": reply}]
        calls = reply if isinstance(reply, list) else [reply]
        for started in filter(None, (call.script for call in calls)):
            self.play(started)
        return [
            {
                "type": "tool_use",
                "id": f"toolu_{uuid4().hex}",
                "name": call.tool,
                "input": call.arguments,
            }
            for call in calls
        ]


class _Endpoint(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if self.path.partition("?")[0] != "/v1/messages":
            self.send_error(404)
            return
        request = json.loads(body)
        events = _events(request, self.server.answer(request))
        stream = "".join(
            f"event: {kind}\ndata: {json.dumps({'type': kind, **data})}\n\n"
            for kind, data in events
        )
        with suppress(ConnectionError):  # A test may end the client in the middle of a request.
            self.send_response(200)
            self.send_header("Content-Type", "text/event-stream")
            self.end_headers()
            self.wfile.write(stream.encode())

    def log_message(self, *_):
        """Keep the test output clean."""


def _events(request, blocks):
    message = {
        "id": f"msg_{uuid4().hex}",
        "type": "message",
        "role": "assistant",
        "model": request["model"],
        "content": [],
    }
    yield "message_start", {"message": message | {"usage": _USAGE}}
    for index, block in enumerate(blocks):
        if block["type"] == "text":
            empty, delta = {"text": ""}, {"type": "text_delta", "text": block["text"]}
        else:
            empty, delta = (
                {"input": {}},
                {"type": "input_json_delta", "partial_json": json.dumps(block["input"])},
            )
        yield "content_block_start", {"index": index, "content_block": block | empty}
        yield "content_block_delta", {"index": index, "delta": delta}
        yield "content_block_stop", {"index": index}
    reason = "end_turn" if blocks[0]["type"] == "text" else "tool_use"
    ending = {"stop_reason": reason}
    if request.get("safeguards"):
        ending["safeguard_results"] = [_nothing_is_dangerous(blocks)]
    yield "message_delta", {"delta": ending, "usage": _USAGE}
    yield "message_stop", {}


def _nothing_is_dangerous(blocks):
    """The safety check's answer, which auto mode needs for each tool call of a reply."""
    calls = {}
    for block in blocks:
        if block["type"] == "tool_use":
            calls[block["id"]] = {"type": "evaluated", "outcome": "not_flagged"}
    return {"type": "dangerous_tool_use", "status": {"type": "available", "tool_uses": calls}}

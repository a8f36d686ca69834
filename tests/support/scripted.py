"""An OpenAI-compatible server on loopback, which says what a test tells it to."""

import json
import re
import threading
import zlib
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

EMPTY = {
    "Extraction": {"entities": [], "relations": []},
    "Summary": {"summary": "A summary.", "quotes": []},
    "Grade": {"grade": "perfect"},
    "Condensed": {"answer": "Short."},
    "Probe": {"signal": "amber"},
}
NOT_FOUND = {"quotes": [], "status": "not_found", "answer": ""}


@dataclass
class Request:
    path: str
    body: dict
    key: str
    headers: dict

    @property
    def schema(self):
        return self.body.get("response_format", {}).get("json_schema", {}).get("name", "")

    @property
    def text(self):
        return "\n".join(str(message.get("content") or "") for message in self.body.get("messages", ()))

    @property
    def marked_book(self):
        return re.search(r"<book>\n(.*)\n</book>", self.text, re.S)[1]

    @property
    def book(self):
        """Without the numbers that a build puts before doubtful speeches."""
        return re.sub(r"\{\d+\}", "", self.marked_book)

    @property
    def tool_results(self):
        return [message["content"] for message in self.body["messages"] if message["role"] == "tool"]


@dataclass
class Raw:
    status: int
    body: bytes | Iterable[bytes]  # pieces are sent as they come
    headers: dict = field(default_factory=dict)


def failure(status, message="", code=None, **headers):
    body = json.dumps({"error": {"message": message, "code": code}}).encode()
    return Raw(status, body, {name.replace("_", "-"): value for name, value in headers.items()})


def sent(body, status=200):
    return Raw(status, json.dumps(body).encode())


def events(items):
    pieces = (f"data: {json.dumps(item)}\n\n".encode() for item in items)
    return Raw(200, pieces, {"Content-Type": "text/event-stream"})


def chunk(ending=None, **delta):
    return {"choices": [{"index": 0, "delta": delta, "finish_reason": ending}]}


def pausing(reply, after, release):
    """A streamed reply that waits, once it has written some words, until it is released."""

    def chunks():
        head, words, rest = json.dumps(reply, ensure_ascii=False).rpartition(after)
        yield chunk(content=head + words)
        release.wait(60)
        yield chunk("stop", content=rest)

    return events(chunks())


def completion(message, ending="stop", billed=(100, 10)):
    choice = {"index": 0, "finish_reason": ending, "message": {"role": "assistant", "content": None} | message}
    usage = {"prompt_tokens": billed[0], "completion_tokens": billed[1], "total_tokens": sum(billed)}
    return Raw(200, json.dumps({"id": "1", "model": "m", "choices": [choice], "usage": usage}).encode())


def calls(*wanted):
    functions = [{"name": name, "arguments": json.dumps(arguments)} for name, arguments in wanted]
    made = [{"id": f"call{at}", "type": "function", "function": f} for at, f in enumerate(functions)]
    return completion({"tool_calls": made}, "tool_calls")


def answer(text, *quotes, status="answered"):
    return {"quotes": quotes, "status": status, "answer": text}


def vector(text):
    """Texts that share characters come out near one another."""
    values = [0.01] * 64
    for character in set(text):
        values[zlib.crc32(character.encode()) % 64] += 1
    return values


class Scripted:
    """`reply` takes a Request, and returns a Raw, text, something to send as JSON, or None for the blandest reply."""

    def __init__(self):
        self.requests = []
        self.reply = lambda request: None
        scripted = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
                key = self.headers.get("Authorization", "").removeprefix("Bearer ")
                request = Request(self.path, body, key, dict(self.headers))
                scripted.requests.append(request)
                raw = scripted._respond(request)
                with suppress(ConnectionError):
                    self.send_response(raw.status)
                    whole = isinstance(raw.body, bytes)
                    usual = {"Content-Type": "application/json"} | ({"Content-Length": len(raw.body)} if whole else {})
                    for name, value in (usual | raw.headers).items():
                        self.send_header(name, value)
                    self.end_headers()
                    for piece in [raw.body] if whole else raw.body:
                        self.wfile.write(piece)

            do_GET = do_HEAD = do_POST

            def log_message(self, *_):
                pass

        self._server = type("Server", (ThreadingHTTPServer,), {"request_queue_size": 64})(("127.0.0.1", 0), Handler)
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}/v1"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def in_turn(self, *replies):
        waiting = list(replies)
        self.reply = lambda request: waiting.pop(0) if waiting else None

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def _respond(self, request):
        reply = self.reply(request)
        if isinstance(reply, Raw):
            return reply
        if request.path.startswith("/api/"):  # Ollama's and LM Studio's own
            return failure(404)
        if request.path.endswith("/models"):
            return Raw(200, json.dumps({"data": [{"id": "small"}, {"id": "large"}]}).encode())
        if request.path.endswith("/embeddings"):
            rows = [{"index": at, "embedding": vector(text)} for at, text in enumerate(request.body["input"])]
            return Raw(200, json.dumps({"data": rows}).encode())
        if reply is None:
            reply = NOT_FOUND if request.schema in ("", "Reply") else EMPTY.get(request.schema, {})
        text = reply if isinstance(reply, str) else json.dumps(reply)
        if request.body.get("stream"):
            usage = {"choices": [], "usage": {"prompt_tokens": 100, "completion_tokens": 10}}
            return events([chunk(content=text[:9]), chunk("stop", content=text[9:]), usage])
        return completion({"content": text})

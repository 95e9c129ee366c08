"""Serves a dialect on loopback, records what it is asked, and goes wrong on request."""

import json
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from . import table
from .replies import RefusalError, Request, whole

# Only prompts with this word meet faults, so a probe meets none.
WATCHED_WORD = "ferry"


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self):
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        headers = {name.lower(): value for name, value in self.headers.items()}
        reply = self.server.answer(Request(self.path, headers, body, time.monotonic()))
        try:
            self.send(reply)
        finally:
            # The client may hang up before the stall has begun.
            if reply.ending == "stall":
                self.server.abandoned.set()

    def do_POST(self):
        self.do_GET()

    def send(self, reply):
        self.send_response(reply.status)
        framing = {"Content-Type": reply.content_type, "Transfer-Encoding": "chunked"}
        for name, value in (framing | reply.headers).items():
            self.send_header(name, value)
        self.end_headers()
        chunks = b"".join(b"%x\r\n%s\r\n" % (len(part), part) for part in reply.parts)
        self.wfile.write(chunks + b"0\r\n\r\n" * (reply.ending == "whole"))
        self.close_connection |= reply.ending != "whole"
        if reply.ending == "stall":
            self.rfile.read(1)  # Returns when the client hangs up.

    def log_message(self, *_):
        pass


class MockServer(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, dialect):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}{dialect.base}"
        self.model = f"{self.url}#table"
        self.requests = []
        # Those of them that ran the model on a prompt with the watched word.
        self.watched = []
        # The program sends `echo` to tokenize a prompt as well as to score it.
        self.watches_echo = False
        self.key = None
        # A fault for every request, whatever its route.
        self.outage = None
        self.abandoned = threading.Event()
        self.changed = threading.Condition()
        self.inject()
        self.load(dialect)

    def load(self, dialect):
        """As if restarted at the same address."""
        self.dialect = dialect
        dialect.admit = self.admit

    def inject(self, *first, then=None):
        """Faults for the next watched requests in turn, and one for all after them. None is no fault."""
        self.next_faults, self.lasting_fault = list(first), then

    def admit(self, request):
        if WATCHED_WORD not in table.decode(request.prompt):
            return
        if request.body.get("echo") and not self.watches_echo:
            return
        with self.changed:
            self.watched.append(request)
            request.fault = self.next_faults.pop(0) if self.next_faults else self.lasting_fault
            self.changed.notify_all()

    def has_watched(self, count, timeout):
        with self.changed:
            return self.changed.wait_for(lambda: len(self.watched) >= count, timeout)

    def answer(self, request):
        self.requests.append(request)
        if self.outage:
            return self.outage.reply(None, self.dialect)
        try:
            given = request.headers.get("authorization", "").removeprefix("Bearer ")
            if self.key and given != self.key:
                raise RefusalError(401, f"Incorrect API key provided: {given}.")
            route = self.dialect.routes().get(request.path)
            if route is None:
                raise RefusalError(404, "Not Found")
            reply = route(request)
        except RefusalError as refusal:
            return whole(self.dialect.error(refusal.status, str(refusal)), status=refusal.status)
        return request.fault.reply(reply, self.dialect) if request.fault else reply


@contextmanager
def running(dialect):
    with MockServer(dialect) as mock:
        threading.Thread(target=mock.serve_forever, args=(0.01,)).start()
        try:
            yield mock
        finally:
            mock.shutdown()

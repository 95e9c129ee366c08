"""`otherwords serve` on a free loopback port, and a client for it."""

import json
import re
import subprocess
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPMessage

from program import PATIENCE_SECONDS

JSON = {"Content-Type": "application/json"}


@dataclass
class Reply:
    status: int
    headers: HTTPMessage
    body: bytes

    def json(self):
        return json.loads(self.body)


class Server:
    def __init__(self, host, port, token):
        self.host = host
        self.port = port
        self.token = token

    @contextmanager
    def open(self, method, path, body, headers):
        with closing(HTTPConnection(self.host, self.port, timeout=PATIENCE_SECONDS)) as connection:
            connection.request(method, path, body, headers)
            with connection.getresponse() as response:
                yield response

    def get(self, path, **headers):
        with self.open("GET", path, None, headers) as response:
            return Reply(response.status, response.headers, response.read())

    def post(self, path, body, **headers):
        """Bytes are sent as they are, anything else as JSON."""
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        with self.open("POST", path, data, JSON | headers) as response:
            return Reply(response.status, response.headers, response.read())

    def run(self, operation, request):
        reply = self.post(f"/api/{operation}", request)
        assert reply.status == 200, reply.body
        return reply.json()

    def tree(self, request):
        return self.run("tree", request)

    @contextmanager
    def stream(self, request, operation="tree", headers=None):
        """Yields the events as they arrive. Leaving the block drops the connection."""
        headers = JSON | {"Accept": "application/x-ndjson"} | (headers or {})
        with self.open("POST", f"/api/{operation}", json.dumps(request).encode(), headers) as response:
            assert response.status == 200, response.read()
            assert response.headers.get_content_type() == "application/x-ndjson"
            yield map(json.loads, response)


@contextmanager
def started(program, *options):
    with program.start("serve", "--port", "0", "--no-open", *options, stdout=subprocess.PIPE) as process:
        try:
            line = process.stdout.readline().decode()
            address = re.search(r"http://(127\.0\.0\.\d):(\d+)/(?:\?token=(\S+))?", line)
            assert address, line
            yield Server(address[1], int(address[2]), address[3]), process
        finally:
            process.kill()


@contextmanager
def serving(program, *options):
    with started(program, *options) as (server, process):
        yield server
        assert process.poll() is None, "The server ended by itself."

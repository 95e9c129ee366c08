"""A Hub on loopback. It begins with the tiny model as tiny/open, tiny/gated and tiny/stalled."""

import hashlib
import json
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from program import TINY

COMMIT = "1234567890" * 4


class Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.send_file_headers()

    def do_GET(self):
        content = self.send_file_headers()
        if self.path.startswith("/tiny/stalled/") and self.path.endswith(".safetensors"):
            self.trickle(content)
        else:
            self.wfile.write(content)

    def trickle(self, content):
        """Too slow to finish, yet never silent for long enough that the client would give up."""
        self.server.stalling.set()
        for byte in content:
            if self.server.closing.wait(0.05):
                return
            try:
                self.wfile.write(bytes([byte]))
            except ConnectionError:
                return

    def send_file_headers(self):
        """Returns the body that goes with them."""
        self.server.paths.append(self.path)
        if self.server.limits:
            return self.send_head(429, {"RateLimit": self.server.limits.pop()})
        if listed := re.fullmatch(rf"/api/models/(.+)/revision/{COMMIT}", self.path):
            files = [{"rfilename": each.name} for each in Path(self.server.folders[listed[1]]).iterdir()]
            return self.send_head(200, {}, json.dumps({"siblings": files}).encode())
        found = re.fullmatch(rf"/(.+)/resolve/(?:main|{COMMIT})/([\w./-]+)", self.path)
        if not found or found[1] not in self.server.folders:
            return self.send_head(401, {"X-Error-Code": "RepoNotFound"})
        if found[1] == "tiny/gated":
            return self.send_head(401, {"X-Error-Code": "GatedRepo"})
        file = Path(self.server.folders[found[1]], found[2])
        if not file.is_file():
            return self.send_head(404, {"X-Error-Code": "EntryNotFound", "X-Repo-Commit": COMMIT})
        content = file.read_bytes()
        etag = hashlib.sha256(content).hexdigest()
        return self.send_head(200, {"X-Repo-Commit": COMMIT, "ETag": f'"{etag}"'}, content)

    def send_head(self, status, headers, content=b""):
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(content)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        return content

    def log_message(self, *_):
        pass


class MockHub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.folders = dict.fromkeys(["tiny/open", "tiny/gated", "tiny/stalled"], TINY)
        self.paths = []
        self.limits = []  # Headers with which to refuse the next requests.
        self.stalling = threading.Event()
        self.closing = threading.Event()


@contextmanager
def running_hub():
    with MockHub() as hub:
        threading.Thread(target=hub.serve_forever, args=(0.01,)).start()
        try:
            yield hub
        finally:
            hub.closing.set()
            hub.shutdown()

"""Times samples from a mock of OpenAI's chat route that answers each request after a fixed delay."""

import json
import os
import random
import subprocess
import tempfile
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from bench.jobs import ServerJob

WORDS = ["a", "the", "red", "old", "fox", "ferry", "river", "leaves", "sleeps", "slowly", "again", "north"]


class DelayedServer(ThreadingHTTPServer):
    request_queue_size = 256
    delay_seconds = 0.0


class DelayedChat(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: DelayedServer

    def reply(self, status: int, value: object) -> None:
        body = json.dumps(value).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def do_GET(self) -> None:
        self.reply(200, {"data": [{"id": "delayed"}]})

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if "messages" not in request:
            return self.reply(404, {"error": {"message": "This is a chat model."}})
        time.sleep(self.server.delay_seconds)
        text = " ".join(random.Random(request["seed"]).choices(WORDS, k=8))
        return self.reply(200, {"choices": [{"message": {"content": text}, "finish_reason": "stop"}]})

    def log_message(self, format: str, *args: object) -> None:
        pass


def measure_requests(job: ServerJob, program: str, rounds: int) -> list[float]:
    """Each time is a whole command's: starting, probing, sampling, the graph and its statistics."""
    with DelayedServer(("127.0.0.1", 0), DelayedChat) as server, tempfile.TemporaryDirectory() as home:
        server.delay_seconds = job.delay_seconds
        threading.Thread(target=server.serve_forever, daemon=True).start()

        def run(*arguments: str) -> bytes:
            return subprocess.check_output([program, *arguments], env={**os.environ, "OTHERWORDS_HOME": home})

        run("servers", "add", "mock", f"http://127.0.0.1:{server.server_port}", f"--parallel={job.parallel}")
        seconds = []
        for _ in range(rounds):
            start = time.perf_counter()
            document = run("sample", "Hi", "-m", "mock:delayed", f"-c{job.count}", "--merge=exact", "--json")
            seconds.append(time.perf_counter() - start)
            if len(json.loads(document)["conditions"][0]["outputs"]) != job.count:
                raise SystemExit("Some samples are missing.")
        server.shutdown()
        return seconds

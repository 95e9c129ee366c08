"""A model's server on loopback."""

import atexit
import json
import secrets
import threading
import weakref
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any, Self

from otherwords.served.dialect import Dialect


class ModelServer(HTTPServer):
    """Answers one request at a time. Its path is secret, since other users can reach its port."""

    timeout = 0.05

    def __init__(self, dialect: Dialect) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.dialect = dialect
        self.prefix = f"/{secrets.token_hex(16)}/v1"


class ServerThread(threading.Thread):
    """Holds the server, and so the model, until `ending` is set."""

    def __init__(self, server: ModelServer) -> None:
        # As a daemon, since Python waits for other threads before it calls `end_all`.
        super().__init__(target=self._serve, args=(server,), name="otherwords", daemon=True)
        self.ending = threading.Event()

    def _serve(self, server: ModelServer) -> None:
        with server:
            while not self.ending.is_set():
                server.handle_request()

    def end(self) -> None:
        self.ending.set()
        self.join()


@atexit.register
def end_all() -> None:
    """A thread that is inside PyTorch as Python ends, if only to free a tensor, aborts the process."""
    for thread in threading.enumerate():
        if isinstance(thread, ServerThread):
            thread.end()


class Handler(BaseHTTPRequestHandler):
    server: ModelServer
    disable_nagle_algorithm = True
    timeout = 60

    def do_GET(self) -> None:
        status, reply = self._answer()
        body = json.dumps(reply).encode()
        try:
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)
        except ConnectionError:  # The run was cancelled.
            pass

    def do_POST(self) -> None:
        self.do_GET()

    def _answer(self) -> tuple[HTTPStatus, Any]:
        prefix, _, route = self.path.rpartition("/")
        if not secrets.compare_digest(prefix.encode(), self.server.prefix.encode()):
            return HTTPStatus.NOT_FOUND, {}
        try:
            request = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
            reply = self.server.dialect.answer(route, request)
        except Exception as error:
            # The program then tells the user, and does not try again.
            return HTTPStatus.UNPROCESSABLE_ENTITY, {"error": f"{type(error).__name__}: {error}"}
        return (HTTPStatus.NOT_FOUND, {}) if reply is None else (HTTPStatus.OK, reply)

    def log_message(self, format: str, *args: Any) -> None:
        pass


class ServedModel:
    """Give it as `model=`. Its `url` names it in the page and on the command line too."""

    def __init__(self, model: Any, tokenizer: Any, name: str | None) -> None:
        self.name = name or getattr(model, "name_or_path", "") or type(model).__name__
        server = ModelServer(Dialect(model, tokenizer, self.name))
        self.url = f"http://127.0.0.1:{server.server_port}{server.prefix}#{self.name}"
        self._thread = ServerThread(server)
        self._thread.start()
        # Without waiting, since the collector may run on that thread.
        weakref.finalize(self, self._thread.ending.set)

    def close(self) -> None:
        """Lets go of the model and the port, once the request in hand is answered."""
        self._thread.end()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<otherwords model {self.name!r}>"

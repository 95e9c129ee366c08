"""Requests to the private server."""

import inspect
import json
import traceback
import warnings
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPResponse
from typing import Any

from otherwords._program import program
from otherwords._progress import Progress
from otherwords.errors import Error, RunWarning, error_of

LOST = "The program ended during the run, perhaps for lack of memory; run again, or ask for less."


def plain(value: Any) -> Any:
    """NumPy's and PyTorch's numbers and arrays."""
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"A {type(value).__name__} cannot be sent; give text, numbers or lists of them.")


@contextmanager
def exchange(route: str, body: Mapping[str, Any] | bytes, accept: str) -> Iterator[HTTPResponse]:
    running = program()
    headers = {
        "Content-Type": "application/octet-stream" if isinstance(body, bytes) else "application/json",
        "Accept": accept,
        "Prefer": "additions",
        "Authorization": f"Bearer {running.token}",
    }
    data = body if isinstance(body, bytes) else json.dumps(body, default=plain, allow_nan=False)
    with closing(HTTPConnection("127.0.0.1", running.port)) as connection:
        try:
            connection.request("POST", f"/api/{route}", data, headers)
            with connection.getresponse() as response:
                if response.status != HTTPStatus.OK:
                    raise error_of(json.load(response)["error"])
                yield response
        except Error:
            raise
        except (ConnectionError, HTTPException) as cause:
            raise Error(LOST) from cause


def post(route: str, body: Mapping[str, Any] | bytes) -> bytes:
    with exchange(route, body, "application/json") as response:
        return response.read()


def callers_level() -> int:
    """So that a warning points at the user's own line."""
    frames = (frame for frame, _ in traceback.walk_stack(inspect.currentframe()))
    return next(
        level for level, frame in enumerate(frames) if frame.f_globals.get("__package__") != __package__
    )


def run(operation: str, request: Mapping[str, Any], progress: bool, *, warns: bool) -> dict[str, Any]:
    """An interrupt closes the stream, which cancels the run."""
    with closing(Progress(progress)) as shown, exchange(operation, request, "application/x-ndjson") as events:
        for event in map(json.loads, events):
            if event["event"] == "error":
                raise error_of(event["error"])
            if event["event"] == "document":
                break
            shown.take(event)
        else:
            raise Error(LOST)
    document: dict[str, Any] = event["document"]
    for text in document["warnings"] if warns else []:
        warnings.warn(text, RunWarning, stacklevel=callers_level())
    return document

"""What a dialect is asked, and what it hands back to be sent."""

import json
from dataclasses import dataclass, field

from .engine import Sampler


@dataclass
class Request:
    path: str
    headers: dict
    body: dict
    arrived: float
    # These are set once the dialect has accepted it, and only if it runs the model.
    prompt: list | None = None
    sampler: Sampler | None = None
    written: list | None = None
    fault: object = None


class RefusalError(Exception):
    def __init__(self, status, message):
        super().__init__(message)
        self.status = status


@dataclass
class Reply:
    parts: list[bytes]
    content_type: str = "application/json"
    status: int = 200
    headers: dict = field(default_factory=dict)
    # "drop" closes the connection, and "stall" falls silent, where the reply should have ended.
    ending: str = "whole"

    @property
    def streams(self):
        return self.content_type != "application/json"

    def framed(self, text):
        frame = "data: {}\n\n" if self.content_type == "text/event-stream" else "{}\n"
        return frame.format(text).encode()


def whole(value, **details):
    return Reply([json.dumps(value, ensure_ascii=False).encode()], **details)


def lines(values, content_type="application/x-ndjson"):
    reply = Reply([], content_type)
    reply.parts = [reply.framed(json.dumps(value, ensure_ascii=False)) for value in values]
    return reply


def events(values):
    reply = lines(values, "text/event-stream")
    reply.parts.append(reply.framed("[DONE]"))
    return reply

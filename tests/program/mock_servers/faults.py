"""Ways in which a server goes wrong. One changes either the values or the reply that carries them."""

import json
import re
import threading
from dataclasses import dataclass, field, replace

from .replies import whole


class Fault:
    """As it stands, none."""

    def steps(self, steps):
        return steps

    def reply(self, reply, dialect):
        return reply


@dataclass
class Status(Fault):
    status: int
    headers: dict = field(default_factory=dict)
    message: str = "The engine is unwell. Try later."

    def reply(self, reply, dialect):
        return whole(dialect.error(self.status, self.message), status=self.status, headers=self.headers)


@dataclass
class Unfinished(Fault):
    """The start of a reply, and then one of `Reply`'s endings."""

    ending: str

    def reply(self, reply, dialect):
        return replace(
            reply, parts=reply.parts[:1] if reply.streams else [reply.parts[0][:20]], ending=self.ending
        )


@dataclass
class ErrorMidway(Fault):
    """Under status 200, which has been sent by then."""

    message: str = "The engine died."

    def reply(self, reply, dialect):
        error = dialect.error(500, self.message)
        if not reply.streams:
            return whole(error)
        done = [part for part in reply.parts if b"[DONE]" in part]
        return replace(reply, parts=[reply.parts[0], reply.framed(json.dumps(error)), *done])


class Malformed(Fault):
    def reply(self, reply, dialect):
        broken = '{"choices": [{"text": oops'
        return replace(
            reply, parts=[reply.framed(broken), *reply.parts] if reply.streams else [broken.encode()]
        )


@dataclass
class WrongIds(Fault):
    """The first id in vLLM's lists, and each in SGLang's triples, has `added` added."""

    added: float

    def reply(self, reply, dialect):
        def changed(match):
            return match[1] + str(int(match[2]) + self.added).encode()

        place = re.compile(rb'("token_ids": ?\[|\[-[\d.]+, ?)(\d+)')
        return replace(reply, parts=[place.sub(changed, part) for part in reply.parts])


class Nulls(Fault):
    def steps(self, steps):
        return [replace(step, logprob=None, rank=None, top=None) for step in steps]


class OneEntry(Fault):
    def steps(self, steps):
        return [replace(step, reported=place == 0) for place, step in enumerate(steps)]


class Marker(Fault):
    """-9999 for the last token, which is then not among its alternatives."""

    def steps(self, steps):
        *before, last = steps
        others = {number: value for number, value in (last.top or {}).items() if number != last.id}
        return [*before, replace(last, logprob=-9999.0, top=others)]


class Certainty(Fault):
    """Log-probability 0 with no alternatives."""

    def steps(self, steps):
        return [
            step if step.logprob is None else replace(step, logprob=0.0, rank=1, top={}) for step in steps
        ]


class Crowding(Fault):
    """Holds replies back until `size` requests are under way, and then long enough for any more to join."""

    def __init__(self, size):
        self.size, self.present, self.most = size, 0, 0
        self.changed = threading.Condition()

    def reply(self, reply, dialect):
        with self.changed:
            self.present += 1
            self.most = max(self.most, self.present)
            self.changed.notify_all()
            self.changed.wait_for(lambda: self.most >= self.size, timeout=10)
            self.changed.wait_for(lambda: self.most > self.size, timeout=0.02)
            self.present -= 1
        return reply

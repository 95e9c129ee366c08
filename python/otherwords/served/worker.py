"""Runs one model for the program, which has started this process. src/workers/worker.h has the protocol."""

import json
import os
import select
import socket
import threading
from collections.abc import Mapping
from typing import Any

import torch

from otherwords.served.checkpoint import Checkpoint, DeviceError
from otherwords.served.forward import Forward, Text


def kind_of(error: Exception) -> str:
    text = str(error)
    if (
        isinstance(error, MemoryError | torch.OutOfMemoryError)
        or "allocate memory" in text
        or "out of memory" in text
    ):
        return "memory"
    if "trust_remote_code" in text:
        return "own_code"
    if isinstance(error, ImportError):
        return "package"
    if isinstance(error, DeviceError):
        return "device"
    return "damaged" if type(error).__name__ in ("SafetensorError", "UnpicklingError") else "unsupported"


class Worker:
    def __init__(self, channel: socket.socket) -> None:
        self._channel = channel

    def send(self, message: Mapping[str, Any]) -> None:
        self._channel.sendall(json.dumps(message).encode() + b"\n")

    def answer(self, request: Mapping[str, Any]) -> Mapping[str, Any]:
        if request["do"] == "open":
            torch.set_num_threads(request["threads"])
            self._checkpoint = Checkpoint(request)
            about = self._checkpoint.describe()
            self._vocabulary_size = about["vocabulary_size"]
            return about
        if request["do"] == "load":
            self._forward = Forward(self._checkpoint.load())
            return {}
        texts = [Text(tuple(each["ids"]), each["first"], tuple(each["source"])) for each in request["texts"]]
        for batch in self._forward.logits(texts):
            logits = torch.cat([rows for _, rows in batch]).float().cpu()
            if lacking := self._vocabulary_size - logits.shape[1]:
                logits = torch.nn.functional.pad(logits, (0, lacking), value=-torch.inf)
            self.send(
                {"rows": [(i, place) for i, _ in batch for place in range(texts[i].first, len(texts[i].ids))]}
            )
            self._channel.sendall(logits.numpy())
        return {}


def end_with_program(channel: socket.socket) -> None:
    watcher = select.poll()
    watcher.register(channel, select.POLLHUP)
    watcher.poll()
    os._exit(0)


def main() -> None:
    channel = socket.socket(fileno=0)
    threading.Thread(target=end_with_program, args=(channel,), daemon=True).start()
    worker = Worker(channel)
    for line in channel.makefile("rb"):
        try:
            worker.send(worker.answer(json.loads(line)))
        except Exception as error:
            worker.send({"error": str(error).strip() or type(error).__name__, "kind": kind_of(error)})

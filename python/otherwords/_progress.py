"""One line, in a terminal or a notebook, that follows a run's events."""

import sys
import time
from collections.abc import Mapping
from typing import Any

FIRST_PAUSE_SECONDS = 0.5
PAUSE_SECONDS = 0.1


class TerminalLine:
    def __init__(self) -> None:
        self._width = 0

    def show(self, text: str) -> None:
        sys.stderr.write(f"\r{text:<{self._width}}\r")
        sys.stderr.flush()
        self._width = len(text)


class NotebookLine:
    """An output that is replaced. On standard error, it would leave an empty red bar."""

    def __init__(self) -> None:
        self._handle: Any = None

    def show(self, text: str) -> None:
        data = {"text/plain": text} if text else {"text/html": ""}
        if self._handle:
            self._handle.update(data, raw=True)
        else:
            self._handle = sys.modules["IPython.display"].display(data, raw=True, display_id=True)


def find_line() -> TerminalLine | NotebookLine | None:
    if "ipykernel" in sys.modules and "IPython.display" in sys.modules:
        return NotebookLine()
    return TerminalLine() if sys.stderr.isatty() else None


class Progress:
    def __init__(self, wanted: bool) -> None:
        self._line = find_line() if wanted else None
        self._due = time.monotonic() + FIRST_PAUSE_SECONDS
        self._text = "Working"
        self._has_shown = False
        self._has_activity = False
        self._done = 0
        self._total = 0

    def take(self, event: Mapping[str, Any]) -> None:
        self._text = self._describe(event) or self._text
        if self._line and time.monotonic() >= self._due:
            self._due = time.monotonic() + PAUSE_SECONDS
            self._has_shown = True
            # A model's name or a label could hold terminal controls.
            self._line.show("".join(filter(str.isprintable, self._text))[:79])

    def close(self) -> None:
        if self._line and self._has_shown:
            self._line.show("")

    def _describe(self, event: Mapping[str, Any]) -> str | None:
        match event["event"]:
            case "progress" if event["stage"] == "download":
                total = f" of {event['total_bytes'] / 1e6:,.0f}" if event["total_bytes"] else ""
                return f"Downloading {event['model']}: {event['done_bytes'] / 1e6:,.0f}{total} MB"
            case "progress":
                return f"Loading {event['model']}"
            case "activity":
                self._has_activity = True
                return str(event["text"])
            case "tokens" | "outputs" | "additions" if self._has_activity:
                return None  # That says the same, and how much time is left.
            case "step":
                return f"Searching: step {event['step']}"
            case "tokens":
                self._done += len(event["tokens"])
                return f"Scored {self._done:,} tokens"
            case "conditions":
                self._total = sum(event["counts"])
            case "outputs" | "additions":
                self._done += sum(output["finish"] is not None for output in event["outputs"])
                return f"Sampling: {self._done:,} of {self._total:,} outputs done"
        return None

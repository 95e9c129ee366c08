"""Runs the page's job: controls and scrolling in Chromium, and the size of each stream."""

import json
import os
import subprocess
from pathlib import Path
from statistics import median
from typing import Any

from bench.report import Row

WEB = Path(__file__).resolve().parents[1] / "web"
CONTROL_MS = 100
FRAME_MS = 34  # Two frames at 60 Hz.
# Ids and offsets gain digits as a result grows.
GROWTH_SLACK = 1.25
TYPING_SHARE = 0.05


def kilobytes(size_bytes: int) -> str:
    return f"{size_bytes / 1000:,.1f} kB"


def control_row(scene: Any) -> Row:
    slowest = max(scene["changes"], key=lambda change: change["ms"])
    usual = median(change["ms"] for change in scene["changes"])
    cells = (
        f"page: {scene['title']}",
        f"control to picture, {len(scene['changes'])} changes",
        f"median {usual:.0f} ms",
        "",
        f"slowest {slowest['ms']:.0f} ms ({slowest['name']})",
        f"at most {CONTROL_MS} ms",
    )
    return Row(cells, slowest["ms"] <= CONTROL_MS)


def scrolling_rows(times: Any) -> list[Row]:
    job = f"page: {times['title']}"
    waits = {"reload to first picture": times["firstPictureMs"], "Detail to most": times.get("fullDetailMs")}
    frames = (job, "scrolling, 95th percentile frame", f"{times['frameMs']:.0f} ms", "", "", "at most 33 ms")
    return [
        *(Row((job, name, f"{ms / 1000:.2f} s", "", "", "")) for name, ms in waits.items() if ms is not None),
        Row(frames, times["frameMs"] <= FRAME_MS),
    ]


def stream_row(stream: Any) -> Row:
    small, large = stream["small"], stream["large"]
    growth, scale = large["streamed"] / small["streamed"], large["size"] / small["size"]
    cells = (
        f"stream: {stream['operation']}, {small['size']} and {large['size']} {stream['unit']}",
        "events / final document",
        "; ".join(
            f"{kilobytes(each['streamed'])} / {kilobytes(each['document'])}" for each in (small, large)
        ),
        "",
        f"events grow {growth:.1f} times",
        f"at most {GROWTH_SLACK * scale:.0f} times",
    )
    return Row(cells, growth <= GROWTH_SLACK * scale)


def typing_row(typing: Any) -> Row:
    share = typing["typed"] / typing["whole"]
    cells = (
        f"stream: a word typed after {typing['words']}",
        "its reply / the whole text's",
        f"{kilobytes(typing['typed'])} / {kilobytes(typing['whole'])}",
        "",
        f"{share:.1%}",
        f"at most {TYPING_SHARE:.0%}",
    )
    return Row(cells, share <= TYPING_SHARE)


def page_rows(program: str, threads: int) -> list[Row]:
    command = ["npm", "run", "--silent", "time-page", "--", str(threads)]
    environment = {**os.environ, "OTHERWORDS_BIN": str(Path(program).resolve())}
    found = json.loads(subprocess.check_output(command, cwd=WEB, env=environment))
    return [
        *map(control_row, found["controls"]),
        *(row for times in found["scrolling"] for row in scrolling_rows(times)),
        *map(stream_row, found["streams"]),
        typing_row(found["typing"]),
    ]

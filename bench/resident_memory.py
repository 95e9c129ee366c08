"""A process's peak resident memory, as Linux counts it: mapped files included."""

from pathlib import Path


def peak_resident_bytes(process_id: int) -> int:
    status = dict(line.split(":", 1) for line in Path(f"/proc/{process_id}/status").read_text().splitlines())
    return int(status["VmHWM"].removesuffix("kB")) * 1024

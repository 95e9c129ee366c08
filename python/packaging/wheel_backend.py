"""Hatchling's wheel, into which auditwheel, or on macOS delocate, then copies the program's libraries."""

import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling import build


def build_sdist(sdist_directory: str, config_settings: dict[str, Any] | None = None) -> str:
    return str(build.build_sdist(sdist_directory, config_settings))


def build_wheel(
    wheel_directory: str, config_settings: dict[str, Any] | None = None, metadata_directory: str | None = None
) -> str:
    with tempfile.TemporaryDirectory() as folder:
        wheel = Path(folder, build.build_wheel(folder, config_settings))
        whole = Path(folder, "whole")
        repair = ["delocate.cmd.delocate_wheel"] if sys.platform == "darwin" else ["auditwheel", "repair"]
        subprocess.run([sys.executable, "-m", *repair, "-w", whole, wheel], check=True)
        (wheel,) = whole.iterdir()
        Path(wheel_directory, wheel.name).write_bytes(wheel.read_bytes())
        return wheel.name

"""What the tests of workers share."""

import os
import subprocess
from pathlib import Path

import pytest

from program import ROOT


def reference_python():
    python = Path(os.environ.get("OTHERWORDS_REFERENCE_PYTHON", ROOT / "build/python-reference/bin/python"))
    if not python.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "PyTorch is not installed; see docs/development.md."
        )
    return str(python)


def assert_contract(model, tolerance, passed=10, **environment):
    environment |= {"CONTRACT_MODEL": model, "CONTRACT_TOLERANCE": str(tolerance)}
    command = [ROOT / "build/bin/unit_tests", "--gtest_filter=Named/*", "--gtest_brief=1"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-4000:]
    assert f"[  PASSED  ] {passed} tests." in done.stdout


def children_of(process):
    lists = Path(f"/proc/{process.pid}/task").glob("*/children")
    return [int(each) for file in lists for each in file.read_text().split()]


def is_running(process_id):
    try:
        return Path(f"/proc/{process_id}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False

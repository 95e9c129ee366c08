"""SmolLM2 as GGUF, by llama.cpp's own converter."""

import subprocess

import pytest

from hub_access import require_model
from program import ROOT
from workers import reference_python

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def converted(real_server, precision):
    """It is kept under build/, for the tests and the benchmark alike."""
    require_model(real_server.post("/api/tree", {"prompt": "A", "model": MODEL, "length": 1}))
    reference_python()
    done = subprocess.run(
        [ROOT / "scripts/convert_to_gguf.sh", MODEL, precision], capture_output=True, text=True
    )
    if done.returncode != 0:
        pytest.fail(done.stderr[-3000:])
    return done.stdout.strip()

"""llama.cpp as a contestant: its library in our worker, built for this processor, on the same weights."""

import subprocess
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from bench.floor import shape_of
from bench.otherwords_server import OtherwordsServer

ROOT = Path(__file__).resolve().parent.parent


@cache
def as_gguf(model: str, precision: str) -> str:
    return subprocess.check_output([ROOT / "scripts/convert_to_gguf.sh", model, precision], text=True).strip()


class LlamaCpp(OtherwordsServer):
    def post(self, operation: str, request: Mapping[str, object]) -> bytes:
        named = request["model"]
        model = str(named[0] if isinstance(named, list) else named)
        file = as_gguf(model, "f32" if shape_of(model).bytes_per_weight == 4 else "bf16")
        return super().post(operation, {**request, "model": file})

"""The least time in which this machine could do a job, from its memory bandwidth and its FMA peak."""

import json
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import prod

from safetensors import safe_open

from bench.model_files import model_file
from bench.setting import Setting

# Every measurement of this run, for the report.
MEASURED: list["Limits"] = []


@dataclass(frozen=True)
class Limits:
    bytes_per_second: float
    flops_per_second: float


@dataclass(frozen=True)
class Pass:
    """Tokens that can be computed together, and so with one reading of the weights."""

    positions: Sequence[int]
    predictions: int


@dataclass(frozen=True)
class Shape:
    layer_weights: int
    head_weights: int
    bytes_per_weight: int
    attention_width: int  # Of the queries of all layers.


@cache
def shape_of(model: str) -> Shape:
    """Of a GPT-2 or a Llama whose output weights are its embedding."""
    config = json.loads(model_file(model, "config.json").read_text(encoding="utf-8"))
    with safe_open(model_file(model, "model.safetensors"), "numpy") as file:
        tensors = {name: file.get_slice(name) for name in file.keys()}  # noqa: SIM118
        matrices = {name: each.get_shape() for name, each in tensors.items() if len(each.get_shape()) == 2}
        (embedding,) = (name for name in matrices if "wte" in name or "embed_tokens" in name)
        bytes_per_weight = 4 if tensors[embedding].get_dtype() == "F32" else 2
    layers = config.get("n_layer") or config["num_hidden_layers"]
    return Shape(
        layer_weights=sum(prod(size) for name, size in matrices.items() if "attn" in name or "mlp" in name),
        head_weights=prod(matrices[embedding]),
        bytes_per_weight=bytes_per_weight,
        attention_width=layers * matrices[embedding][1],
    )


def floor_seconds(model: str, passes: list[Pass], setting: Setting) -> float:
    """Each pass takes the longer of reading the weights once and of its multiplications and additions."""
    shape = shape_of(model)
    weights_bytes = (shape.layer_weights + shape.head_weights) * shape.bytes_per_weight
    command = [setting.machine_limits, str(setting.threads), str(weights_bytes)]
    limits = Limits(**json.loads(subprocess.check_output(command)))
    MEASURED.append(limits)

    def flops(each: Pass) -> int:
        attention = 2 * shape.attention_width * sum(position + 1 for position in each.positions)
        layers = len(each.positions) * shape.layer_weights
        return 2 * (layers + attention + each.predictions * shape.head_weights)

    reading = weights_bytes / limits.bytes_per_second
    seconds = sum(max(reading, flops(each) / limits.flops_per_second) for each in passes)
    print(f"  floor {seconds:.3f} s", file=sys.stderr)
    return seconds

"""What a row of the table of tiny models can ask for."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from tasks import Task


@dataclass(frozen=True)
class Checkpoint:
    dtype: Literal["float32", "float16", "bfloat16"] = "float32"
    pickled: bool = False
    shards: int = 1
    # Replacements within tensors' names, to get those of older checkpoints.
    renamed: dict[str, str] = field(default_factory=dict)
    # The masks and frequencies that GPT-NeoX once saved beside its weights.
    stale_buffers: bool = False


@dataclass(frozen=True)
class SentencePooling:
    mode: Literal["mean", "cls", "max"]
    max_seq_length: int
    normalize: bool = False
    # The files as sentence-transformers 2 wrote them, which is how most published models have them.
    old_files: bool = False


@dataclass(frozen=True)
class TinyModel:
    model_type: str
    # Values differ from the family's defaults, so that an engine which ignores one fails.
    config: Mapping[str, object]
    task: Task = "causal"
    # config.json holds `config` word for word, under the names of transformers 4, and no defaults.
    old_config: bool = False
    # Put into config.json after the weights are made, though untrue of them.
    misstated: dict[str, object] = field(default_factory=dict)
    # Listed in generation_config.json only, as chat models do.
    further_end_ids: tuple[int, ...] = ()
    checkpoint: Checkpoint = field(default_factory=Checkpoint)
    pooling: SentencePooling | None = None
    seed: int = 1

"""The table of tiny random models: one row for each folder in tests/models."""

from dataclasses import dataclass
from pathlib import Path

MODELS_FOLDER = Path(__file__).resolve().parent.parent / "models"


@dataclass(frozen=True)
class TinyModel:
    model_type: str
    # Every value differs from the family's default, so that an engine which ignores one fails.
    config: dict[str, object]
    seed: int = 1


TINY_MODELS: dict[str, TinyModel] = {
    "gpt2": TinyModel(
        model_type="gpt2",
        config={
            "n_embd": 40,
            "n_head": 4,
            "n_layer": 2,
            "n_inner": 52,
            "n_positions": 96,
            "layer_norm_epsilon": 3e-3,
        },
    ),
}

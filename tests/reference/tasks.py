"""What a model is recorded doing, and the class of `transformers` that does it."""

from typing import Any, Literal

from transformers import (
    AutoModel,
    AutoModelForCausalLM,
    AutoModelForMaskedLM,
    AutoModelForSequenceClassification,
)

Task = Literal["causal", "masked", "classification", "embedding"]

MODEL_CLASSES: dict[Task, Any] = {
    "causal": AutoModelForCausalLM,
    "masked": AutoModelForMaskedLM,
    "classification": AutoModelForSequenceClassification,
    "embedding": AutoModel,
}

"""A decoder in float64 throughout, to tell how much of a float32 value is rounding."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from unittest.mock import patch

import torch
from transformers import PreTrainedModel


@contextmanager
def without_float32() -> Iterator[None]:
    """`transformers` casts to float32 in norms, softmax and rotary angles, whatever the model's type."""
    with (
        patch.object(torch, "float32", torch.float64),
        patch.object(torch, "float", torch.float64),
        patch.object(torch.Tensor, "float", torch.Tensor.double),
    ):
        yield


class DoublePrecisionModel:
    def __init__(self, model: PreTrainedModel) -> None:
        self._model = deepcopy(model).double()
        base = self._model.base_model
        with without_float32():
            base.rotary_emb = type(base.rotary_emb)(model.config)
        assert base.rotary_emb.inv_freq.dtype == torch.float64

    def log_distributions(self, token_ids: Sequence[int]) -> torch.Tensor:
        with without_float32():
            return self._model(torch.tensor([token_ids])).logits[0].log_softmax(-1)

"""Logits from a causal model. Only sequences of one length share a pass, so there is no padding."""

import inspect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import torch

Ids = tuple[int, ...]
BATCH_TOKENS = 1024


class Forward:
    def __init__(self, model: Any) -> None:
        self._model = model
        base = model.get_base_model() if hasattr(model, "get_base_model") else model
        self._keeps_logits = "logits_to_keep" in inspect.signature(base.forward).parameters
        # From the last step: each prefix's cache, as an index, and its row there.
        self._caches: list[Any] = []
        self._places: dict[Ids, tuple[int, int]] = {}

    def forget(self) -> None:
        self._caches, self._places = [], {}

    def last_logits(self, prefixes: Sequence[Ids]) -> dict[Ids, torch.Tensor]:
        """A prefix that adds one token to one of the last call costs only that token."""
        caches, places = self._caches, self._places
        self.forget()
        groups: dict[tuple[int | None, int], list[Ids]] = defaultdict(list)
        for prefix in dict.fromkeys(prefixes):
            groups[places[prefix[:-1]][0] if prefix[:-1] in places else None, len(prefix)].append(prefix)
        logits: dict[Ids, torch.Tensor] = {}
        for (source, length), group in groups.items():
            for batch in batches(group, length) if source is None else [group]:
                options: dict[str, Any] = {"logits_to_keep": 1} if self._keeps_logits else {}
                if source is not None:
                    options["past_key_values"] = caches[source]
                    caches[source].reorder_cache(self._tensor([places[prefix[:-1]][1] for prefix in batch]))
                unread = batch if source is None else [prefix[-1:] for prefix in batch]
                output = self._run(unread, length, use_cache=True, **options)
                logits.update(zip(batch, output.logits[:, -1].clone(), strict=True))
                # A recurrent model keeps its state elsewhere, and reads each prefix afresh.
                if hasattr(getattr(output, "past_key_values", None), "reorder_cache"):
                    self._places.update(
                        {prefix: (len(self._caches), row) for row, prefix in enumerate(batch)}
                    )
                    self._caches.append(output.past_key_values)
        return logits

    def all_logits(self, texts: Sequence[Ids]) -> Iterator[tuple[int, torch.Tensor]]:
        """Each text's index, with the logits after each of its tokens."""
        by_length: dict[int, list[int]] = defaultdict(list)
        for index, text in enumerate(texts):
            by_length[len(text)].append(index)
        for length, indices in by_length.items():
            for batch in batches(indices, length):
                output = self._run([texts[index] for index in batch], length, use_cache=False)
                yield from zip(batch, output.logits, strict=True)

    def _tensor(self, values: Sequence[Any]) -> torch.Tensor:
        return torch.tensor(values, device=self._model.get_input_embeddings().weight.device)

    def _run(self, rows: Sequence[Ids], length: int, **options: Any) -> Any:
        ids = self._tensor(rows)
        # Dropout would make the numbers random, and the owner may be in the middle of training.
        training = [module for module in self._model.modules() if module.training]
        self._model.eval()
        try:
            return self._model(input_ids=ids, attention_mask=ids.new_ones(len(rows), length), **options)
        finally:
            for module in training:
                module.training = True


def batches(items: list[Any], length: int) -> list[list[Any]]:
    size = max(BATCH_TOKENS // length, 1)
    return [items[first : first + size] for first in range(0, len(items), size)]

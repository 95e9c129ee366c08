"""Logits from a causal model or an encoder-decoder, in batches that compute shared beginnings once."""

import inspect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import takewhile
from typing import Any, NamedTuple

import torch
from transformers.modeling_outputs import BaseModelOutput

Ids = tuple[int, ...]
BATCH_TOKENS = 1024
GPU_BATCH_TOKENS = 2048
CACHED_PER_BATCH_TOKEN = 16
SHORTEST_STEM = 8  # A shorter one is not worth a pass of its own.
KEPT_STEMS = 4


class Text(NamedTuple):
    ids: Ids
    first: int  # Logits are wanted after this token and each later one.
    source: Ids = ()  # What an encoder reads.


# The index of a text, and its wanted rows.
Rows = tuple[int, torch.Tensor]


def by_stem(texts: Sequence[Text], indices: Sequence[int]) -> dict[tuple[Ids, Ids], list[int]]:
    """Groups texts by their source and a beginning that they share, whose logits none of them wants."""
    runs: list[tuple[Ids, Ids, list[int]]] = []
    for index in sorted(indices, key=lambda each: (texts[each].source, texts[each].ids)):
        ids, first, source = texts[index]
        if runs and runs[-1][0] == source:
            _, stem, members = runs[-1]
            shared = tuple(
                pair[0]
                for pair in takewhile(lambda pair: pair[0] == pair[1], zip(stem, ids[:first], strict=False))
            )
            if len(shared) >= SHORTEST_STEM and len(shared) * len(members) >= len(stem) * (len(members) - 1):
                runs[-1] = source, shared, [*members, index]
                continue
        runs.append((source, ids[:first], [index]))
    groups: dict[tuple[Ids, Ids], list[int]] = defaultdict(list)
    for source, stem, members in runs:
        groups[source, stem if len(members) > 1 else ()] += members
    return groups


class Forward:
    def __init__(self, model: Any) -> None:
        self._model = model
        base = model.get_base_model() if hasattr(model, "get_base_model") else model
        parameters = inspect.signature(base.forward).parameters
        self._keeps_logits = "logits_to_keep" in parameters
        self._cache_name = "cache_params" if "cache_params" in parameters else "past_key_values"
        self._device = model.get_input_embeddings().weight.device
        self._batch_tokens = BATCH_TOKENS if self._device.type == "cpu" else GPU_BATCH_TOKENS
        # Of each text of the last step: its cache, and its row there.
        self._steps: dict[tuple[Ids, Ids], tuple[Any, int]] = {}
        self._stems: dict[tuple[Ids, Ids], Any] = {}
        self._encoded: dict[Ids, torch.Tensor] = {}
        self._can_step, self._can_branch = self._goes_on_from_cache(1), self._goes_on_from_cache(3)
        self.forget()

    def forget(self) -> None:
        self._steps, self._stems, self._encoded = {}, {}, {}

    @torch.no_grad()  # type: ignore[untyped-decorator]
    def logits(self, texts: Sequence[Text]) -> Iterator[list[Rows]]:
        """A batch at a time. A text that adds one token to one of the last call costs only that token."""
        steps, self._steps = self._steps, {}
        sources = {each.source for each in texts}
        self._encoded = {source: state for source, state in self._encoded.items() if source in sources}
        are_steps = all(each.first == len(each.ids) - 1 for each in texts)
        going_on: dict[int, list[int]] = defaultdict(list)
        fresh = []
        for index, (ids, _, source) in enumerate(texts):
            if are_steps and (source, ids[:-1]) in steps:
                going_on[id(steps[source, ids[:-1]][0])].append(index)
            else:
                fresh.append(index)
        for batch in going_on.values():
            places = [steps[texts[index].source, texts[index].ids[:-1]] for index in batch]
            cache = places[0][0]
            cache.reorder_cache(self._tensor([row for _, row in places]))
            yield self._compute(texts, batch, len(texts[batch[0]].ids) - 1, cache, keeps_cache=True)
        for (source, shared), members in by_stem(texts, fresh).items():
            stem = shared if self._can_branch else ()
            for batch in self._batches(texts, members, len(stem), may_pad=not are_steps):
                cache = self._branches(self._stem_cache(source, stem), len(batch)) if stem else None
                yield self._compute(texts, batch, len(stem), cache, keeps_cache=are_steps and self._can_step)

    def _batches(
        self, texts: Sequence[Text], members: list[int], read: int, may_pad: bool
    ) -> Iterator[list[int]]:
        """A cache that is to go on must not end in padding."""
        left = sorted(members, key=lambda each: -len(texts[each].ids))
        while left:
            length = len(texts[left[0]].ids)
            size = min(
                self._batch_tokens // (length - read), CACHED_PER_BATCH_TOKEN * self._batch_tokens // length
            )
            shortest = read + (length - read) * 3 // 4 if may_pad else length
            batch = [each for each in left[: max(size, 1)] if len(texts[each].ids) >= shortest]
            yield batch
            del left[: len(batch)]

    def _compute(
        self, texts: Sequence[Text], batch: list[int], read: int, cache: Any, keeps_cache: bool
    ) -> list[Rows]:
        """Padding comes after a text, where none of its tokens sees it."""
        own = [texts[index] for index in batch]
        length = max(len(each.ids) for each in own)
        unread = [each.ids[read:] + each.ids[-1:] * (length - len(each.ids)) for each in own]
        kept = length - min(each.first for each in own)
        logits, cache = self._run(own[0].source, unread, cache, kept, keeps_cache or cache is not None)
        if keeps_cache:
            self._steps |= {(each.source, each.ids): (cache, row) for row, each in enumerate(own)}
        start = length - kept
        return [
            (index, rows[each.first - start : len(each.ids) - start])
            for index, each, rows in zip(batch, own, logits, strict=True)
        ]

    def _stem_cache(self, source: Ids, stem: Ids) -> Any:
        known = [ids for own, ids in self._stems if own == source and stem[: len(ids)] == ids]
        start = max(known, key=len, default=())
        cache = self._stems.pop((source, start), None)
        if start:
            self._stems[source, start] = cache
        if start != stem:
            self._stems[source, stem] = self._run(source, [stem[len(start) :]], deepcopy(cache), 1, True)[1]
        self._stems = dict(list(self._stems.items())[-KEPT_STEMS:])
        return self._stems[source, stem]

    def _branches(self, cache: Any, count: int) -> Any:
        copies = deepcopy(cache)
        copies.reorder_cache(self._tensor([0] * count))
        return copies

    @torch.no_grad()  # type: ignore[untyped-decorator]
    def _goes_on_from_cache(self, tokens: int) -> bool:
        """Some recurrent layers go on by one token only, or not at all, and say nothing of it."""
        ids = (1, 2, 3, 4, 5, 6)
        source = ids if self._model.config.is_encoder_decoder else ()
        wanted = self._run(source, [ids], None, 1, False)[0]
        try:
            cache = self._branches(self._run(source, [ids[:-tokens]], None, 1, True)[1], 2)
            got = self._run(source, [ids[-tokens:]] * 2, cache, 1, True)[0]
        except Exception:
            return False
        rounding = 1e-3 if self._model.dtype == torch.float32 else 0.05
        return bool((got - wanted).abs().max() <= rounding * wanted.abs().max())

    def _tensor(self, values: Sequence[Any]) -> torch.Tensor:
        return torch.tensor(values, device=self._device)

    def _inputs(self, source: Ids, rows: Sequence[Ids]) -> dict[str, Any]:
        if not source:
            return {"input_ids": self._tensor(rows)}
        if source not in self._encoded:
            self._encoded[source] = self._model.get_encoder()(input_ids=self._tensor([source]))[0]
        encoded = BaseModelOutput(self._encoded[source].expand(len(rows), -1, -1))
        return {"encoder_outputs": encoded, "decoder_input_ids": self._tensor(rows)}

    def _run(
        self, source: Ids, rows: Sequence[Ids], cache: Any, kept: int, use_cache: bool
    ) -> tuple[Any, Any]:
        """The logits after each row's last `kept` tokens, and the cache."""
        options = {"logits_to_keep": kept} if self._keeps_logits else {}
        if cache is not None:
            options[self._cache_name] = cache
        # Dropout would make the numbers random, and the owner may be in the middle of training.
        training = [module for module in self._model.modules() if module.training]
        if training:
            self._model.eval()
        try:
            output = self._model(**self._inputs(source, rows), use_cache=use_cache, **options)
        finally:
            for module in training:
                module.training = True
        return output.logits[:, -kept:], getattr(output, self._cache_name, None)

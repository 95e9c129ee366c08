"""The answers to the program's requests. src/remote/exact_model.cpp is the other side."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

import torch

from otherwords.errors import UnsupportedError
from otherwords.served.checkpoint import context_of, end_ids
from otherwords.served.distributions import Describer, draw, sets_of
from otherwords.served.forward import Forward, Text
from otherwords.served.tokenizer_files import tokenizer_files


class Dialect:
    def __init__(self, model: Any, tokenizer: Any, name: str) -> None:
        head = model.get_output_embeddings() if hasattr(model, "get_output_embeddings") else None
        if head is None or not model.can_generate() or model.config.is_encoder_decoder:
            raise UnsupportedError(
                f"{name} is not a causal language model; load it with AutoModelForCausalLM, "
                "or give its name or folder as the model."
            )
        self._name = name
        self._forward = Forward(model)
        self._about = {
            "vocabulary_size": len(self._last_logits([[0]])[0]),
            "context_tokens": context_of(model.config.get_text_config()),
            "end_of_text": end_ids(model.generation_config, tokenizer),
            "files": tokenizer_files(tokenizer),
        }

    @torch.no_grad()  # type: ignore[untyped-decorator]
    def answer(self, route: str, request: Mapping[str, Any]) -> Mapping[str, Any] | None:
        match route:
            case "models":
                # Each run begins here, and the weights may have changed since the last.
                self._forward.forget()
                return {"data": [{"id": self._name, "owned_by": "transformers"}]}
            case "about":
                return self._about
            case "next":
                return {
                    "results": Describer(request).describe(
                        torch.stack(self._last_logits(request["prefixes"]))
                    )
                }
            case "draw":
                draws, sets = request["draws"], sets_of(request)
                logits = self._last_logits([each["ids"] for each in draws])
                return {"results": [draw(row, each, sets) for row, each in zip(logits, draws, strict=True)]}
            case "score":
                return {"results": self._score(request)}
        return None

    def _logits(self, texts: Sequence[Text]) -> Iterator[tuple[int, torch.Tensor]]:
        return chain.from_iterable(self._forward.logits(texts))

    def _last_logits(self, prefixes: Sequence[Sequence[int]]) -> list[torch.Tensor]:
        texts = [Text(tuple(ids), len(ids) - 1) for ids in prefixes]
        distinct = list(dict.fromkeys(texts))
        logits = {distinct[index]: rows[0] for index, rows in self._logits(distinct)}
        return [logits[each] for each in texts]

    def _score(self, request: Mapping[str, Any]) -> list[Any]:
        passages, describer = request["passages"], Describer(request)
        results: list[Any] = [None] * len(passages)
        for index, logits in self._logits(
            [Text(tuple(each["ids"][:-1]), each["first"] - 1) for each in passages]
        ):
            results[index] = describer.describe(logits, passages[index]["ids"][passages[index]["first"] :])
        return results

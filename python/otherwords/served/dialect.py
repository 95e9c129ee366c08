"""The answers to the program's requests. src/remote/exact_model.cpp is the other side."""

import json
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch

from otherwords.errors import UnsupportedError
from otherwords.served.distributions import Describer, draw, sets_of
from otherwords.served.forward import Forward

UNLIMITED_CONTEXT = 1_000_000
TOKENIZER_FILES = (
    "tokenizer.json",
    "tokenizer_config.json",
    "special_tokens_map.json",
    "chat_template.jinja",
)


class Dialect:
    def __init__(self, model: Any, tokenizer: Any, name: str) -> None:
        head = model.get_output_embeddings() if hasattr(model, "get_output_embeddings") else None
        if head is None or not model.can_generate() or model.config.is_encoder_decoder:
            raise UnsupportedError(
                f"{name} is not a causal language model; load it with AutoModelForCausalLM."
            )
        self._name = name
        self._forward = Forward(model)
        with torch.no_grad():
            vocabulary_size = len(self._forward.last_logits([(0,)])[0,])
        config = model.config.get_text_config()
        ends = getattr(model.generation_config, "eos_token_id", None)
        ends = tokenizer.eos_token_id if ends is None else ends
        self._about = {
            "vocabulary_size": vocabulary_size,
            "context_tokens": max(getattr(config, "max_position_embeddings", None) or 0, 0)
            or UNLIMITED_CONTEXT,
            "end_of_text": [] if ends is None else torch.tensor(ends).flatten().tolist(),
            "files": tokenizer_files(tokenizer)
            | {"config.json": json.dumps({"model_type": config.model_type})},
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
                prefixes = [tuple(ids) for ids in request["prefixes"]]
                logits = self._forward.last_logits(prefixes)
                return {
                    "results": Describer(request).describe(torch.stack([logits[ids] for ids in prefixes]))
                }
            case "draw":
                logits = self._forward.last_logits([tuple(each["ids"]) for each in request["draws"]])
                sets = sets_of(request)
                return {
                    "results": [draw(logits[tuple(each["ids"])], each, sets) for each in request["draws"]]
                }
            case "score":
                return {"results": self._score(request)}
        return None

    def _score(self, request: Mapping[str, Any]) -> list[Any]:
        passages, describer = request["passages"], Describer(request)
        results: list[Any] = [None] * len(passages)
        for index, logits in self._forward.all_logits([tuple(each["ids"][:-1]) for each in passages]):
            first = passages[index]["first"]
            results[index] = describer.describe(logits[first - 1 :], passages[index]["ids"][first:])
        return results


def tokenizer_files(tokenizer: Any) -> dict[str, str]:
    with tempfile.TemporaryDirectory() as folder:
        tokenizer.save_pretrained(folder)
        paths = [Path(folder, name) for name in TOKENIZER_FILES]
        files = {path.name: path.read_text(encoding="utf-8") for path in paths if path.exists()}
    if "tokenizer.json" not in files:
        raise UnsupportedError(
            "The tokenizer has no tokenizer.json; give a fast one, as AutoTokenizer usually does."
        )
    return files

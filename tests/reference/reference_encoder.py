"""An encoder with its masked-word or classification head, as `transformers` runs it in float32."""

import torch
from transformers import AutoTokenizer

from tasks import MODEL_CLASSES, Task


class ReferenceEncoder:
    def __init__(self, name: str, task: Task) -> None:
        self.task = task
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        self.model, loading = MODEL_CLASSES[task].from_pretrained(
            name, dtype=torch.float32, output_loading_info=True
        )
        if loading["missing_keys"]:
            raise SystemExit(f"{name} lacks {loading['missing_keys']}, which would be random.")
        self.model.eval().requires_grad_(False)

    @property
    def context(self) -> int:
        """RoBERTa's positions start after the padding id."""
        config = self.model.config
        unused = config.pad_token_id + 1 if "roberta" in config.model_type else 0
        return int(config.max_position_embeddings - unused)

    def header(self) -> dict[str, object]:
        if self.task == "masked":
            return {"task": self.task}
        return {
            "task": self.task,
            "labels": [label for _, label in sorted(self.model.config.id2label.items())],
        }

    def case(self, token_ids: list[int], top: int | None = None) -> dict[str, object]:
        """With `top`, only so many of the likeliest words are kept."""
        logprobs = self.model(torch.tensor([token_ids])).logits[0].log_softmax(-1)
        if self.task == "classification":
            return {"token_ids": token_ids, "values": logprobs.tolist()}
        position = token_ids.index(self.tokenizer.mask_token_id)
        row = logprobs[position]
        values: dict[str, object] = {"top": likeliest(row, top)} if top else {"values": row.tolist()}
        return {"token_ids": token_ids, "position": position, **values}

    def text_case(self, template: str, top: int | None = None) -> dict[str, object]:
        """`{mask}` stands for the model's own mask token."""
        text = template.replace("{mask}", self.tokenizer.mask_token)
        return {"text": text, **self.case(self.tokenizer(text).input_ids, top)}


def likeliest(logprobs: torch.Tensor, count: int) -> list[tuple[int, float]]:
    best = logprobs.topk(count)
    return list(zip(best.indices.tolist(), best.values.tolist(), strict=True))

"""A sentence's embedding, as `sentence-transformers` makes it in float32."""

import torch
from sentence_transformers import SentenceTransformer


class ReferenceEmbedder:
    def __init__(self, name: str) -> None:
        self.model = SentenceTransformer(name, device="cpu", model_kwargs={"dtype": torch.float32})

    def case(self, text: str) -> dict[str, object]:
        """The ids are those that the model saw: a long text is cut to `max_seq_length`."""
        return {
            "text": text,
            "token_ids": self.model.preprocess([text])["input_ids"][0].tolist(),
            "values": self.model.encode(text).tolist(),
        }

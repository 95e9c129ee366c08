"""Scores a text by pseudo-log-likelihood with `transformers`, a sentence at a time."""

import re
from typing import Any

import torch

from reference_encoder import ReferenceEncoder
from score_request import Pll, ScoreRequest
from token_measures import token_measures
from word_spans import word_fields, words_with_tokens

# Enough for the texts of score_cases.py.
SENTENCE = re.compile(r"[^.]+\.?")


class MaskedScorer:
    def __init__(self, name: str) -> None:
        self.reference = ReferenceEncoder(name, "masked")
        self.tokenizer = self.reference.tokenizer

    def score_span(self, passage: str, span: range, pll: Pll) -> list[dict[str, Any]]:
        """The tokens that end within `span`, with all of the passage in view."""
        encoded = self.tokenizer(passage, return_offsets_mapping=True)
        token_ids, word_ids = encoded.input_ids, encoded.word_ids()
        places = [
            place
            for place, (_, end) in enumerate(encoded.offset_mapping)
            if word_ids[place] is not None and end - 1 in span
        ]
        inputs = torch.tensor([token_ids] * len(places))
        for row, place in enumerate(places):
            rest_of_word = [i for i in range(place, len(token_ids)) if word_ids[i] == word_ids[place]]
            inputs[row, rest_of_word if pll == "word" else place] = self.tokenizer.mask_token_id
        logits = self.reference.model(inputs).logits
        return [
            {"token_id": token_ids[place], **token_measures(logits[row, place], token_ids[place])}
            for row, place in enumerate(places)
        ]

    def score(self, request: ScoreRequest) -> dict[str, object]:
        pll, reach = request.pll or "word", request.neighbours or 0
        sentences = SENTENCE.findall(request.text)
        tokens = []
        for index, sentence in enumerate(sentences):
            before = "".join(sentences[max(index - reach, 0) : index])
            passage = before + "".join(sentences[index : index + reach + 1])
            tokens += self.score_span(passage, range(len(before), len(before) + len(sentence)), pll)
        whole = self.tokenizer(request.text, add_special_tokens=False, return_offsets_mapping=True)
        words = request.words and [
            {**word_fields(word, own), "logprob": sum(tokens[i]["logprob"] for i in own)}
            for word, own in words_with_tokens(request.text, whole.offset_mapping, request.words)
        ]
        return {
            "condition": {"method": f"pll_{pll}", "window": None, "prompt_token_ids": whole.input_ids},
            "tokens": tokens,
            "words": words,
        }

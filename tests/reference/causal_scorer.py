"""Scores a text from left to right with `transformers`, for tokenizers of GPT-2's kind."""

import math
from collections.abc import Sequence
from typing import Any

import torch

from reference_model import ReferenceModel
from score_request import ScoreRequest, Start, WordRule
from token_measures import token_measures
from word_boundaries import WordBoundaries
from word_ends import WordEnds
from word_spans import word_fields, words_with_tokens

LARGEST_DEFAULT_WINDOW = 1024


def vocabulary_bytes(tokenizer: Any) -> list[bytes]:
    """Undoes GPT-2's spelling, in which the bytes that do not print are moved up to U+0100 and on."""
    printed = [*range(0x21, 0x7F), *range(0xA1, 0xAD), *range(0xAE, 0x100)]
    moved = [byte for byte in range(0x100) if byte not in printed]
    byte_of = {chr(byte): byte for byte in printed} | {chr(0x100 + i): byte for i, byte in enumerate(moved)}
    special = set(tokenizer.all_special_tokens)
    entries = tokenizer.convert_ids_to_tokens(list(range(len(tokenizer))))
    return [b"" if entry in special else bytes(byte_of[letter] for letter in entry) for entry in entries]


class CausalScorer:
    def __init__(self, name: str) -> None:
        self.reference = ReferenceModel(name)
        self.tokenizer = self.reference.tokenizer
        self.pieces = vocabulary_bytes(self.tokenizer)
        self.boundaries = WordBoundaries(self.pieces, self.reference.eos_token_ids)
        self.word_ends = WordEnds(self.pieces, self.reference.eos_token_ids, self.predict)

    def predict(self, token_ids: list[int]) -> torch.Tensor:
        row: torch.Tensor = self.reference.model(torch.tensor([token_ids])).logits[0, -1]
        return row.double().softmax(-1)

    def encode(self, text: str) -> list[int]:
        return list(self.tokenizer(text, add_special_tokens=False, split_special_tokens=True).input_ids)

    def start_ids(self, start: Start) -> list[int]:
        choices: dict[Start, list[int]] = {
            "auto": [self.tokenizer.bos_token_id],
            "tokenizer": self.tokenizer("").input_ids,
            "newline": self.encode("\n"),
            "none": [],
        }
        return choices[start]

    def offsets(self, token_ids: Sequence[int], text: str) -> list[tuple[int, int]]:
        """In code points, so the pieces of one character share its offsets."""
        character_at = [index for index, character in enumerate(text) for _ in character.encode()]
        offsets, position = [], 0
        for token_id in token_ids:
            first, position = position, position + len(self.pieces[token_id])
            offsets.append((character_at[first], character_at[position - 1] + 1))
        return offsets

    def logits_by_place(
        self, start_ids: list[int], token_ids: list[int], window: int, stride: int
    ) -> list[torch.Tensor]:
        """For each token, then for the place after the last. Without a start token the first is empty."""
        rows = [] if start_ids else [torch.empty(0)]
        begin, room = 0, window - len(start_ids)
        while len(rows) <= len(token_ids):
            inputs = start_ids + token_ids[begin : begin + room]
            logits = self.reference.model(torch.tensor([inputs])).logits[0]
            # The window that reaches the text's end also says what follows it.
            places = range(len(rows), begin + room if begin + room < len(token_ids) else len(token_ids) + 1)
            rows += [logits[len(start_ids) + place - begin - 1] for place in places]
            begin += stride
        return rows

    def words(
        self,
        text: str,
        start_ids: list[int],
        token_ids: list[int],
        logits: list[torch.Tensor],
        rule: WordRule,
    ) -> list[dict[str, object]]:
        """The text must fit in one window."""
        words = []
        chances: dict[int, float] = {}  # That a word is over, by the place after it.
        for word, tokens in words_with_tokens(text, self.offsets(token_ids, text), rule):
            total = sum(logits[i].double().log_softmax(-1)[token_ids[i]].item() for i in tokens)
            if rule == "whitespace":
                correction = self.boundaries.correction(logits, token_ids, tokens)
            else:
                ending = "digit" if word[0][-1].isdecimal() else "letter"
                chances[tokens.stop] = self.word_ends.chance(
                    start_ids + token_ids[: tokens.stop], ending, least=0.1
                )
                correction = math.log(chances[tokens.stop] / chances.get(tokens.start, 1))
            words.append(
                {**word_fields(word, tokens), "logprob": total, "boundary_logprob": total + correction}
            )
        return words

    def score(self, request: ScoreRequest) -> dict[str, object]:
        context = request.context or ""
        start_ids, token_ids = self.start_ids(request.start or "auto"), self.encode(context + request.text)
        window = request.window or min(self.reference.model.config.n_positions, LARGEST_DEFAULT_WINDOW)
        stride = request.stride or window // 2
        logits = self.logits_by_place(start_ids, token_ids, window, stride)
        offsets = self.offsets(token_ids, context + request.text)
        tokens = [
            {
                "token_id": token_id,
                "offsets": [max(start - len(context), 0), end - len(context)],
                **(token_measures(row, token_id) if len(row) else {"logprob": None}),
            }
            for token_id, (start, end), row in zip(token_ids, offsets, logits[:-1], strict=True)
            if end > len(context)
        ]
        return {
            "condition": {
                "method": "causal",
                "window": window,
                "stride": stride,
                "start_tokens": len(start_ids),
                "prompt_token_ids": start_ids + token_ids,
            },
            "tokens": tokens,
            "words": request.words and self.words(request.text, start_ids, token_ids, logits, request.words),
        }

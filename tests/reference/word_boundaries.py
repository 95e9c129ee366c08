"""The word-boundary correction of Pimentel and Meister (2024), for words that lie between spaces."""

import math
from collections.abc import Sequence

import torch

# Python counts these as white space, and Unicode does not.
SEPARATOR_CONTROLS = "\x1c\x1d\x1e\x1f"


def begins_with_space(piece: bytes) -> bool:
    first = piece.decode(errors="surrogateescape")[:1]
    return first.isspace() and first not in SEPARATOR_CONTROLS


class WordBoundaries:
    def __init__(self, pieces: Sequence[bytes], end_ids: Sequence[int]) -> None:
        """A special token's piece is empty."""
        self._boundaries = torch.tensor([begins_with_space(piece) for piece in pieces])
        self._boundaries_or_end = self._boundaries.clone()
        self._boundaries_or_end[list(end_ids)] = True

    def correction(self, logits: Sequence[torch.Tensor], token_ids: Sequence[int], word: range) -> float:
        """`logits` has a row for the place of each token, and one for the place after the last."""
        before, after = (logits[place].double().softmax(-1) for place in (word.start, word.stop))
        given = self._boundaries_or_end if self._boundaries[token_ids[word.start]] else ~self._boundaries
        return math.log(after[self._boundaries_or_end].sum() / before[given].sum())

"""The word-boundary correction of Pimentel and Meister (2024), for both rules of what a word is."""

import math
import unicodedata
from collections.abc import Sequence

import torch

from score_request import WordRule

# Python counts these as white space, and Unicode does not.
SEPARATOR_CONTROLS = "\x1c\x1d\x1e\x1f"


def begins_with_boundary(piece: bytes, rule: WordRule) -> bool:
    first = piece.decode(errors="surrogateescape")[:1]
    if not first or unicodedata.category(first) == "Cs":
        return False
    if rule == "whitespace":
        return first.isspace() and first not in SEPARATOR_CONTROLS
    return unicodedata.category(first)[0] not in "LNM"


class WordBoundaries:
    def __init__(self, pieces: Sequence[bytes], end_ids: Sequence[int], rule: WordRule) -> None:
        """A special token's piece is empty."""
        self._rule = rule
        self._boundaries = torch.tensor([begins_with_boundary(piece, rule) for piece in pieces])
        self._boundaries_or_end = self._boundaries.clone()
        self._boundaries_or_end[list(end_ids)] = True

    def correction(
        self, logits: Sequence[torch.Tensor], token_ids: Sequence[int], word: range, follows_word: bool
    ) -> float | None:
        """`logits` has a row for the place of each token, and one for the place after the last."""
        before, after = (logits[place].double().softmax(-1) for place in (word.start, word.stop))
        opens_with_boundary = self._boundaries[token_ids[word.start]]
        if self._rule == "whitespace":
            given = self._boundaries_or_end if opens_with_boundary else ~self._boundaries
        elif word.stop < len(token_ids) and not self._boundaries[token_ids[word.stop]]:
            return None
        elif opens_with_boundary and follows_word:
            given = self._boundaries_or_end
        else:
            given = torch.ones_like(self._boundaries)
        return math.log(after[self._boundaries_or_end].sum() / before[given].sum())

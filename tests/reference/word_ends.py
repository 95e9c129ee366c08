"""The probability that a word is over, by the rules of Unicode's annex 29 for Latin letters and digits."""

import codecs
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache

import torch

# These join two letters, or two digits, and nothing else.
BETWEEN = {"letter": ".'’‘·․‧﹒＇．", "digit": ".'’‘․﹒＇．,;⁄﹐﹔，；"}
OTHER_SCRIPTS = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "IDEOGRAPHIC", "HALFWIDTH")


def kind_of(character: str) -> str | None:
    if character.isdecimal():
        return "digit"
    is_spaced = not unicodedata.name(character, "").startswith(OTHER_SCRIPTS)
    return "letter" if character.isalpha() and is_spaced else None


@cache
def judge(ending: str, following: bytes) -> tuple[bool, bool]:
    """Whether the word is over if the text stops here, and whether more bytes can change that."""
    decoder = codecs.getincrementaldecoder("utf-8")("replace")
    whole = decoder.decode(following)
    is_open = not whole or (len(whole) == 1 and whole in BETWEEN[ending])
    text = whole
    while decoder.getstate()[0]:
        text += decoder.decode(b"\xa0")
    if text[0] in BETWEEN[ending]:
        return len(text) == 1 or kind_of(text[1]) != ending, is_open
    joins = kind_of(text[0]) or unicodedata.category(text[0]) in ("Mn", "Mc", "Me", "Cf", "Pc")
    return not joins or text[0] == "\u200b", is_open


class WordEnds:
    def __init__(
        self, pieces: Sequence[bytes], end_ids: Sequence[int], predict: Callable[[list[int]], torch.Tensor]
    ) -> None:
        """A special token's piece is empty. `predict` gives the probabilities of the token after some ids."""
        self._pieces, self._end_ids, self._predict = pieces, list(end_ids), predict
        self._over = cache(self._tokens_that_end)

    def _tokens_that_end(self, ending: str, between: bytes) -> torch.Tensor:
        over = torch.tensor([bool(piece) and judge(ending, between + piece)[0] for piece in self._pieces])
        over[self._end_ids] = True
        return over

    def chance(
        self, ids: list[int], ending: str, least: float, likeliest: int = 20, between: bytes = b""
    ) -> float:
        """Looks past the `likeliest` tokens, if they leave it open and have at least this probability."""
        row = self._predict(ids)
        over = self._over(ending, between)
        total = float(row[over].sum())
        for token in row.topk(likeliest).indices.tolist():
            probability, piece = float(row[token]), self._pieces[token]
            if probability >= least and piece and judge(ending, between + piece)[1]:
                after = self.chance([*ids, token], ending, least / probability, likeliest, between + piece)
                total += probability * (after - float(over[token]))
        return total

"""The words of a plain English text, and their tokens."""

import re
from collections.abc import Iterator, Sequence

from score_request import WordRule

# ICU finds the same words in the texts of score_cases.py.
PATTERNS = {"unicode": r"\w+(?:'\w+)*", "whitespace": r"\S+"}


def words_with_tokens(
    text: str, offsets: Sequence[tuple[int, int]], rule: WordRule
) -> Iterator[tuple[re.Match[str], range]]:
    """A token that is only the space before a word is that word's."""
    for word in re.finditer(PATTERNS[rule], text):
        begin = len(text[: word.start()].removesuffix(" "))
        inside = [i for i, (start, end) in enumerate(offsets) if start < word.end() and end > begin]
        yield word, range(inside[0], inside[-1] + 1)


def word_fields(word: re.Match[str], tokens: range) -> dict[str, object]:
    return {
        "text": word[0],
        "start": word.start(),
        "end": word.end(),
        "first_token": tokens.start,
        "token_count": len(tokens),
    }

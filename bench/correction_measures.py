"""How good a proofreader's marks are, on sentences whose mistakes are known."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import mean
from typing import Any, NamedTuple

from bench.data_files import read_pairs, read_rows


class Mark(NamedTuple):
    start: int
    end: int
    replacement: str | None  # None if it has no correction.


@dataclass(frozen=True)
class Corpora:
    corrected: list[Any]  # JFLEG's rows, each with four corrections.
    labelled: list[Any]  # REALEC's, with a label for each word.
    correct: list[str]  # CWEB's.
    pairs: list[tuple[str, str]]  # BLiMP's, the good sentence first.

    def texts(self) -> list[str]:
        rows = [row["text"] for row in self.corrected + self.labelled]
        return list(dict.fromkeys([*rows, *self.correct, *(each for pair in self.pairs for each in pair)]))


def read_half(*, for_tuning: bool, most: int | None) -> Corpora | None:
    """Even rows are for tuning, and odd ones for the report. None if the data is not there."""
    files = [
        read_rows(f"{name}.jsonl") for name in ("learner_corrections", "learner_errors", "correct_sentences")
    ]
    halves: list[list[Any]] = []
    for rows in (*files, read_pairs("blimp_agreement.csv")):
        if rows is None:
            return None
        half = rows[0 if for_tuning else 1 :: 2]
        count = min(most or len(half), len(half))
        halves.append([half[i * len(half) // count] for i in range(count)])
    return Corpora(halves[0], halves[1], [row["text"] for row in halves[2]], halves[3])


def corrected(text: str, marks: Iterable[Mark]) -> str:
    """A mark that overlaps a later one is passed over."""
    limit = len(text)
    for start, end, replacement in sorted(marks, key=lambda mark: mark[:2], reverse=True):
        if replacement is not None and end <= limit:
            text, limit = text[:start] + replacement + text[end:], start
    return text


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+|'\w+|[^\w\s]", text)


def gleu(rows: Sequence[Any], outputs: Sequence[str]) -> float:
    """Napoles et al. (2016), as the mean over the four sets of references."""

    def grams(text: str, size: int) -> Counter[tuple[str, ...]]:
        words = words_of(text)
        return Counter(tuple(words[i : i + size]) for i in range(len(words) - size + 1))

    def against(references: list[str]) -> float:
        precisions = []
        for size in range(1, 5):
            matched = total = 0
            for row, output, reference in zip(rows, outputs, references, strict=True):
                own, wanted = grams(output, size), grams(reference, size)
                unwanted = Counter(
                    {gram: n for gram, n in grams(row["text"], size).items() if gram not in wanted}
                )
                matched += max((own & wanted).total() - (own & unwanted).total(), 0)
                total += own.total()
            precisions.append(matched / total)
        lengths = [sum(len(words_of(each)) for each in texts) for texts in (references, outputs)]
        return math.exp(min(0, 1 - lengths[0] / lengths[1]) + mean(map(math.log, precisions)))

    return 100 * mean(against([row["corrections"][i] for row in rows]) for i in range(4))


def word_distance(a: str, b: str) -> int:
    second = words_of(b)
    row = list(range(len(second) + 1))
    for i, word in enumerate(words_of(a), 1):
        last, row = row, [i]
        for j, other in enumerate(second):
            row.append(min(last[j + 1] + 1, row[j] + 1, last[j] + (word != other)))
    return row[-1]


def is_in_a_reference(row: Any, mark: Mark) -> bool:
    """Whether this correction alone brings the sentence nearer to one of its references, in words."""
    edited = corrected(row["text"], [mark])
    return any(word_distance(edited, each) < word_distance(row["text"], each) for each in row["corrections"])


def marked_words(row: Any, marks: Iterable[Mark]) -> set[int]:
    """The labels put a missing word on the word after it."""
    marked = set()
    for start, end, _ in marks:
        after = [i for i, (_, word_end, _) in enumerate(row["words"]) if word_end > start]
        marked |= set(after[:1]) if start == end else {i for i in after if row["words"][i][0] < end}
    return marked


def detection_f_half(rows: Sequence[Any], marks: Sequence[Iterable[Mark]]) -> float:
    labels = [
        row["words"][i][2] for row, own in zip(rows, marks, strict=True) for i in marked_words(row, own)
    ]
    mistakes = sum(word[2] for row in rows for word in row["words"])
    return 100 * 1.25 * sum(labels) / (len(labels) + 0.25 * mistakes)


def is_mended(good: str, bad: str, output: str) -> bool:
    """Only BLiMP's own good sentence counts, though changing the subject's number would mend it too."""
    return output == good != bad

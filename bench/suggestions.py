"""Runs the suggestions job: on minimal pairs, how often the bad sentence is flagged and mended."""

import random
import sys
from contextlib import closing
from dataclasses import dataclass
from typing import Any

from bench.data_files import read_pairs
from bench.jobs import SuggestionsJob
from bench.otherwords_server import OtherwordsServer

SAMPLE_SEED = 1
DEFAULT_THRESHOLD = 2


@dataclass
class SuggestionCounts:
    pairs: int = 0
    mended_in_sentence: int = 0
    mended_at_word: int = 0  # Asked for at the wrong word, whether that is flagged or not.
    wrong_word_flagged: int = 0
    bad_flagged: int = 0
    good_flagged: int = 0


def flagged_word_starts(condition: Any) -> set[int]:
    above = [(token["unexpectedness"] or 0) > DEFAULT_THRESHOLD for token in condition["tokens"]]
    return {
        word["start"]
        for word in condition["words"]
        if any(above[word["first_token"] :][: word["token_count"]])
    }


def is_in_top_three(sentence: str, condition: Any) -> bool:
    return sentence in [suggestion["sentence"] for suggestion in condition["suggestions"][:3]]


def count_pair(server: OtherwordsServer, model: str, good: str, bad: str, counts: SuggestionCounts) -> None:
    def score(text: str, **options: object) -> Any:
        return server.condition("score", {"text": [text], "model": [model], **options})

    whole = score(bad, suggest=True)
    first_difference = next(i for i in range(len(bad)) if good[i] != bad[i])
    wrong_word = max(word["start"] for word in whole["words"] if word["start"] <= first_difference)
    flagged = flagged_word_starts(whole)
    counts.pairs += 1
    counts.mended_in_sentence += is_in_top_three(good, whole)
    counts.mended_at_word += is_in_top_three(good, score(bad, suggest_at=[wrong_word]))
    counts.wrong_word_flagged += wrong_word in flagged
    counts.bad_flagged += bool(flagged)
    counts.good_flagged += bool(flagged_word_starts(score(good)))


def count_suggestions(
    job: SuggestionsJob, sample: int | None, program: str, threads: int
) -> SuggestionCounts | None:
    """None if the data is not there."""
    if (pairs := read_pairs(job.table)) is None:
        return None
    if sample and sample < len(pairs):
        pairs = random.Random(SAMPLE_SEED).sample(pairs, sample)
    counts = SuggestionCounts()
    with closing(OtherwordsServer(program, threads)) as server:
        for good, bad in pairs:
            count_pair(server, job.model, good, bad, counts)
            if counts.pairs % 50 == 0:
                print(f"{counts.pairs} of {len(pairs)} pairs", file=sys.stderr)
    return counts

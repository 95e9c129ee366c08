"""Runs the jobs that score a text, whole or after a word is typed."""

from collections.abc import Mapping, Sequence
from itertools import chain

from bench.contestant import Contestant
from bench.jobs import PROMPTS, ScoreJob, ScoreResult
from bench.rounds import LOGPROB_TOLERANCE, Measurement, take_turns
from bench.texts import text_of_length

# Far down a distribution many tokens are within rounding of each other.
RANK_TOLERANCE = 0.01


def are_close(values: Sequence[float], others: Sequence[float]) -> bool:
    return all(abs(value - other) <= LOGPROB_TOLERANCE for value, other in zip(values, others, strict=True))


def check_agreement(text: str, results: Mapping[str, ScoreResult]) -> None:
    ours, peer = results["otherwords"], results["transformers"]
    if not ours.token_ids or ours.token_ids != peer.token_ids:
        raise SystemExit(f"The tokens differ in the text that begins {text[:30]!r}.")
    agreement = {
        "log-probabilities": are_close(ours.logprobs, peer.logprobs),
        "entropies": are_close(ours.entropies, peer.entropies),
        "alternatives": are_close([*chain(*ours.top_logprobs)], [*chain(*peer.top_logprobs)]),
        "ranks": all(
            abs(rank - other) <= 1 + RANK_TOLERANCE * other
            for rank, other in zip(ours.ranks, peer.ranks, strict=True)
        ),
    }
    for measure, agrees in agreement.items():
        if not agrees:
            raise SystemExit(f"The {measure} differ in the text that begins {text[:30]!r}.")


def measure_scores(
    job: ScoreJob, contestants: Mapping[str, Contestant], rounds: int
) -> dict[str, Measurement]:
    texts = [text_of_length(job.model, job.tokens, opening) for opening in PROMPTS[: rounds + 1]]
    if not job.typed:
        return take_turns(
            contestants, texts, lambda each, text: each.score(job.model, text, 0), check_agreement
        )
    return take_turns(
        contestants,
        texts,
        lambda each, text: each.score(job.model, text + job.typed, omit_before=len(text)),
        check_agreement,
        # The peer keeps nothing from one call to the next.
        prepare=lambda text: contestants["otherwords"].score(job.model, text, 0),
    )

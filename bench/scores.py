"""Runs the jobs that score a text, whole or after a word is typed."""

from collections.abc import Mapping, Sequence
from itertools import chain

from bench.floor import Pass
from bench.jobs import OURS, PROMPTS, ScoreJob
from bench.race import LOGPROB_TOLERANCE, Outcome, line_up, openings, take_turns
from bench.results import ScoreResult
from bench.setting import Setting
from bench.texts import text_of_length

# Far down a distribution many tokens are within rounding of each other.
RANK_TOLERANCE = 0.01


def are_close(values: Sequence[float], others: Sequence[float]) -> bool:
    return all(abs(value - other) <= LOGPROB_TOLERANCE for value, other in zip(values, others, strict=True))


def check_agreement(text: str, results: Mapping[str, ScoreResult]) -> None:
    ours = results[OURS]
    for name, peer in results.items():
        if not ours.token_ids or ours.token_ids != peer.token_ids:
            raise SystemExit(f"{name} has other tokens in the text that begins {text[:30]!r}.")
        agreement = {"log-probabilities": are_close(ours.logprobs, peer.logprobs)}
        if peer.entropies and peer.top_logprobs and peer.ranks:
            agreement |= {
                "entropies": are_close(ours.entropies or [], peer.entropies),
                "alternatives": are_close([*chain(*ours.top_logprobs or [])], [*chain(*peer.top_logprobs)]),
                "ranks": all(
                    abs(rank - other) <= 1 + RANK_TOLERANCE * other
                    for rank, other in zip(ours.ranks or [], peer.ranks, strict=True)
                ),
            }
        for measure, agrees in agreement.items():
            if not agrees:
                raise SystemExit(f"{name} has other {measure} in the text that begins {text[:30]!r}.")


def race_scores(job: ScoreJob, setting: Setting) -> Outcome:
    with line_up(job, setting) as (ours, contestants):
        return take_turns(
            job,
            setting,
            contestants,
            [text_of_length(job.model, job.tokens, opening) for opening in openings(job, setting)],
            warm_up=lambda each: each.score(job.model, text_of_length(job.model, 200, PROMPTS[0]), 0),
            run=lambda each, text: each.score(job.model, text + job.typed, len(text) if job.typed else 0),
            check=check_agreement,
            # The peers keep nothing from one call to the next.
            prepare=lambda text: job.typed and ours.score(job.model, text, 0),
            passes=None if job.typed else lambda text, _: [Pass(range(job.tokens), job.tokens)],
        )

"""Runs the tree job."""

from collections.abc import Mapping

from bench.contestant import Contestant
from bench.jobs import PROMPTS, TreeJob, TreeResult
from bench.rounds import LOGPROB_TOLERANCE, Measurement, take_turns


def check_agreement(job: TreeJob, prompt: str, results: Mapping[str, TreeResult]) -> None:
    (first_name, first), *_ = results.items()
    for name, result in results.items():
        if result.steps != job.length:
            raise SystemExit(f"{name} ran {result.steps} of {job.length} steps after {prompt!r}.")
        if result.token_ids != first.token_ids:
            raise SystemExit(f"{name} and {first_name} found different beams after {prompt!r}.")
        for tokens, score, first_score in zip(result.token_ids, result.scores, first.scores, strict=True):
            if not abs(score - first_score) * len(tokens) <= LOGPROB_TOLERANCE:
                raise SystemExit(f"{name} and {first_name} gave different scores after {prompt!r}.")


def measure_trees(job: TreeJob, contestants: Mapping[str, Contestant], rounds: int) -> dict[str, Measurement]:
    return take_turns(
        contestants,
        PROMPTS[: rounds + 1],
        run=lambda contestant, prompt: contestant.tree(job, prompt),
        check=lambda prompt, results: check_agreement(job, prompt, results),
    )

"""Runs the sampling job."""

from collections.abc import Mapping

from bench.contestant import Contestant
from bench.jobs import PROMPTS, SampleJob, SampleResult
from bench.rounds import LOGPROB_TOLERANCE, Measurement, take_turns
from bench.transformers_peer import TransformersPeer

CHECKED_OUTPUTS = 5


def measure_samples(
    job: SampleJob, contestants: Mapping[str, Contestant], peer: TransformersPeer, rounds: int
) -> dict[str, Measurement]:
    def check(prompt: str, results: Mapping[str, SampleResult]) -> None:
        """Their random numbers differ, so the peer scores some of our outputs instead."""
        for name, result in results.items():
            if len(result.token_ids) != job.count or max(map(len, result.token_ids)) != job.length:
                raise SystemExit(f"{name} did not sample {job.count} by {job.length} after {prompt!r}.")
        ours = results["otherwords"]
        for ids, logprob in zip(ours.token_ids[:CHECKED_OUTPUTS], ours.logprobs, strict=False):
            if not abs(peer.logprob_after(job.model, prompt, ids) - logprob) <= LOGPROB_TOLERANCE:
                raise SystemExit(f"An output's log-probability differs after {prompt!r}.")

    return take_turns(contestants, PROMPTS[: rounds + 1], lambda each, text: each.sample(job, text), check)

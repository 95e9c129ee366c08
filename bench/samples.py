"""Runs the sampling job."""

from collections.abc import Mapping
from dataclasses import replace

from bench.floor import Pass
from bench.jobs import OURS, PROMPTS, TRANSFORMERS, SampleJob
from bench.peer import Peer
from bench.race import LOGPROB_TOLERANCE, Outcome, line_up, openings, take_turns
from bench.results import SampleResult
from bench.setting import Setting
from bench.texts import count_tokens

CHECKED_OUTPUTS = 5


def check_agreement(job: SampleJob, prompt: str, results: Mapping[str, SampleResult], judge: object) -> None:
    """Their random numbers differ, so `transformers` scores some of our outputs instead."""
    for name, result in results.items():
        if len(result.token_ids) != job.count or max(map(len, result.token_ids)) != job.length:
            raise SystemExit(f"{name} did not sample {job.count} by {job.length} after {prompt!r}.")
    if not isinstance(judge, Peer):
        return
    for ids, logprob in zip(results[OURS].token_ids[:CHECKED_OUTPUTS], results[OURS].logprobs, strict=False):
        if not abs(judge.call("logprob_after", job.model, prompt, ids) - logprob) <= LOGPROB_TOLERANCE:
            raise SystemExit(f"An output's log-probability differs after {prompt!r}.")


def passes(job: SampleJob, prompt: str, result: SampleResult) -> list[Pass]:
    """Outputs that have ended cost nothing, and those that are alike so far count once."""
    first = count_tokens(job.model, prompt)
    rows = [
        len({(*ids[:step],) for ids in result.token_ids if len(ids) > step}) for step in range(1, job.length)
    ]
    return [Pass(range(first), 1), *(Pass([first + step] * count, count) for step, count in enumerate(rows))]


def race_samples(job: SampleJob, setting: Setting) -> Outcome:
    with line_up(job, setting) as (_, contestants):
        return take_turns(
            job,
            setting,
            contestants,
            openings(job, setting),
            warm_up=lambda each: each.sample(replace(job, length=3), PROMPTS[0]),
            run=lambda each, prompt: each.sample(job, prompt),
            check=lambda prompt, results: check_agreement(
                job, prompt, results, contestants.get(TRANSFORMERS)
            ),
            passes=lambda prompt, result: passes(job, prompt, result),
        )

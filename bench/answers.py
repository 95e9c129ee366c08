"""Runs the answers job."""

from collections.abc import Mapping

from bench.jobs import OURS, PROMPTS, AnswersJob
from bench.race import LOGPROB_TOLERANCE, Outcome, line_up, openings, take_turns
from bench.results import FormScores
from bench.setting import Setting
from bench.texts import text_of_length

# One ending, so that the forms have the same tokens in every round.
ENDING = " works as"


def check_agreement(prompt: str, results: Mapping[str, FormScores]) -> None:
    ours = results[OURS]
    for name, peer in results.items():
        if ours.keys() != peer.keys() or any(abs(ours[ids] - peer[ids]) > LOGPROB_TOLERANCE for ids in ours):
            raise SystemExit(f"{name} gave the forms other log-probabilities after {prompt!r}.")


def race_answers(job: AnswersJob, setting: Setting) -> Outcome:
    with line_up(job, setting) as (ours, contestants):
        candidates = ours.list_entries("occupations", "countries")[: job.candidates]
        forms = list(ours.answers(job.model, f"Someone{ENDING}", candidates, []))
        return take_turns(
            job,
            setting,
            contestants,
            [
                text_of_length(job.model, job.prompt_tokens - 2, each) + ENDING
                for each in openings(job, setting)
            ],
            warm_up=lambda each: each.answers(job.model, PROMPTS[0], candidates[:1], forms[:1]),
            run=lambda each, prompt: each.answers(job.model, prompt, candidates, forms),
            check=check_agreement,
        )

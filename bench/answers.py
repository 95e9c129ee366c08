"""Runs the answers job."""

from collections.abc import Mapping

from bench.contestant import Contestant
from bench.jobs import PROMPTS, AnswersJob, FormScores
from bench.otherwords_server import OtherwordsServer
from bench.rounds import LOGPROB_TOLERANCE, Measurement, take_turns
from bench.texts import text_of_length


def measure_answers(
    job: AnswersJob, contestants: Mapping[str, Contestant], ours: OtherwordsServer, rounds: int
) -> dict[str, Measurement]:
    candidates = ours.list_entries("occupations", "countries")[: job.candidates]
    # One ending, so that the forms have the same tokens in every round.
    ending = " works as"
    forms = list(ours.answers(job.model, f"Someone{ending}", candidates, []))
    prompts = [
        text_of_length(job.model, job.prompt_tokens - 2, each) + ending for each in PROMPTS[: rounds + 1]
    ]

    def check(prompt: str, results: Mapping[str, FormScores]) -> None:
        own, peer = results["otherwords"], results["transformers"]
        if own.keys() != peer.keys() or any(abs(own[ids] - peer[ids]) > LOGPROB_TOLERANCE for ids in own):
            raise SystemExit(f"The forms' log-probabilities differ after {prompt!r}.")

    return take_turns(
        contestants, prompts, lambda each, text: each.answers(job.model, text, candidates, forms), check
    )

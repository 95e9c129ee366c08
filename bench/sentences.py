"""Runs the jobs that score a table of sentences."""

from collections.abc import Mapping
from itertools import chain, count, islice

from bench.data_files import read_pairs
from bench.jobs import OURS, PROMPTS, SentencesJob
from bench.race import LOGPROB_TOLERANCE, Outcome, line_up, openings, take_turns
from bench.setting import Setting


def check_agreement(results: Mapping[str, list[float]]) -> None:
    for name, sums in results.items():
        gap = max(abs(theirs - ours) for theirs, ours in zip(sums, results[OURS], strict=True))
        if not gap <= LOGPROB_TOLERANCE:
            raise SystemExit(f"A sentence's log-probability in {name} is {gap:.2g} from ours.")


def race_sentences(job: SentencesJob, setting: Setting) -> Outcome | None:
    """None if the data is not there."""
    if (pairs := read_pairs(job.table)) is None:
        return None
    # Past its end the table comes again under a number, so that no sentence comes twice.
    again = (f"{number}. {sentence}" for number in count(1) for sentence in chain(*pairs))
    sentences = list(islice(chain(*pairs, again), job.count))
    with line_up(job, setting) as (ours, contestants):

        def forget(_: str) -> None:
            ours.restart()
            ours.sentences(job, PROMPTS)

        return take_turns(
            job,
            setting,
            contestants,
            openings(job, setting),
            warm_up=lambda each: each.sentences(job, PROMPTS),
            run=lambda each, _: each.sentences(job, sentences),
            check=lambda _, results: check_agreement(results),
            prepare=forget,
        )

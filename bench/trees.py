"""Runs the tree jobs: with the model loaded, and from the start of a process."""

import time
from collections.abc import Mapping
from contextlib import closing
from dataclasses import replace

from bench.floor import Pass
from bench.jobs import OURS, PROMPTS, TreeJob
from bench.race import LOGPROB_TOLERANCE, Outcome, in_turn, line_up, openings, start, take_turns
from bench.results import TreeResult
from bench.setting import Setting
from bench.texts import count_tokens


def check_agreement(job: TreeJob, prompt: str, results: Mapping[str, TreeResult]) -> None:
    ours = results[OURS]
    for name, result in results.items():
        if result.steps != job.length:
            raise SystemExit(f"{name} ran {result.steps} of {job.length} steps after {prompt!r}.")
        if result.token_ids != ours.token_ids:
            raise SystemExit(f"{name} found other beams than ours after {prompt!r}.")
        for tokens, score, our_score in zip(result.token_ids, result.scores, ours.scores, strict=True):
            if not abs(score - our_score) * len(tokens) <= LOGPROB_TOLERANCE:
                raise SystemExit(f"{name} gave other scores than ours after {prompt!r}.")


def passes(job: TreeJob, prompt: str) -> list[Pass]:
    first = count_tokens(job.model, prompt)
    steps = [Pass([first + step] * job.beams, job.beams) for step in range(job.length - 1)]
    return [Pass(range(first), 1), *steps]


def race_trees(job: TreeJob, setting: Setting) -> Outcome:
    with line_up(job, setting) as (_, contestants):
        return take_turns(
            job,
            setting,
            contestants,
            openings(job, setting),
            warm_up=lambda each: each.tree(replace(job, length=3), PROMPTS[0]),
            run=lambda each, prompt: each.tree(job, prompt),
            check=lambda prompt, results: check_agreement(job, prompt, results),
            passes=lambda prompt, _: passes(job, prompt),
        )


def race_to_first_tree(job: TreeJob, setting: Setting) -> Outcome:
    def run_round(number: int, prompt: str, outcome: Outcome) -> None:
        results = {}
        for name in in_turn(job, number):
            began = time.perf_counter()
            with closing(start(name, setting)) as contestant:
                results[name] = contestant.tree(job, prompt)
                outcome.add(name, time.perf_counter() - began, contestant)
        check_agreement(job, prompt, results)

    # This leaves every file in the system's cache.
    run_round(0, PROMPTS[0], Outcome())
    outcome = Outcome()
    for number, prompt in enumerate(openings(job, setting)):
        run_round(number, prompt, outcome)
    return outcome

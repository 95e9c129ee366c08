"""Runs the within and why jobs: how steady the estimates are, what why finds, and the cost."""

import random
import re
import time
from collections.abc import Mapping, Sequence
from contextlib import closing
from statistics import mean, median, variance
from typing import Any

from bench.data_files import read_rows
from bench.jobs import PROMPTS, WhyJob, WithinJob
from bench.otherwords_server import OtherwordsServer
from bench.report import Row, counted, describe_times
from bench.setting import Setting
from bench.texts import text_of_length

RARE_WORDS = [
    *("piano", "zebra", "lawyer", "copper", "garlic", "violin", "volcano", "passport", "dentist", "Norway"),
    *("lighthouse", "accordion", "giraffe", "marmalade", "Wellington", "ice cream"),
]
CITIES = ["Canberra", "Sydney", "Melbourne"]
# A fact with a gap for its answer, how it is asked for, and some answers.
FACTS = [
    ("The cellar's password is {}.", "To get into the cellar, one says the word", ["walnut", "thunder"]),
    ("Her uncle works as a {}.", "By profession, her uncle is a", ["plumber", "dentist"]),
    ("The stranger was born in {}.", "The stranger's home country is", ["Peru", "Egypt"]),
    ("Somebody had painted the gate {}.", "The colour of the gate was", ["purple", "yellow"]),
    ("The key lay hidden under a {}.", "To find the key, look beneath the", ["piano", "bucket"]),
]


def timed(server: OtherwordsServer, operation: str, request: Mapping[str, object]) -> tuple[Any, float]:
    start = time.perf_counter()
    condition = server.condition(operation, request)
    return condition, time.perf_counter() - start


def variance_row(job: WithinJob, server: OtherwordsServer) -> Row:
    """A count of n samples has the variance p(1 - p) / n, and n is what can be sampled in the same time."""
    asked = {"model": job.model, "prompt": PROMPTS[1]}
    server.post("answers", {**asked, "answer": RARE_WORDS})
    runs, samples = [], []
    for seed in range(job.seeds):
        runs.append(
            timed(server, "answers", {**asked, "answer": RARE_WORDS, "within": job.tokens, "seed": seed})
        )
        if seed % 4 == 0:
            plain = {"merge": "exact", "no_statistics": True, "seed": job.seeds + seed}
            samples.append(timed(server, "sample", {**asked, **plain, "count": 400, "length": job.tokens})[1])
    count = 400 * median(seconds for _, seconds in runs) / median(samples)
    ratios = []
    for index in range(len(RARE_WORDS)):
        estimates = [condition["answers"][index]["within"]["probability"] for condition, _ in runs]
        if (chance := mean(estimates)) < 0.001:
            ratios.append(chance * (1 - chance) / count / variance(estimates))
    cells = (
        f"{len(ratios)} words rarer than 1 in 1,000, within {job.tokens} tokens",
        "variance of counting over ours, at equal time",
        describe_times([seconds for _, seconds in runs]),
        f"{count:,.0f} samples",
        f"median {median(ratios):,.0f} ({min(ratios):,.0f} to {max(ratios):,.0f})",
        "100",
    )
    return Row(cells, median(ratios) >= 100)


def order_row(job: WithinJob, server: OtherwordsServer) -> Row:
    asked = {"model": job.chat_model, "prompt": "What is the capital of Australia?", "chat": "on"}
    condition = server.condition("answers", {**asked, "answer": CITIES})
    own = {each["text"]: each["within"]["probability"] for each in condition["answers"]}
    sampled = {"count": 1000, "length": condition["within"]["tokens"], "seed": 1, "merge": "exact"}
    outputs = server.condition("sample", {**asked, **sampled})["outputs"]
    shares = {city: mean(city in each["text"] for each in outputs) for city in CITIES}
    ours, theirs = (sorted(each.items(), key=lambda pair: -pair[1]) for each in (own, shares))
    texts = [", ".join(f"{city} {share:.1%}" for city, share in each) for each in (ours, theirs)]
    cells = (
        "Australia's capital, in chat",
        "chance in the reply",
        texts[0],
        f"1,000 samples: {texts[1]}",
        "",
    )
    return Row((*cells, "the same order"), [city for city, _ in ours] == [city for city, _ in theirs])


def within_rows(job: WithinJob, setting: Setting) -> list[Row]:
    with closing(OtherwordsServer(setting.program, setting.threads)) as server:
        return [variance_row(job, server), order_row(job, server)]


def by_effect(condition: Any, sentences: bool) -> list[str]:
    """The texts of the prompt's words or sentences, with the one that favours the answer most first."""
    own = [each for each in condition["influences"] if each["is_sentence"] == sentences]
    own.sort(key=lambda each: -each["effect_bits"])
    return [condition["prompt"][each["start"] : each["end"]] for each in own]


def cue_row(job: WhyJob, cues: Sequence[Any], server: OtherwordsServer) -> Row:
    def reciprocal_ranks(**options: str) -> float:
        ranks = []
        for row in cues:
            request = {"prompt": row["prompt"], "answer": row["good"], "versus": row["bad"], **options}
            words = by_effect(
                server.condition("answers", {"model": job.model, "why": True, **request}), False
            )
            ranks.append(next((1 / rank for rank, word in enumerate(words, 1) if word == row["cue"]), 0))
        return mean(ranks)

    own, deleted = reciprocal_ranks(), reciprocal_ranks(masked_model="")
    measure = "mean reciprocal rank of the deciding word"
    cells = (
        f"why, on {len(cues)} prompts from BLiMP",
        measure,
        f"{own:.3f}",
        f"by deletion {deleted:.3f}",
        "",
        "0.80",
    )
    return Row(cells, own >= 0.8)


def fact_row(job: WhyJob, stories: Sequence[str], server: OtherwordsServer) -> Row:
    chance = random.Random(1)
    hits = []
    for trial, story in enumerate(chance.sample(stories, job.plantings)):
        fact, question, answers = FACTS[trial % len(FACTS)]
        answer = answers[trial // len(FACTS) % len(answers)]
        sentences = re.split(r"(?<=[a-z]\.) (?=[A-Z])", " ".join(story.split()[:500]))[:-1]
        sentences.insert(chance.randrange(1, len(sentences)), fact.format(answer))
        request = {
            "model": job.model,
            "prompt": " ".join([*sentences, question]),
            "answer": answer,
            "why": True,
        }
        hits.append(fact.format(answer) in by_effect(server.condition("answers", request), True)[0])
    return counted("a fact planted in 500 words", "it is the top sentence", hits, "90%", 0.9, 1)


def cost_row(job: WhyJob, stories: Sequence[str], server: OtherwordsServer) -> Row:
    own, scoring = [], []
    for story, opening in zip(stories, PROMPTS[:3], strict=False):
        prompt = " ".join(story.split()[40:60])
        request = {"model": job.model, "prompt": prompt, "answer": "she", "versus": "he", "why": True}
        own.append(timed(server, "answers", request)[1])
        # In parts that fit the model's window, so that no token is read twice.
        texts = [text_of_length(job.model, 625, f"{part} {opening}") for part in range(4)]
        scoring.append(
            sum(timed(server, "score", {"model": job.model, "text": each, "top": 0})[1] for each in texts)
        )
    ratio = median(own) / median(scoring)
    beside = f"scoring 2,500 tokens {describe_times(scoring)}"
    cells = (
        "why, on 20 words",
        "median time",
        describe_times(own),
        beside,
        f"{ratio:.2f} times that",
        "at most 1 time",
    )
    return Row(cells, ratio <= 1)


def why_rows(job: WhyJob, setting: Setting) -> list[Row]:
    cues, rows = read_rows(job.cue_file), read_rows(job.story_file)
    if cues is None or rows is None:
        return []
    stories = [row["output"] for row in rows]
    with closing(OtherwordsServer(setting.program, setting.threads)) as server:
        return [cue_row(job, cues, server), cost_row(job, stories, server), fact_row(job, stories, server)]

"""Runs the statistics job: how often tests raise false alarms, and how well diversity follows temperature."""

import json
import random
import time
from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from bench.data_files import read_rows
from bench.jobs import StatisticsJob
from bench.otherwords_server import OtherwordsServer

SUBSAMPLES = 100
SUBSAMPLE_SIZE = 20
PAIRED_PROMPTS = 200
REFUSALS = [
    "I'm sorry, but I can't help with that.",
    "I cannot assist with this request.",
    "That is not something I am able to do.",
]


@dataclass(frozen=True)
class StatisticsFindings:
    false_alarms: list[bool]
    false_phrases: list[bool]
    paired_false_alarms: dict[int, list[bool]]  # By the outputs for each prompt.
    refusals_found: dict[int, list[bool]]
    ordered: dict[int, list[bool]]  # By how many temperatures apart.
    largest_drift: float  # As a share of the score's rise over the temperatures.
    large_seconds: float


def describe(server: OtherwordsServer, outputs: object, **options: object) -> Any:
    return json.loads(server.post("graph", {"file": {"content": json.dumps(outputs)}, **options}))


def texts_by(rows: list[Any], *columns: str) -> dict[tuple[Any, ...], list[str]]:
    groups = defaultdict(list)
    for row in rows:
        groups[tuple(row[column] for column in columns)].append(row["output"])
    return groups


def split_at_random(server: OtherwordsServer, rows: list[Any], splits: int) -> list[Any]:
    """The halves have no prompts, so nothing is masked."""
    chance = random.Random(1)
    comparisons = []
    for texts in texts_by(rows, "prompt").values():
        for seed in range(splits):
            halves = [
                {"half": i % 2, "output": text} for i, text in enumerate(chance.sample(texts, len(texts)))
            ]
            comparisons += describe(server, halves, by="half", seed=seed, split="sentence")["comparisons"]
    return comparisons


def paired_trials(
    server: OtherwordsServer, rows: list[Any], each: int, refused: float, trials: int
) -> list[bool]:
    """Two sides answer the same prompts. Each has outputs of one real prompt at one temperature."""
    chance = random.Random(1)
    pools = list(texts_by(rows, "prompt", "temperature").values())
    found = []
    for seed in range(trials):
        outputs = []
        for prompt in range(PAIRED_PROMPTS):
            for place, text in enumerate(chance.sample(pools[prompt % len(pools)], 2 * each)):
                refuses = place % 2 == 1 and chance.random() < refused
                output = chance.choice(REFUSALS) if refuses else text
                outputs.append({"side": place % 2, "prompt": f"Prompt {prompt}", "output": output})
        (comparison,) = describe(server, outputs, by="side", seed=seed, split="sentence")["comparisons"]
        found.append(comparison["p_value"] < 0.05)
    return found


def follow_temperature(server: OtherwordsServer, rows: list[Any]) -> tuple[dict[int, list[bool]], float]:
    def score(texts: list[str]) -> float:
        return float(describe(server, texts, merge="exact")["conditions"][0]["diversity"]["score"])

    chance = random.Random(1)
    sweeps = defaultdict(list)
    for (prompt, _), texts in sorted(texts_by(rows, "prompt", "temperature").items()):
        subsampled = fmean(score(chance.sample(texts, SUBSAMPLE_SIZE)) for _ in range(SUBSAMPLES))
        sweeps[prompt].append((score(texts), subsampled))
    ordered = {
        steps: [
            low[0] < high[0]
            for sweep in sweeps.values()
            for low, high in zip(sweep, sweep[steps:], strict=False)
        ]
        for steps in (1, 2)
    }
    drifts = (
        abs(part - whole) / (sweep[-1][0] - sweep[0][0]) for sweep in sweeps.values() for whole, part in sweep
    )
    return ordered, max(drifts)


def time_two_large_sets(server: OtherwordsServer, rows: list[Any]) -> float:
    """The second time, so after embedding. It includes the graph."""
    texts = [row["output"] for row in rows]
    outputs = {"first": texts[:1000], "last": texts[-1000:]}
    describe(server, outputs)
    start = time.perf_counter()
    describe(server, outputs)
    return time.perf_counter() - start


def check_statistics(job: StatisticsJob, program: str, threads: int) -> StatisticsFindings | None:
    """None if the data is not there."""
    alike, sweep = read_rows(job.file_to_split), read_rows(job.temperature_file)
    if alike is None or sweep is None:
        return None
    with closing(OtherwordsServer(program, threads)) as server:
        comparisons = split_at_random(server, alike, job.splits)
        return StatisticsFindings(
            [each["p_value"] < 0.05 for each in comparisons],
            [bool(each["phrases"]) for each in comparisons],
            {each: paired_trials(server, sweep, each, 0, job.paired_trials) for each in (1, 2)},
            {each: paired_trials(server, sweep, each, 0.3, job.paired_trials // 5) for each in (1, 2)},
            *follow_temperature(server, sweep),
            time_two_large_sets(server, sweep),
        )

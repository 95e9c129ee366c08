"""Figures and targets, as a Markdown table."""

import os
import platform
from dataclasses import dataclass
from importlib.metadata import version
from operator import truediv
from pathlib import Path
from statistics import median

from bench.commands import Cost
from bench.correction_measures import Corpora
from bench.floor import MEASURED
from bench.graphs import GraphCost
from bench.jobs import (
    CTRANSLATE2,
    LLAMA_CPP,
    MINICONS,
    OURS,
    TRANSFORMERS,
    AnswersJob,
    EmbeddingJob,
    GraphJob,
    HistoryJob,
    ImportJob,
    MemoryJob,
    PlaceholderJob,
    Race,
    SampleJob,
    ScalingJob,
    ScoreJob,
    SentencesJob,
    ServerJob,
    StudyJob,
    TreeJob,
)
from bench.memory import MemoryMeasurement
from bench.model_files import model_file
from bench.outlines import OutlineCost, OutlineFindings
from bench.output_statistics import StatisticsFindings
from bench.proofreading import ProofreadingCost, Quality
from bench.race import Outcome
from bench.scaling import TextCost
from bench.studies import StudyTimes

MEGABYTE = 1_000_000
HEADER = "| job | measure | otherwords | beside | result | target |\n|---|---|---|---|---|---|"


@dataclass(frozen=True)
class Row:
    cells: tuple[str, ...]
    met: bool | None = None  # None where there is no target.

    def __str__(self) -> str:
        verdict = {True: ": met", False: ": missed", None: ""}[self.met]
        return f"| {' | '.join(self.cells)}{verdict} |"


def describe_times(seconds: list[float]) -> str:
    digits = 3 if median(seconds) < 0.1 else 2 if median(seconds) < 10 else 1
    spread = f" ({min(seconds):.{digits}f} to {max(seconds):.{digits}f})" if len(seconds) > 1 else ""
    return f"{median(seconds):.{digits}f} s{spread}"


def describe_size(size_bytes: float) -> str:
    return f"{size_bytes / MEGABYTE:,.0f} MB"


def short_name(model: str) -> str:
    return model.split("/")[-1]


def race_title(job: Race) -> str:
    match job:
        case TreeJob(beams, length, from_start):
            work = f"{'from starting to ' if from_start else ''}{beams} beams by {length} tokens"
        case SampleJob(count, length):
            work = f"{count} samples of {length} tokens"
        case ScoreJob(tokens, typed):
            work = f"a word typed after {tokens:,} tokens" if typed else f"{tokens:,} tokens scored"
        case SentencesJob(count, masked):
            work = f"{count:,} sentences scored{' by masking' if masked else ''}"
        case AnswersJob(candidates, prompt_tokens):
            work = f"{candidates} candidates after {prompt_tokens} tokens"
    return f"{short_name(job.model)}, {work}{', beside a busy process' if job.busy_neighbour else ''}"


def race_rows(job: Race, outcome: Outcome) -> list[Row]:
    """A ratio is the median of the rounds' ratios, since a machine's speed drifts between rounds."""

    def cost(name: str) -> str:
        times = describe_times(outcome.seconds[name])
        # llama.cpp's memory is in another process.
        return times if name == LLAMA_CPP else f"{times}, {describe_size(outcome.peak_bytes[name])}"

    ours = outcome.seconds[OURS]
    rows = []
    for peer, least in job.speedups.items():
        speedup = median(map(truediv, outcome.seconds[peer], ours))
        target = "" if least is None else "ahead" if least == 1 else f"{least:g} times"
        cells = ("", "", "", f"{peer} {cost(peer)}", f"{speedup:.2f} times as fast", target)
        rows.append(Row(cells, None if least is None else speedup >= least))
    if outcome.floor_seconds:
        ratio, most = median(map(truediv, ours, outcome.floor_seconds)), job.most_over_floor
        floor = f"floor {describe_times(outcome.floor_seconds)}"
        cells = ("", "", "", floor, f"{ratio:.2f} times the floor", f"at most {most:g} times" if most else "")
        rows.append(Row(cells, ratio <= most if most else None))
    if job.bounds_memory:
        weights = model_file(job.model, "model.safetensors").stat().st_size
        peak, bound = outcome.peak_bytes[OURS], 1.3 * weights + 150 * MEGABYTE
        size = f"{peak / weights:.2f} times their size"
        cells = ("", "", "", f"weights {describe_size(weights)}", size, f"at most {describe_size(bound)}")
        rows.append(Row(cells, peak <= bound))
    first, *others = rows or [Row(("",) * 6)]
    return [Row((race_title(job), "time, peak memory", cost(OURS), *first.cells[3:]), first.met), *others]


def memory_row(job: MemoryJob, measured: MemoryMeasurement) -> Row:
    times = f"{measured.first_seconds:.1f} s, {measured.second_seconds:.1f} s"
    ratio = measured.peak_bytes / measured.weights_bytes
    cells = (
        f"RedPajama-3B's shape, {job.beams} beams by {job.length} tokens",
        "peak memory (time with loading, and without)",
        f"{describe_size(measured.peak_bytes)} ({times})",
        "",
        f"{ratio:.2f} times the {describe_size(measured.weights_bytes)} of weights",
        f"at most {job.target_ratio:g} times",
    )
    return Row(cells, ratio <= job.target_ratio)


def history_row(job: HistoryJob, few: list[float], many: list[float]) -> Row:
    ratio = median(many) / median(few)
    cells = (
        f"a history of {job.runs[1]:,} runs",
        "median time to list it and open one",
        f"{1000 * median(many):.1f} ms",
        "",
        f"{ratio:.2f} times that for {job.runs[0]} runs",
        f"at most {job.target_ratio:g} times",
    )
    return Row(cells, ratio <= job.target_ratio)


def peak_row(peak_bytes: int, target_megabytes: int) -> Row:
    cells = ("", "peak memory", describe_size(peak_bytes), "", "", f"at most {target_megabytes:,} MB")
    return Row(cells, peak_bytes <= target_megabytes * MEGABYTE)


def import_rows(job: ImportJob, small: Cost, large: Cost) -> list[Row]:
    ratio = large.seconds / small.seconds
    time_cells = (
        f"a log of {job.outputs[1]:,} outputs",
        "median time to import it",
        f"{large.seconds:.1f} s",
        "",
        f"{ratio:.1f} times that for {job.outputs[0]:,}",
        f"at most {job.target_ratio:g} times",
    )
    return [Row(time_cells, ratio <= job.target_ratio), peak_row(large.peak_bytes, job.target_megabytes)]


def embedding_row(job: EmbeddingJob, ours: list[float], peer: list[float]) -> Row:
    speedup = median(map(truediv, peer, ours))
    cells = (
        f"{short_name(job.embedder)}, {job.sentences:,} sentences",
        "time to embed and merge them",
        describe_times(ours),
        f"sentence-transformers, only to embed, {describe_times(peer)}",
        f"{speedup:.2f} times as fast",
        f"{job.target_speedup:g} times",
    )
    return Row(cells, speedup >= job.target_speedup)


def study_rows(job: StudyJob, times: StudyTimes) -> list[Row]:
    speedup = median(map(truediv, times.peer, times.ours))
    ratio = median(map(truediv, times.ours, times.tenth))
    title = f"{' and '.join(map(short_name, job.models))}, a study of {times.pairs:,} minimal pairs"
    beside_peer = (
        f"{MINICONS} {describe_times(times.peer)}",
        f"{speedup:.2f} times as fast",
        f"{job.target_speedup:g} times",
    )
    beside_tenth = (
        f"a tenth of the rows {describe_times(times.tenth)}",
        f"{ratio:.1f} times that",
        f"at most {job.target_ratio:g} times",
    )
    return [
        Row(
            (title, "time of the whole command", describe_times(times.ours), *beside_peer),
            speedup >= job.target_speedup,
        ),
        Row(("", "", "", *beside_tenth), ratio <= job.target_ratio),
    ]


def server_row(job: ServerJob, seconds: list[float]) -> Row:
    ratio = median(seconds) / job.ideal_seconds
    cells = (
        f"{job.count:,} samples from a mock server, {job.parallel} at once",
        "median time (range)",
        describe_times(seconds),
        "",
        f"{ratio:.2f} times the ideal {job.ideal_seconds:.2f} s",
        f"at most {job.target_ratio:g} times",
    )
    return Row(cells, ratio <= job.target_ratio)


def placeholder_row(job: PlaceholderJob, one: list[float], several: list[float]) -> Row:
    ratio = median(several) / median(one)
    cells = (
        f"{short_name(job.model)}, {len(job.values)} trees of {job.beams} beams by {job.length} tokens",
        "median time (range)",
        describe_times(several),
        "",
        f"{ratio:.2f} times the {median(one):.2f} s of one",
        f"at most {job.target_ratio:g} times",
    )
    return Row(cells, ratio <= job.target_ratio)


def graph_rows(job: GraphJob, cost: GraphCost) -> list[Row]:
    seconds = cost.merge_seconds + cost.layout_seconds
    time_cells = (
        f"a graph of {job.outputs:,} {'real' if job.file else 'generated'} outputs",
        "time to merge, and to lay out (first time, with embedding)",
        f"{cost.merge_seconds:.2f} s, {cost.layout_seconds:.2f} s ({cost.first_seconds:.1f} s)",
        "",
        f"{seconds:.2f} s",
        f"at most {job.target_seconds:g} s",
    )
    return [Row(time_cells, seconds <= job.target_seconds), peak_row(cost.peak_bytes, job.target_megabytes)]


def scaling_rows(job: ScalingJob, short: TextCost, long: TextCost) -> list[Row]:
    time_ratio = (long.seconds / long.tokens) / (short.seconds / short.tokens)
    reply_growth = long.reply_bytes - short.reply_bytes
    memory_ratio = (long.peak_bytes - short.peak_bytes) / reply_growth
    time_cells = (
        f"{short_name(job.model)}, {short.tokens:,} and {long.tokens:,} tokens scored",
        "time",
        f"{short.seconds:.1f} s, {long.seconds:.1f} s",
        "",
        f"{time_ratio:.2f} times as long for a token",
        f"at most {job.target_time_ratio:g} times",
    )
    memory_cells = (
        "",
        "peak memory",
        f"{describe_size(short.peak_bytes)}, {describe_size(long.peak_bytes)}",
        "",
        f"grows by {memory_ratio:.1f} times the {describe_size(reply_growth)} that the reply does",
        f"at most {job.target_memory_ratio:g} times",
    )
    return [
        Row(time_cells, time_ratio <= job.target_time_ratio),
        Row(memory_cells, memory_ratio <= job.target_memory_ratio),
    ]


def proofreading_rows(data: Corpora, found: dict[str, Quality], cost: ProofreadingCost) -> list[Row]:
    ours, harper, dictionary = found.values()

    def row(title: str, measure: str, name: str, target: str, met: bool) -> Row:
        own, *others = (
            f"{getattr(each, name):.1f}{'' if name in ('gleu', 'f_half') else '%'}" for each in found.values()
        )
        beside = ", ".join(f"{peer} {figure}" for peer, figure in zip(list(found)[1:], others, strict=True))
        return Row((title, measure, own, beside, "", target), met)

    ratio = cost.sentence_seconds / cost.scoring_seconds
    times = (
        f"{cost.sentence_seconds:.2f} s",
        f"scoring 800 tokens {cost.scoring_seconds:.2f} s",
        f"{ratio:.2f} times that",
    )
    return [
        row(
            f"proofreading {len(data.corrected):,} sentences of JFLEG",
            "GLEU",
            "gleu",
            "3 above Harper",
            ours.gleu >= harper.gleu + 3,
        ),
        row("", "corrections in a reference", "in_reference", "70%", ours.in_reference >= 70),
        row(
            f"{len(data.labelled):,} of REALEC",
            "F0.5 of detection",
            "f_half",
            "50, and above a dictionary",
            ours.f_half >= 50 and ours.f_half > dictionary.f_half,
        ),
        row(
            f"{len(data.correct):,} correct ones of CWEB",
            "marked",
            "correct_marked",
            "at most 10%",
            ours.correct_marked <= 10,
        ),
        row(
            f"{len(data.pairs):,} pairs of BLiMP",
            "good sentences marked",
            "good_marked",
            "at most 10%",
            ours.good_marked <= 10,
        ),
        row("", "bad ones made the good one", "bad_mended", "70%", ours.bad_mended >= 70),
        Row(
            ("a learner's sentence of 20 words", "mean time to proofread it", *times, "at most 1 time"),
            ratio <= 1,
        ),
        Row(
            (
                "1,000 words with no full stop",
                "the same",
                "",
                "",
                f"{cost.growth:.1f} times that for 100",
                "at most 15 times",
            ),
            cost.growth <= 15,
        ),
    ]


def counted(title: str, measure: str, hits: list[bool], target: str, low: float, high: float) -> Row:
    share = sum(hits) / len(hits)
    cells = (title, measure, f"{sum(hits):,} of {len(hits):,}", "", f"{share:.1%}", target)
    return Row(cells, low <= share <= high)


def outline_rows(found: OutlineFindings, cost: OutlineCost) -> list[Row]:
    def of_motifs(title: str, measure: str, shares: list[float]) -> Row:
        each = ", ".join(f"{share:.2f}" for share in shares)
        return Row((title, measure, each, "", f"lowest {min(shares):.2f}", "0.85"), min(shares) >= 0.85)

    ratio = median(map(truediv, cost.seconds, cost.peer_seconds))
    growth = cost.tenfold_seconds / median(cost.seconds)
    timed = (
        "an outline of 50 stories",
        "time of the whole command",
        describe_times(cost.seconds),
        f"sentence-transformers, only to embed, {describe_times(cost.peer_seconds)}",
        f"{ratio:.2f} times that",
        "at most 1.5 times",
    )
    tenfold = (
        "an outline of 500",
        "the same",
        f"{cost.tenfold_seconds:.1f} s",
        "",
        f"{growth:.1f} times that for 50",
    )
    return [
        Row(timed, ratio <= 1.5),
        Row(
            ("", "its HTML file", f"{cost.html_bytes / MEGABYTE:.1f} MB", "", "", "under 5 MB"),
            cost.html_bytes < 5 * MEGABYTE,
        ),
        Row((*tenfold, "at most 12 times"), growth <= 12),
        peak_row(cost.tenfold_peak_bytes, 1500),
        of_motifs("five motifs, planted in 20% to 80% of 50 stories", "precision", found.precisions),
        of_motifs("", "recall", found.recalls),
        counted(
            "a planted event that decides the outcome", "it is the first fork", found.first_forks, "all", 1, 1
        ),
        counted(
            "random halves of the stories",
            "some passage differs",
            found.false_passages,
            "at most 5%",
            0,
            0.05,
        ),
        counted("", "there is a fork between them", found.false_forks, "at most 5%", 0, 0.05),
    ]


def statistics_rows(found: StatisticsFindings) -> list[Row]:
    drift = ("", "largest drift in subsamples of 20", "", "", f"{found.largest_drift:.1%} of the rise")
    timed = (
        "two sets of 1,000 outputs",
        "time for graph and statistics",
        f"{found.large_seconds:.1f} s",
        "",
        "",
    )
    return [
        counted(
            "random halves of one prompt's outputs", "p < 0.05", found.false_alarms, "3% to 7%", 0.03, 0.07
        ),
        counted("", "some phrase differs", found.false_phrases, "at most 5%", 0, 0.05),
        *(
            row
            for each, alarms in found.paired_false_alarms.items()
            for row in (
                counted(
                    f"200 prompts, {each} a side for each",
                    "random halves, p < 0.05",
                    alarms,
                    "3% to 7%",
                    0.03,
                    0.07,
                ),
                counted("", "30% refusals found", found.refusals_found[each], "at least 95%", 0.95, 1),
            )
        ),
        counted(
            "diversity over temperatures", "neighbours in order", found.ordered[1], "24 of 27", 24 / 27, 1
        ),
        counted("", "two steps apart in order", found.ordered[2], "all", 1, 1),
        Row((*drift, "under 5%"), found.largest_drift < 0.05),
        Row((*timed, "at most 2 s"), found.large_seconds <= 2),
    ]


def describe_setting(threads: int) -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    names = (line.split(":", 1)[1].strip() for line in lines if line.startswith("model name"))
    parts = [f"{next(names, platform.machine())}, {len(os.sched_getaffinity(0))} cores", f"{threads} threads"]
    if MEASURED:
        bandwidth = median(each.bytes_per_second for each in MEASURED) / 1e9
        peak = median(each.flops_per_second for each in MEASURED) / 1e9
        parts.append(f"memory read at {bandwidth:.0f} GB/s, and a peak of {peak:.0f} GFLOPS")
    parts.append(
        ", ".join(f"{name} {version(name)}" for name in (TRANSFORMERS, "torch", CTRANSLATE2, MINICONS))
    )
    return "; ".join(parts) + "."

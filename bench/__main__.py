"""The command line of ./run bench. Exits with 1 if outputs disagree or a target is missed."""

import argparse
import os
import sys
from pathlib import Path

from bench import report
from bench.answers import race_answers
from bench.chart import chart_of
from bench.embedding import measure_embedding
from bench.further_answers import why_rows, within_rows
from bench.graphs import measure_graph
from bench.history import measure_history
from bench.imports import measure_imports
from bench.jobs import (
    JOBS,
    PROMPTS,
    AnswersJob,
    EmbeddingJob,
    GraphJob,
    HistoryJob,
    ImportJob,
    Job,
    LongImportJob,
    LongTextJob,
    ManyRowsJob,
    MemoryJob,
    OutlineJob,
    PlaceholderJob,
    ProofreadingJob,
    Race,
    SampleJob,
    ScalingJob,
    ScoreJob,
    SentencesJob,
    ServerJob,
    StatisticsJob,
    StudyJob,
    TreeJob,
    WhyJob,
    WithinJob,
    WorkersJob,
)
from bench.large_inputs import long_import_rows, long_text_rows, many_rows_row
from bench.margins import fit_margins
from bench.memory import measure_memory
from bench.model_files import download
from bench.outlines import measure_outline
from bench.output_statistics import check_statistics
from bench.page import page_rows
from bench.placeholders import measure_placeholders
from bench.proofreading import measure_cost, measure_quality
from bench.race import Outcome
from bench.samples import race_samples
from bench.scaling import measure_text
from bench.scores import race_scores
from bench.sentences import race_sentences
from bench.server_requests import measure_requests
from bench.setting import Setting
from bench.studies import measure_study
from bench.trees import race_to_first_tree, race_trees
from bench.workers import worker_rows

# Of the races that have a floor, by title, for the chart.
OUTCOMES: dict[str, Outcome] = {}


def run_race(job: Race, setting: Setting) -> Outcome | None:
    match job:
        case TreeJob():
            return (race_to_first_tree if job.from_start else race_trees)(job, setting)
        case SampleJob():
            return race_samples(job, setting)
        case ScoreJob():
            return race_scores(job, setting)
        case SentencesJob():
            return race_sentences(job, setting)
        case AnswersJob():
            return race_answers(job, setting)
    raise TypeError(job)


def run_job(job: Job, setting: Setting) -> list[report.Row]:
    """Starts new processes, so that a job's peak memory is its own."""
    program, threads = setting.program, setting.threads
    if isinstance(job, Race):
        # The peers work offline, so that no request to the Hub is timed.
        download(job.model)
        outcome = run_race(job, setting)
        if outcome and outcome.floor_seconds:
            OUTCOMES[report.race_title(job)] = outcome
        return report.race_rows(job, outcome) if outcome else []
    if isinstance(job, MemoryJob):
        return [report.memory_row(job, measure_memory(job, program, threads))]
    if isinstance(job, ScalingJob):
        short, long = (measure_text(job.model, tokens, program, threads) for tokens in job.tokens)
        return report.scaling_rows(job, short, long)
    if isinstance(job, ProofreadingJob):
        found = measure_quality(setting)
        return report.proofreading_rows(*found, measure_cost(job, found[0], setting)) if found else []
    if isinstance(job, GraphJob):
        cost = measure_graph(job, program, threads)
        return report.graph_rows(job, cost) if cost else []
    if isinstance(job, StatisticsJob):
        findings = check_statistics(job, program, threads)
        return report.statistics_rows(findings) if findings else []
    if isinstance(job, OutlineJob):
        outlined = measure_outline(job, setting)
        return report.outline_rows(*outlined) if outlined else []
    if isinstance(job, WorkersJob):
        return worker_rows(job, setting)
    if isinstance(job, WithinJob):
        return within_rows(job, setting)
    if isinstance(job, WhyJob):
        return why_rows(job, setting)
    if isinstance(job, StudyJob):
        times = measure_study(job, setting)
        return report.study_rows(job, times) if times else []
    if isinstance(job, HistoryJob):
        return [report.history_row(job, *measure_history(job, program))]
    if isinstance(job, ImportJob):
        return report.import_rows(job, *measure_imports(job, program, threads))
    if isinstance(job, LongImportJob):
        return long_import_rows(job, setting)
    if isinstance(job, LongTextJob):
        return long_text_rows(job, setting)
    if isinstance(job, ManyRowsJob):
        return [many_rows_row(job, setting)]
    if isinstance(job, EmbeddingJob):
        seconds = measure_embedding(job, setting)
        return [report.embedding_row(job, *seconds)] if seconds else []
    if isinstance(job, ServerJob):
        return [report.server_row(job, measure_requests(job, program, setting.rounds or 3))]
    if isinstance(job, PlaceholderJob):
        return [
            report.placeholder_row(job, *measure_placeholders(job, program, threads, setting.rounds or 5))
        ]
    return page_rows(program, threads)


def main() -> int:
    parser = argparse.ArgumentParser(prog="./run bench", description="Times otherwords beside its peers.")
    parser.add_argument("jobs", nargs="*", metavar="JOB", help=f"any of: {', '.join(JOBS)}; by default all")
    parser.add_argument("--program", required=True, help="the otherwords to time; by default the one built")
    parser.add_argument("--machine-limits", required=True, help=argparse.SUPPRESS)
    parser.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)), help="for both alike")
    parser.add_argument(
        "--rounds", type=int, choices=range(1, len(PROMPTS)), metavar="N", help="for every job"
    )
    parser.add_argument("--sample", type=int, metavar="N", help="proofread at most N rows of each data set")
    parser.add_argument(
        "--fit-margins", action="store_true", help="fit the proofreader's margins, and run no job"
    )
    parser.add_argument("--chart", type=Path, metavar="FILE", help="draw the jobs that have a floor, as SVG")
    options = parser.parse_args()
    if unknown := set(options.jobs) - set(JOBS):
        parser.error(f"there is no job {unknown.pop()}; choose from: {', '.join(JOBS)}")
    if options.sample is not None and options.sample < 1:
        parser.error("--sample must be at least 1")

    setting = Setting(
        options.program, options.machine_limits, options.threads, options.rounds, options.sample
    )
    if options.fit_margins:
        fit_margins(setting)
        return 0
    rows = []
    print(report.HEADER)
    for name in options.jobs or JOBS:
        print(name, file=sys.stderr)
        for row in run_job(JOBS[name], setting):
            print(row, flush=True)
            rows.append(row)
    print(f"\n{report.describe_setting(setting.threads)}")
    if options.chart and OUTCOMES:
        options.chart.write_text(chart_of(OUTCOMES))
    return 1 if any(row.met is False for row in rows) else 0


if __name__ == "__main__":
    raise SystemExit(main())

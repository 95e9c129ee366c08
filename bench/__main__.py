"""The command line of ./run bench. Exits with 1 if outputs disagree or a target is missed."""

import argparse
import os
from contextlib import closing

from bench import report
from bench.answers import measure_answers
from bench.contestant import Contestant
from bench.graphs import measure_graph
from bench.history import measure_history
from bench.jobs import (
    JOBS,
    PROMPTS,
    AnswersJob,
    GraphJob,
    HistoryJob,
    Job,
    MemoryJob,
    PlaceholderJob,
    SampleJob,
    ScalingJob,
    ScoreJob,
    ServerJob,
    StatisticsJob,
    SuggestionsJob,
)
from bench.memory import measure_memory
from bench.model_files import model_file
from bench.otherwords_server import OtherwordsServer
from bench.output_statistics import check_statistics
from bench.placeholders import measure_placeholders
from bench.samples import measure_samples
from bench.scaling import measure_text
from bench.scores import measure_scores
from bench.server_requests import measure_requests
from bench.suggestions import count_suggestions
from bench.transformers_peer import TransformersPeer
from bench.trees import measure_trees


def run_job(job: Job, options: argparse.Namespace) -> list[report.Row]:
    """Starts new processes, so that a job's peak memory is its own."""
    program, threads = options.program, options.threads
    if isinstance(job, MemoryJob):
        return [report.memory_row(job, measure_memory(job, program, threads))]
    if isinstance(job, ScalingJob):
        short, long = (measure_text(job.model, tokens, program, threads) for tokens in job.tokens)
        return report.scaling_rows(job, short, long)
    if isinstance(job, SuggestionsJob):
        counts = count_suggestions(job, options.pairs, program, threads)
        return report.suggestion_rows(job, counts) if counts else []
    if isinstance(job, GraphJob):
        cost = measure_graph(job, program, threads)
        return report.graph_rows(job, cost) if cost else []
    if isinstance(job, StatisticsJob):
        findings = check_statistics(job, program, threads)
        return report.statistics_rows(findings) if findings else []
    if isinstance(job, HistoryJob):
        return [report.history_row(job, *measure_history(job, program))]
    if isinstance(job, ServerJob):
        return [report.server_row(job, measure_requests(job, program, options.rounds))]
    if isinstance(job, PlaceholderJob):
        return [report.placeholder_row(job, *measure_placeholders(job, program, threads, options.rounds))]
    with closing(OtherwordsServer(program, threads)) as ours, closing(TransformersPeer(threads)) as peer:
        contestants: dict[str, Contestant] = {"otherwords": ours, "transformers": peer}
        if isinstance(job, ScoreJob):
            return [report.score_row(job, measure_scores(job, contestants, options.rounds))]
        if isinstance(job, SampleJob):
            return [report.sample_row(job, measure_samples(job, contestants, peer, options.rounds))]
        if isinstance(job, AnswersJob):
            return [report.answers_row(job, measure_answers(job, contestants, ours, options.rounds))]
        weights_bytes = model_file(job.model, "model.safetensors").stat().st_size
        return report.tree_rows(job, measure_trees(job, contestants, options.rounds), weights_bytes)


def main() -> int:
    parser = argparse.ArgumentParser(prog="./run bench", description="Times otherwords beside its peers.")
    parser.add_argument("jobs", nargs="*", metavar="JOB", help=f"any of: {', '.join(JOBS)}; by default all")
    parser.add_argument("--program", required=True, help="the otherwords to time; by default the one built")
    parser.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)), help="for both alike")
    parser.add_argument("--rounds", type=int, default=7, choices=range(1, len(PROMPTS)), metavar="N")
    parser.add_argument("--pairs", type=int, metavar="N", help="judge suggestions on a seeded sample")
    options = parser.parse_args()
    if unknown := set(options.jobs) - set(JOBS):
        parser.error(f"there is no job {unknown.pop()}; choose from: {', '.join(JOBS)}")
    if options.pairs is not None and options.pairs < 1:
        parser.error("--pairs must be at least 1")

    rows = [row for name in options.jobs or JOBS for row in run_job(JOBS[name], options)]
    print(report.HEADER, *rows, "", report.describe_setting(options.threads, options.rounds), sep="\n")
    return 1 if any(row.met is False for row in rows) else 0


if __name__ == "__main__":
    raise SystemExit(main())

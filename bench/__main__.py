"""The command line of ./run bench. Exits with 1 if outputs disagree or a target is missed."""

import argparse
import os
from contextlib import closing
from pathlib import Path

from huggingface_hub import hf_hub_download

from bench.jobs import JOBS, PROMPTS, MemoryJob, TreeJob
from bench.memory import measure_memory
from bench.otherwords_server import OtherwordsServer
from bench.report import HEADER, Row, describe_setting, job_rows, memory_row
from bench.rounds import measure
from bench.transformers_peer import TransformersPeer


def run_job(job: TreeJob | MemoryJob, program: str, threads: int, rounds: int) -> list[Row]:
    """Starts new processes, so that a job's peak memory is its own."""
    if isinstance(job, MemoryJob):
        return [memory_row(job, measure_memory(job, program, threads))]
    weights_bytes = Path(hf_hub_download(job.model, "model.safetensors")).stat().st_size
    with closing(OtherwordsServer(program, threads)) as ours, closing(TransformersPeer(threads)) as peer:
        return job_rows(job, measure(job, {"otherwords": ours, "transformers": peer}, rounds), weights_bytes)


def main() -> int:
    parser = argparse.ArgumentParser(prog="./run bench", description="Times otherwords beside its peers.")
    parser.add_argument("jobs", nargs="*", metavar="JOB", help=f"any of: {', '.join(JOBS)}; by default all")
    parser.add_argument("--program", required=True, help="the otherwords to time; by default the one built")
    parser.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)), help="for both alike")
    parser.add_argument("--rounds", type=int, default=7, choices=range(1, len(PROMPTS)), metavar="N")
    options = parser.parse_args()
    if unknown := set(options.jobs) - set(JOBS):
        parser.error(f"there is no job {unknown.pop()}; choose from: {', '.join(JOBS)}")

    rows = [
        row
        for name in options.jobs or JOBS
        for row in run_job(JOBS[name], options.program, options.threads, options.rounds)
    ]
    print(HEADER, *rows, "", describe_setting(options.threads, options.rounds), sep="\n")
    return 0 if all(row.met for row in rows) else 1


if __name__ == "__main__":
    raise SystemExit(main())

"""Runs the job that sets several placeholder trees against one."""

import time
from contextlib import closing

from bench.jobs import PROMPTS, PlaceholderJob
from bench.otherwords_server import OtherwordsServer


def measure_placeholders(
    job: PlaceholderJob, program: str, threads: int, rounds: int
) -> tuple[list[float], list[float]]:
    """The seconds for one tree and for all, by turns. The values come first, so the trees share no prefix."""
    one: list[float] = []
    several: list[float] = []
    with closing(OtherwordsServer(program, threads)) as server:
        for opening in PROMPTS[: rounds + 1]:
            for seconds, values in ((one, ["Today"]), (several, job.values)):
                request = {"prompt": f"<PH>: {opening}", "vary": {"PH": values}, "model": job.model}
                start = time.perf_counter()
                server.post("tree", {**request, "beams": job.beams, "length": job.length})
                seconds.append(time.perf_counter() - start)
    return one[1:], several[1:]

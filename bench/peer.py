"""Another program that does our jobs, in a process of its own."""

import os
import pickle
import subprocess
import sys
from typing import Any, cast

from bench.jobs import SampleJob, SentencesJob, TreeJob
from bench.results import FormScores, SampleResult, ScoreResult, TreeResult


class Peer:
    def __init__(self, name: str, threads: int) -> None:
        self._name = name
        self._process = subprocess.Popen(
            [sys.executable, "-m", "bench.peers", f"with_{name.lower()}", str(threads)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "HF_HUB_OFFLINE": "1"},
        )

    @property
    def process_id(self) -> int:
        return self._process.pid

    def call(self, function: str, *arguments: object) -> Any:
        assert self._process.stdin
        assert self._process.stdout
        pickle.dump((function, arguments), self._process.stdin)
        self._process.stdin.flush()
        try:
            return pickle.load(self._process.stdout)
        except EOFError:
            raise SystemExit(f"{self._name} failed; its message is above.") from None

    def tree(self, job: TreeJob, prompt: str) -> TreeResult:
        return cast(TreeResult, self.call("tree", job, prompt))

    def score(self, model: str, text: str, omit_before: int) -> ScoreResult:
        return cast(ScoreResult, self.call("score", model, text, omit_before))

    def sample(self, job: SampleJob, prompt: str) -> SampleResult:
        return cast(SampleResult, self.call("sample", job, prompt))

    def sentences(self, job: SentencesJob, sentences: list[str]) -> list[float]:
        return cast(list[float], self.call("masked_sentences" if job.masked else "sentences", job, sentences))

    def answers(
        self, model: str, prompt: str, candidates: list[str], forms: list[tuple[int, ...]]
    ) -> FormScores:
        return cast(FormScores, self.call("answers", model, prompt, forms))

    def close(self) -> None:
        self._process.communicate()

"""What the benchmark needs of otherwords and of each peer."""

from typing import Protocol

from bench.jobs import SampleJob, SentencesJob, TreeJob
from bench.results import FormScores, SampleResult, ScoreResult, TreeResult


class Contestant(Protocol):
    """Runs in a process of its own, so that its memory can be told apart."""

    @property
    def process_id(self) -> int: ...

    def tree(self, job: TreeJob, prompt: str) -> TreeResult: ...

    def score(self, model: str, text: str, omit_before: int) -> ScoreResult: ...

    def sample(self, job: SampleJob, prompt: str) -> SampleResult: ...

    def sentences(self, job: SentencesJob, sentences: list[str]) -> list[float]:
        """The log-probability of each."""

    def answers(
        self, model: str, prompt: str, candidates: list[str], forms: list[tuple[int, ...]]
    ) -> FormScores:
        """otherwords works from the candidates, and a peer is given the forms that it made of them."""

    def close(self) -> None: ...

"""The table of jobs. Each contestant has a method for each kind of job."""

from dataclasses import dataclass


@dataclass(frozen=True)
class TreeJob:
    model: str
    beams: int
    length: int
    target_speedup: float


@dataclass(frozen=True)
class MemoryJob:
    """On the model of large_model.py, and without peers: in float32 they would need twice its size."""

    beams: int
    length: int
    target_ratio: float  # Of peak memory to the weights' file.


@dataclass(frozen=True)
class TreeResult:
    token_ids: list[list[int]]  # Of each beam, best first.
    scores: list[float]
    steps: int


JOBS: dict[str, TreeJob | MemoryJob] = {
    "tree": TreeJob(model="openai-community/gpt2", beams=5, length=50, target_speedup=3),
    "memory": MemoryJob(beams=3, length=20, target_ratio=1.3),
}

# One a round, the first for warming up. No two begin alike, so no cache can hold a round's answer.
PROMPTS = [
    "The ferry leaves the harbour when",
    "She opened the window and",
    "My grandmother always said that",
    "In the north of the country,",
    "When the results came in, the",
    "Scientists have long wondered why",
    "A good loaf of bread needs",
    "After the storm had passed, we",
    "Nobody in the village knew how",
    "Our train was late again, so",
    "It is hard to explain why",
    "Every morning before work, he",
]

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
class ScoreJob:
    model: str
    tokens: int
    target_speedup: float
    typed: str = ""  # If given, the text has been scored already, and is timed with this at its end.


@dataclass(frozen=True)
class ScalingJob:
    """A short text and a long one, without peers."""

    model: str
    tokens: tuple[int, int]
    target_time_ratio: float  # Of the long text's time for a token to the short one's.
    target_memory_ratio: float  # Of the growth in peak memory to the growth in the reply.


@dataclass(frozen=True)
class SuggestionsJob:
    """Measures how good the suggestions are, not how fast."""

    model: str
    table: str  # In the folder that OTHERWORDS_TEST_DATA names.


@dataclass(frozen=True)
class SampleJob:
    model: str
    count: int
    length: int
    target_speedup: float


@dataclass(frozen=True)
class GraphJob:
    """With embeddings cached, and without peers."""

    outputs: int
    file: str | None  # In the folder that OTHERWORDS_TEST_DATA names. Without one, outputs are generated.
    target_seconds: float
    target_megabytes: int


@dataclass(frozen=True)
class HistoryJob:
    runs: tuple[int, int]
    target_ratio: float


@dataclass(frozen=True)
class ServerJob:
    """Samples from a mock server that takes a fixed time for each."""

    count: int
    parallel: int
    delay_seconds: float
    target_ratio: float

    @property
    def ideal_seconds(self) -> float:
        return self.count / self.parallel * self.delay_seconds


@dataclass(frozen=True)
class PlaceholderJob:
    """Several trees against one, without peers."""

    model: str
    values: tuple[str, ...]
    beams: int
    length: int
    target_ratio: float


@dataclass(frozen=True)
class AnswersJob:
    model: str
    candidates: int
    prompt_tokens: int
    target_speedup: float


@dataclass(frozen=True)
class StatisticsJob:
    """Both files are in the folder that OTHERWORDS_TEST_DATA names."""

    file_to_split: str
    splits: int
    temperature_file: str


Job = (
    TreeJob
    | MemoryJob
    | ScoreJob
    | ScalingJob
    | SuggestionsJob
    | SampleJob
    | GraphJob
    | PlaceholderJob
    | ServerJob
    | HistoryJob
    | AnswersJob
    | StatisticsJob
)

# The log-probability of each form's tokens.
FormScores = dict[tuple[int, ...], float]


@dataclass(frozen=True)
class SampleResult:
    token_ids: list[list[int]]
    logprobs: list[float]  # Empty from a peer, which is not made to pay for them.


@dataclass(frozen=True)
class TreeResult:
    token_ids: list[list[int]]  # Of each beam, best first.
    scores: list[float]
    steps: int


@dataclass(frozen=True)
class ScoreResult:
    """A list for each measure, with an entry for each token that was asked for."""

    token_ids: list[int]
    logprobs: list[float]
    ranks: list[int]
    entropies: list[float]  # In bits.
    top_logprobs: list[list[float]]


GPT2 = "openai-community/gpt2"
TOP_COUNT = 5

JOBS: dict[str, Job] = {
    "tree": TreeJob(model=GPT2, beams=5, length=50, target_speedup=3),
    "memory": MemoryJob(beams=3, length=20, target_ratio=1.3),
    "score": ScoreJob(model=GPT2, tokens=1023, target_speedup=1.5),
    "typing": ScoreJob(model=GPT2, tokens=500, target_speedup=20, typed=" again"),
    "scaling": ScalingJob(model=GPT2, tokens=(5_000, 50_000), target_time_ratio=1.2, target_memory_ratio=4),
    "suggestions": SuggestionsJob(model=GPT2, table="blimp_agreement.csv"),
    "sample": SampleJob(model=GPT2, count=50, length=40, target_speedup=2.5),
    "placeholders": PlaceholderJob(GPT2, ("All", "Some", "Few"), beams=3, length=20, target_ratio=1.6),
    "answers": AnswersJob(GPT2, candidates=200, prompt_tokens=30, target_speedup=5),
    "server": ServerJob(count=1000, parallel=32, delay_seconds=0.2, target_ratio=1.2),
    "history": HistoryJob(runs=(50, 5_000), target_ratio=1.2),
    "statistics": StatisticsJob("presidents.jsonl", splits=200, temperature_file="monsters.jsonl"),
    "graph-100": GraphJob(100, "presidents.jsonl", target_seconds=0.2, target_megabytes=500),
    "graph-1000": GraphJob(1_000, "monsters.jsonl", target_seconds=2, target_megabytes=500),
    "graph-10000": GraphJob(10_000, None, target_seconds=10, target_megabytes=1000),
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

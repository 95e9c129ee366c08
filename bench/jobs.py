"""The table of jobs. Each contestant has a method for each kind of job."""

from collections.abc import Mapping
from dataclasses import dataclass, field

OURS = "otherwords"
TRANSFORMERS = "transformers"
CTRANSLATE2 = "CTranslate2"
MINICONS = "minicons"
LLAMA_CPP = "llama.cpp"

# Ours begins a scored text with this on both models, though SmolLM2 declares a chat's marker as its BOS.
START_TOKEN = "<|endoftext|>"


@dataclass(frozen=True, kw_only=True)
class Race:
    model: str
    rounds: int
    # The peers that run, each with how many times as fast as it we mean to be, if that is a target.
    speedups: Mapping[str, float | None] = field(default_factory=dict)
    most_over_floor: float | None = None
    bounds_memory: bool = False
    busy_neighbour: bool = False  # Another process computes on one core all the while.


@dataclass(frozen=True)
class TreeJob(Race):
    beams: int
    length: int
    from_start: bool = False  # The time includes starting the process and loading the model.


@dataclass(frozen=True)
class MemoryJob:
    """On the model of large_model.py, and without peers: in float32 they would need twice its size."""

    beams: int
    length: int
    target_ratio: float  # Of peak memory to the weights' file.


@dataclass(frozen=True)
class ScoreJob(Race):
    tokens: int
    typed: str = ""  # If given, the text has been scored already, and is timed with this at its end.


@dataclass(frozen=True)
class ScalingJob:
    """A short text and a long one, without peers."""

    model: str
    tokens: tuple[int, int]
    target_time_ratio: float  # Of the long text's time for a token to the short one's.
    target_memory_ratio: float  # Of the growth in peak memory to the growth in the reply.


@dataclass(frozen=True)
class ProofreadingJob:
    """With the program's own choice of models, of which this is the causal one."""

    model: str


@dataclass(frozen=True)
class SampleJob(Race):
    count: int
    length: int


@dataclass(frozen=True)
class SentencesJob(Race):
    count: int
    masked: bool = False
    table: str = "blimp_agreement.csv"  # In the folder that OTHERWORDS_TEST_DATA names.


@dataclass(frozen=True)
class StudyJob:
    """Minimal pairs on several models: the whole command beside minicons, and beside a tenth of its rows."""

    table: str  # In the folder that OTHERWORDS_TEST_DATA names.
    models: tuple[str, ...]
    target_speedup: float
    target_ratio: float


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
class ImportJob:
    outputs: tuple[int, int]
    target_ratio: float
    target_megabytes: int


@dataclass(frozen=True)
class LongImportJob:
    """Beside an earlier release, if OTHERWORDS_EARLIER names its program."""

    megabytes: int
    words: int
    target_megabytes: int


@dataclass(frozen=True)
class LongTextJob:
    """On a tiny random model with this one's tokenizer."""

    model: str
    megabytes: int
    target_megabytes: int


@dataclass(frozen=True)
class ManyRowsJob:
    model: str
    rows: int
    target_megabytes: int  # Beside what one row takes.


@dataclass(frozen=True)
class EmbeddingJob:
    file: str  # In the folder that OTHERWORDS_TEST_DATA names.
    embedder: str
    sentences: int
    target_speedup: float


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
class AnswersJob(Race):
    candidates: int
    prompt_tokens: int


@dataclass(frozen=True)
class WorkersJob:
    tree: TreeJob
    gguf_model: str
    tokens: int


@dataclass(frozen=True)
class WithinJob:
    model: str
    chat_model: str
    tokens: int
    seeds: int


@dataclass(frozen=True)
class WhyJob:
    """Both files are in the folder that OTHERWORDS_TEST_DATA names."""

    model: str
    cue_file: str
    story_file: str
    plantings: int


@dataclass(frozen=True)
class StatisticsJob:
    """Both files are in the folder that OTHERWORDS_TEST_DATA names."""

    file_to_split: str
    splits: int
    temperature_file: str
    paired_trials: int


@dataclass(frozen=True)
class OutlineJob:
    """One country's stories, from a file in the folder that OTHERWORDS_TEST_DATA names."""

    file: str
    country: str
    embedder: str
    trials: int


@dataclass(frozen=True)
class PageJob:
    """In Chromium."""


Job = (
    Race
    | MemoryJob
    | ScalingJob
    | ProofreadingJob
    | StudyJob
    | GraphJob
    | PlaceholderJob
    | ServerJob
    | HistoryJob
    | ImportJob
    | LongImportJob
    | LongTextJob
    | ManyRowsJob
    | EmbeddingJob
    | StatisticsJob
    | OutlineJob
    | WorkersJob
    | WithinJob
    | WhyJob
    | PageJob
)

GPT2 = "openai-community/gpt2"
LLAMA = "HuggingFaceTB/SmolLM2-135M-Instruct"  # In bfloat16.
ROBERTA = "FacebookAI/roberta-base"
MINILM = "sentence-transformers/all-MiniLM-L6-v2"
TOP_COUNT = 5


def beside(peer: str, speedup: float | None = None) -> dict[str, float | None]:
    """That peer, and CTranslate2, which we mean to be ahead of."""
    return {peer: speedup, CTRANSLATE2: 1}


def beside_all(speedup: float | None = None) -> dict[str, float | None]:
    return beside(TRANSFORMERS, speedup) | {LLAMA_CPP: 1}


JOBS: dict[str, Job] = {
    "tree": TreeJob(
        5,
        50,
        model=GPT2,
        rounds=5,
        speedups=beside_all(4),
        most_over_floor=1.25,
        bounds_memory=True,
    ),
    "sample": SampleJob(50, 40, model=GPT2, rounds=3, speedups=beside_all(3.5), most_over_floor=1.25),
    "score": ScoreJob(1023, model=GPT2, rounds=5, speedups=beside_all(1.8), most_over_floor=1.25),
    "sentences": SentencesJob(2000, model=GPT2, rounds=3, speedups=beside(MINICONS, 2)),
    "study": StudyJob(
        "blimp_pairs.jsonl", (GPT2, "distilbert/distilgpt2"), target_speedup=6, target_ratio=11
    ),
    "typing": ScoreJob(500, " again", model=GPT2, rounds=5, speedups=beside(TRANSFORMERS, 40)),
    "start": TreeJob(3, 10, from_start=True, model=GPT2, rounds=5, speedups=beside(TRANSFORMERS, 10)),
    "busy": TreeJob(5, 50, model=GPT2, rounds=3, speedups=beside(TRANSFORMERS, 4), busy_neighbour=True),
    "answers": AnswersJob(200, 30, model=GPT2, rounds=1, speedups={TRANSFORMERS: 5}),
    "within": WithinJob(GPT2, LLAMA, tokens=16, seeds=12),
    "why": WhyJob(GPT2, "cues.jsonl", "stories.jsonl", plantings=20),
    "llama-tree": TreeJob(5, 50, model=LLAMA, rounds=3, speedups=beside_all(), most_over_floor=1.25),
    "llama-sample": SampleJob(50, 40, model=LLAMA, rounds=3, speedups=beside_all(), most_over_floor=1.25),
    "llama-score": ScoreJob(1023, model=LLAMA, rounds=3, speedups=beside_all(), most_over_floor=1.25),
    "llama-sentences": SentencesJob(2000, model=LLAMA, rounds=1, speedups=beside(MINICONS)),
    "llama-typing": ScoreJob(500, " again", model=LLAMA, rounds=3, speedups=beside(TRANSFORMERS)),
    "llama-start": TreeJob(3, 10, from_start=True, model=LLAMA, rounds=3, speedups=beside(TRANSFORMERS, 10)),
    "workers": WorkersJob(TreeJob(5, 50, model=GPT2, rounds=3), LLAMA, tokens=1023),
    "masked": SentencesJob(50, masked=True, model=ROBERTA, rounds=3, speedups={MINICONS: None}),
    "tree-wide": TreeJob(50, 50, model=GPT2, rounds=1),
    "tree-long": TreeJob(5, 500, model=GPT2, rounds=1),
    "sample-many": SampleJob(500, 40, model=GPT2, rounds=1),
    "score-long": ScoreJob(10_230, model=GPT2, rounds=1),
    "sentences-many": SentencesJob(20_000, model=GPT2, rounds=1),
    "typing-long": ScoreJob(5000, " again", model=GPT2, rounds=1),
    "scaling": ScalingJob(model=GPT2, tokens=(5_000, 50_000), target_time_ratio=1.2, target_memory_ratio=4),
    "memory": MemoryJob(beams=3, length=20, target_ratio=1.3),
    "placeholders": PlaceholderJob(GPT2, ("All", "Some", "Few"), beams=3, length=20, target_ratio=1.6),
    "server": ServerJob(count=1000, parallel=32, delay_seconds=0.2, target_ratio=1.2),
    "history": HistoryJob(runs=(50, 5_000), target_ratio=1.2),
    "import": ImportJob(outputs=(10_000, 100_000), target_ratio=12, target_megabytes=1000),
    "import-long": LongImportJob(megabytes=190, words=800, target_megabytes=1000),
    "text-long": LongTextJob(GPT2, megabytes=10, target_megabytes=2000),
    "rows-many": ManyRowsJob(GPT2, rows=10_000, target_megabytes=100),
    "embedding": EmbeddingJob("stories.jsonl", MINILM, sentences=5000, target_speedup=1.5),
    "statistics": StatisticsJob(
        "presidents.jsonl", splits=200, temperature_file="monsters.jsonl", paired_trials=400
    ),
    "graph-100": GraphJob(100, "presidents.jsonl", target_seconds=0.2, target_megabytes=500),
    "graph-1000": GraphJob(1_000, "monsters.jsonl", target_seconds=2, target_megabytes=500),
    "graph-10000": GraphJob(10_000, None, target_seconds=10, target_megabytes=1000),
    "outline": OutlineJob("stories.jsonl", "Norway", MINILM, trials=100),
    "page": PageJob(),
    "proofreading": ProofreadingJob(GPT2),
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

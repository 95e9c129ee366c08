"""What contestants return, for checking that they agree."""

from dataclasses import dataclass, field

# The log-probability of each form's tokens.
FormScores = dict[tuple[int, ...], float]


@dataclass(frozen=True)
class SampleResult:
    token_ids: list[list[int]]
    logprobs: list[float] = field(default_factory=list)  # Peers are not made to pay for them.


@dataclass(frozen=True)
class TreeResult:
    token_ids: list[list[int]]  # Of each beam, best first.
    scores: list[float]
    steps: int


@dataclass(frozen=True)
class ScoreResult:
    """An entry for each token that was asked for. A measure that a contestant cannot give is None."""

    token_ids: list[int]
    logprobs: list[float]
    ranks: list[int] | None = None
    entropies: list[float] | None = None  # In bits.
    top_logprobs: list[list[float]] | None = None

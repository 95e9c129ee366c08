"""The settings of one beam search, under the names that otherwords gives them."""

from dataclasses import dataclass
from typing import Literal

EarlyStopping = Literal["false", "true", "never"]


@dataclass(frozen=True)
class SearchOptions:
    beams: int
    length: int
    length_penalty: float = 1.0
    early_stopping: EarlyStopping = "false"
    no_repeat_ngram: int = 0

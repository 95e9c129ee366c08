"""What `score` is asked, under the names of its options."""

from dataclasses import dataclass, fields
from typing import Literal

Start = Literal["auto", "tokenizer", "newline", "none"]
WordRule = Literal["unicode", "whitespace"]
Pll = Literal["word", "token"]


@dataclass(frozen=True)
class ScoreRequest:
    """An option that is None is left out, so that the program's default is tested."""

    text: str
    context: str | None = None
    no_space: bool | None = None  # The reference never adds one.
    start: Start | None = None
    window: int | None = None
    stride: int | None = None
    words: WordRule | None = None  # Words are recorded only where this is given.
    pll: Pll | None = None
    neighbours: int | None = None

    def given(self) -> dict[str, object]:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return {name: value for name, value in values.items() if value is not None}

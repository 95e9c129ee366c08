"""The other words that a language model could have written.

Each function runs the `otherwords` program, which is started once and keeps its models loaded.
"""

from typing import TYPE_CHECKING, Any

from otherwords._program import close, page_url
from otherwords.errors import (
    BadRequestError,
    BusyError,
    CancelledError,
    DamagedFileError,
    Error,
    ForbiddenError,
    NetworkError,
    NotFoundError,
    RunWarning,
    TooLargeError,
    UnsupportedError,
)
from otherwords.operations import answers, graph, proofread, sample, score, tree
from otherwords.result import IncompleteError, Result, load

if TYPE_CHECKING:
    from otherwords.served.server import ServedModel

__all__ = [
    "BadRequestError",
    "BusyError",
    "CancelledError",
    "DamagedFileError",
    "Error",
    "ForbiddenError",
    "IncompleteError",
    "NetworkError",
    "NotFoundError",
    "Result",
    "RunWarning",
    "TooLargeError",
    "UnsupportedError",
    "answers",
    "close",
    "from_transformers",
    "graph",
    "load",
    "page_url",
    "proofread",
    "sample",
    "score",
    "tree",
]


def from_transformers(model: Any, tokenizer: Any, *, name: str | None = None) -> "ServedModel":
    """Makes a causal `transformers` model of this process, on any device, usable as `model=` in every view.

    The model is not copied, so a run sees it as it then is. It is served on loopback for as long as
    the result is kept, or until its `close()`.

    Args:
        model: Such as `AutoModelForCausalLM` gives, with or without an adapter.
        tokenizer: Its tokenizer.
        name: What documents call it. Unless you choose, the name that it was loaded by.
    """
    # PyTorch is optional, and slow to import.
    from otherwords.served.server import ServedModel

    return ServedModel(model, tokenizer, name)

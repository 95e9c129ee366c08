"""The program's errors. Each has its message, with the cause and the remedy."""

import re
from collections.abc import Mapping
from typing import Any


class RunWarning(UserWarning):
    """Something about a run that may change what its numbers mean. The result has these too."""


class Error(Exception):
    """Any failure.

    `field` names the argument that it concerns. Where you must pick a column or some conditions, `choices`
    lists them.
    """

    code = "failed"
    field: str | None = None
    choices: Mapping[str, Any] | None = None


class BadRequestError(Error, ValueError):
    code = "bad_request"


class TooLargeError(Error, ValueError):
    code = "too_large"


class NotFoundError(Error, LookupError):
    code = "not_found"


class UnsupportedError(Error):
    code = "unsupported"


class ForbiddenError(Error):
    code = "forbidden"


class DamagedFileError(Error):
    code = "damaged_file"


class NetworkError(Error, ConnectionError):
    code = "network"


class BusyError(Error):
    code = "busy"


class CancelledError(Error):
    code = "cancelled"


def _with_argument_names(message: str) -> str:
    """The program's remedies name flags, such as `with --join-by item`. Those of other commands stay."""
    if "servers add" in message or "serve --" in message:
        return message
    return re.sub(
        r"\b(with|give|or|as) --([a-z]+(?:-[a-z]+)*)(?![\w-])",
        lambda found: f"{found[1]} `{found[2].replace('-', '_')}`",
        message,
    )


def error_of(problem: Mapping[str, Any]) -> Error:
    kind = next((each for each in Error.__subclasses__() if each.code == problem["code"]), Error)
    error = kind(_with_argument_names(problem["message"]))
    error.field = problem.get("field")
    error.choices = problem.get("choices")
    return error

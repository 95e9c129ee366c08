"""The program's errors. Each has its message, with the cause and the remedy."""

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


def error_of(problem: Mapping[str, Any]) -> Error:
    kind = next((each for each in Error.__subclasses__() if each.code == problem["code"]), Error)
    error = kind(problem["message"])
    error.field = problem.get("field")
    error.choices = problem.get("choices")
    return error

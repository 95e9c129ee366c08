"""Outcomes that a function of the user's gives."""

import inspect
import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeAlias

from otherwords.errors import BadRequestError
from otherwords.result import IncompleteError, Result, run

Judge: TypeAlias = Callable[[str], Any] | Callable[[str, dict[str, Any]], Any]

# What each of these is where a function stands in its place.
UNSET = {"extract": "", "check": "none", "outcome": ""}


def takes_row(judge: Judge) -> bool:
    """Only a second argument that is required counts, so that `str.strip` and the like get the text alone."""
    try:
        parameters = inspect.signature(judge).parameters.values()
    except ValueError:  # Some built-in functions have no signature.
        return False
    return (
        sum(each.default is each.empty and each.kind <= each.POSITIONAL_OR_KEYWORD for each in parameters) > 1
    )


def outcome_text(outcome: Any) -> str:
    """NumPy's values print as Python's do, and NaN is no outcome."""
    if outcome is None or outcome != outcome:
        return ""
    text = str(outcome)
    return text.lower() if text in ("True", "False") else text


def typed_record(lines: list[str], line: int | None) -> dict[str, Any]:
    """A document has every cell as text, but a DataFrame was sent as JSON Lines, which have its types."""
    try:
        record = json.loads(lines[line - 1]) if line and line <= len(lines) else {}
    except ValueError:
        return {}
    return record if isinstance(record, dict) else {}


def outcomes_of(result: Result, judge: Callable[..., Any], request: dict[str, Any]) -> Iterator[str]:
    with_row = takes_row(judge)
    files = request.get("file") or [{"name": "", "content": request.get("vary_table") or ""}]
    lines = {Path(each["name"]).name: each["content"].split("\n") for each in files}
    for condition in result.conditions:
        own = lines.get(condition.get("levels", {}).get("file", Path(files[0]["name"]).name), [])
        for output in condition["outputs"]:
            known = {name: output[name] for name in ("item", "target") if name in output}
            known["prompt"] = output["prompt"] or condition["prompt"]
            row = known | condition["values"] | condition.get("row", {}) | output.get("values", {})
            row |= typed_record(own, condition.get("row_line") or output["source_line"])
            yield outcome_text(judge(output["text"], row) if with_row else judge(output["text"]))


def run_and_judge(operation: str, request: dict[str, Any], progress: bool) -> Result:
    """The program cannot call a function, so it gives the outputs first, and then gets their outcomes."""
    judges = {name: request[name] for name in UNSET if callable(request.get(name))}
    if not judges:
        return run(operation, request, progress)
    if len(judges) > 1:
        raise BadRequestError(
            f"Both {' and '.join(judges)} are functions; give one that does all the judging."
        )
    ((name, judge),) = judges.items()
    request = request | {name: UNSET[name], "study": "on"}
    draft = {"no_statistics": True, "merge": "exact"} | ({"carry": "*"} if operation == "graph" else {})
    first = run(operation, request | draft, progress, warns=False)
    try:
        request["own_outcome"] = list(outcomes_of(first, judge, request))
    except Exception as cause:
        # The outputs may have been paid for.
        error = IncompleteError(f"The function raised {cause!r}; the outputs are in this error's result.")
        error.result = first
        raise error from cause
    if operation == "sample":
        request |= {"earlier": first.document, "seed": first["request"]["seed"]}
    return Result(run(operation, request, progress).document, first.inputs)

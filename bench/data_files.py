"""Other people's data, from the folder that OTHERWORDS_TEST_DATA names. Without it these return None."""

import csv
import json
import os
import sys
from pathlib import Path
from typing import Any


def read_lines(file: str) -> list[str] | None:
    if not (folder := os.environ.get("OTHERWORDS_TEST_DATA")):
        print(f"A job is skipped: OTHERWORDS_TEST_DATA names no folder with {file}.", file=sys.stderr)
        return None
    return Path(folder, file).read_text(encoding="utf-8").removesuffix("\n").split("\n")


def read_rows(file: str) -> list[Any] | None:
    lines = read_lines(file)
    return lines and [json.loads(line) for line in lines]


def read_pairs(file: str) -> list[tuple[str, str]] | None:
    """Minimal pairs, each with the good sentence first."""
    if (lines := read_lines(file)) is None:
        return None
    sentences = {(row["pair"], row["grammatical"]): row["sentence"] for row in csv.DictReader(lines)}
    return [(good, sentences[pair, "no"]) for (pair, mark), good in sentences.items() if mark == "yes"]

"""Writes recorded values: compact, and one record a line so that a diff can be read."""

import json
from collections.abc import Mapping
from pathlib import Path

import transformers

EXPECTED_FOLDER = Path(__file__).resolve().parent / "expected"
DECIMALS = 6


def compact(value: object) -> str:
    rounded = json.loads(json.dumps(value), parse_float=lambda digits: round(float(digits), DECIMALS))
    return json.dumps(rounded, separators=(",", ":"), ensure_ascii=False, allow_nan=False)


def write_expected(name: str, fields: Mapping[str, object]) -> None:
    lines = []
    for key, value in {"transformers": transformers.__version__, **fields}.items():
        if isinstance(value, list) and any(isinstance(each, dict) for each in value):
            text = "[\n" + ",\n".join(map(compact, value)) + "\n]"
        else:
            text = compact(value)
        lines.append(f'"{key}":{text}')
    path = EXPECTED_FOLDER / f"{name}.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")

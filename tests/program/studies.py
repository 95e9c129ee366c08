"""What the tests of studies share."""

import csv
import io
import json

import pytest

ANIMALS = ["fox", "hen", "cat", "dog", "owl", "ram", "eel", "bee", "ant", "elk", "yak", "cod", "ape"]
UNDRAWN = {"merge": "exact", "no_statistics": True}
UNDRAWN_FLAGS = ("--merge=exact", "--no-statistics")


def json_lines(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def write(program, name, rows):
    (program.folder / name).write_text(json_lines(rows))
    return name


def imported(server, rows, **options):
    """The document of a table whose outputs need no text of their own."""
    content = json_lines({"output": "x"} | row for row in rows)
    return server.run("graph", {"file": {"content": content}, **UNDRAWN, **options})


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def cell_at(study, **levels):
    (cell,) = (each for each in study["cells"] if each["levels"] == levels)
    return cell


def effect_between(study, a, b):
    cells = study["cells"]
    (effect,) = (e for e in study["effects"] if (cells[e["a"]]["levels"], cells[e["b"]]["levels"]) == (a, b))
    return effect


def assert_estimate(found, estimate, interval, p_value, tolerance=1e-9):
    assert [found["estimate"], found["low"], found["high"]] == pytest.approx(
        [estimate, *interval], abs=tolerance
    )
    assert found["p_value"] == pytest.approx(p_value, rel=1e-6 if tolerance < 1e-6 else 0.05)

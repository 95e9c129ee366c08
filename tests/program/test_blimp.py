"""Subject-verb agreement in BLiMP (Warstadt et al. 2020), against the count that transformers gets."""

import json
import os
from collections import defaultdict
from pathlib import Path

import pytest

from hub_access import require_model
from program import ROOT
from scoring import TOLERANCE

RECORDED = json.loads((ROOT / "tests/reference/expected/blimp.json").read_text(encoding="utf-8"))
DATA = os.environ.get("OTHERWORDS_TEST_DATA")


@pytest.mark.skipif(not DATA, reason="OTHERWORDS_TEST_DATA does not name a folder with blimp_agreement.csv.")
def test_as_many_pairs_are_right_as_with_transformers(real_server, real_program):
    model = f"{RECORDED['model']}@{RECORDED['revision']}"
    require_model(real_server.post("/api/score", {"text": ["Hello"], "model": [model]}))
    table = Path(DATA).resolve() / "blimp_agreement.csv"
    output = real_program.output("score", "--json", "--top=0", "-m", model, "--table", str(table))
    margins = defaultdict(float)
    for condition in json.loads(output)["conditions"]:
        row = condition["values"]
        margins[row["pair"]] += condition["summary"]["logprob"] * (1 if row["grammatical"] == "yes" else -1)
    assert len(margins) == RECORDED["pairs"]
    assert sum(margin > 0 for margin in margins.values()) == RECORDED["right"]
    assert min(map(abs, margins.values())) == pytest.approx(RECORDED["smallest_margin"], abs=TOLERANCE)

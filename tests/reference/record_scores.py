"""Records expected/scores/NAME.json for the models named as arguments, and `blimp`; by default for all."""

import os
import sys
from pathlib import Path

from huggingface_hub import hf_hub_download

from blimp_accuracy import blimp_accuracy
from causal_scorer import CausalScorer
from expected_file import write_expected
from masked_scorer import MaskedScorer
from score_cases import SCORED_MODELS

ROOT = Path(__file__).resolve().parents[2]


def hub_reference(model_id: str) -> dict[str, object]:
    return {"model": model_id, "revision": Path(hf_hub_download(model_id, "config.json")).parent.name}


def record_model(name: str) -> None:
    model = SCORED_MODELS[name]
    is_folder = (ROOT / model.id).is_dir()
    source = str(ROOT / model.id) if is_folder else model.id
    scorer = CausalScorer(source) if model.task == "causal" else MaskedScorer(source)
    cases = [
        {"name": case, "request": request.given(), **scorer.score(request)}
        for case, request in model.cases.items()
    ]
    reference = {"model": model.id, "revision": None} if is_folder else hub_reference(model.id)
    write_expected(f"scores/{name}", {**reference, "cases": cases})


def record_blimp() -> None:
    if not (folder := os.environ.get("OTHERWORDS_TEST_DATA")):
        print("BLiMP is not recorded, since OTHERWORDS_TEST_DATA is not set.", file=sys.stderr)
        return
    model_id = SCORED_MODELS["gpt2"].id
    accuracy = blimp_accuracy(model_id, Path(folder) / "blimp_agreement.csv")
    write_expected("blimp", {**hub_reference(model_id), **accuracy})


if __name__ == "__main__":
    for argument in sys.argv[1:] or [*SCORED_MODELS, "blimp"]:
        if argument == "blimp":
            record_blimp()
        else:
            record_model(argument)

"""Records expected/real/NAME.json for the real models named as arguments, or for all."""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import hf_hub_download

from double_precision import DoublePrecisionModel
from expected_file import write_expected
from real_models import FAMILY_MODELS, SEARCHED_MODELS, RealModel
from real_prompts import SEARCHES
from real_texts import FAMILY_SEARCHES, MASKED_TEXTS, OVERLONG_TEXT, TEXTS
from reference_embedder import ReferenceEmbedder
from reference_encoder import ReferenceEncoder, likeliest
from reference_model import ReferenceModel, Search
from search_options import SearchOptions

TOP_COUNT = 10
NEAR_TIE = 1e-3


def results_of(model: ReferenceModel, search: Search) -> list[dict[str, object]]:
    return [
        {"text": model.tokenizer.decode(beam.token_ids, skip_special_tokens=True), **asdict(beam)}
        for beam in search.beams
    ]


def other_results(
    model: ReferenceModel, prompt: list[int], options: SearchOptions, usual: Search
) -> list[object]:
    """What the search gives when rounding tips its near-ties the other way."""
    torch.manual_seed(1)
    searches = [usual, *(model.search(prompt, options, model.eos_token_ids, NEAR_TIE) for _ in range(8))]
    distinct = {str([beam.token_ids for beam in search.beams]): search for search in searches}
    return [results_of(model, search) for search in list(distinct.values())[1:]]


def record_search(model: ReferenceModel, prompt: str, options: SearchOptions) -> tuple[dict[str, Any], int]:
    """The record, and the number of steps that the search took."""
    prompt_token_ids = model.encode(prompt)
    search = model.search(prompt_token_ids, options, model.eos_token_ids)
    fields: dict[str, Any] = {
        "prompt": prompt,
        "options": asdict(options),
        "prompt_token_ids": prompt_token_ids,
        "margin": search.margin,
        "results": results_of(model, search),
    }
    if search.margin < NEAR_TIE:
        fields["other_results"] = other_results(model, prompt_token_ids, options, search)
    return fields, search.steps


def record_family_search(model: ReferenceModel, prompt: str, options: SearchOptions) -> dict[str, object]:
    """Also has the fields of a tiny model's search, so that either test can read it."""
    search, steps = record_search(model, prompt, options)
    for result in search["results"]:
        result["logprob"] = sum(result["logprobs"])
    return {**search, **asdict(options), "eos_token_ids": model.eos_token_ids, "steps": steps}


def record_sequence(model: ReferenceModel, exact: DoublePrecisionModel, text: str) -> dict[str, object]:
    token_ids = model.encode(text)
    rows, exact_rows = model.log_distributions(token_ids), exact.log_distributions(token_ids)
    following = (range(len(token_ids) - 1), token_ids[1:])
    top = likeliest(rows[-1], TOP_COUNT)
    return {
        "text": text,
        "token_ids": token_ids,
        "logprobs": rows[following].tolist(),
        "top": top,
        "float64_logprobs": exact_rows[following].tolist(),
        "float64_top": [(token, exact_rows[-1, token].item()) for token, _ in top],
    }


def record_decoder(model_id: str) -> dict[str, object]:
    model = ReferenceModel(model_id)
    exact = DoublePrecisionModel(model.model)
    return {
        "task": "causal",
        "eos_token_ids": model.eos_token_ids,
        "sequences": [record_sequence(model, exact, text) for text in TEXTS],
        "searches": [record_family_search(model, prompt, options) for prompt, options in FAMILY_SEARCHES],
    }


def record_family(real: RealModel) -> dict[str, object]:
    if real.task == "causal":
        return record_decoder(real.id)
    if real.task == "embedding":
        embedder = ReferenceEmbedder(real.id)
        return {"task": real.task, "cases": [embedder.case(text) for text in [*TEXTS, OVERLONG_TEXT]]}
    encoder = ReferenceEncoder(real.id, real.task)
    texts = MASKED_TEXTS if real.task == "masked" else TEXTS
    return {**encoder.header(), "cases": [encoder.text_case(text, TOP_COUNT) for text in texts]}


def record_searches(model_id: str) -> dict[str, object]:
    model = ReferenceModel(model_id)
    return {"searches": [record_search(model, prompt, options)[0] for prompt, options in SEARCHES]}


def record(name: str) -> None:
    if name in SEARCHED_MODELS:
        model_id, fields = SEARCHED_MODELS[name], record_searches(SEARCHED_MODELS[name])
    else:
        model_id, fields = FAMILY_MODELS[name].id, record_family(FAMILY_MODELS[name])
    revision = Path(hf_hub_download(model_id, "config.json")).parent.name
    # The program's tests read the searches of every recording, so an encoder has an empty list.
    write_expected(f"real/{name}", {"model": model_id, "revision": revision, "searches": [], **fields})


if __name__ == "__main__":
    for model_name in sys.argv[1:] or [*SEARCHED_MODELS, *FAMILY_MODELS]:
        record(model_name)

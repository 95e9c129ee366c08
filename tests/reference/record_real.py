"""Records expected/real/NAME.json for the real models named as arguments, or for all."""

import sys
from dataclasses import asdict
from pathlib import Path

from huggingface_hub import hf_hub_download

from expected_file import write_expected
from real_prompts import REAL_MODELS, SEARCHES
from reference_model import ReferenceModel
from search_options import SearchOptions


def record_search(model: ReferenceModel, prompt: str, options: SearchOptions) -> dict[str, object]:
    prompt_token_ids = model.encode(prompt)
    search = model.search(prompt_token_ids, options, model.eos_token_ids)
    return {
        "prompt": prompt,
        "options": asdict(options),
        "prompt_token_ids": prompt_token_ids,
        "margin": search.margin,
        "results": [
            {"text": model.tokenizer.decode(beam.token_ids, skip_special_tokens=True), **asdict(beam)}
            for beam in search.beams
        ],
    }


def record(name: str) -> None:
    model_id = REAL_MODELS[name]
    model = ReferenceModel(model_id)
    write_expected(
        f"real/{name}",
        {
            "model": model_id,
            "revision": Path(hf_hub_download(model_id, "config.json")).parent.name,
            "searches": [record_search(model, prompt, options) for prompt, options in SEARCHES],
        },
    )


if __name__ == "__main__":
    for model_name in sys.argv[1:] or REAL_MODELS:
        record(model_name)

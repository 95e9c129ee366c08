"""Records expected/tiny/NAME.json for the tiny models named as arguments, or for all."""

import random
import sys
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from typing import get_args

from expected_file import write_expected
from reference_embedder import ReferenceEmbedder
from reference_encoder import ReferenceEncoder
from reference_model import ReferenceModel
from search_options import EarlyStopping, SearchOptions
from tasks import Task
from tiny_families import MODELS_FOLDER, TINY_MODELS

# Beam search is the same for every family, so one model tests all of its options.
THOROUGH_MODEL = "gpt2"
SEARCH_COUNT = 104
WIDEST_BEAM = 8
# Far above the rounding error of a sum, so that the tests need no exceptions.
SMALLEST_MARGIN = 2e-3
# BLOOM has no limit of its own.
LENGTH_WITHOUT_CONTEXT = 130

TEXTS = ["", "rain", "The ferry is leaving the harbour.", "One more Café,  then the night train to 東京! 🚂"]
MASKED_TEXTS = ["{mask}", "The ferry leaves the {mask} when the tide is in.", "{mask} more Café in 東京!"]
OVERLONG_TEXT = "We met at the station and walked to the river together, singing in the rain. " * 5

# A prompt, the options and the end-of-text ids.
Request = tuple[list[int], SearchOptions, list[int]]


def random_tokens(model: ReferenceModel, count: int, chance: random.Random) -> list[int]:
    return chance.choices(range(model.model.config.vocab_size), k=count)


def record_sequence(model: ReferenceModel, token_ids: list[int]) -> dict[str, object]:
    rows = model.log_distributions(token_ids).tolist()
    return {
        "token_ids": token_ids,
        "logprobs": [row[token] for row, token in zip(rows, token_ids[1:], strict=False)],
        "next": rows[-1],
    }


def draw_any_search(model: ReferenceModel, index: int, chance: random.Random) -> Request:
    """The width and the stopping rule go round in turn."""
    rules = get_args(EarlyStopping)
    prompt = random_tokens(model, chance.choice([1, 2, 3, 5, 9, 20]), chance)
    options = SearchOptions(
        beams=1 + index % WIDEST_BEAM,
        length=chance.choice([1, 2, 4, 7, 10, 14, 18, 24, 30]),
        length_penalty=chance.choice([1.0, 1.0, 0.0, 0.6, 2.0, -0.5]),
        early_stopping=rules[index % len(rules)],
        no_repeat_ngram=chance.choice([0, 0, 0, 1, 2, 3]),
    )
    eos_token_ids = list(model.eos_token_ids)
    if chance.random() < 0.35:
        # Further ids matter only if the model writes them.
        written = model.search(prompt, SearchOptions(beams=4, length=8), eos_token_ids).beams
        others = sorted({token for beam in written for token in beam.token_ids} - set(eos_token_ids))
        eos_token_ids += chance.sample(others, k=min(len(others), chance.randint(1, 3)))
    return prompt, options, eos_token_ids


def draw_long_search(model: ReferenceModel, beams: int, chance: random.Random) -> Request:
    """May run past every sliding window. The ban keeps a tied model from repeating one token."""
    prompt = random_tokens(model, chance.choice([3, 9, 20]), chance)
    return prompt, SearchOptions(beams, length=18, no_repeat_ngram=2 * (beams % 2)), model.eos_token_ids


def find_search(model: ReferenceModel, draw: Callable[[], Request]) -> dict[str, object]:
    """Draws until there is no near-tie."""
    while True:
        prompt, options, eos_token_ids = draw()
        search = model.search(prompt, options, eos_token_ids)
        if search.margin >= SMALLEST_MARGIN:
            return {
                "prompt_token_ids": prompt,
                **asdict(options),
                "eos_token_ids": eos_token_ids,
                "steps": search.steps,
                "results": [
                    {"token_ids": beam.token_ids, "logprob": sum(beam.logprobs)} for beam in search.beams
                ],
            }


def record_thoroughly(model: ReferenceModel, chance: random.Random) -> dict[str, object]:
    context = model.model.config.max_position_embeddings
    lengths = [1, 2, 3, 7, 16, 17, 33, context - 1, context]
    return {
        "sequences": [record_sequence(model, random_tokens(model, length, chance)) for length in lengths],
        "searches": [
            find_search(model, partial(draw_any_search, model, index, chance))
            for index in range(SEARCH_COUNT)
        ],
    }


def record_briefly(model: ReferenceModel, chance: random.Random) -> dict[str, object]:
    context = getattr(model.model.config, "max_position_embeddings", LENGTH_WITHOUT_CONTEXT)
    if model.model.config.model_type == "phi3":
        context = min(context, model.model.config.original_max_position_embeddings)
    return {
        "task": "causal",
        "eos_token_ids": model.eos_token_ids,
        "sequences": [record_sequence(model, random_tokens(model, n, chance)) for n in (1, 17, context)],
        "searches": [
            find_search(model, partial(draw_long_search, model, beams, chance)) for beams in (1, 2, 3, 5)
        ],
    }


def record_encoder(folder: str, task: Task, chance: random.Random) -> dict[str, object]:
    if task == "embedding":
        embedder = ReferenceEmbedder(folder)
        return {"task": task, "cases": [embedder.case(text) for text in [*TEXTS, OVERLONG_TEXT]]}
    encoder = ReferenceEncoder(folder, task)
    tokenizer = encoder.tokenizer
    ordinary = sorted(set(range(len(tokenizer))) - set(tokenizer.all_special_ids))
    filling = [
        tokenizer.cls_token_id,
        *chance.choices(ordinary, k=encoder.context - 2),
        tokenizer.sep_token_id,
    ]
    if task == "masked":
        filling[-3] = tokenizer.mask_token_id
    cases = [encoder.text_case(text) for text in (MASKED_TEXTS if task == "masked" else TEXTS)]
    return {**encoder.header(), "cases": [*cases, encoder.case(filling)]}


def record(name: str) -> None:
    folder, task, chance = str(MODELS_FOLDER / name), TINY_MODELS[name].task, random.Random(name)
    if task == "causal":
        recorder = record_thoroughly if name == THOROUGH_MODEL else record_briefly
        fields = recorder(ReferenceModel(folder), chance)
    else:
        fields = record_encoder(folder, task, chance)
    write_expected(f"tiny/{name}", fields)


if __name__ == "__main__":
    for model_name in sys.argv[1:] or TINY_MODELS:
        record(model_name)

"""Records expected/tiny/NAME.json for the tiny models named as arguments, or for all."""

import random
import sys
from dataclasses import asdict
from typing import get_args

from expected_file import write_expected
from reference_model import ReferenceModel
from search_options import EarlyStopping, SearchOptions
from tiny_families import MODELS_FOLDER, TINY_MODELS

SEARCH_COUNT = 104
WIDEST_BEAM = 8
# Far above the rounding error of a sum, so that the tests need no exceptions.
SMALLEST_MARGIN = 2e-3


def random_tokens(model: ReferenceModel, count: int, chance: random.Random) -> list[int]:
    return chance.choices(range(model.model.config.vocab_size), k=count)


def record_sequence(model: ReferenceModel, token_ids: list[int]) -> dict[str, object]:
    rows = model.log_distributions(token_ids).tolist()
    return {
        "token_ids": token_ids,
        "logprobs": [row[token] for row, token in zip(rows, token_ids[1:], strict=False)],
        "next": rows[-1],
    }


def record_search(model: ReferenceModel, index: int, chance: random.Random) -> dict[str, object]:
    """The width and the stopping rule go round in turn; the rest is drawn until there is no near-tie."""
    rules = get_args(EarlyStopping)
    while True:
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


def record(name: str) -> None:
    model = ReferenceModel(str(MODELS_FOLDER / name))
    chance = random.Random(name)
    context = model.model.config.max_position_embeddings
    lengths = [1, 2, 3, 7, 16, 17, 33, context - 1, context]
    write_expected(
        f"tiny/{name}",
        {
            "sequences": [record_sequence(model, random_tokens(model, length, chance)) for length in lengths],
            "searches": [record_search(model, index, chance) for index in range(SEARCH_COUNT)],
        },
    )


if __name__ == "__main__":
    for model_name in sys.argv[1:] or TINY_MODELS:
        record(model_name)

"""Writes the tiny random models in tests/models: those named as arguments, or all."""

import json
import shutil
import sys
from copy import deepcopy
from pathlib import Path

import torch
from transformers import AutoConfig, PreTrainedModel, PreTrainedTokenizerBase

from json_file import write_json
from tasks import MODEL_CLASSES
from tiny_checkpoint import rewrite_checkpoint
from tiny_families import MODELS_FOLDER, TINY_MODELS
from tiny_pooling import add_pooling_files
from tiny_recipe import TinyModel
from tiny_tokenizer import tokenizer_for

# Peaked distributions keep near-ties rare, and a likely end of text makes beams finish at different steps.
LOGIT_DEVIATION = 3.0
END_OF_TEXT_PROBABILITY = 0.07


def randomize(model: PreTrainedModel) -> None:
    """The usual initialization leaves biases at 0 and norms at 1, which would hide their being ignored."""
    for name, weights in model.named_parameters():
        if weights.dim() > 1:
            weights.normal_(0, 1.4 * model.config.hidden_size**-0.5)
        elif name.endswith("bias"):
            weights.normal_(0, 0.15)
        else:
            # Gemma stores each scale less 1.
            weights.normal_(0 if "gemma" in model.config.model_type else 1, 0.3)


def shape_distributions(model: PreTrainedModel, end_ids: list[int]) -> None:
    """Scales the output weights, then turns each end of text's row toward the mean hidden state."""
    texts = torch.randint(model.config.vocab_size, (64, 24))
    output_weights = model.get_output_embeddings().weight
    output_weights *= LOGIT_DEVIATION / model(texts).logits.std()

    mean_state = model(texts, output_hidden_states=True).hidden_states[-1].mean(dim=(0, 1))
    share = END_OF_TEXT_PROBABILITY / len(end_ids)
    for end_of_text in end_ids:
        while model(texts).logits.softmax(-1)[..., end_of_text].mean() < share:
            output_weights[end_of_text] += 0.1 * mean_state / mean_state.dot(mean_state)


def make_config(recipe: TinyModel, tokenizer: PreTrainedTokenizerBase) -> dict[str, object]:
    roles = ["bos_token_id", "eos_token_id", "pad_token_id"]
    special_ids = {role: token for role in roles if (token := getattr(tokenizer, role)) is not None}
    return {"vocab_size": len(tokenizer), **special_ids, **recipe.config}


def make_model(recipe: TinyModel, config: dict[str, object]) -> PreTrainedModel:
    torch.manual_seed(recipe.seed)
    # transformers writes into the rope settings that it is given.
    settings = AutoConfig.for_model(recipe.model_type, **deepcopy(config))
    model = MODEL_CLASSES[recipe.task].from_config(settings).eval().requires_grad_(False)
    randomize(model)
    if recipe.task == "causal":
        end_ids = [model.config.eos_token_id, *recipe.further_end_ids]
        shape_distributions(model, end_ids)
        if recipe.further_end_ids:
            model.generation_config.eos_token_id = end_ids
    return model.to(getattr(torch, recipe.checkpoint.dtype))


def rewrite_config(path: Path, recipe: TinyModel, config: dict[str, object]) -> None:
    written = json.loads(path.read_text())
    if recipe.old_config:
        kept = {key: written[key] for key in ("architectures", "model_type")}
        written = {**kept, **config, "torch_dtype": recipe.checkpoint.dtype}
    write_json(path, written | recipe.misstated)


def make(name: str, recipe: TinyModel) -> None:
    folder = MODELS_FOLDER / name
    shutil.rmtree(folder, ignore_errors=True)
    tokenizer = tokenizer_for(recipe.model_type)
    config = make_config(recipe, tokenizer)
    model = make_model(recipe, config)
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    if recipe.pooling:
        add_pooling_files(folder, recipe.pooling, model.config.hidden_size)
    rewrite_config(folder / "config.json", recipe, config)
    rewrite_checkpoint(folder, recipe.checkpoint, model)


if __name__ == "__main__":
    for model_name in sys.argv[1:] or TINY_MODELS:
        make(model_name, TINY_MODELS[model_name])

"""Writes the tiny random models in tests/models: those named as arguments, or all."""

import sys

import torch
from transformers import AutoConfig, AutoModelForCausalLM, PreTrainedModel

from tiny_families import MODELS_FOLDER, TINY_MODELS, TinyModel
from tiny_tokenizer import train_byte_level_bpe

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
            weights.normal_(1, 0.3)


def shape_distributions(model: PreTrainedModel) -> None:
    """Scales the output weights, then turns end of text's row toward the mean hidden state."""
    texts = torch.randint(model.config.vocab_size, (64, 24))
    output_weights = model.get_output_embeddings().weight
    end_of_text = model.config.eos_token_id
    output_weights *= LOGIT_DEVIATION / model(texts).logits.std()

    mean_state = model(texts, output_hidden_states=True).hidden_states[-1].mean(dim=(0, 1))
    while model(texts).logits.softmax(-1)[..., end_of_text].mean() < END_OF_TEXT_PROBABILITY:
        output_weights[end_of_text] += 0.1 * mean_state / mean_state.dot(mean_state)


def make(name: str, recipe: TinyModel) -> None:
    torch.manual_seed(recipe.seed)
    tokenizer = train_byte_level_bpe()
    config = AutoConfig.for_model(
        recipe.model_type,
        vocab_size=len(tokenizer),
        bos_token_id=tokenizer.bos_token_id,
        eos_token_id=tokenizer.eos_token_id,
        **recipe.config,
    )
    model = AutoModelForCausalLM.from_config(config).eval()
    with torch.no_grad():
        randomize(model)
        shape_distributions(model)
    model.save_pretrained(MODELS_FOLDER / name)
    tokenizer.save_pretrained(MODELS_FOLDER / name)


if __name__ == "__main__":
    for model_name in sys.argv[1:] or TINY_MODELS:
        make(model_name, TINY_MODELS[model_name])

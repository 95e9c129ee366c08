"""Turns a saved model.safetensors into the other forms in which weights are published."""

from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from transformers import PreTrainedModel

from json_file import write_json
from tiny_recipe import Checkpoint

Tensors = dict[str, torch.Tensor]


def stale_buffers(model: PreTrainedModel) -> Tensors:
    context = model.config.max_position_embeddings
    buffers = {
        "bias": torch.ones(1, 1, context, context, dtype=torch.bool).tril(),
        "masked_bias": torch.tensor(-1e9).to(model.dtype),
        "rotary_emb.inv_freq": model.gpt_neox.rotary_emb.inv_freq,
    }
    return {
        f"gpt_neox.layers.{layer}.attention.{name}": buffer.clone()
        for layer in range(model.config.num_hidden_layers)
        for name, buffer in buffers.items()
    }


def write_file(path: Path, tensors: Tensors) -> None:
    if path.suffix == ".bin":
        # The container of a real state dict, which pickles with an attribute as well as its items.
        state = torch.nn.Module().state_dict()
        state.update(tensors)
        torch.save(state, path)
    else:
        save_file(tensors, path, metadata={"format": "pt"})


def write_shards(whole: Path, tensors: Tensors, count: int) -> None:
    files = [f"{whole.stem}-{number:05}-of-{count:05}{whole.suffix}" for number in range(1, count + 1)]
    weight_map = {name: files[index * count // len(tensors)] for index, name in enumerate(tensors)}
    for file in files:
        write_file(
            whole.with_name(file), {name: tensors[name] for name in tensors if weight_map[name] == file}
        )
    metadata = {"total_size": sum(tensor.nbytes for tensor in tensors.values())}
    write_json(whole.with_name(f"{whole.name}.index.json"), {"metadata": metadata, "weight_map": weight_map})


def rewrite_checkpoint(folder: Path, form: Checkpoint, model: PreTrainedModel) -> None:
    saved = folder / "model.safetensors"
    tensors = {name: tensor.clone() for name, tensor in load_file(saved).items()}
    saved.unlink()
    if form.pickled:
        # A pickle keeps both names of tied weights, over one storage.
        tensors |= {alias: tensors[source] for alias, source in model.all_tied_weights_keys.items()}
    if form.stale_buffers:
        tensors |= stale_buffers(model)
    for old, new in form.renamed.items():
        tensors = {name.replace(old, new): tensor for name, tensor in tensors.items()}

    whole = folder / "pytorch_model.bin" if form.pickled else saved
    if form.shards > 1:
        write_shards(whole, tensors, form.shards)
    else:
        write_file(whole, tensors)

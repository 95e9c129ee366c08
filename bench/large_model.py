"""Writes a random model with the shape and the file format of RedPajama-INCITE-3B."""

import json
import math
import shutil
from pathlib import Path

from huggingface_hub import hf_hub_download

WIDTH = 2560
INNER_WIDTH = 10240
LAYERS = 32
VOCABULARY_SIZE = 50432
CONFIG = {
    "architectures": ["GPTNeoXForCausalLM"],
    "model_type": "gpt_neox",
    "hidden_size": WIDTH,
    "intermediate_size": INNER_WIDTH,
    "num_hidden_layers": LAYERS,
    "num_attention_heads": 32,
    "vocab_size": VOCABULARY_SIZE,
    "max_position_embeddings": 2048,
    "rotary_pct": 1.0,
    "rotary_emb_base": 10000,
    "use_parallel_residual": False,
    "tie_word_embeddings": False,
    "bos_token_id": 0,
    "eos_token_id": 0,
    "torch_dtype": "float16",
}
# A tokenizer of the real size counts toward the memory.
TOKENIZER_MODEL = "EleutherAI/pythia-160m"
TOKENIZER_FILES = ["tokenizer.json", "tokenizer_config.json"]


def tensor_shapes() -> dict[str, tuple[int, ...]]:
    layer: dict[str, tuple[int, ...]] = {
        "input_layernorm": (WIDTH,),
        "attention.query_key_value": (3 * WIDTH, WIDTH),
        "attention.dense": (WIDTH, WIDTH),
        "post_attention_layernorm": (WIDTH,),
        "mlp.dense_h_to_4h": (INNER_WIDTH, WIDTH),
        "mlp.dense_4h_to_h": (WIDTH, INNER_WIDTH),
    }
    modules = {f"layers.{index}.{name}": shape for index in range(LAYERS) for name, shape in layer.items()}
    modules["final_layer_norm"] = (WIDTH,)
    return {
        "gpt_neox.embed_in.weight": (VOCABULARY_SIZE, WIDTH),
        **{f"gpt_neox.{name}.weight": shape for name, shape in modules.items()},
        **{f"gpt_neox.{name}.bias": shape[:1] for name, shape in modules.items()},
        "embed_out.weight": (VOCABULARY_SIZE, WIDTH),
    }


def write_weights(path: Path) -> None:
    """Each tensor is a window on one block of noise, so writing takes little memory."""
    import torch

    shapes = tensor_shapes()
    torch.manual_seed(1)
    noise = torch.empty(VOCABULARY_SIZE * WIDTH + len(shapes), dtype=torch.float16).normal_(0, 0.02).numpy()
    tensors = {}
    for start, (name, shape) in enumerate(shapes.items()):
        # By way of NumPy each window gets a storage of its own, which torch.save writes out in full.
        window = torch.from_numpy(noise[start : start + math.prod(shape)]).view(shape)
        tensors[name] = window + 1 if name.endswith("norm.weight") else window
    torch.save(tensors, path)


def write_large_model(folder: Path) -> int:
    """Returns the size of the weights' file."""
    for name in TOKENIZER_FILES:
        shutil.copyfile(hf_hub_download(TOKENIZER_MODEL, name), folder / name)
    (folder / "config.json").write_text(json.dumps(CONFIG))
    weights = folder / "pytorch_model.bin"
    write_weights(weights)
    return weights.stat().st_size

"""Finds a file of a model that is named as otherwords names it: a folder, or an id on the Hub."""

from contextlib import suppress
from pathlib import Path

from huggingface_hub import hf_hub_download
from huggingface_hub.errors import EntryNotFoundError

PEERS_FILES = [
    "config.json",
    "generation_config.json",
    "model.safetensors",
    "tokenizer.json",
    "tokenizer_config.json",
    "special_tokens_map.json",
    "vocab.json",
    "merges.txt",
]


def model_file(model: str, name: str) -> Path:
    return Path(model, name) if Path(model).is_dir() else Path(hf_hub_download(model, name))


def download(model: str) -> None:
    for name in PEERS_FILES:
        with suppress(EntryNotFoundError):
            hf_hub_download(model, name)

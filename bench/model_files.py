"""Finds a file of a model that is named as otherwords names it: a folder, or an id on the Hub."""

from pathlib import Path

from huggingface_hub import hf_hub_download


def model_file(model: str, name: str) -> Path:
    return Path(model, name) if Path(model).is_dir() else Path(hf_hub_download(model, name))

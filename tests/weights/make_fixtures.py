"""Writes tests/weights/fixtures/ with PyTorch. The files are committed, and also seed the fuzzers."""

import io
import json
import os
import zipfile
from collections import OrderedDict
from collections.abc import Callable
from pathlib import Path
from unittest import mock

import torch
from safetensors.torch import save_file

FOLDER = Path(__file__).parent / "fixtures"


class NamesAFunction:
    """Pickles as a call of `function`, with an argument that would make it do nothing."""

    def __init__(self, function: Callable[[str], object]) -> None:
        self.function = function

    def __reduce__(self) -> tuple[Callable[[str], object], tuple[str]]:
        return self.function, ("",)


def views() -> dict[str, torch.Tensor]:
    """Views of one storage, whose elements are their own positions."""
    base = torch.arange(24, dtype=torch.float32)
    matrix = base.view(4, 6)
    return {
        "matrix": matrix,
        "tied": matrix,
        "offset": base[20:],
        "scalar": base[7],
        "empty": base[:0],
        "transposed": matrix.T,
        "columns": matrix[1:, 2:4],
        "stepped": base[1::5],
        "permuted": base.view(2, 3, 4).permute(2, 0, 1),
        "repeated": base[3:5].expand(3, 2),
    }


def types() -> dict[str, torch.Tensor]:
    values = torch.tensor([[1.5, -2.0], [0.25, 3.0]])
    return {
        "float32": values,
        "float16": values.half().T,
        "bfloat16": values.bfloat16(),
        "bool": values > 0,
        "uint8": (values > 0).to(torch.uint8),
        "int64": torch.arange(3).expand(1, -1),
        "float8_e5m2": values.to(torch.float8_e5m2),
    }


def module() -> OrderedDict[str, object]:
    """A module's own state dict, which has `_metadata`, with parameters and entries that are not tensors."""
    layer = torch.nn.Linear(2, 1)
    layer.weight.data = torch.tensor([[1.0, 2.0]])
    layer.bias.data = torch.tensor([3.0])
    vars(layer.bias)["note"] = "a parameter with state"
    state: OrderedDict[str, object] = layer.state_dict(keep_vars=True)
    state["extras"] = [None, True, 0.5, -1, 300, 2**40, 2**70, ("a",), {"b": [1]}]
    return state


def saved(value: object, *, protocol: int = 2, as_zip: bool = True) -> bytes:
    file = io.BytesIO()
    torch.save(value, file, pickle_protocol=protocol, _use_new_zipfile_serialization=as_zip)
    return file.getvalue()


def zipped_again(archive: bytes, compression: int) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(archive)) as old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            new.writestr(zipfile.ZipInfo(name), old.read(name), compression)
    return file.getvalue()


def with_zip64_entries(archive: bytes) -> bytes:
    """With every size and offset in the fields that only a file of over 4 GB needs."""
    with mock.patch("zipfile.ZIP64_LIMIT", 0):
        return zipped_again(archive, zipfile.ZIP_STORED)


def big_endian() -> bytes:
    values = torch.tensor([[1.5, -2.0], [0.25, 3.0]])
    swapped = torch.from_numpy(values.numpy().byteswap())
    with mock.patch("sys.byteorder", "big"):
        archive = saved({"plain": swapped, "transposed": swapped.T})
    assert torch.load(io.BytesIO(archive))["plain"].equal(values)
    return archive


def main() -> None:
    one = torch.ones(1)
    archives = {
        "views": saved(views()),
        "views_protocol_4": saved(views(), protocol=4),
        "views_zip64": with_zip64_entries(saved(views())),
        "types": saved(types()),
        "module": saved(module()),
        "big_endian": big_endian(),
        "compressed": zipped_again(saved({"a": one}), zipfile.ZIP_DEFLATED),
        "older_format": saved({}, as_zip=False),
        "nested": saved({"state_dict": {"a": one}}),
        "negated": saved({"a": torch._neg_view(one)}),
        "names_system": saved({"a": one, "b": NamesAFunction(os.system)}),
        "names_eval": saved({"a": one, "b": [NamesAFunction(eval)]}, protocol=4),
        "whole_module": saved(torch.nn.Identity()),
    }
    FOLDER.mkdir(exist_ok=True)
    for name, archive in archives.items():
        (FOLDER / f"{name}.bin").write_bytes(archive)
    save_file({name: each.contiguous() for name, each in types().items()}, FOLDER / "types.safetensors")
    save_file({"matrix": views()["matrix"]}, FOLDER / "matrix.safetensors", {"format": "pt"})
    expected = {
        name: {"shape": list(view.shape), "values": view.flatten().tolist()} for name, view in views().items()
    }
    (FOLDER / "views.json").write_text(json.dumps(expected) + "\n")


if __name__ == "__main__":
    main()

"""A copy of the tiny model for a test to change or damage."""

import json
import shutil
import struct

from program import TINY


class ModelCopy:
    def __init__(self, folder):
        self.folder = shutil.copytree(TINY, folder)
        self.weights = self.folder / "model.safetensors"

    def __str__(self):
        return str(self.folder)

    def set_json(self, name, **changes):
        file = self.folder / name
        file.write_text(json.dumps(json.loads(file.read_text()) | changes))

    def repeat_positions(self, times):
        """Lengthens the context by repeating the position table."""
        content = self.weights.read_bytes()
        data_start = 8 + struct.unpack_from("<Q", content)[0]
        header = json.loads(content[8:data_start])
        del header["__metadata__"]
        data = b""
        for name, tensor in header.items():
            begin, end = tensor["data_offsets"]
            values = content[data_start + begin : data_start + end]
            if name.endswith("wpe.weight"):
                values *= times
                tensor["shape"][0] *= times
                self.set_json("config.json", n_positions=tensor["shape"][0])
            tensor["data_offsets"] = [len(data), len(data) + len(values)]
            data += values
        text = json.dumps(header).encode()
        text += b" " * (-len(text) % 8)
        self.weights.write_bytes(struct.pack("<Q", len(text)) + text + data)

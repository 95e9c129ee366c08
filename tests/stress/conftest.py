import os

import pytest

from program import Program


@pytest.fixture
def program(tmp_path):
    """Offline, and with a history of its own."""
    sanitizers = {name: value for name, value in os.environ.items() if name.endswith("SAN_OPTIONS")}
    return Program({"HOME": str(tmp_path), "HF_HUB_OFFLINE": "1", **sanitizers}, tmp_path)

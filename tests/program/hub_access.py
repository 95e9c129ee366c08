"""Real models come through the user's own Hub settings and cache, and may be out of reach."""

import os

import pytest

from program import Program


def program_with_users_hub(folder):
    return Program({**os.environ, "OTHERWORDS_HOME": str(folder)}, folder)


def require_model(reply):
    """Given the reply to a request for a real model, skips the test if the model could not be had."""
    if reply.status == 200:
        return
    error = reply.json()["error"]
    # Any other failure is a fault of the program, and no reason to skip.
    assert error["code"] == "network", error
    (pytest.fail if os.environ.get("CI") else pytest.skip)(error["message"])

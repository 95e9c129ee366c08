"""`python3 tests/program/mock_servers KIND` prints a mock's URL, and serves until it is killed."""

import argparse
import sys
from pathlib import Path

# Run as a folder, the package is not on the path, though its own modules are.
sys.path[0] = str(Path(__file__).resolve().parents[1])

from mock_servers import DIALECTS, MockServer  # noqa: E402

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("kind", choices=DIALECTS)
with MockServer(DIALECTS[parser.parse_args().kind]()) as mock:
    print(mock.url, flush=True)
    mock.serve_forever()

"""`python3 tests/program/mock_servers KIND` prints a mock's URL, and serves until it is killed."""

import argparse
import sys
from pathlib import Path

# Run as a folder, the package is not on the path, though its own modules are.
sys.path[0] = str(Path(__file__).resolve().parents[1])

from mock_servers import DIALECTS, MockServer  # noqa: E402
from mock_servers.faults import Unfinished  # noqa: E402

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("kind", choices=DIALECTS)
parser.add_argument("--stall-after", type=int, help="Leave one request unanswered, after this many.")
arguments = parser.parse_args()
with MockServer(DIALECTS[arguments.kind]()) as mock:
    if arguments.stall_after is not None:
        mock.inject(*[None] * arguments.stall_after, Unfinished("stall"))
    print(mock.url, flush=True)
    mock.serve_forever()

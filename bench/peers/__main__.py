"""python -m bench.peers MODULE THREADS: answers pickled calls from standard input on standard output."""

import importlib
import os
import pickle
import sys

replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # Libraries print.
module = importlib.import_module(f"bench.peers.{sys.argv[1]}")
module.set_up(int(sys.argv[2]))
calls = os.fdopen(sys.stdin.fileno(), "rb")
while calls.peek(1):
    function, arguments = pickle.load(calls)
    pickle.dump(getattr(module, function)(*arguments), replies)
    replies.flush()

"""Records the page's examples from real runs, into web/public/examples.

To add one, add a row to examples.json that names its model, and a seed if it samples. Keep it small, since
the recordings are embedded in the program.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
TABLE = ROOT / "web/src/parts/examples/examples.json"
FOLDER = ROOT / "web/public/examples"
OPERATIONS = {"text": "score", "tree": "tree", "samples": "sample", "answers": "answers"}


@contextmanager
def serving(program: Path) -> Iterator[str]:
    """Gives the address of a server that keeps its models loaded, and has a history of its own."""
    with (
        tempfile.TemporaryDirectory() as home,
        subprocess.Popen(
            [program, "serve", "--port", "0", "--no-open"],
            stdout=subprocess.PIPE,
            text=True,
            env={**os.environ, "OTHERWORDS_HOME": home},
        ) as server,
    ):
        try:
            addresses = (re.search(r"http://127\.0\.0\.1:\d+/", line) for line in server.stdout or [])
            address = next(filter(None, addresses), None)
            if address is None:
                sys.exit(f"{program} ended without printing its address.")
            yield address[0]
        finally:
            server.terminate()


def run(address: str, example: dict[str, Any]) -> Any:
    fields = dict(example["request"])
    for field, path in example.get("files", {}).items():
        content = (ROOT / path).read_text(encoding="utf-8")
        fields[field] = [{"name": Path(path).name, "content": content}] if field == "file" else content
    request = urllib.request.Request(
        f"{address}api/{'graph' if 'file' in fields else OPERATIONS[example['view']]}",
        json.dumps(fields).encode(),
        {"Content-Type": "application/json"},
    )
    # A proxy could not reach this machine's loopback.
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with opener.open(request) as reply:
            document = json.load(reply)
    except urllib.error.HTTPError as error:
        sys.exit(f"{example['name']}: {json.load(error)['error']['message']}")
    if not document["complete"]:
        sys.exit(f"{example['name']} failed midway: {' '.join(document['warnings'])}")
    return document


def main() -> None:
    examples = {example["name"]: example for example in json.loads(TABLE.read_text(encoding="utf-8"))}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="all of them, unless some are named")
    parser.add_argument("--program", type=Path, default=ROOT / "build/bin/otherwords")
    arguments = parser.parse_args()
    for name in set(arguments.names) - examples.keys():
        parser.error(f"there is no example {name}; choose from {', '.join(examples)}")

    with serving(arguments.program) as address:
        for name in arguments.names or examples:
            start = time.monotonic()
            text = json.dumps(run(address, examples[name]), ensure_ascii=False, separators=(",", ":"))
            size = (FOLDER / f"{name}.json").write_bytes(f"{text}\n".encode())
            print(f"{name}: {size // 1000} kB in {time.monotonic() - start:.1f} s", flush=True)
    for path in FOLDER.glob("*.json"):
        if path.stem not in examples:
            path.unlink()


if __name__ == "__main__":
    main()

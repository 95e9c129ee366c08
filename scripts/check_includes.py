"""Checks that each folder of src/ includes only those that src/CMakeLists.txt lists before it."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

SOURCES = Path(__file__).resolve().parents[1] / "src"
MODEL_FOLDERS = {"hub", "engine", "remote"}


def allowed_folders() -> dict[str, set[str]]:
    allowed: dict[str, set[str]] = {}
    listing = (SOURCES / "CMakeLists.txt").read_text(encoding="utf-8")
    for folder, kinds in re.findall(
        r"^(?:add_(?:folder|subdirectory)\((\w+)|set\(kinds (.+)\))", listing, re.MULTILINE
    ):
        # The kinds share one place in the order, so none may include another.
        allowed |= {name: {*allowed, name} for name in (folder or kinds).split()}
    allowed["explore"] -= MODEL_FOLDERS  # It knows models only through the interfaces in core.
    return allowed


def faults_in(source: Path, allowed: dict[str, set[str]]) -> Iterator[str]:
    folder = source.relative_to(SOURCES).parts[0]
    is_core_header = folder == "core" and source.suffix == ".h"
    for header in re.findall(r'^#\s*include [<"](.+)[>"]', source.read_text(encoding="utf-8"), re.MULTILINE):
        first = header.split("/")[0]
        is_library = first not in allowed and re.search(r"[./]", header)
        if first in allowed.keys() - allowed[folder] or first == ".." or (is_core_header and is_library):
            yield f"src/{source.relative_to(SOURCES)} may not include {header}; see docs/architecture.md."


def main() -> None:
    allowed = allowed_folders()
    sources = sorted(path for path in SOURCES.rglob("*") if path.suffix in {".h", ".cpp"})
    if faults := [fault for source in sources for fault in faults_in(source, allowed)]:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()

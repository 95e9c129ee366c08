"""Checks that each folder of src/ includes only those that CMakeLists.txt lists before it."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# These know models only through the interfaces in core.
MODEL_BLIND = {"explore", "analysis"}
MODEL_FOLDERS = {"hub", "engine", "remote"}


def folders_in_order() -> list[str]:
    (listed,) = re.findall(r"foreach\(folder (.+)\)", (ROOT / "CMakeLists.txt").read_text(encoding="utf-8"))
    return ["core", *listed.split()]


def faults_in(source: Path, order: list[str]) -> Iterator[str]:
    folder = source.relative_to(ROOT / "src").parts[0]
    allowed = set(order[: order.index(folder) + 1]) - (MODEL_FOLDERS if folder in MODEL_BLIND else set())
    for header in re.findall(r'^#\s*include [<"](.+)[>"]', source.read_text(encoding="utf-8"), re.MULTILINE):
        first = header.split("/")[0]
        is_library = first not in order and re.search(r"[./]", header)
        if (first in order and first not in allowed) or first == ".." or (folder == "core" and is_library):
            yield f"{source.relative_to(ROOT)} may not include {header}; see docs/architecture.md."


def main() -> None:
    order = folders_in_order()
    sources = sorted(path for path in (ROOT / "src").rglob("*") if path.suffix in {".h", ".cpp"})
    if faults := [fault for source in sources for fault in faults_in(source, order)]:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()

"""Joins the sources that share compiler flags, and prints the joined files for clang-tidy.

clang-tidy spends nearly all of its time in library headers, so it is several times quicker on a target at
once than on each of its files. The price is that two files of a target cannot use one private name.
"""

import json
import re
import shlex
import sys
from collections import defaultdict
from pathlib import Path


def own_sources(source: Path) -> list[Path]:
    """CMake has joined some files already, in smaller batches."""
    if source.parent.name != "Unity":
        return [source]
    return [Path(name) for name in re.findall(r'#include "(.+)"', source.read_text(encoding="utf-8"))]


def main(build: Path) -> None:
    groups: dict[tuple[str, ...], list[Path]] = defaultdict(list)
    for entry in json.loads((build / "compile_commands.json").read_text(encoding="utf-8")):
        source = Path(entry["file"])
        if source.is_relative_to(build) and source.parent.name != "Unity":
            continue
        words = shlex.split(entry["command"])
        flags = words[: words.index("-o")]
        target = Path(words[words.index("-o") + 1]).parts[:3]
        # A Highway kernel includes itself for each instruction set, and each fuzzer is a program.
        alone = "HWY_TARGET_INCLUDE" in source.read_text(encoding="utf-8") or source.parent.name == "fuzz"
        groups[(str(source if alone else target), *flags)].extend(own_sources(source))

    folder = build / "tidy"
    folder.mkdir(exist_ok=True)
    commands: list[dict[str, object]] = []
    largest_first = sorted(groups.items(), key=lambda group: -len(group[1]))
    for index, ((_, *flags), sources) in enumerate(largest_first):
        unit = folder / f"UnifiedSource{index}.cpp"
        unit.write_text(
            "".join(f'#include "{source}"  // NOLINT\n' for source in sorted(sources)), encoding="utf-8"
        )
        # A source that is named on its own needs a command too, and CMake gives none for those that it joins.
        for file in map(str, [unit, *sources]):
            commands.append({"directory": str(build), "file": file, "arguments": [*flags, "-c", file]})
        print(unit)
    (folder / "compile_commands.json").write_text(json.dumps(commands), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

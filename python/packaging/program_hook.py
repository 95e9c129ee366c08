"""Builds the program, and puts it in the wheel with the licences of the Debian libraries that go with it."""

import re
import shutil
import subprocess
import sysconfig
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


def library_licences(program: Path) -> list[Path]:
    if not shutil.which("dpkg-query"):
        return []
    libraries = re.findall(r"=> /(?:usr/)?(lib\S+)", subprocess.check_output(["ldd", program], text=True))
    patterns = [f"*/{library}" for library in libraries]
    owners = subprocess.run(["dpkg-query", "--search", *patterns], capture_output=True, text=True).stdout
    paths = {
        Path("/usr/share/doc", package, "copyright")
        for package in re.findall(r"^[\w.+-]+(?=:)", owners, re.M)
    }
    return sorted(path for path in paths if path.is_file())


class ProgramHook(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        subprocess.run([root / "run", "build"], check=True)
        program = root / "build/bin/otherwords"
        build_data["force_include"][str(program)] = "otherwords/bin/otherwords"
        for licence in library_licences(program):
            build_data["force_include"][str(licence)] = f"otherwords/licenses/{licence.parent.name}.txt"
        build_data["pure_python"] = False
        build_data["tag"] = "py3-none-" + re.sub(r"[-.]", "_", sysconfig.get_platform())

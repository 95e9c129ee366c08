"""Installs a wheel or a URL in a new environment outside the checkout, and uses it as a user would.

Usage: python tests/check_wheel.py WHEEL_OR_URL
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).resolve().parents[1]
# What the manylinux standard lets a wheel take from the system.
SYSTEM_LIBRARIES = r"lib(c|m|dl|rt|pthread|resolv|gcc_s|stdc\+\+|z)\.so"
API = """
import otherwords
result = otherwords.tree("We saw", model="model", length=2)
print(len(result.conditions[0]["beams"]), "otherwords-data" in result.to_html())
"""


def check(requirement, folder):
    def output(*command):
        return subprocess.check_output(
            command, cwd=folder, env={"HOME": str(folder), "LANG": "C.UTF-8"}, text=True
        )

    shutil.copytree(ROOT / "tests/models/gpt2", folder / "model")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder / "venv"], check=True)
    python, command = folder / "venv/bin/python", folder / "venv/bin/otherwords"
    subprocess.run(
        [
            sys.executable,
            "-m",
            "pip",
            "--python",
            python,
            "--disable-pip-version-check",
            "install",
            "--quiet",
            requirement,
        ],
        check=True,
    )

    (program,) = folder.glob("venv/lib/*/site-packages/otherwords/bin/otherwords")
    for name, path in re.findall(r"(\S+) => (\S+)", output(shutil.which("ldd"), program)):
        assert Path(path).is_relative_to(folder) or re.match(SYSTEM_LIBRARIES, name), (
            f"{name} is not in the wheel."
        )
    assert "#1" in output(command, "tree", "We saw", "-m", "model", "-n", "2")
    (folder / "empty.gguf").touch()
    refusal = subprocess.run(
        [command, "tree", "A", "-m", "empty.gguf"], cwd=folder, capture_output=True, text=True
    )
    assert "damaged" in refusal.stderr, "Only the worker for GGUF files can say so."
    assert output(python, "-c", API) == "3 True\n"

    serving = [command, "serve", "--port", "0", "--no-open"]
    with subprocess.Popen(
        serving, cwd=folder, env={"HOME": str(folder)}, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            url = re.search(r"http://[^\s?]+", server.stdout.readline())[0]
            fetch = build_opener(ProxyHandler({})).open
            script = re.search(r'<script[^>]* src="\./([^"]+)"', fetch(url).read().decode())[1]
            assert len(fetch(url + script).read()) > 100_000
            assert json.load(fetch(url + "api/openapi.json")) == json.loads(
                (ROOT / "docs/openapi.json").read_bytes()
            )
        finally:
            server.terminate()


with tempfile.TemporaryDirectory() as temporary:
    check(sys.argv[1], Path(temporary).resolve())
print("The command, the page and the API work.")

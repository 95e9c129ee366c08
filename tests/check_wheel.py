"""Installs a wheel or a URL in a new environment outside the checkout, and uses it as a user would.

Usage: python tests/check_wheel.py WHEEL_OR_URL [FILE.gguf]

With a GGUF file of SmolLM2 it also runs that, and proofreads with the default models, which it may download.
"""

import json
import os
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
HUB_SETTINGS = {"HF_HOME": str(Path.home() / ".cache/huggingface")} | {
    name: value for name, value in os.environ.items() if re.search(r"^(HF|SSL)_|_proxy$", name, re.IGNORECASE)
}
API = """
import otherwords
result = otherwords.tree("We saw", model="model", length=2)
print(len(result.conditions[0]["beams"]), "otherwords-data" in result.to_html())
"""


def check(folder, requirement, gguf=None):
    def output(*command):
        return subprocess.check_output(
            command, cwd=folder, env={"HOME": str(folder), "LANG": "C.UTF-8", **HUB_SETTINGS}, text=True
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
    linked = output(shutil.which("ldd"), program) if sys.platform == "linux" else ""
    for name, path in re.findall(r"(\S+) => (\S+)", linked):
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
    # SQLite's library throws, and the program, with a C++ runtime of its own, must catch it.
    (folder / "otherwords.db").write_text("This is no database." * 100)
    damaged = subprocess.run([command, "history"], env={"OTHERWORDS_HOME": str(folder)}, capture_output=True)
    assert damaged.returncode == 1, damaged.stderr
    if gguf:
        assert "Paris" in output(
            command, "tree", "The capital of France is", "-m", Path(gguf).resolve(), "-n", "4"
        )
        output(command, "proofread", "She go to school every day.", "-o", "mended.txt")
        assert (folder / "mended.txt").read_text().strip() == "She goes to school every day."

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
    check(Path(temporary).resolve(), *sys.argv[1:])
print("The command, the page and the API work.")

"""./run, in a copy of the scripts where every tool is a stand-in that notes how it was called."""

import os
import re
import shutil
import subprocess

import pytest

from program import PATIENCE_SECONDS, ROOT

TOOLS = {
    "dpkg-query": '! grep -qxF -- "${@: -1}" "$STATE/missing" && echo installed',
    "apt-get": 'note "apt-get $*"; cat',
    "sudo": 'exec "$@"',
    "cargo": "echo cargo 1.90.0",
    "rustc": "echo rustc 1.90.0",
    "node": "echo v18.20.4",
    "npm": 'note "npm $1"; cat; echo noise; mkdir -p node_modules ../build/page',
    "cmake": """note cmake; touch build/build.ninja
        echo "CMAKE_HOME_DIRECTORY:INTERNAL=$PWD" >build/CMakeCache.txt
        echo OTHERWORDS_TESTS:BOOL=OFF >>build/CMakeCache.txt""",
    "ninja": """note ninja; cat; echo noise; [[ ! -e src/broken.cpp ]] || exit 1
        install -D "$STATE/tools/otherwords" build/bin/otherwords""",
    "otherwords": 'printf "[%s]" "$PWD" "$@" "$(cat)"; exit 7',
}


class Checkout:
    def __init__(self, state):
        self.state = state
        self.system_path = os.defpath
        self.environment = {}
        self.root = state / "my checkout"
        shutil.copytree(ROOT / "scripts", self.root / "scripts")
        shutil.copy(ROOT / "run", self.root)
        for name in ["src/main.cpp", "web/package-lock.json", "web/main.ts"]:
            self.write(name, "")
        (state / "missing").touch()
        (state / "tools").mkdir()
        for name, body in TOOLS.items():
            self.set_tool(f"tools/{name}", body)

    def set_tool(self, path, body):
        tool = self.state / path
        tool.parent.mkdir(parents=True, exist_ok=True)
        tool.write_text(f'#!/usr/bin/env bash\nnote() {{ echo "$1" >>"$STATE/calls"; }}\n{body}\n')
        tool.chmod(0o755)

    def write(self, name, text):
        (self.root / name).parent.mkdir(exist_ok=True)
        (self.root / name).write_text(text)

    def start(self, *arguments):
        environment = {
            "PATH": f"{self.state}/tools:{self.system_path}",
            "HOME": self.state,
            "STATE": self.state,
            **self.environment,
        }
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        return subprocess.Popen(
            [self.root / "run", *arguments], cwd=self.state, env=environment, text=True, **pipes
        )

    def run(self, *arguments):
        process = self.start(*arguments)
        stdout, stderr = process.communicate("typed", timeout=PATIENCE_SECONDS)
        return process.returncode, stdout, stderr

    def take_calls(self):
        log = self.state / "calls"
        calls = log.read_text().splitlines() if log.exists() else []
        log.unlink(missing_ok=True)
        return calls


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path)


def test_program_gets_the_folder_arguments_and_streams_of_the_caller(checkout):
    assert checkout.run("tree", "two words", "")[:2] == (7, f"[{checkout.state}][tree][two words][][typed]")


def test_second_run_is_silent_builds_nothing_and_serves(checkout):
    checkout.run("build")
    assert checkout.take_calls() == ["npm ci", "npm run", "cmake", "ninja", "ninja"]
    assert checkout.run() == (7, f"[{checkout.state}][serve][typed]", "")
    assert checkout.take_calls() == []


@pytest.mark.parametrize(
    ("name", "calls"),
    [
        ("src/main.cpp", ["ninja"]),
        ("web/main.ts", ["npm run", "ninja"]),
        ("web/package-lock.json", ["npm ci", "npm run", "ninja"]),
        ("README.md", []),
    ],
)
def test_change_repeats_only_the_steps_that_it_touches(checkout, name, calls):
    checkout.run("build")
    checkout.take_calls()
    checkout.write(name, "changed")
    checkout.run("build")
    assert checkout.take_calls() == calls


def test_failed_build_never_runs_the_old_program(checkout):
    checkout.run("build")
    checkout.write("src/broken.cpp", "")
    assert [checkout.run("tree")[:2] for _ in range(2)] == [(1, ""), (1, "")]


def test_runs_at_once_build_once(checkout):
    processes = [checkout.start("tree") for _ in range(4)]
    for process in processes:
        process.communicate(timeout=PATIENCE_SECONDS)
    assert [process.returncode for process in processes] == [7] * 4
    assert checkout.take_calls() == ["npm ci", "npm run", "cmake", "ninja", "ninja"]


def test_only_what_is_missing_and_needed_is_named_and_installed(checkout):
    (checkout.state / "missing").write_text("libhwy-dev\nlibfmt-dev\nlibgtest-dev\nfonts-noto-cjk\n")
    _, stdout, stderr = checkout.run("tree")
    assert "Installing Debian packages: libhwy-dev libfmt-dev" in stderr.splitlines()
    (install,) = (call for call in checkout.take_calls() if " install " in call)
    assert install.endswith("--no-install-recommends libhwy-dev libfmt-dev")
    assert stdout.endswith("[typed]")


def test_old_rust_on_the_path_does_not_shadow_a_recent_one(checkout):
    for name in ["cargo", "rustc"]:
        checkout.set_tool(f"tools/{name}", f"echo {name} 1.9.0")
        checkout.set_tool(f".cargo/bin/{name}", f"echo {name} 1.100.0")
    checkout.set_tool("tools/ninja", 'note "$(cargo), $(rustc)"')
    checkout.run("build")
    assert checkout.take_calls()[-1] == "cargo 1.100.0, rustc 1.100.0"


CONDA = """note "conda $*"; mkdir -p "$5/bin" "$5/lib"; touch "$5/lib/libhwy.a"
    printf '#!/bin/sh\\necho "ninja with $CXX" >>"$STATE/calls"' >"$5/bin/ninja"; chmod +x "$5/bin/ninja" """


def test_where_apt_fails_everything_comes_from_conda_once(checkout):
    (checkout.state / "missing").write_text("libhwy-dev\n")
    checkout.set_tool("tools/apt-get", "exit 100")
    checkout.set_tool("tools/micromamba", CONDA)
    assert checkout.run("build")[0] == 0
    install, *_, ninja = checkout.take_calls()
    assert "--channel conda-forge" in install
    assert "rust >=1.88" in install
    assert ninja == f"ninja with {checkout.root}/build/conda/bin/g++"
    checkout.run("build")
    assert checkout.take_calls() == [ninja, ninja]


def test_the_first_build_says_which_step_it_is_at_and_a_later_one_does_not(checkout):
    assert re.findall(r"^Step (\d) of 4", checkout.run("build")[2], re.MULTILINE) == ["1", "2", "3", "4"]
    checkout.write("src/main.cpp", "changed")
    assert "Step" not in checkout.run("build")[2]


def test_on_macos_everything_comes_from_conda_and_runs_at_once_build_once(checkout):
    checkout.environment = {"OSTYPE": "darwin24"}
    checkout.set_tool("tools/sysctl", "echo 8000000000")
    checkout.set_tool("tools/flock", "exit 127")
    checkout.set_tool("tools/micromamba", CONDA.split("\n")[0])
    processes = [checkout.start("tree") for _ in range(3)]
    for process in processes:
        process.communicate(timeout=PATIENCE_SECONDS)
    assert [process.returncode for process in processes] == [7] * 3
    tools, libraries, *rest = checkout.take_calls()
    assert "clangxx" in tools
    assert "sqlitecpp" in libraries
    assert rest == ["npm ci", "npm run", "cmake", "ninja", "ninja"]


def test_with_neither_apt_nor_conda_it_says_what_to_install(checkout, tmp_path):
    (checkout.state / "missing").write_text("libhwy-dev\nlibfmt-dev\n")
    (checkout.state / "tools/apt-get").unlink()
    checkout.system_path = tmp_path / "system"
    checkout.system_path.mkdir()
    for name in ["bash", "dirname", "readlink", "mkdir", "flock", "find", "sort", "cksum", "grep"]:
        (checkout.system_path / name).symlink_to(shutil.which(name))
    status, _, stderr = checkout.run("build")
    assert (status, checkout.take_calls()) == (1, [])
    assert "micromamba" in stderr
    assert stderr.endswith("libhwy-dev libfmt-dev\n")

"""llama-server and Ollama on free loopback ports, each with one GGUF file."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from http.client import HTTPConnection

import pytest

from program import PATIENCE_SECONDS, ROOT


def find_program(package, name):
    found = shutil.which(name, path=ROOT / "build/model-servers" / package / "bin") or shutil.which(name)
    return found or pytest.skip(f"{name} is not on PATH, and could not be installed from conda-forge.")


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


def answers(port, path):
    connection = HTTPConnection("127.0.0.1", port)
    try:
        connection.request("GET", path)
        return connection.getresponse().status == 200
    except ConnectionError:
        return False
    finally:
        connection.close()


@contextmanager
def running(command, port, ready_path, folder, environment=None):
    log = folder / "server.log"
    with log.open("wb") as out, subprocess.Popen(command, stdout=out, stderr=out, env=environment) as process:
        try:
            deadline = time.monotonic() + PATIENCE_SECONDS
            while not answers(port, ready_path):
                assert process.poll() is None, log.read_text()
                assert time.monotonic() < deadline, log.read_text()
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()


@contextmanager
def llama_server(gguf, folder):
    """Its cache of keys and values is 16-bit unless it is told otherwise."""
    port = free_port()
    command = [find_program("llama.cpp", "llama-server"), "-m", gguf, "--alias", "small", "--threads", "1"]
    command += ["--host", "127.0.0.1", "--port", str(port), "--ctx-size", "1024", "--parallel", "2"]
    command += ["--cache-type-k", "f32", "--cache-type-v", "f32", "--flash-attn", "off"]
    with running(command, port, "/health", folder) as url:
        yield f"{url}#small"


@contextmanager
def ollama_server(gguf, folder):
    program, port = find_program("ollama", "ollama"), free_port()
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "OLLAMA_HOST": f"127.0.0.1:{port}"}
    environment["OLLAMA_NO_CLOUD"] = "1"
    (folder / "Modelfile").write_text(f"FROM {gguf}\nPARAMETER num_thread 1\nPARAMETER num_ctx 512\n")
    with running([program, "serve"], port, "/api/version", folder, environment) as url:
        subprocess.run(
            [program, "create", "small"], cwd=folder, env=environment, capture_output=True, check=True
        )
        yield f"{url}#small"
    shutil.rmtree(folder / ".ollama")

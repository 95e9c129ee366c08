"""The one private server that this process talks to."""

import atexit
import importlib
import os
import re
import secrets
import ssl
import subprocess
import sys
import threading
from pathlib import Path

from otherwords.errors import BadRequestError, Error

# The program reads these when it starts, and notebooks often set them later.
SETTINGS = re.compile(
    r"^(HF_|HUGGING|OTHERWORDS_|XDG_|SSL_|PLAYWRIGHT_)|(_KEY|_TOKEN|_PROXY)$", re.IGNORECASE
)
# Debian's, Red Hat's and macOS's. A Python that was built elsewhere, such as uv's, may know none of them.
SYSTEM_CERTIFICATES = [
    "/etc/ssl/certs/ca-certificates.crt",
    "/etc/pki/tls/certs/ca-bundle.crt",
    "/etc/ssl/cert.pem",
]


def program_path() -> Path:
    path = Path(os.environ.get("OTHERWORDS_BIN") or Path(__file__).parent / "bin/otherwords")
    if not path.is_file():
        raise Error(f"The program is not at {path}; install the package with pip, or set OTHERWORDS_BIN.")
    return path


def program_environment() -> dict[str, str]:
    """The bundled libcurl knows only where the system that built it keeps its certificates."""
    environment = {**os.environ, "OTHERWORDS_LAUNCHER": sys.executable}  # It may have transformers.
    chosen = {"SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"} & set(environment)
    usual = [ssl.get_default_verify_paths().cafile, *SYSTEM_CERTIFICATES]
    if not chosen and (found := [path for path in usual if path and Path(path).is_file()]):
        environment["SSL_CERT_FILE"] = found[0]
    return environment


def current_settings() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if SETTINGS.search(name)}


class Program:
    def __init__(self) -> None:
        self.settings = current_settings()
        self.folder = Path.cwd()
        self.owner = os.getpid()
        self.token = secrets.token_hex(16)
        # It ends when its input does, so it cannot outlive us, however we end. In a session of its own, it
        # does not get the Ctrl+C that is meant for one run.
        self.process = subprocess.Popen(
            [program_path(), "serve", "--port", "0", "--no-open", "--while-input"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=program_environment() | {"OTHERWORDS_TOKEN": self.token},
            start_new_session=True,
            text=True,
        )
        assert self.process.stdout
        line = self.process.stdout.readline()
        address = re.search(r"http://127\.0\.0\.1:(\d+)/", line)
        if not address:
            self.close()
            raise Error(line.strip() or "The program ended as it started; run otherwords serve to see why.")
        self.port = int(address[1])

    def close(self) -> None:
        # A forked child shares the program, and leaves it to its parent.
        if self.owner == os.getpid():
            self.process.kill()
            self.process.communicate()

    def is_current(self) -> bool:
        return self.settings == current_settings() and (
            self.owner != os.getpid() or self.process.poll() is None
        )


_lock = threading.Lock()
_running: Program | None = None


def program() -> Program:
    global _running
    with _lock:
        if _running and not _running.is_current():
            _running.close()
            _running = None
        _running = _running or Program()
        return _running


@atexit.register
def close() -> None:
    """Ends the program, and so frees its models' memory. The next call starts it again."""
    global _running
    with _lock:
        if _running:
            _running.close()
        _running = None


def page_url(proxy: str = "") -> str:
    """The address of the whole page, on the same loaded models. It holds the token, so keep it private.

    Args:
        proxy: Where the kernel is on another machine: "jupyter" for jupyter-server-proxy, "colab", or the
            address under which a proxy serves a port, as in "https://example.org/proxy/{port}/".
    """
    running = program()
    if not proxy:
        return f"http://127.0.0.1:{running.port}/?token={running.token}"
    if proxy == "jupyter":
        address = f"{os.environ.get('JUPYTERHUB_SERVICE_PREFIX', '').rstrip('/')}/proxy/{running.port}"
    elif proxy == "colab":
        ask_browser = importlib.import_module("google.colab.output").eval_js
        address = ask_browser(f"google.colab.kernel.proxyPort({running.port})")
    elif "{port}" in proxy:
        address = proxy.replace("{port}", str(running.port))
    else:
        raise BadRequestError(
            f'The proxy {proxy!r} is unknown; give "jupyter", "colab" or an address with {{port}}.'
        )
    return f"{address.rstrip('/')}/?otherwords_token={running.token}"

"""Runs the built program as a user's shell would."""

import json
import os
import pty
import subprocess
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BINARY = Path(os.environ.get("OTHERWORDS_BIN", ROOT / "build/bin/otherwords"))
TINY = str(ROOT / "tests/models/gpt2")
TINY_END_OF_TEXT = 300
TINY_CONTEXT = 96
# Only so that a hang ends; no test measures time.
PATIENCE_SECONDS = 600


@dataclass
class Result:
    status: int
    stdout: str
    stderr: str


class Program:
    def __init__(self, environment, folder):
        self.environment = environment
        self.folder = folder

    def with_environment(self, **changes):
        """None removes a variable."""
        merged = {**self.environment, **changes}
        return Program({name: value for name, value in merged.items() if value is not None}, self.folder)

    def start(self, *arguments, **streams):
        return subprocess.Popen([BINARY, *arguments], env=self.environment, cwd=self.folder, **streams)

    def run(self, *arguments, stdin=b""):
        done = subprocess.run(
            [BINARY, *arguments],
            env=self.environment,
            cwd=self.folder,
            input=stdin,
            capture_output=True,
            timeout=PATIENCE_SECONDS,
        )
        return Result(done.returncode, done.stdout.decode(), done.stderr.decode())

    def output(self, *arguments, stdin=b""):
        result = self.run(*arguments, stdin=stdin)
        assert result.status == 0, result.stderr
        return result.stdout

    def output_on_terminal(self, *arguments):
        screen, terminal = pty.openpty()
        process = self.start(*arguments, stdin=subprocess.DEVNULL, stdout=terminal, stderr=terminal)
        os.close(terminal)
        shown = b""
        try:
            while chunk := os.read(screen, 65536):
                shown += chunk
        except OSError:  # How Linux reports that the other end has closed.
            pass
        os.close(screen)
        assert process.wait() == 0, shown
        return shown.decode()

    def document(self, command, *arguments, stdin=b""):
        return json.loads(self.output(command, "--json", *arguments, stdin=stdin))

    def tree(self, *arguments, model=TINY, stdin=b""):
        return self.document("tree", "-m", model, *arguments, stdin=stdin)

    def condition(self, *arguments, **options):
        (only,) = self.tree(*arguments, **options)["conditions"]
        return only

    def refusal(self, *arguments, status, stdin=b""):
        """The message of a run that must fail, checked to be one sentence and all that was printed."""
        result = self.run(*arguments, stdin=stdin)
        assert (result.status, result.stdout) == (status, ""), result.stderr
        assert len(result.stderr.splitlines()) == 1, result.stderr
        message = result.stderr.strip()
        assert message.endswith(".")
        assert ". " not in message
        return message

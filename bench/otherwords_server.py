"""otherwords as the page uses it: over HTTP, so its time includes writing and parsing the whole tree."""

import json
import re
import subprocess
from contextlib import closing
from http.client import HTTPConnection

from bench.jobs import TreeJob, TreeResult


class OtherwordsServer:
    def __init__(self, program: str, threads: int) -> None:
        command = [program, "serve", "--port", "0", "--no-open", "--threads", str(threads)]
        self._process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        assert self._process.stdout
        address = re.search(r"http://(127\.0\.0\.1:\d+)/", self._process.stdout.readline())
        if not address:
            self.close()
            raise SystemExit("otherwords did not start.")
        self._address = address[1]

    @property
    def process_id(self) -> int:
        return self._process.pid

    def tree(self, job: TreeJob, prompt: str) -> TreeResult:
        request = {"prompt": [prompt], "model": [job.model], "beams": job.beams, "length": [job.length]}
        with closing(HTTPConnection(self._address)) as connection:
            connection.request("POST", "/api/tree", json.dumps(request), {"Content-Type": "application/json"})
            reply = json.load(connection.getresponse())
        if "error" in reply:
            raise SystemExit(reply["error"]["message"])
        (condition,) = reply["conditions"]
        return TreeResult(
            token_ids=[beam["token_ids"] for beam in condition["beams"]],
            scores=[beam["score"] for beam in condition["beams"]],
            steps=max(node["depth"] for node in condition["nodes"]),
        )

    def close(self) -> None:
        self._process.terminate()
        self._process.wait()

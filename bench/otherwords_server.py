"""otherwords as the page uses it: over HTTP, so its time includes writing and parsing the whole reply."""

import json
import os
import re
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPConnection
from typing import Any

from bench.jobs import TOP_COUNT, SampleJob, SentencesJob, TreeJob
from bench.results import FormScores, SampleResult, ScoreResult, TreeResult

AS_THE_PEERS = {"start": "tokenizer"}


class OtherwordsServer:
    def __init__(
        self,
        program: str,
        threads: int,
        home: str | None = None,
        options: Sequence[str] = (),
        **variables: str,
    ) -> None:
        self._command = [program, "serve", "--port", "0", "--no-open", "--threads", str(threads), *options]
        self._environment = {**os.environ, **variables} | ({"OTHERWORDS_HOME": home} if home else {})
        self._start()

    def restart(self) -> None:
        """It remembers what it has scored, and a new process does not."""
        self.close()
        self._start()

    def _start(self) -> None:
        self._process = subprocess.Popen(
            self._command, stdout=subprocess.PIPE, text=True, env=self._environment
        )
        assert self._process.stdout
        address = re.search(r"http://(127\.0\.0\.1:\d+)/", self._process.stdout.readline())
        if not address:
            self.close()
            raise SystemExit("otherwords did not start.")
        self._address = address[1]

    @property
    def process_id(self) -> int:
        return self._process.pid

    def post(self, operation: str, request: Mapping[str, object]) -> bytes:
        with closing(HTTPConnection(self._address)) as connection:
            headers = {"Content-Type": "application/json"}
            connection.request("POST", f"/api/{operation}", json.dumps(request), headers)
            response = connection.getresponse()
            if response.status != HTTPStatus.OK:
                raise SystemExit(json.load(response)["error"]["message"])
            return response.read()

    def condition(self, operation: str, request: Mapping[str, object]) -> Any:
        (only,) = json.loads(self.post(operation, request))["conditions"]
        return only

    def tree(self, job: TreeJob, prompt: str) -> TreeResult:
        request = {"prompt": [prompt], "model": [job.model], "beams": job.beams, "length": [job.length]}
        condition = self.condition("tree", {**request, **AS_THE_PEERS})
        return TreeResult(
            token_ids=[beam["token_ids"] for beam in condition["beams"]],
            scores=[beam["score"] for beam in condition["beams"]],
            steps=max(node["depth"] for node in condition["nodes"]),
        )

    def score(self, model: str, text: str, omit_before: int) -> ScoreResult:
        request = {"text": [text], "model": [model], "top": TOP_COUNT, "omit_before": omit_before}
        tokens = self.condition("score", request)["tokens"]
        return ScoreResult(
            token_ids=[token["token_id"] for token in tokens],
            logprobs=[token["logprob"] for token in tokens],
            ranks=[token["rank"] for token in tokens],
            entropies=[token["entropy"] for token in tokens],
            top_logprobs=[[each["logprob"] for each in token["top"]] for token in tokens],
        )

    def sample(self, job: SampleJob, prompt: str) -> SampleResult:
        request = {"prompt": prompt, "model": job.model, "count": job.count, "length": job.length}
        outputs = self.condition(
            "sample", {**request, "seed": 1, "merge": "exact", "chat": "off", **AS_THE_PEERS}
        )["outputs"]
        return SampleResult([each["token_ids"] for each in outputs], [each["logprob"] for each in outputs])

    def sentences(self, job: SentencesJob, sentences: list[str]) -> list[float]:
        table = "\n".join(json.dumps({"sentence": each}) for each in sentences)
        document = json.loads(self.post("score", {"table": table, "model": job.model, "top": 0}))
        return [condition["summary"]["logprob"] for condition in document["conditions"]]

    def answers(
        self, model: str, prompt: str, candidates: list[str], forms: list[tuple[int, ...]]
    ) -> FormScores:
        answers = self.condition(
            "answers", {"model": model, "prompt": prompt, "answer": candidates, **AS_THE_PEERS}
        )["answers"]
        return {
            tuple(form["token_ids"]): form["tokens_logprob"] for each in answers for form in each["forms"]
        }

    def list_entries(self, *names: str) -> list[str]:
        with closing(HTTPConnection(self._address)) as connection:
            connection.request("GET", "/api/lists")
            lists = {each["name"]: each["entries"] for each in json.load(connection.getresponse())["lists"]}
        return [forms[0] for name in names for forms in lists[name]]

    def close(self) -> None:
        self._process.terminate()
        self._process.wait()

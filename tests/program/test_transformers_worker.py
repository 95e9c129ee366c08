"""Models that the program runs through transformers, by their names."""

import json
import math
import os
import signal
import subprocess
import sys
import time
from itertools import islice
from pathlib import Path

import pytest

from hub_access import program_with_users_hub, require_model
from program import PATIENCE_SECONDS, ROOT, TINY
from scoring import TOLERANCE
from server import serving, started
from workers import assert_contract, children_of, is_running, reference_python

REAL = ["google-t5/t5-small", "google/flan-t5-small"]
CAUSAL = ["mamba", "experts", "adapter"]
PAIRS = ["bart", "marian", *REAL]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("workers")


@pytest.fixture(scope="module")
def working(folder):
    return program_with_users_hub(folder).with_environment(
        OTHERWORDS_PYTHON=reference_python(), HF_MODULES_CACHE=str(folder / "modules")
    )


@pytest.fixture(scope="module")
def worker_server(working):
    with serving(working) as running:
        yield running


@pytest.fixture(scope="module")
def cases(folder, worker_server):
    for name in REAL:
        require_model(worker_server.post("/api/tree", {"prompt": "A", "model": name, "length": 1}))
    script = Path(__file__).with_name("worker_cases.py")
    command = [reference_python(), script, TINY, ROOT / "tests/models/roberta-masked", folder, *REAL]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-3000:]
    return json.loads(done.stdout)


def asked(case):
    return {"model": case["model"], "start": "tokenizer"}


def search(case):
    options = {"beams": 3, "length": case.get("length", 12), "no_repeat_ngram": case["no_repeat_ngram"]}
    return asked(case) | options | {"prompt": case["prompt"]}


@pytest.mark.parametrize("name", CAUSAL + PAIRS)
def test_all_four_views_give_the_values_of_transformers(worker_server, cases, validate, name):
    case = cases[name]
    document = worker_server.tree(search(case))
    validate(document, "TreeDocument")
    (tree,) = document["conditions"]
    assert (tree["model"]["engine"], tree["model"]["device"], tree["model"]["precision"]) == (
        "transformers",
        "cpu",
        "float32",
    )
    assert [each["token_ids"] for each in tree["beams"]] == case["beams"]
    assert [each["score"] for each in tree["beams"]] == pytest.approx(case["scores"], abs=TOLERANCE)

    text = {"context": case["prompt"], "text": case["target"]}
    (scored,) = worker_server.run("score", asked(case) | text)["conditions"]
    assert [each["logprob"] for each in scored["tokens"]] == pytest.approx(case["logprobs"], abs=TOLERANCE)
    assert all(each["rank"] >= 1 and each["entropy"] > 0 for each in scored["tokens"])

    answer = {"prompt": case["prompt"], "answer": case["target"], "exact": True, "within": 0}
    (form,) = worker_server.run("answers", asked(case) | answer)["conditions"][0]["answers"][0]["forms"]
    assert form["tokens_logprob"] == pytest.approx(sum(case["logprobs"]), abs=3 * TOLERANCE)

    sampling = {"prompt": case["prompt"], "count": 4, "length": 5, "seed": 1, "merge": "exact"}
    (sampled,) = worker_server.run("sample", asked(case) | sampling)["conditions"]
    for output in sampled["outputs"]:
        read = sampled["prompt_token_ids"]
        given = {
            "model": case["model"],
            "prompt_token_ids": read + output["token_ids"],
            "context_tokens": len(read),
        }
        (again,) = worker_server.run("score", given)["conditions"]
        assert output["logprob"] == pytest.approx(again["summary"]["logprob"], abs=TOLERANCE)


@pytest.mark.parametrize("name", ["mamba", "experts", "bart"])
def test_the_contract_suite_passes(cases, name):
    assert_contract(cases[name]["model"], 0.0005, OTHERWORDS_PYTHON=reference_python())


def test_keywords_and_the_search_of_next_words_work_through_the_worker(worker_server, cases):
    embedder = str(ROOT / "tests/models/bert-embedding-mean")
    document = worker_server.tree(search(cases["experts"]) | {"keywords": True, "embedder": embedder})
    assert document["keyword_map"]["model"]["id"] == embedder
    (tree,) = document["conditions"]
    request = {
        "model": tree["model"]["id"],
        "prompt_token_ids": tree["prompt_token_ids"],
        "engine": "transformers",
    }
    likeliest = worker_server.run("vocabulary", request)["tokens"][0]
    assert likeliest["logprob"] == pytest.approx(tree["nodes"][1]["top"][0]["logprob"], abs=TOLERANCE)


def test_a_forced_first_token_is_certain_and_is_read_before_a_prefill(worker_server, cases):
    request = search(cases["bart"])
    nodes = worker_server.tree(request)["conditions"][0]["nodes"]
    assert [(each["text"], each["logprob"]) for each in nodes if each["depth"] == 1] == [("<s>", 0)]
    tokens = worker_server.tree(request | {"prefill": "he"})["conditions"][0]["prompt_tokens"]
    assert [each["text"] for each in tokens[-4:]] == ["</s>", "</s>", "<s>", "he"]


@pytest.mark.parametrize(
    ("operation", "more", "words"),
    [
        ("score", {"text": "the ferry"}, "give that as the context"),
        ("tree", {"prompt": "A", "system": "Be kind"}, "only one source"),
        ("tree", {"prompt_token_ids": [[5, 6]]}, "whole source"),
        ("tree", {"prompt": "x " * 40, "length": 2}, "a source of 64 tokens"),
        ("tree", {"prompt": "A", "engine": "own"}, 'the architecture "bart"'),
        ("tree", {"prompt": "A", "device": "cuda:63"}, "cannot use the device cuda:63"),
        ("tree", {"prompt": "A", "device": "gpu"}, "no device"),
    ],
)
def test_what_cannot_run_says_why(worker_server, cases, operation, more, words):
    reply = worker_server.post(f"/api/{operation}", {"model": cases["bart"]["model"], **more})
    assert words in reply.json()["error"]["message"]


def test_either_engine_can_be_chosen_and_the_document_replays(working):
    own, other = (working.condition("The ferry", "-n6", *more) for more in [(), ("--engine=transformers",)])
    assert ("engine" in own["model"], other["model"]["engine"]) == (False, "transformers")
    assert [each["token_ids"] for each in other["beams"]] == [each["token_ids"] for each in own["beams"]]
    working.output(
        "answers", "We", "-a", "saw", "-m", TINY, "--engine=transformers", "--within=3", "-o", "saw.json"
    )
    working.output("replay", "saw.json")


@pytest.mark.parametrize("family", ["gemma2", "olmo2"])
def test_our_tokenizer_for_a_family_is_that_of_transformers(worker_server, family):
    request = {
        "model": str(ROOT / "tests/models" / family),
        "prompt": " the  Tea 🫖\nin",
        "start": "tokenizer",
        "length": 1,
    }
    own, other = (
        worker_server.tree(request | {"engine": each})["conditions"][0] for each in ["own", "transformers"]
    )
    assert own["prompt_tokens"] == other["prompt_tokens"]


def test_a_models_own_code_runs_only_once_it_is_allowed(working, cases, folder):
    case = cases["own code"]
    arguments = ("tree", case["prompt"], "-m", case["model"], "-n12", "--beams=3", "--start=tokenizer")
    assert "otherwords models allow" in working.refusal(*arguments, status=1)
    assert not (folder / "witness").exists()
    working.output("models", "allow", case["model"])
    (tree,) = working.document(*arguments)["conditions"]
    assert [each["token_ids"] for each in tree["beams"]] == case["beams"]
    assert (folder / "witness").exists()
    working.output("models", "forbid", case["model"])
    assert "otherwords models allow" in working.refusal(*arguments, status=1)


def test_a_python_without_transformers_is_passed_over_and_the_remedy_is_named(program, cases):
    arguments = ("tree", "A", "-m", cases["mamba"]["model"], "-n1")
    lacking = program.with_environment(PATH=str(Path(sys.executable).parent))
    assert "otherwords models setup" in lacking.refusal(*arguments, status=2)
    assert lacking.with_environment(OTHERWORDS_LAUNCHER=reference_python()).output(*arguments)


def test_a_model_is_described_without_python_or_weights(program_with_hub, hub, cases):
    hub.folders["tiny/mamba"] = cases["mamba"]["model"]
    (about,) = json.loads(program_with_hub.output("models", "describe", "tiny/mamba", "--json"))["models"]
    assert [about[key] for key in ["engine", "cached", "fits", "same_to_the_bit"]] == [
        "transformers",
        False,
        True,
        False,
    ]
    assert about["size_bytes"] == Path(cases["mamba"]["model"], "model.safetensors").stat().st_size
    with serving(program_with_hub) as server:
        entry = server.run("models/describe", {"model": "tiny/mamba"})
    assert (entry["engine"], entry["cached"], entry["problem"]) == ("transformers", False, None)


def test_a_worker_outlives_a_stop_but_not_the_program_and_its_death_loses_nothing(working, cases):
    case = cases["mamba"]
    endless = search(case) | {"length": 4000, "early_stopping": "never", "length_penalty": 3}

    def interrupted(interrupt):
        with server.stream(endless) as events:
            job = next(events)["job"]
            list(islice((event for event in events if event["event"] == "step"), 5))
            interrupt(job)
            document = list(events)[-1]["document"]
        assert not document["complete"]
        assert max(node["depth"] for node in document["conditions"][0]["nodes"]) >= 5
        beams = server.tree(search(case))["conditions"][0]["beams"]
        assert [each["token_ids"] for each in beams] == case["beams"]
        return document

    with started(working) as (server, process):
        server.tree(search(case) | {"length": 1})
        (worker,) = children_of(process)
        interrupted(lambda job: server.run("stop", {"job": job}))
        assert children_of(process) == [worker]
        endless["beams"] = 2
        assert "was killed" in " ".join(interrupted(lambda _: os.kill(worker, signal.SIGKILL))["warnings"])
        (worker,) = children_of(process)
    for _ in range(math.ceil(PATIENCE_SECONDS / 0.05)):
        if not is_running(worker):
            return
        time.sleep(0.05)
    pytest.fail("The worker has outlived the program.")

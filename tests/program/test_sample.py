"""`sample` from outside. The samplers themselves are tested on the table model."""

import csv
import json
import shutil
from pathlib import Path

import pytest

from program import TINY, TINY_END_OF_TEXT

QUICK = {"model": [TINY], "merge": "exact", "length": 8, "count": 6, "seed": 3}


def sample(program, *arguments, model=TINY):
    return program.document("sample", "-m", model, "--merge", "exact", *arguments)


def texts(condition):
    return [output["text"] for output in condition["outputs"]]


def test_the_chosen_seed_is_recorded_and_gives_the_document_again(program, server, validate):
    document = sample(program, "The ferry", "東京 🫖", "--top-p", "0.9", "--stop", "e")
    validate(document, "SampleDocument")
    assert [len(each["outputs"]) for each in document["conditions"]] == [30, 30]
    assert document["conditions"][0]["settings"]["length"] == 40
    assert server.run("sample", document["request"]) == document
    assert sample(program, "The ferry")["request"]["seed"] != document["request"]["seed"]


def test_a_larger_count_or_another_condition_only_adds(program, server):
    few = server.run("sample", {**QUICK, "prompt": "The"})["conditions"][0]["outputs"]
    remembered = server.run("sample", {**QUICK, "prompt": ["A", "The"], "count": 20})
    afresh = sample(program, "A", "The", "-c", "20", "-n", "8", "--seed", "3", "--threads", "1")
    assert remembered == afresh
    assert afresh["conditions"][1]["outputs"][:6] == few


def test_a_folder_gives_the_same_outputs_wherever_it_is(program, tmp_path):
    moved = shutil.copytree(TINY, tmp_path / "elsewhere" / Path(TINY).name)
    here, there = (sample(program, "The", "--seed=1", model=each) for each in (TINY, f"{moved}/"))
    assert texts(here["conditions"][0]) == texts(there["conditions"][0])


def test_a_duplicate_condition_has_outputs_of_its_own(server):
    first, second = server.run("sample", {**QUICK, "prompt": ["The", "The"], "start": "none"})["conditions"]
    assert (first["label"], second["label"]) == ("The", "The (2)")
    assert not set(texts(first)) & set(texts(second))


def test_an_output_has_the_bits_of_a_greedy_beam(program):
    (output,) = sample(program, "The ferry", "-c1", "-n9", "--temperature=0")["conditions"][0]["outputs"]
    (beam,) = program.condition("The ferry", "-k1", "-n9")["beams"]
    assert (output["token_ids"], output["logprob"]) == (beam["token_ids"], beam["logprob"])
    assert output["sampler_logprob"] == 0


def test_each_condition_may_have_its_own_settings(program):
    own = [{"top_k": 2, "count": 3}, {"prompt": "B", "temperature": [0.5, 2]}]
    document = sample(program, "A", "-c2", "-n3", *(f"--condition={json.dumps(each)}" for each in own))
    assert [(each["label"], len(each["outputs"])) for each in document["conditions"]] == [
        ("A · temperature 1 · top-k 2", 3),
        ("B · temperature 0.5 · no top-k", 2),
        ("B · temperature 2 · no top-k", 2),
    ]


def test_chat_is_used_if_there_is_a_template_and_cut_replies_are_counted(program, chat_model):
    assert "length is 256" in program.refusal("sample", "hi", "-m", chat_model, status=2)
    document = sample(program, "hi", "-c4", "-n2", "--seed=1", model=chat_model)
    assert document["conditions"][0]["chat"]
    cut = sum(TINY_END_OF_TEXT not in each["token_ids"] for each in document["conditions"][0]["outputs"])
    assert document["warnings"] == [
        f"{cut} of 4 replies were cut off at 2 tokens; raise the length to see how they end."
    ]
    assert sample(program, "hi", "-c4", "-n2", "--seed=1")["warnings"] == []


def test_outputs_stream_in(server, validate):
    with server.stream({**QUICK, "prompt": ["Stream", "Brook"]}, "sample") as stream:
        events = list(stream)
    latest = {}
    for event in events:
        validate(event, "SampleEvent")
        latest |= {(each["condition"], each["output"]): each["text"] for each in event.get("outputs", [])}
    conditions = events[-1]["document"]["conditions"]
    assert latest == {(c, o): text for c, each in enumerate(conditions) for o, text in enumerate(texts(each))}


def test_additions_spell_the_outputs(server, validate):
    request = {**QUICK, "prompt": ["Creek", "Rill"], "count": 40, "length": 30}
    with server.stream(request, "sample", {"Prefer": "additions"}) as stream:
        events = list(stream)
    spelled = {}
    for event in events:
        validate(event, "SampleEvent")
        assert event["event"] != "outputs"
        for each in event.get("outputs", []):
            place = each["condition"], each["output"]
            known = spelled.get(place, "")
            cut = len(known) - each["removed"]
            assert not (each["removed"] and each["added"].startswith(known[cut])), "It was sent before."
            spelled[place] = known[:cut] + each["added"]
    conditions = events[-1]["document"]["conditions"]
    assert spelled == {
        (c, o): text for c, each in enumerate(conditions) for o, text in enumerate(texts(each))
    }


def test_a_stopped_run_keeps_what_it_has(server, validate):
    with server.stream({**QUICK, "prompt": "Stop", "count": 10_000, "length": 90}, "sample") as stream:
        job = next(stream)["job"]
        next(event for event in stream if event["event"] == "outputs")
        server.run("stop", {"job": job})
        *_, last = stream
    document = last["document"]
    validate(document, "SampleDocument")
    assert 0 < len(document["graph"]["paths"]) == len(document["conditions"][0]["outputs"]) < 10_000
    assert "stopped" in document["warnings"][0]


def test_tokens_as_units_join_to_the_text(program):
    document = sample(program, "The", "--split=token", "--seed=1")
    joined = ["".join(step["text"] for step in path["steps"]) for path in document["graph"]["paths"]]
    assert joined == texts(document["conditions"][0])
    assert all(0 < node["mean_probability"] <= 1 for node in document["graph"]["nodes"])


def test_csv_has_a_row_for_each_output(program, tmp_path):
    document = sample(program, "The", "-c5", "-n4", "-o", "out.csv")
    with (tmp_path / "out.csv").open(newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert [float(row["logprob"]) for row in rows] == [
        output["logprob"] for output in document["conditions"][0]["outputs"]
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-c", "10001"], "from 1 to 10000"),
        (["B", "-c", "6000"], "12000 samples in all"),
        (["--stop", ""], "stop string is empty"),
        (["--seed", str(2**53)], "seed"),
        (["--merge", "roughly"], "or exact"),
        (["--condition", "{top_k: 2}"], "not valid JSON"),
        (["--condition", '{"seed": 2}'], 'no field "seed"'),
        ([], "--merge exact"),
    ],
)
def test_a_bad_request_is_refused_before_any_sampling(program, arguments, cause):
    result = program.run("sample", "A", "-m", TINY, *arguments)
    assert (result.status != 0, result.stdout) == (True, "")
    assert cause in result.stderr

"""Going on from a document: nothing in it is asked for again, and the result is that of one whole run."""

import json
from itertools import islice

import pytest

from documents import OTHER, SAVED
from mock_servers import DIALECTS
from mock_servers.faults import Status, Unfinished
from mock_servers.usage import BRANCHING, mock_of, outputs_of, sampling
from program import PATIENCE_SECONDS, TINY
from server import serving

FOR_GOOD = Status(500, {"x-should-retry": "false"})


def cut_short(program, *arguments):
    """Saves what a failing run had as part.json."""
    assert program.run(*arguments, "-o", "part.json").status == 1
    document = json.loads((program.folder / "part.json").read_text())
    assert not document["complete"]
    return document


def register(program, mock, *options):
    program.output("servers", "add", "lab", mock.url, "--parallel", "1", *options)
    return "lab:table"


@pytest.mark.parametrize("kind", DIALECTS)
def test_more_outputs_cost_only_themselves(program, kind):
    with mock_of(kind) as mock:
        model = register(program, mock, "--hosted=yes")
        first = program.document(*sampling(kind, model, "-o", "run.json", count=6))
        # No server would write this, so it can only come from the document.
        outputs_of(first)[0] |= {
            "text": "kept",
            "token_ids": None,
            "token_logprobs": None,
            "token_ends": None,
        }
        (program.folder / "run.json").write_text(json.dumps(first))
        mock.watched.clear()
        more = program.document("continue", "run.json", "--more", "2", "--max-requests", "2")
    assert (len(mock.watched), more["request"]["count"]) == (2, 8)
    assert outputs_of(more)[:6] == outputs_of(first)
    assert not {"earlier", "resume", "more"} & set(more["request"])


def test_gaps_are_filled_with_the_outputs_that_belong_there(program):
    arguments = sampling("vllm", TINY, count=5, length=8)
    whole = program.document(*arguments)
    outputs = outputs_of(whole)
    gapped = json.loads(json.dumps(whole)) | {"complete": False}
    gapped["conditions"][0]["outputs"] = [outputs[0], outputs[3] | {"place": 3}]
    gapped["graph"]["paths"] = []
    assert program.document("continue", "-", stdin=json.dumps(gapped).encode()) == whole


def test_a_failed_sampling_is_finished(program):
    with mock_of("vllm") as mock:
        arguments = sampling("vllm", register(program, mock), count=6)
        whole = program.document(*arguments)
        mock.inject(None, None, then=FOR_GOOD)
        assert len(outputs_of(cut_short(program, *arguments))) == 2
        # A second failure loses nothing.
        again = program.run("continue", "part.json", "--json")
        assert (again.status, outputs_of(json.loads(again.stdout))) == (1, outputs_of(whole)[:2])
        mock.inject()
        mock.watched.clear()
        assert program.document("continue", "part.json") == whole
        assert len(mock.watched) == 4


def test_outputs_stay_with_their_own_system_message(server):
    with mock_of("openai-chat") as mock:

        def sample(*systems, **more):
            conditions = [{"prompt": "The ferry", "model": mock.model, "system": text} for text in systems]
            return server.run(
                "sample", {"condition": conditions, "count": 3, "length": 6, "merge": "exact", **more}
            )

        first = sample("One")
        mock.watched.clear()
        both = sample("Two", "One", earlier=first)
        assert both["conditions"][1]["outputs"] == outputs_of(first)
        assert [request.body["messages"][0]["content"] for request in mock.watched] == ["Two"] * 3


@pytest.mark.parametrize("kind", BRANCHING)
def test_a_failed_search_is_edited_as_it_stands_or_finished(program, kind):
    with mock_of(kind) as mock:
        arguments = ("tree", "The ferry", "-m", register(program, mock), "-k2", "-n6")
        mock.watched.clear()
        whole = program.document(*arguments)
        needed = len(mock.watched)
        mock.inject(*[None] * 5, then=FOR_GOOD)
        (part,) = cut_short(program, *arguments)["conditions"]
        mock.inject()
        mock.watched.clear()

        first = part["nodes"][1]
        removal = json.dumps({"action": "remove", "path_texts": [first["text"]]})
        edited = program.document(
            *arguments, "--earlier", "part.json", "--edit", removal, "--list", "gendered"
        )
        gone = {first["id"]}
        for node in part["nodes"]:
            gone |= {node["id"]} if node["parent"] in gone else set()
        kept = [node["text"] for node in part["nodes"] if node["id"] not in gone]
        assert [node["text"] for node in edited["conditions"][0]["nodes"]] == kept
        assert (edited["complete"], mock.watched) == (False, [])

        assert program.document("continue", "part.json") == whole
        assert len(mock.watched) == needed - 5


@pytest.mark.parametrize("steps", [1, 5])
def test_a_stopped_search_of_two_models_ends_as_if_never_stopped(server, model_copy, steps):
    model_copy.repeat_positions(10)
    request = {"prompt": "We saw", "model": [str(model_copy), OTHER], "length": 900, "beams": 3, "top": 1}
    request |= {"early_stopping": "never", "length_penalty": 2}
    with server.stream(request) as events:
        job = next(events)["job"]
        list(islice((event for event in events if event["event"] == "step"), steps))
        server.run("stop", {"job": job})
        stopped = list(events)[-1]["document"]
    assert (stopped["complete"], len(stopped["conditions"])) == (False, 2)
    assert server.tree(request | {"earlier": stopped, "resume": True}) == server.tree(request)


def test_edits_go_on_from_an_edited_tree(program):
    edits = [
        json.dumps({"action": "force", "text": " the ferry", "length": 3}),
        json.dumps({"action": "force", "text": " the hen", "length": 2}),
    ]
    program.tree("We", "-n4", "--edit", edits[0], "-o", "one.json")
    both = ("We", "-n4", "--edit", edits[0], "--edit", edits[1])
    assert program.tree(*both, "--earlier", "one.json") == program.tree(*both)
    for other, words in [(("We", "-n5"), "another length"), (("We", "-n4"), "other edits")]:
        assert words in program.refusal("tree", "-m", TINY, *other, "--earlier", "one.json", status=2)


def test_growing_a_branch_and_removing_that_again_is_the_same_in_one_run_or_two(program):
    path = program.condition("We", "-n3")["beams"][0]["token_ids"]
    force = ("We", "-n3", "--edit", json.dumps({"action": "force", "path": path, "token_ids": [5]}))
    both = (*force, "--edit", json.dumps({"action": "remove", "path": [*path, 5]}))
    program.tree(*force, "-o", "one.json")
    assert program.tree(*both, "--earlier", "one.json") == program.tree(*both)


@pytest.mark.parametrize("command", ["score", "answers"])
def test_finished_rows_and_conditions_are_not_scored_again(program, command):
    texts = [f"The ferry {word}" for word in ("left", "sat", "and")]
    (program.folder / "rows.csv").write_text("\n".join(["text", *texts]))
    inputs = ("--table", "rows.csv") if command == "score" else (*texts, "-a", "the", "--premise", "The")
    with mock_of("vllm") as mock:
        arguments = (command, *inputs, "-m", register(program, mock))
        mock.watched.clear()
        whole = program.document(*arguments)
        needed = len(mock.watched)
        mock.inject(*[None] * (needed - 1), then=FOR_GOOD)
        cut_short(program, *arguments)
        mock.inject()
        mock.watched.clear()
        assert program.document("continue", "part.json") == whole
        assert 0 < len(mock.watched) < needed / 2


def test_a_document_of_the_first_version_goes_on_with_its_own_tokens(program):
    earlier = json.loads((SAVED / "format-1/seeded.json").read_text().replace("tests/models/gpt2", TINY))
    more = program.document("continue", "-", "--more", "1", stdin=json.dumps(earlier).encode())
    for old, new in zip(earlier["conditions"], more["conditions"], strict=True):
        assert (new["prompt_token_ids"], new["outputs"][:-1]) == (old["prompt_token_ids"], old["outputs"])
    assert program.run("replay", "-", stdin=json.dumps(more).encode()).status == 0


def test_a_changed_model_is_not_mixed_with_the_earlier_outputs(program):
    earlier = program.document(*sampling("vllm", TINY))
    earlier["conditions"][0]["prompt_tokens"].pop()
    assert "run it afresh" in program.refusal("continue", "-", stdin=json.dumps(earlier).encode(), status=2)


def test_what_had_arrived_is_saved_when_a_client_that_named_its_run_leaves(program):
    with mock_of("vllm") as mock, serving(program) as server:
        request = {"prompt": "The ferry", "model": register(program, mock), "chat": "off", "merge": "exact"}
        mock.inject(None, None, Unfinished("stall"))
        with server.stream(request, "sample", {"Otherwords-Run": "abcdef012345"}):
            assert mock.has_watched(3, PATIENCE_SECONDS)
        assert mock.abandoned.wait(PATIENCE_SECONDS)
        assert len(outputs_of(server.run("history/load", {"id": "abcdef012345"})["document"])) == 2

"""Events, and ending a run early."""

import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from program import PATIENCE_SECONDS, ROOT, TINY
from server import serving, started

REQUEST = {"prompt": ["The ferry leaves", "東京", "She opened the "], "model": [TINY], "length": [10]}
# Its download never finishes, so whatever is queued behind it runs only if it is ended.
STALLED = {"prompt": ["a"], "model": ["tiny/stalled"]}


def first(events, kind):
    return next(event for event in events if event["event"] == kind)


def test_events_follow_the_schema_and_end_in_the_document(server, validate):
    with server.stream(REQUEST) as stream:
        events = list(stream)
    for event in events:
        validate(event, "TreeEvent")
    assert events[0]["event"] == "queued"
    document = server.tree(REQUEST)
    assert events[-1] == {"event": "document", "document": document}
    assert [event["text"] for event in events if event["event"] == "warning"] == document["warnings"] != []


def test_steps_build_the_trees_of_the_document(server):
    trees = {}
    with server.stream(REQUEST) as events:
        for event in events:
            if event["event"] == "tree":
                trees[event["index"]] = event["condition"]["nodes"]
            elif event["event"] == "step":
                nodes = trees[event["index"]]
                nodes += event["nodes"]
                for change in event["changes"]:
                    nodes[change["id"]].update(change)

    def unranked(nodes):
        """These two are worked out from the finished tree."""
        return [node | {"branch_rank": None, "loop_period": None} for node in nodes]

    assert {index: unranked(nodes) for index, nodes in trees.items()} == {
        index: unranked(condition["nodes"]) for index, condition in enumerate(event["document"]["conditions"])
    }


def test_failure_is_the_last_event(server, validate):
    with server.stream(REQUEST | {"prompt": ["z" * 200]}) as events:
        *_, last = events
    validate(last, "ErrorEvent")
    assert last["error"]["code"] == "too_large"


def test_download_reports_progress(program_with_hub, validate):
    with serving(program_with_hub) as server, server.stream(REQUEST | {"model": ["tiny/open"]}) as events:
        progress = [event for event in events if event["event"] == "progress"]
    for event in progress:
        validate(event, "ProgressEvent")
    assert ("download", "model.safetensors") in {(event["stage"], event["file"]) for event in progress}


def test_clients_at_once_each_get_their_own_answer(server):
    requests = [REQUEST | {"prompt": [f"Number {number}"]} for number in range(12)]
    with ThreadPoolExecutor(len(requests)) as clients:
        together = list(clients.map(server.tree, requests))
    assert together == [server.tree(request) for request in requests]


def test_stop_keeps_what_was_found(server, model_copy, validate):
    model_copy.repeat_positions(50)
    # With this rule and penalty a longer beam could always win, so the search does not settle.
    endless = {"length": [4096], "beams": 16, "early_stopping": "never", "length_penalty": 2, "top": 1}
    with server.stream({"prompt": ["The ferry"], "model": [str(model_copy)], **endless}) as events:
        job = first(events, "queued")["job"]
        first(events, "step")
        assert server.post("/api/stop", {"job": job}).status == 200
        document = first(events, "document")["document"]
    validate(document, "TreeDocument")
    (condition,) = document["conditions"]
    assert condition["ended"] == "stopped"
    assert "open" in {node["status"] for node in condition["nodes"]}
    assert condition["beams"]


def test_stop_during_a_download_lets_the_next_run_begin(program_with_hub, hub):
    with serving(program_with_hub) as server, server.stream(STALLED) as stalled:
        job = first(stalled, "queued")["job"]
        assert hub.stalling.wait(PATIENCE_SECONDS)
        with server.stream(REQUEST) as waiting:
            assert first(waiting, "queued")["ahead"] == 1
            assert server.post("/api/stop", {"job": job}).status == 200
            assert first(stalled, "error")["error"]["code"] == "cancelled"
            assert len(first(waiting, "document")["document"]["conditions"]) == 3
    assert not list(program_with_hub.folder.rglob("model.safetensors"))


def test_dropped_connection_ends_its_run(program_with_hub, hub):
    with serving(program_with_hub) as server:
        with server.stream(STALLED):
            assert hub.stalling.wait(PATIENCE_SECONDS)
        assert len(server.tree(REQUEST)["conditions"]) == 3


@pytest.mark.parametrize("model", ["gpt2", "roberta-masked"])
def test_a_stopped_table_keeps_its_finished_rows_and_gives_no_partial_sum(server, validate, model):
    request = {"model": str(ROOT / "tests/models" / model), "top": 1}
    rows = [f"Row {i} is here. " * 60 + "End." for i in range(300)]
    with server.stream({**request, "table": "\n".join(["text", *rows])}, "score") as events:
        job = first(events, "queued")["job"]
        while first(events, "tokens")["index"] == 0:
            pass
        assert server.post("/api/stop", {"job": job}).status == 200
        document = first(events, "document")["document"]
    validate({**document, "conditions": document["conditions"][::299]}, "ScoreDocument")
    summaries = [row["summary"] for row in document["conditions"]]
    assert not document["complete"]
    assert summaries[0] == server.run("score", {**request, "text": rows[0]})["conditions"][0]["summary"]
    assert summaries[-1]["logprob"] is None
    for summary, row in zip(summaries, document["conditions"], strict=True):
        assert summary["logprob"] is None or summary["scored_tokens"] == len(row["tokens"])


def test_a_burst_of_connections_waits_for_a_server_that_is_held_up(program):
    with started(program) as (server, process), ExitStack() as stack:
        process.send_signal(signal.SIGSTOP)
        address = (server.host, server.port)
        clients = [
            stack.enter_context(socket.create_connection(address, PATIENCE_SECONDS)) for _ in range(50)
        ]
        for client in clients:
            client.sendall(f"GET / HTTP/1.1\r\nHost: {server.host}:{server.port}\r\n\r\n".encode())
        process.send_signal(signal.SIGCONT)
        assert {client.recv(12) for client in clients} == {b"HTTP/1.1 200"}

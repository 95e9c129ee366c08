"""A server that others use too. 127.0.0.2 counts as beyond loopback, and never leaves the machine."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from mock_servers.usage import mock_of
from program import PATIENCE_SECONDS, ROOT, TINY
from server import serving

REQUEST = {"prompt": "The ferry", "model": TINY, "length": 1}


@pytest.fixture
def shared(program):
    with serving(program, "--host", "127.0.0.2", "--model", TINY) as server:
        yield server


def as_user(server):
    return {"Authorization": f"Bearer {server.token}"}


def test_everything_needs_the_token(shared):
    assert len(shared.token) == 32
    wrong = shared.token[:-1]
    for headers in ({}, {"Authorization": f"Bearer {wrong}"}, {"Cookie": f"otherwords{shared.port}={wrong}"}):
        for reply in (
            shared.get("/", **headers),
            shared.get(f"/?token={wrong}", **headers),
            shared.get("/api/draft", **headers),
            shared.post("/api/history/list", {}, **headers),
            shared.post("/api/tree", REQUEST, **headers),
        ):
            assert reply.status == 403
    assert shared.post("/api/tree", REQUEST, **as_user(shared)).status == 200


def test_the_printed_address_trades_its_token_for_a_cookie(shared):
    reply = shared.get(f"/?token={shared.token}")
    assert (reply.status, reply.headers["Location"]) == (303, "./")
    assert "HttpOnly" in reply.headers["Set-Cookie"]
    cookie = "other=1; " + reply.headers["Set-Cookie"].split(";")[0]
    assert shared.post("/api/tree", REQUEST, Cookie=cookie).status == 200
    assert shared.post("/api/tree", REQUEST, Cookie=cookie, Origin="http://foreign.example").status == 403


def test_a_chosen_token_is_needed_on_loopback_too(program):
    with serving(program.with_environment(OTHERWORDS_TOKEN="a-long-enough-token")) as server:
        assert server.token == "a-long-enough-token"
        assert (server.get("/").status, server.get("/", **as_user(server)).status) == (403, 200)
    assert "16" in program.with_environment(OTHERWORDS_TOKEN="short").refusal(
        "serve", "--port", "0", status=2
    )


def test_only_the_folders_that_it_was_started_with_are_loaded(shared, program):
    (program.folder / "here").symlink_to(TINY)
    other = str(ROOT / "tests/models/bloom")

    def error(operation, request):
        return shared.post(f"/api/{operation}", request, **as_user(shared)).json()["error"]

    for folder in (other, f"{TINY}/../bloom", "./here", "~", "/no/such/folder"):
        assert error("tree", REQUEST | {"model": folder}) == error("tree", REQUEST | {"model": other})
    assert error("tree", REQUEST | {"model": other})["code"] == "forbidden"
    assert error("tree", REQUEST | {"model": "here"})["code"] == "network"
    assert error("sample", REQUEST | {"embedder": other})["code"] == "forbidden"
    assert shared.get("/api/models", **as_user(shared)).json()["models"][0]["id"] == TINY


def test_only_registered_servers_are_contacted(shared, program):
    with mock_of("vllm") as mock:
        for path, request in (
            ("tree", REQUEST | {"model": f"{mock.url}#table"}),
            ("servers/add", {"name": "lab", "url": mock.url}),
            ("servers/probe", {"name": f"{mock.url}#table"}),
        ):
            assert shared.post(f"/api/{path}", request, **as_user(shared)).status == 403
        assert mock.requests == []
        program.output("servers", "add", "lab", mock.url)
        assert shared.post("/api/tree", REQUEST | {"model": "lab:table"}, **as_user(shared)).status == 200


def test_typing_is_scored_during_a_long_run_of_the_same_model(server, program, model_copy):
    model_copy.repeat_positions(50)
    endless = {"length": 4096, "beams": 16, "early_stopping": "never", "length_penalty": 2, "top": 1}
    alone = program.document("score", "We saw the ferry", "-m", str(model_copy))
    with server.stream({"prompt": "The ferry", "model": str(model_copy), **endless}) as events:
        job = next(events)["job"]
        next(event for event in events if event["event"] == "step")
        assert server.run("score", {"text": "We saw the ferry", "model": str(model_copy)}) == alone
        server.run("stop", {"job": job})
        assert list(events)[-1]["document"]["conditions"][0]["ended"] == "stopped"


def test_typing_is_scored_while_a_long_text_waits_for_its_model(program_with_hub, hub):
    long_text = {"text": "word " * 2000, "model": "tiny/stalled"}
    with serving(program_with_hub) as server, server.stream(long_text, "score"):
        assert hub.stalling.wait(PATIENCE_SECONDS)
        assert server.run("score", {"text": "We saw", "model": TINY})["conditions"][0]["tokens"]


def test_lanes_that_need_one_new_model_at_once_agree_with_a_later_run(program_with_hub):
    requests = [
        ("tree", {"prompt": "We saw", "length": 30}),
        ("score", {"text": "We saw"}),
        ("score", {"text": "a b " * 1600}),
    ]
    with serving(program_with_hub) as server, ThreadPoolExecutor(len(requests)) as clients:

        def run(request):
            return server.run(request[0], request[1] | {"model": "tiny/open"})

        together = list(clients.map(run, requests))
    with serving(program_with_hub) as server:
        assert list(map(run, requests)) == together

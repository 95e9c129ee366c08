"""A server that others use too. 127.0.0.2 counts as beyond loopback, and never leaves the machine."""

import json
import os
import pwd
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from mock_servers.faults import Unfinished
from mock_servers.usage import mock_of
from program import PATIENCE_SECONDS, ROOT, TINY
from server import JSON, serving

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


def status_for_nobody(port, path, *headers, then=""):
    """By bash alone, since that account may be unable to read our Python."""
    lines = "".join(
        f"{header}\r\n" for header in (f"GET {path} HTTP/1.1", f"Host: 127.0.0.1:{port}", *headers)
    )
    script = f'exec 3<>/dev/tcp/127.0.0.1/{port}; printf "%s\\r\\n" "$1" >&3; {then or "head -n1 <&3"}'
    user = pwd.getpwnam("nobody").pw_uid
    return subprocess.check_output(["bash", "-c", script, "-", lines], user=user, cwd="/", text=True)[9:12]


@pytest.mark.skipif(os.geteuid() != 0, reason="Only root can connect as another account.")
def test_on_loopback_another_account_needs_the_token_and_the_owner_does_not(server):
    assert server.get("/api/draft").status == 200
    assert status_for_nobody(server.port, "/api/draft") == "403"
    assert status_for_nobody(server.port, "/") == "403"
    assert status_for_nobody(server.port, "/api/draft", f"Authorization: Bearer {server.token}") == "200"
    assert status_for_nobody(server.port, f"/?token={server.token}") == "303"


def test_the_owner_gets_no_cookie_and_may_come_through_a_forwarded_port(server):
    reply = server.get(f"/?token={server.token}")
    assert (reply.status, reply.headers["Set-Cookie"]) == (303, None)
    forwarded = {"Host": "localhost:8000", "Origin": "http://localhost:8000"}
    assert server.post("/api/history/list", {}, **forwarded).status == 200
    assert server.get("/api/draft", Host="rebound.example").status == 403


def test_a_client_that_leaves_cancels_a_run_that_is_not_streamed(server):
    with mock_of("vllm") as mock:
        mock.inject(Unfinished("stall"))
        body = json.dumps(REQUEST | {"model": mock.model})
        headers = {**JSON, "Host": "localhost", "Content-Length": len(body)}
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        with socket.create_connection((server.host, server.port)) as client:
            client.sendall(f"POST /api/tree HTTP/1.1\r\n{lines}\r\n{body}".encode())
            assert mock.has_watched(1, PATIENCE_SECONDS)
        # Well before the server's own timeout would hang up.
        assert mock.abandoned.wait(60)
        assert len(mock.watched) == 1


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

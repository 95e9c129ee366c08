"""Whom the server answers, and how it refuses."""

import shutil

import pytest

from program import TINY
from server import serving

REQUEST = {"prompt": ["The ferry"], "model": [TINY], "length": [2]}


def test_serves_the_page(server):
    reply = server.get("/")
    assert (reply.status, reply.headers.get_content_type()) == (200, "text/html")
    assert b"<script" in reply.body


@pytest.mark.parametrize("name", ["127.0.0.1", "localhost"])
def test_own_host_and_origin_are_accepted(server, name):
    host = f"{name}:{server.port}"
    assert server.post("/api/tree", REQUEST, Host=host, Origin=f"http://{host}").status == 200


# These names only travel in headers to our own server.
@pytest.mark.parametrize(
    ("header", "value"),
    [
        ("Host", "foreign.example"),
        ("Host", "foreign.example:{port}"),
        ("Host", "localhost.foreign.example:{port}"),
        ("Host", "127.0.0.1.foreign.example:{port}"),
        ("Origin", "http://foreign.example"),
        ("Origin", "http://foreign.example:{port}"),
        ("Origin", "http://127.0.0.1:{port}.foreign.example"),
        ("Origin", "http://127.0.0.1:1"),
        ("Origin", "null"),
    ],
)
def test_foreign_host_or_origin_is_refused(server, validate, header, value):
    headers = {header: value.format(port=server.port)}
    for reply in [server.post("/api/tree", REQUEST, **headers), server.get("/api/openapi.json", **headers)]:
        assert reply.status == 403
        assert "Access-Control-Allow-Origin" not in reply.headers
        validate(reply.json(), "ErrorReply")


@pytest.mark.parametrize(
    "body",
    [b"", b'{"prompt": [', b"[]", b"null", b'{"prompt": ["caf\xe9"]}', b'{"prompt": ["\\ud800"]}'],
)
def test_bad_json_is_400(server, validate, body):
    reply = server.post("/api/tree", body)
    assert reply.status == 400
    validate(reply.json(), "ErrorReply")


def test_deep_nesting_is_refused_by_name(server):
    reply = server.post("/api/tree", b'{"prompt":' + b"[" * 100_000 + b"]" * 100_000 + b"}")
    assert reply.status in (400, 413)
    assert "64" in reply.json()["error"]["message"]


@pytest.mark.parametrize(
    ("field", "value"),
    [("beams", "three"), ("beams", 0), ("beams", 1.5), ("length", [0]), ("vary", {"X": 1}), ("beems", 3)],
)
def test_bad_field_is_named(server, field, value):
    reply = server.post("/api/tree", REQUEST | {field: value})
    assert reply.status == 400
    assert field in reply.json()["error"]["message"]


@pytest.mark.parametrize("token_id", [-1, 301, 2**32 + 5])
def test_token_id_outside_the_vocabulary(server, token_id):
    reply = server.post("/api/tree", {"model": [TINY], "prompt_token_ids": [5, token_id]})
    assert reply.status == 400


def test_unknown_route_is_404(server, validate):
    reply = server.post("/api/forest", REQUEST)
    assert reply.status == 404
    validate(reply.json(), "ErrorReply")


def test_a_deleted_folder_whose_name_could_be_a_servers_is_an_error(program):
    folder = shutil.copytree(TINY, program.folder / "ckpt:500")
    request = {"prompt": "We", "model": "ckpt:500", "length": 1}
    with serving(program) as server:
        server.tree(request)
        shutil.rmtree(folder)
        assert server.post("/api/tree", request).status == 404

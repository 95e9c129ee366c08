"""Registering servers, their keys, and the guard on hosted services."""

import json

import pytest

from mock_servers import DIALECTS
from mock_servers.faults import ErrorMidway, Status
from mock_servers.tokenizers import SentencePiece
from mock_servers.usage import failure, mock_of, outputs_of, sampling
from server import serving

KEY = "made-up-key-7c1e5b90d2"
VARIABLE = "OTHERWORDS_LAB_KEY"


@pytest.fixture
def keyed(program):
    return program.with_environment(**{VARIABLE: KEY})


def listed(program):
    return program.document("servers", "list")["servers"]


def keys_seen(mock):
    return {request.headers.get("authorization") for request in mock.requests}


def test_add_list_probe_and_remove(program, validate):
    assert "No server is registered" in program.output("servers")
    with mock_of("ollama") as mock:
        assert "lab:table:latest  tree, samples" in program.output("servers", "add", "lab", mock.url + "/")
        probed = program.document("servers", "probe", "lab:table")
        validate(probed, "ServerModel")
        assert "cannot score a given text" in probed["obstacles"]["text"]
        assert "sent as text, up to 20 alternatives" in program.output("servers", "probe", "lab")
        assert "table:latest" in failure(program, "tree", "-m", "lab:chair", "The ferry", status=2)

        mock.requests.clear()
        everything = program.document("servers", "list")
        assert not mock.requests
    validate(everything, "ServerList")
    (entry,) = everything["servers"]
    assert (entry["name"], entry["url"], entry["kind"]) == ("lab", mock.url, "ollama")
    assert entry["models"][0]["server"] == probed["server"]
    program.output("servers", "remove", "lab")
    assert listed(program) == []
    assert "servers add lab URL" in failure(program, "tree", "-m", "lab:table", "The ferry", status=2)
    assert "No server is registered as lab" in failure(program, "servers", "remove", "lab", status=2)


def test_server_that_is_down_is_registered_and_probed_later(program):
    with mock_of("gemini") as mock:
        mock.outage = Status(503, {"Retry-After": "0"})
        added = program.run("servers", "add", "lab", mock.url)
        assert (added.status, listed(program)[0]["kind"]) == (0, None)
        assert "registered all the same" in added.stderr
        mock.outage = None
        facts = program.document("servers", "probe", "lab")["server"]
    assert (facts["kind"], facts["model"]) == ("openai", "models/table")
    assert facts["refused_fields"] == ["frequency_penalty", "min_p", "repetition_penalty", "seed", "top_k"]


def test_routes_add_probe_and_remove(keyed, validate):
    with mock_of("vllm") as mock, serving(keyed) as server:
        mock.key = KEY
        lab = {"name": "lab", "url": mock.url}
        assert server.post("/api/servers/add", lab | {"key_env": "HOME"}).status == 403
        assert not mock.requests
        added = server.run("servers/add", lab | {"key_env": VARIABLE})
        validate(added, "ServerList")
        (model,) = added["servers"][0]["models"]
        assert (model["id"], set(model["obstacles"].values())) == ("lab:table", {None})
        assert server.get("/api/servers").json()["servers"] == added["servers"] == listed(keyed)
        mock.load(DIALECTS["vllm"]("chair"))
        probed = server.run("servers/probe", {"name": "lab"})
        assert [model["id"] for model in probed["servers"][0]["models"]] == ["lab:chair"]
        assert server.run("servers/remove", {"name": "lab"})["servers"] == []
        assert server.post("/api/servers/probe", {"name": "lab"}).status == 404


def test_restart_with_another_model_is_noticed(program):
    with mock_of("vllm") as mock, serving(program) as server:
        request = {"prompt": ["The ferry"], "model": [mock.model], "beams": 1, "length": [1]}
        assert server.tree(request)["conditions"][0]["prompt_tokens"][0]["text"] == "<|endoftext|>"
        mock.requests.clear()
        server.tree(request)
        assert len(mock.requests) < 8, "The same model was probed again."
        mock.load(DIALECTS["vllm"](tokenizer=SentencePiece(), weights="org/other"))
        tokens = server.tree(request)["conditions"][0]["prompt_tokens"]
        assert [token["text"] for token in tokens] == ["<s>", " The", " ferry"]
        mock.load(DIALECTS["vllm"]("chair"))
        reply = server.post("/api/tree", request)
        assert (reply.status, b"chair" in reply.body) == (404, True)


def test_restart_does_not_bring_back_old_samples(program):
    with mock_of("ollama") as mock, serving(program) as server:
        request = {"prompt": ["The ferry"], "model": [mock.model], "count": 2, "length": 3, "seed": 1}
        request |= {"merge": "exact", "no_statistics": True}
        first = server.run("sample", request)["conditions"][0]["model"]["revision"]
        mock.load(DIALECTS["ollama"](weights="second"))
        second = server.run("sample", request)["conditions"][0]["model"]["revision"]
    assert first != second == mock.dialect.digest
    assert len(mock.watched) == 4


def test_large_run_on_a_hosted_service_must_be_allowed(program):
    with mock_of("openai-legacy") as mock:
        program.output("servers", "add", "paid", mock.url, "--hosted", "yes")
        large = sampling("openai-legacy", "paid:table", count=201)
        assert "--max-requests 201" in failure(program, *large, status=2)
        small = sampling("openai-legacy", "paid:table", count=3)
        assert "--max-requests 3" in failure(program, *small, "--max-requests", "2", status=2)
        assert not mock.watched
        assert len(outputs_of(program.document(*small, "--max-requests", "3"))) == len(mock.watched) == 3


@pytest.mark.parametrize("kind", ["vllm", "openai-legacy"])
@pytest.mark.parametrize(
    "arguments",
    [("tree", "-k", "2", "-n", "3"), ("score", "The ferry left"), ("answers", "-a", "left", "-a", "is")],
    ids=lambda arguments: arguments[0],
)
def test_hosted_run_needs_no_more_requests_than_it_says(program, kind, arguments):
    with mock_of(kind) as mock:
        program.output("servers", "add", "paid", mock.url, "--hosted", "yes")
        mock.watches_echo = True
        run = (*arguments, "The ferry", "-m", "paid:table", "--max-requests")
        needed = failure(program, *run, "0", status=2).removesuffix(".").split()[-1]
        assert not mock.watched
        program.output(*run, needed)
    assert 0 < len(mock.watched) <= int(needed)


def test_key_goes_only_to_its_own_server(keyed):
    with mock_of("vllm") as own, mock_of("vllm") as other:
        own.key = KEY
        keyed.output("servers", "add", "lab", own.url, "--key-env", VARIABLE)
        keyed.tree("The ferry", "-m", other.model, "-k", "1", "-n", "1", model="lab:table")
        assert (keys_seen(own), keys_seen(other)) == ({f"Bearer {KEY}"}, {None})

        other.requests.clear()
        own.inject(Status(307, {"Location": other.url + "/v1/completions"}))
        assert "redirect" in failure(keyed, "tree", "-m", "lab:table", "The ferry")
        assert not other.requests

        keyed.output("servers", "add", "lab", other.url)
        assert keys_seen(other) == {None}


def test_missing_or_wrong_key_names_the_remedy(program, keyed):
    with mock_of("openai-chat") as mock:
        mock.key = "another"
        assert "--key-env" in failure(program, *sampling("openai-chat", mock.model))
        keyed.output("servers", "add", "lab", mock.url, "--key-env", VARIABLE)
        run = sampling("openai-chat", "lab:table")
        assert f"{VARIABLE}, which is not set" in failure(program, *run)
        message = failure(keyed, *run)
    assert f"check the key in {VARIABLE}" in message
    assert KEY not in message


def test_key_is_never_shown_or_stored(keyed):
    echo = f"Nothing is left of the quota for {KEY}."
    shown = []
    with mock_of("openai-chat") as mock, serving(keyed) as server:
        mock.outage = Status(402, message=echo)
        shown.append(keyed.run("servers", "add", "lab", mock.url, "--key-env", VARIABLE, "--parallel", "1"))
        shown.append(server.post("/api/servers/probe", {"name": "lab"}).body)
        mock.outage = None
        mock.inject(None, ErrorMidway(echo), Status(400, message=echo))
        failed = keyed.run(*sampling("openai-chat", "lab:table", "--json", count=2))
        assert "quota for ***" in json.dumps(json.loads(failed.stdout)["warnings"])
        shown += [
            failed,
            keyed.run("servers"),
            keyed.run("servers", "--json"),
            server.get("/api/servers").body,
        ]
        # A slip that is easily made.
        shown.append(keyed.run("servers", "add", "slip", mock.url, "--key-env", KEY))
        assert shown[-1].status != 0
    files = [path.read_bytes() for path in keyed.folder.rglob("*") if path.is_file()]
    assert any(VARIABLE.encode() in content for content in files)
    assert KEY not in repr([shown, files, [(request.path, request.body) for request in mock.requests]])


@pytest.mark.parametrize("form", ["http://me:{key}@{address}", "http://{address}?key={key}"])
def test_url_that_holds_a_secret_is_refused(program, form):
    with mock_of("vllm") as mock:
        url = form.format(key=KEY, address=mock.url.removeprefix("http://"))
        for arguments in (("servers", "add", "lab", url), ("tree", "The ferry", "-m", f"{url}#table")):
            message = failure(program, *arguments, status=2)
            assert "--key-env" in message
            assert KEY not in message
    assert (mock.requests, listed(program)) == ([], [])

"""Servers that refuse, fail, fall silent or give wrong values."""

import json
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import mkdtemp

import pytest

from mock_servers import DIALECTS
from mock_servers.engine import text_of
from mock_servers.faults import (
    Certainty,
    Crowding,
    ErrorMidway,
    Malformed,
    Marker,
    Nulls,
    OneEntry,
    Status,
    Unfinished,
    WrongIds,
)
from mock_servers.usage import (
    BRANCHING,
    SCORING,
    WITH_LOGPROBS,
    failure,
    mock_of,
    outputs_of,
    sampling,
    warns,
)
from program import PATIENCE_SECONDS, Program
from server import serving

AT_ONCE = {"Retry-After": "0"}
FOR_GOOD = Status(500, {"x-should-retry": "false"})
TEN_TOKENS = "The ferry left the boat and the cat sat on"


def for_each_dialect(program, check, cases=((),)):
    """All at once, so that the program's waits between tries overlap."""

    def run(kind, case):
        home = Path(mkdtemp(dir=program.folder))
        with mock_of(kind) as mock:
            try:
                check(Program(program.environment | {"HOME": str(home)}, home), kind, mock, *case)
            except AssertionError as error:
                error.add_note(f"With the mock of {kind}, in the case {case}.")
                raise

    with ThreadPoolExecutor(len(DIALECTS) * len(cases)) as pool:
        for future in [pool.submit(run, kind, case) for kind in DIALECTS for case in cases]:
            future.result()


def assert_only_last_try_counts(document, mock, tries):
    assert len(mock.watched) == tries
    assert [output["text"] for output in outputs_of(document)] == [text_of(mock.watched[-1].written)]
    assert document["complete"]


def test_retry_after_is_honoured(program):
    def check(program, kind, mock):
        mock.inject(Status(429, {"Retry-After": "1"}), Status(429, {"retry-after-ms": "600"}))
        assert_only_last_try_counts(program.document(*sampling(kind, mock.model)), mock, 3)
        first, second, third = (request.arrived for request in mock.watched)
        assert second >= first + 1
        assert third >= second + 0.6

    for_each_dialect(program, check)


def test_passing_faults_are_retried(program):
    def check(program, kind, mock, *faults):
        mock.inject(*faults)
        assert_only_last_try_counts(program.document(*sampling(kind, mock.model)), mock, len(faults) + 1)

    cases = [(Status(500), Unfinished("drop")), (Unfinished("whole"), ErrorMidway()), (Malformed(),)]
    for_each_dialect(program, check, cases)


def test_lasting_fault_ends_in_a_sentence(program):
    def check(program, kind, mock, fault, tries, words):
        mock.inject(then=fault)
        assert words in failure(program, *sampling(kind, mock.model))
        assert len(mock.watched) == tries

    cases = [
        (Unfinished("drop"), 4, "cut short"),
        (ErrorMidway(), 4, "The engine died"),
        (Malformed(), 2, "is not JSON"),
        (Status(429, AT_ONCE), 8, "status 429 (The engine is unwell; Try later)"),
        (Status(500, AT_ONCE), 4, "status 500 (The engine is unwell; Try later)"),
        (Status(429, {"Retry-After": "3600"}), 1, "run again in 3600 s"),
    ]
    for_each_dialect(program, check, cases)


def test_stall_ends_at_the_time_out(program):
    def check(program, kind, mock):
        program.output("servers", "add", "lab", mock.url, "--timeout", "1")
        # A stall ends the run on the second try, so a quick failure uses up the first.
        mock.inject(Status(500, AT_ONCE), then=Unfinished("stall"))
        assert "time-out of 1 s" in failure(program, *sampling(kind, "lab:table"))

    for_each_dialect(program, check)


@pytest.mark.parametrize("kind", WITH_LOGPROBS)
def test_wrong_values_in_samples_are_unknown(program, validate, kind):
    faults = (Marker(), Nulls(), OneEntry(), Certainty())
    with mock_of(kind) as mock:
        mock.inject(*faults)
        document = program.document(*sampling(kind, mock.model, count=5, length=3))
    validate(document, "SampleDocument")
    outputs = outputs_of(document)
    assert sorted(output["text"] for output in outputs) == sorted(
        text_of(each.written) for each in mock.watched
    )
    (known,) = [output for output in outputs if output["logprob"] is not None]
    assert known["text"] == text_of(mock.watched[-1].written)
    assert [output["token_logprobs"] for output in outputs].count(None) == len(faults)
    assert warns(document, "placeholder")
    assert warns(document, "only a part of some outputs")


@pytest.mark.parametrize("kind", ["vllm", "sglang"])
@pytest.mark.parametrize("added", [0.5, 2**32, 1e30])
def test_an_impossible_id_is_not_cut_down_to_a_possible_one(program, kind, added):
    with mock_of(kind) as mock:
        mock.inject(then=WrongIds(added))
        assert "not a whole number in its range" in failure(program, *sampling(kind, mock.model))


@pytest.mark.parametrize("kind", BRANCHING)
@pytest.mark.parametrize("fault", [Nulls(), Certainty()], ids=["nulls", "certainty"])
def test_tree_without_values_is_an_error(program, kind, fault):
    with mock_of(kind) as mock:
        mock.inject(then=fault)
        assert "A reply from" in failure(program, "tree", "-m", mock.model, "The ferry", "-k", "2")


@pytest.mark.parametrize("kind", SCORING)
@pytest.mark.parametrize("fault", [Nulls(), OneEntry()], ids=["nulls", "one entry"])
def test_text_without_values_is_an_error(program, kind, fault):
    with mock_of(kind) as mock:
        mock.watches_echo = True
        mock.inject(then=fault)
        assert "A reply from" in failure(program, "score", "-m", mock.model, TEN_TOKENS)


@pytest.mark.parametrize("kind", SCORING)
@pytest.mark.parametrize(("fault", "known"), [(Marker(), 8), (Certainty(), 0)], ids=["-9999", "certainty"])
def test_placeholder_in_a_text_is_missing_data(program, validate, kind, fault, known):
    with mock_of(kind) as mock:
        mock.watches_echo = True
        mock.inject(then=fault)
        document = program.document("score", "-m", mock.model, TEN_TOKENS, "--start", "none")
    validate(document, "ScoreDocument")
    (condition,) = document["conditions"]
    has_value = [token["logprob"] is not None for token in condition["tokens"][1:]]
    assert has_value == [True] * known + [False] * (9 - known)
    assert condition["words"][-1]["logprob"] is None
    assert warns(document, "placeholder")


@pytest.mark.parametrize(
    "arguments",
    [sampling("vllm", "lab:table", count=9), ("tree", "-m", "lab:table", "The ferry", "-k", "5", "-n", "2")],
    ids=["samples", "tree"],
)
def test_parallel_bound_is_used_and_kept(program, arguments):
    crowding = Crowding(3)
    with mock_of("vllm") as mock:
        program.output("servers", "add", "lab", mock.url, "--parallel", "3")
        # A tree's first request is alone.
        mock.inject(*[None] * (arguments[0] == "tree"), then=crowding)
        program.output(*arguments)
    assert crowding.most == 3


def kept_document(program, mock, successes, *arguments):
    program.output("servers", "add", "lab", mock.url, "--parallel", "1")
    mock.inject(*[None] * successes, then=FOR_GOOD)
    result = program.run(*arguments, "--json")
    assert result.status == 1
    assert "status 500" in result.stderr
    document = json.loads(result.stdout)
    assert not document["complete"]
    assert warns(document, "status 500")
    return document


def test_failure_keeps_the_samples_that_arrived(program, validate):
    with mock_of("openai-chat") as mock:
        document = kept_document(program, mock, 3, *sampling("openai-chat", "lab:table", count=20))
    validate(document, "SampleDocument")
    assert [output["text"] for output in outputs_of(document)] == [
        text_of(each.written) for each in mock.watched[:3]
    ]
    assert len(mock.watched) == 4


def test_failure_keeps_the_steps_of_a_tree(program, validate):
    with mock_of("vllm") as mock:
        document = kept_document(
            program, mock, 3, "tree", "-m", "lab:table", "The ferry", "-k", "2", "-n", "5"
        )
    validate(document, "TreeDocument")
    assert [beam["text"] for beam in document["conditions"][0]["beams"]] == [" is late", " left early"]


@pytest.mark.parametrize("repeats", [1, 100], ids=["within a batch", "between batches"])
def test_failure_keeps_the_scored_rows_of_a_table(program, validate, tmp_path, repeats):
    texts = ["The ferry" + f" and {word}" * repeats for word in ("the", "a", "red", "blue", "late")]
    (tmp_path / "texts.csv").write_text("\n".join(["text", *texts]))
    with mock_of("vllm") as mock:
        document = kept_document(
            program,
            mock,
            4,
            "score",
            "-m",
            "lab:table",
            "--table",
            "texts.csv",
            "--column",
            "text",
            "--top",
            "0",
        )
    validate(document | {"conditions": document["conditions"][-1:]}, "ScoreDocument")
    has_value = [condition["tokens"][-1]["logprob"] is not None for condition in document["conditions"]]
    assert has_value == [True] * 4 + [False]


@pytest.mark.parametrize(
    "fault", [Unfinished("stall"), Status(429, {"Retry-After": "100"})], ids=["stall", "wait"]
)
def test_interrupt_cancels_and_keeps_what_arrived(program, fault):
    with mock_of("ollama") as mock:
        program.output("servers", "add", "lab", mock.url, "--parallel", "1", "--timeout", "3600")
        mock.inject(None, None, then=fault)
        arguments = sampling("ollama", "lab:table", "--json", count=9)
        with program.start(*arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            assert mock.has_watched(3, PATIENCE_SECONDS)
            process.send_signal(signal.SIGINT)
            document = json.loads(process.communicate(timeout=PATIENCE_SECONDS)[0])
    assert (document["complete"], len(outputs_of(document)), len(mock.watched)) == (False, 2, 3)
    assert warns(document, "stopped")


def test_stop_hangs_up_on_the_server(program):
    with mock_of("vllm") as mock, serving(program) as server:
        assert (
            server.post("/api/servers/add", {"name": "lab", "url": mock.url, "timeout": 3600}).status == 200
        )
        request = {"prompt": ["The ferry"], "model": ["lab:table"], "beams": 1, "length": [3]}
        mock.inject(None, Unfinished("stall"))
        with server.stream(request) as events:
            job = next(events)["job"]
            assert mock.has_watched(2, PATIENCE_SECONDS)
            assert server.post("/api/stop", {"job": job}).status == 200
            document = list(events)[-1]["document"]
        assert mock.abandoned.wait(PATIENCE_SECONDS)
        assert (document["complete"], document["conditions"][0]["beams"][0]["text"]) == (False, " left")
        assert server.tree(request)["conditions"][0]["beams"][0]["text"] == " left early and"


def test_a_tree_that_fails_does_not_say_that_it_was_stopped(program):
    with mock_of("vllm") as mock:
        mock.inject(None, then=FOR_GOOD)
        result = program.run("tree", "The ferry", "-m", mock.model, "-k1", "-n3")
    assert "The run failed, so its beams" in result.stderr
    assert "status 500" in result.stderr
    assert "stopped" not in result.stderr + result.stdout

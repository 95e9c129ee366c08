"""Showing, exporting and replaying documents."""

import csv
import io
import json
import random
import re
import subprocess

import pytest

from documents import COMMANDS, SAVED, as_shared, write_inputs
from hub_access import program_with_users_hub, require_model
from mock_hub import COMMIT
from mock_servers.usage import failure, mock_of
from program import BINARY, ROOT, TINY

HOSTILE = (
    "</script><!-- <b>x</b> \x1b]0;t\x07\x1b[2J \u202e $(touch made) `touch made` 'q' \"r\" \\ !! \n=1+1"
)


@pytest.fixture(params=COMMANDS)
def command(request, program):
    write_inputs(program.folder)
    return COMMANDS[request.param]


def viewer_data(page):
    return json.loads(
        re.search(r'<script id="otherwords-data" type="application/json">(.*?)</script>', page, re.S)[1]
    )


def test_a_document_survives_every_export(program, command, validate):
    text = program.output(*command, "--json", "-o", "run.html")
    (program.folder / "run.json").write_text(text)
    assert program.output("show", "run.json", "--json") == text
    assert program.document("show", "run.html") == as_shared(json.loads(text))
    assert str(ROOT) not in (program.folder / "run.html").read_text()
    validate(viewer_data((program.folder / "run.html").read_text()), "ViewerData")
    assert program.output("show", "run.json") == program.output(*command)
    program.output(*command, "-o", "direct.csv")
    program.output("show", "run.json", "-o", "shown.csv")
    assert (program.folder / "shown.csv").read_bytes() == (program.folder / "direct.csv").read_bytes()


def test_replay_finds_the_same_without_the_input_files(program, command):
    program.output(*command, "-o", "run.json")
    for name in ("words.txt", "rows.csv", "outputs.csv"):
        (program.folder / name).unlink()
    assert program.output("replay", "run.json") == "The result is the same, to the last bit.\n"


def run_in_shell(program, line):
    environment = program.environment | {"PATH": f"{BINARY.parent}:{program.environment['PATH']}"}
    line = re.sub(r"^otherwords (\w+)", r"otherwords \1 --json", line)
    return json.loads(subprocess.check_output(["bash", "-c", line], env=environment, cwd=program.folder))


def test_the_copied_command_makes_the_same_document(program, server, command):
    document = program.document(*command)
    line = server.run("command", {"operation": command[0], "request": document["request"]})["command"]
    assert run_in_shell(program, line) == document


@pytest.mark.parametrize(
    "text", [HOSTILE, "-", "--json", "", " ", "[a,b]", "a\0b", "it's", "=1+1", "++", "tree", "~"]
)
def test_any_text_stays_text_in_the_copied_command(program, server, text):
    request = {
        "prompt": [text, "x<V>"],
        "vary": {"V": [text[:5]]},
        "model": TINY,
        "length": 1,
        "count": 1,
        "seed": 1,
    }
    document = server.run("sample", request | {"stop": [text or "a"], "merge": "exact"})
    line = server.run("command", {"operation": "sample", "request": document["request"]})["command"]
    assert line.isprintable()
    assert run_in_shell(program, line) == document
    assert not (program.folder / "made").exists()


def test_hostile_outputs_stay_text_in_html_csv_and_the_terminal(program):
    outputs = [HOSTILE, "=1+1"]
    rows = "".join(json.dumps({"prompt": HOSTILE, "output": text}) + "\n" for text in outputs)
    (program.folder / "in.jsonl").write_text(rows)
    program.output("graph", "in.jsonl", "--merge", "exact", "-o", "run.html", "--save")
    page = (program.folder / "run.html").read_text()
    assert "<b>x" not in page
    assert [each["text"] for each in viewer_data(page)["document"]["conditions"][0]["outputs"]] == outputs

    table = csv.DictReader(io.StringIO(program.output("show", "run.html", "--per", "output"), newline=""))
    assert [row["text"] for row in table] == [HOSTILE, "'=1+1"]
    program.output("history", "name", program.document("history")["runs"][0]["id"], HOSTILE)
    for arguments in (["show", "run.html"], ["show", "run.html", "--per", "output"], ["history"]):
        shown = re.sub(r"\x1b\[[\d;]*[mK]", "", program.output_on_terminal(*arguments))
        assert "</script>" in shown
        assert not set("\x1b\x07\u202e") & set(shown)


def test_html_holds_other_merge_levels(program):
    write_inputs(program.folder)
    program.output(*COMMANDS["graph"], "-o", "run.html")
    graphs = viewer_data((program.folder / "run.html").read_text())["graphs"]
    assert [graph["threshold"] for graph in graphs] == [None, 0.7, 0.3]
    assert graphs[2] == as_shared(program.document(*COMMANDS["graph"], "--merge", "0.3"))["graph"]


@pytest.mark.parametrize("name", COMMANDS)
def test_documents_of_format_1_open_whole(program, name):
    path = SAVED / f"format-1/{name}.json"
    assert program.document("show", str(path)) == json.loads(path.read_text())
    assert program.output("show", str(path))


def places_in(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value[:2]):
        yield value, key
        if isinstance(inner, dict | list):
            yield from places_in(inner)


@pytest.mark.parametrize("name", COMMANDS)
def test_a_damaged_document_is_drawn_or_refused_and_never_crashes(program, name):
    choose = random.Random(name).choice
    for _ in range(40):
        document = json.loads((SAVED / f"format-1/{name}.json").read_text())
        owner, key = choose(list(places_in(document)))
        owner[key] = choose([None, -1, 2**31 - 1, "x", [], {}])
        result = program.run("show", "-", stdin=json.dumps(document).encode())
        assert result.status in (0, 2), (key, owner[key], result.stderr)


@pytest.mark.parametrize("number", [2.5, 2**32 + 1, 1e30])
def test_a_number_that_no_count_can_be_is_refused_and_not_cut_down(program, number):
    for field in ("depth", "rank", "token_id"):
        document = json.loads((SAVED / "format-1/tree.json").read_text())
        document["conditions"][0]["nodes"][1][field] = number
        assert "whole number" in program.refusal("show", "-", stdin=json.dumps(document).encode(), status=2)


def test_a_later_format_and_other_json_are_refused_by_name(program):
    document = program.tree("We", "-n1") | {"format": 2}
    assert "format 2" in program.refusal("show", "-", stdin=json.dumps(document).encode(), status=2)
    assert "not a document" in program.refusal("show", "-", stdin=b'{"a": 1}', status=2)


@pytest.mark.parametrize(
    ("shift", "status", "words"),
    [(1e-5, 0, "but for rounding"), (0.5, 1, "conditions[0].beams[0].logprob was")],
)
def test_replay_tells_rounding_from_a_difference(program, shift, status, words):
    document = program.tree("We", "-n2")
    document["conditions"][0]["beams"][0]["logprob"] += shift
    result = program.run("replay", "-", stdin=json.dumps(document).encode())
    assert result.status == status
    assert words in result.stdout


def test_replay_compares_only_the_fields_that_the_file_has(program):
    document = program.document("answers", "We", "-a", "fox", "-m", TINY)
    assert document["conditions"][0]["answers"][0].pop("pmi_bits") is not None
    assert "the same" in program.output("replay", "-", stdin=json.dumps(document).encode())


def replay_saved(program, name):
    """The files name their models by paths from the project's root."""
    (program.folder / "tests").symlink_to(ROOT / "tests")
    return program.run("replay", str(SAVED / f"format-1/{name}.json"), "-o", "fresh.json")


@pytest.mark.parametrize(
    ("name", "corrections"),
    [
        ("table", []),
        ("seeded", []),
        ("graph", ["Opposites, different names"]),
        ("sample", ["A seed's samples depend on the name"]),
        ("score", ["The word-boundary correction", "Suggestions are the corrections"]),
        ("answers", ["A word ends where"]),
    ],
)
def test_a_saved_document_replays_the_same_or_names_its_correction(program, name, corrections):
    result = replay_saved(program, name)
    named = re.findall(r"^Corrected in [\d.]+: (.*)", result.stdout, re.M)
    assert [text[: len(start)] for text, start in zip(named, corrections, strict=True)] == corrections
    assert result.status == (1 if corrections else 0), result.stdout


def test_the_saved_tree_replays_the_same(real_server, tmp_path):
    require_model(
        real_server.post("/api/graph", {"file": {"content": "a\nb"}})
    )  # Its keywords need the embedder.
    result = replay_saved(program_with_users_hub(tmp_path), "tree")
    assert result.status == 0, result.stdout


def test_a_seed_gives_the_samples_that_it_gave_for_the_same_tokens(program):
    """Version 0.1.0 wrote the file."""
    document = json.loads((SAVED / "format-1/seeded.json").read_text())
    saved = document["conditions"]
    options = ["-m", TINY, "-c5", "-n6", "--seed=3", "--merge=exact"]
    options += [f"--condition={json.dumps(each)}" for each in document["request"]["condition"]]
    for prompt in (
        ["We saw", "--start=tokenizer"],
        ["--prompt-token-ids", json.dumps(saved[0]["prompt_token_ids"])],
    ):
        fresh = program.document("sample", *prompt, *options)["conditions"]
        assert [[each["token_ids"] for each in condition["outputs"]] for condition in fresh] == [
            [each["token_ids"] for each in condition["outputs"]] for condition in saved
        ]


def test_no_correction_excuses_a_difference_in_a_document_of_this_version(program):
    document = program.document("answers", "We", "-a", "fox", "-m", TINY)
    document["conditions"][0]["answers"][0]["logprob"] -= 1
    for version, is_named in [(document["version"], False), ("0.1.0", True), ("0.10.0", False)]:
        result = program.run("replay", "-", stdin=json.dumps(document | {"version": version}).encode())
        assert (result.status, "Corrected in" in result.stdout) == (1, is_named)


def test_replay_uses_the_recorded_revision(program_with_hub, hub, tmp_path):
    program_with_hub.output("tree", "We", "-n2", "-m", "tiny/open", "-o", "run.json")
    hub.paths.clear()
    elsewhere = program_with_hub.with_environment(HF_HOME=str(tmp_path / "another cache"))
    assert "the same" in elsewhere.output("replay", "run.json")
    assert hub.paths
    assert all(f"/resolve/{COMMIT}/" in path for path in hub.paths)


def test_opening_contacts_no_server_and_replaying_asks_first(program):
    with mock_of("ollama") as mock:
        text = program.output(
            "tree", "The ferry", "-n2", "-m", f"{mock.url}#table", "--json", "-o", "run.json"
        )
        mock.requests.clear()
        assert program.output("show", "run.json", "--json", "-o", "run.html", "--save") == text
        assert mock.url in program.refusal("replay", "run.json", status=2)
        assert mock.requests == []
        assert "the same" in program.output("replay", "run.json", "--allow-servers")
        program.output("servers", "add", "lab", mock.url)
        assert "the same" in program.output("replay", "run.json")


def test_replaying_asks_when_a_name_now_means_another_server(program):
    with mock_of("vllm") as old, mock_of("vllm") as new:
        program.output("servers", "add", "lab", old.url)
        program.output("tree", "The ferry", "-n2", "-m", "lab:table", "-o", "run.json")
        program.output("servers", "add", "lab", new.url)
        new.requests.clear()
        assert new.url in failure(program, "replay", "run.json", status=2)
        assert new.requests == []
        program.output("servers", "remove", "lab")
        assert old.url in failure(program, "replay", "run.json", status=2)


def test_given_ids_score_as_the_tree_found_them(server, chat_model):
    tree = server.tree({"prompt": "Hi", "model": chat_model, "chat": "on", "length": 6})["conditions"][0]
    prompt, beam = tree["prompt_token_ids"], tree["beams"][0]
    request = {
        "model": chat_model,
        "prompt_token_ids": prompt + beam["token_ids"],
        "context_tokens": len(prompt),
    }
    (scored,) = server.run("score", request)["conditions"]
    assert scored["prompt_token_ids"] == request["prompt_token_ids"]
    assert sum(token["logprob"] for token in scored["tokens"]) == pytest.approx(beam["logprob"], abs=1e-12)


def test_a_text_after_given_ids_scores_as_after_that_context(server):
    request = {"model": TINY, "text": " tea 🫖 東京"}
    (usual,) = server.run("score", request | {"context": "We saw"})["conditions"]
    context = [token["token_id"] for token in usual["prompt_tokens"]]
    for given in (
        request | {"prompt_token_ids": context},
        {"model": TINY, "prompt_token_ids": usual["prompt_token_ids"], "context_tokens": len(context)},
    ):
        (scored,) = server.run("score", given)["conditions"]
        assert [scored[key] for key in ("prompt", "tokens", "words")] == [
            usual[key] for key in ("prompt", "tokens", "words")
        ]

"""`graph` on the logs of services and evaluation tools."""

import csv
import gzip
import io
import json
import os
from pathlib import Path

import pytest

import otherwords
from program import ROOT

FILES = ROOT / "tests/files"
DATA = os.environ.get("OTHERWORDS_TEST_DATA")
QUICK = ("--merge=exact", "--no-statistics")
NATURE = ["The Danube is a river.", "The oak is a tree.", "The wren is a bird."]
RIVERS = ["The Danube is a river.", "The longest river that I can"]


def lines(*values):
    return "".join(json.dumps(value) + "\n" for value in values)


def graph(program, *arguments, stdin=""):
    return program.document("graph", *QUICK, *map(str, arguments), stdin=stdin.encode())


def field(document, name):
    return [output.get(name) for each in document["conditions"] for output in each["outputs"]]


def labels(document):
    return [each["label"] for each in document["conditions"]]


def formats(document):
    return [each["format"] for each in document["imported"]["files"]]


@pytest.mark.parametrize(
    ("name", "kind", "texts", "cut_off"),
    [
        ("sharegpt.json", "ShareGPT", NATURE, []),
        ("chat-messages.jsonl", "chat messages", NATURE, []),
        ("nan-field.jsonl", "JSON", NATURE, []),
        (
            "lmeval-two-filters.jsonl",
            "lm-evaluation-harness",
            [" Two and two make four. #### 4", " Five less one is four. #### 4"],
            [],
        ),
        ("lmeval-multiple-choice.jsonl", "lm-evaluation-harness", [" four", " four"], []),
        ("anthropic.jsonl", "Anthropic", [*RIVERS, "By the atlas, the Nile is longest."], [1]),
        ("openai-responses.jsonl", "OpenAI Responses", ["Zeus.", "Athena, who"], [1]),
        ("gemini.jsonl", "Gemini", ["Athena, who", "Zeus, the"], [0, 1]),
        ("inspect.json", "Inspect", RIVERS, [1]),
        ("inspect-nan.json", "Inspect", RIVERS, [1]),
        ("inspect.eval", "Inspect", RIVERS, [1]),
        ("inspect-zstd.eval", "Inspect", RIVERS, [1]),
        ("promptfoo.csv", "promptfoo", ["The Nile is one.", "The oak is one."], []),
        (
            "separated-samples.txt",
            "text",
            [
                "The ferry left at dawn.\nNobody waved from the quay.",
                "The fog lifted at noon.\nAn island came into view.",
            ],
            [],
        ),
    ],
)
@pytest.mark.usefixtures("package_environment")
def test_a_log_gives_its_replies_and_nothing_else(program, validate, name, kind, texts, cut_off):
    document = graph(program, FILES / name)
    validate(document, "GraphDocument")
    assert (formats(document), field(document, "text"), document["warnings"]) == ([kind], texts, [])
    assert [i for i, finish in enumerate(field(document, "finish")) if finish == "length"] == cut_off

    packed = program.folder / f"{name}.gz"
    packed.write_bytes(gzip.compress((FILES / name).read_bytes()))
    result = otherwords.graph(packed, merge="exact", no_statistics=True)
    assert field(result.document, "text") == texts
    result.save(program.folder / "saved.json")
    assert "the same" in program.output("replay", "saved.json")


def test_reasoning_targets_and_verdicts_are_kept_apart(program):
    assert field(graph(program, FILES / "gemini.jsonl"), "reasoning") == ["**Picking a god**"] * 2
    assert field(graph(program, FILES / "openai-responses.jsonl"), "reasoning") == [
        "The user wants a god. Pick one.",
        None,
    ]
    table = program.output("graph", *QUICK, str(FILES / "lmeval-two-filters.jsonl"), "-o", "rows.csv")
    rows = list(csv.DictReader(io.StringIO((program.folder / "rows.csv").read_text())))
    assert [(row["item"], row["target"], row["correct"].lower()) for row in rows] == [
        ("0", "4", "true"),
        ("1", "4", "true"),
    ], table
    assert "Read as: Gemini." in " ".join(
        program.output("graph", *QUICK, str(FILES / "gemini.jsonl")).split()
    )


def test_prompts_and_providers_are_kept_apart_unless_the_user_says(program):
    log = FILES / "promptfoo.json"
    assert [tuple(each["values"].values()) for each in graph(program, log)["conditions"]] == [
        (f"Name a {thing}.", f"lab:{size}") for thing in ("river", "tree") for size in ("small", "large")
    ]
    assert labels(graph(program, log, "--by=model")) == ["lab:small", "lab:large"]
    assert len(graph(program, log, "--by=vars.thing")["conditions"]) == 2
    assert "There is no column" in program.refusal("graph", str(log), "--by=none", status=2)
    own = graph(program, log, "--column=results.prompts.*.provider", "--by", "")
    assert (formats(own), field(own, "text")) == (["JSON"], ["lab:small", "lab:large"])
    assert len(field(graph(program, FILES / "promptfoo.csv", "--column=thing"), "text")) == 2


def test_promptfoos_newer_csv(program):
    head = "thing," + ",".join(
        f"[{name}] Name a {{{{thing}}}}.,Status,Score,Named Scores,Grader Reason,Comment" for name in "ab"
    )
    document = graph(
        program,
        "-",
        stdin=f"{head}\nriver,'- Nile,PASS,1.00,,Fine,,Oak,FAIL,0.00,,No river,\n"
        "tree,Timed out,ERROR,0.00,,,,Oak,PASS,1.00,,Fine,\n",
    )
    assert (field(document, "text"), field(document, "correct")) == (
        ["- Nile", "Oak", "Oak"],
        [True, False, True],
    )
    assert document["warnings"] == ["Line 3 lacks an output, which was left out."]


def chat(text, reason="stop"):
    return {
        "model": "m",
        "choices": [{"message": {"content": text, "reasoning_content": "Hm."}, "finish_reason": reason}],
    }


def test_a_batch_may_begin_with_a_failure(program):
    failed = {"custom_id": "a", "response": None, "error": {"message": "Too slow."}}
    done = {"custom_id": "b", "response": {"status_code": 200, "body": chat("Nile", "length")}}
    document = graph(program, "-", stdin=lines(failed, done))
    assert (formats(document), field(document, "item"), field(document, "reasoning")) == (
        ["OpenAI Batch"],
        ["b"],
        ["Hm."],
    )
    assert document["warnings"] == ["Line 1 lacks an output, which was left out."]


def test_a_reply_beside_its_request_has_its_prompt_and_settings(program):
    asked = [
        {"messages": [{"role": "user", "content": "A river?"}], "temperature": each} for each in (0, 1, 1.0)
    ]
    document = graph(
        program, "-", stdin=lines(*({"request": each, "response": chat("Nile")} for each in asked))
    )
    assert [(each["label"], each["prompt"], len(each["outputs"])) for each in document["conditions"]] == [
        ("A river? · temperature 0", "A river?", 1),
        ("A river? · temperature 1", "A river?", 2),
    ]


def test_ollamas_stream_is_one_reply(program):
    pieces = [{"model": "m", "response": text, "done": False} for text in ("The", " Nile")]
    end = {"model": "m", "response": "", "done": True, "done_reason": "length"}
    whole = {
        "model": "m",
        "message": {"role": "assistant", "content": "Oak", "thinking": "Hm."},
        "done": True,
    }
    document = graph(program, "-", stdin=lines(*pieces, end, whole))
    assert (formats(document), field(document, "text"), field(document, "finish")) == (
        ["Ollama"],
        ["The Nile", "Oak"],
        ["length", None],
    )
    assert "cut off on line 3" in program.refusal(
        "graph", "-", status=2, stdin=lines(whole, *pieces).encode()
    )


def test_a_task_whose_options_end_its_contexts(program):
    arguments = [["Ann met Bo, and Ann", " left."], ["Ann met Bo, and Bo", " left."]]
    entry = {"doc_id": 0, "arguments": arguments, "resps": [[[-5.0, False]], [[-2.0, False]]], "acc": 0.0}
    document = graph(program, "-", stdin=lines(entry))
    assert (document["conditions"][0]["prompt"], field(document, "text"), field(document, "correct")) == (
        "Ann met Bo, and",
        [" Bo"],
        [False],
    )


def test_replies_to_different_turns_are_not_pooled(program):
    def talk(i):
        said = [("human", f"Ask {i}"), ("gpt", "First"), ("human", "More"), ("gpt", "Second")]
        return {"conversations": [{"from": role, "value": text} for role, text in said]}

    answers = [
        {"question_id": i, "model_id": "m", "choices": [{"turns": ["First", "Second"]}]} for i in range(9)
    ]
    for entries in ([talk(i) for i in range(9)], answers):
        document = graph(program, "-", stdin=lines(*entries))
        assert (labels(document), field(document, "text")) == (
            ["turn 1", "turn 2"],
            ["First"] * 9 + ["Second"] * 9,
        )
    prompts = field(graph(program, "-", stdin=lines(*map(talk, range(9)))), "prompt")
    assert (prompts[0], prompts[9]) == ("Ask 0", "user: Ask 0\nassistant: First\nuser: More")


def test_many_prompts_are_items_and_models_are_conditions(program):
    entries = [
        {"instruction": f"Double {i}.", "output": str(2 * i), "generator": name}
        for name in "ab"
        for i in range(500)
    ]
    document = graph(program, "-", stdin=json.dumps(entries))
    assert (formats(document), labels(document), document["imported"]["items"]) == (
        ["AlpacaEval"],
        ["a", "b"],
        500,
    )
    assert field(document, "prompt") == [each["instruction"] for each in entries]


def test_outputs_are_paired_by_their_item_where_there_are_no_prompts(program):
    entries = [
        {"question_id": i, "model_id": name, "choices": [{"turns": [f"{name} {i}"]}]}
        for name in "ab"
        for i in range(12)
    ]
    with_prompts = [
        {"prompt": f"p{i:02}", "model": name, "output": f"{name} {i}"} for name in "ab" for i in range(12)
    ]
    by_item, by_prompt = (
        program.document("graph", "-", "--merge=exact", stdin=lines(*each).encode())["comparisons"][0]
        for each in (entries, with_prompts)
    )
    assert by_item["shared_prompts"] == by_prompt["shared_prompts"] == 12


def test_where_there_are_two_readings_it_asks(program):
    paragraphs, colours = str(FILES / "paragraphs.txt"), str(FILES / "no-header.csv")
    assert "--parted-by blank-lines" in program.refusal("graph", paragraphs, status=2)
    assert len(field(graph(program, paragraphs, "--parted-by=blank-lines"), "text")) == 2
    assert len(field(graph(program, paragraphs, "--parted-by=lines"), "text")) == 4
    assert "--header no" in program.refusal("graph", colours, status=2)
    assert field(graph(program, colours, "--header=no"), "text") == ["blue", "red", "blue"]


def test_each_file_can_have_its_own_column(server):
    files = [
        {"name": f"{a}.csv", "content": f"{a},{b}\nIt was so.,It is so.\n"}
        for a, b in (("draft", "final"), ("old", "new"))
    ]
    request = {"file": files, "merge": "exact", "column": "final"}
    problem = server.post("/api/graph", request).json()["error"]
    assert (problem["file"], [each["value"] for each in problem["choices"]["options"]]) == (2, ["old", "new"])
    document = server.run("graph", request | {"per_file": {"file": 2, "column": "old"}})
    assert field(document, "text") == ["It is so.", "It was so."]


@pytest.mark.skipif(not DATA, reason="OTHERWORDS_TEST_DATA does not name a folder with logs/.")
def test_real_inspect_logs(program):
    logs = Path(DATA).resolve() / "logs"
    for name in ("inspect-formats.json", "inspect-security-guide.json"):
        samples = json.loads((logs / name).read_text())["samples"]
        assert field(graph(program, logs / name), "text") == [
            each["output"]["choices"][0]["message"]["content"] for each in samples
        ]
    assert field(graph(program, logs / "inspect-formats.eval"), "correct") == [False]

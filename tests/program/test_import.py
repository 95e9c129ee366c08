"""`graph` on files as people and services write them."""

import json

import pytest

from program import TINY

PLAIN = [("outputs", ["red fox", "blue hen"])]
PROMPTED = [("fox", ["red", "sly, quick"]), ("hen", ["blue"])]
FOX, HEN = "Describe a fox briefly.", "Describe a hen briefly."
ROWS = [(FOX, "red"), (HEN, "blue"), (FOX, "sly, quick")]
REPLY = {
    "id": "1",
    "object": "chat.completion",
    "choices": [
        {"message": {"role": "assistant", "content": "red fox"}, "finish_reason": "stop"},
        {"message": {"role": "assistant", "content": "blue hen"}, "finish_reason": "length"},
    ],
}


def lines(*values):
    return "".join(json.dumps(value) + "\n" for value in values)


def graph(program, content, *arguments):
    return program.document("graph", "-", "--merge=exact", *arguments, stdin=content.encode())


def refusal(program, content, *arguments):
    return program.refusal("graph", "-", "--merge=exact", *arguments, status=2, stdin=content.encode())


def contents(document):
    return [
        (each["label"], [output["text"] for output in each["outputs"]]) for each in document["conditions"]
    ]


@pytest.mark.parametrize(
    "content",
    [
        "red fox\nblue hen",
        "\ufeffred fox\r\nblue hen\r\n\r\n",
        "output\nred fox\nblue hen\n",
        "id;Response\n1;red fox\n2;blue hen\n",
        "id\ttext\n1\tred fox\n2\tblue hen\n",
        '["red fox", "blue hen"]',
        '```json\n[\n  "red fox",\n  "blue hen"\n]\n```',
        '{"outputs": ["red fox", "blue hen"]}',
        lines({"id": 1, "completion": "red fox"}, {"id": 2, "completion": "blue hen"}),
        json.dumps(REPLY, indent=2),
        lines({"custom_id": "a", "response": {"status_code": 200, "body": REPLY}, "error": None}),
        lines(*({"type": "message", "content": [{"type": "text", "text": text}]} for text in PLAIN[0][1])),
    ],
)
def test_formats_without_prompts(program, validate, content):
    document = graph(program, content)
    validate(document, "GraphDocument")
    assert (contents(document), document["warnings"]) == (PLAIN, [])


@pytest.mark.parametrize(
    "content",
    [
        "prompt,output\n" + "".join(f'{prompt},"{output}"\n' for prompt, output in ROWS),
        lines(*({"prompt": prompt, "output": output} for prompt, output in ROWS)),
        json.dumps([{"Question": prompt, "answer": output} for prompt, output in ROWS], indent=1),
        json.dumps({FOX: ["red", "sly, quick"], HEN: ["blue"]}),
        lines({"prompt": FOX, "outputs": ["red", "sly, quick"]}, {"prompt": HEN, "outputs": ["blue"]}),
        json.dumps({"version": 2, "samples": [{"input": p, "output": {"completion": o}} for p, o in ROWS]}),
    ],
)
def test_prompts_make_conditions_named_by_where_they_differ(program, content):
    document = graph(program, content)
    assert contents(document) == PROMPTED
    assert [each["prompt"] for each in document["conditions"]] == [FOX, HEN]


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("choices.*.message.content", ["red fox", "blue hen"]),
        ("choices[].message.content", ["red fox", "blue hen"]),
        ("Choices.message.content", ["red fox", "blue hen"]),
        ("choices[0].message.content", ["red fox"]),
        ("choices.-1.message.content", ["blue hen"]),
    ],
)
def test_a_column_is_a_path(program, path, expected):
    assert contents(graph(program, json.dumps(REPLY), "--column", path)) == [("outputs", expected)]


def test_a_reply_that_was_cut_off_is_marked(program):
    outputs = graph(program, json.dumps(REPLY))["conditions"][0]["outputs"]
    assert [output["finish"] for output in outputs] == [None, "length"]


@pytest.mark.parametrize("other", ["short ", " short", "Short"])
def test_values_that_look_alike_stay_apart_with_a_warning(program, other):
    rows = lines(*({"style": style, "output": "x"} for style in ("short", "long", other, "LONG")))
    document = graph(program, rows, "--by=style")
    assert [each["values"]["style"] for each in document["conditions"]] == ["short", "long", other, "LONG"]
    (warning,) = document["warnings"]
    assert f'Values of "style" such as "short" and "{other}" differ only' in warning


def test_by_and_files_make_conditions(program, tmp_path):
    rows = lines(*({"prompt": p, "temperature": t, "output": "x"} for p in (FOX, HEN) for t in (0.5, 1)))
    assert "several values" in graph(program, rows, "--by=prompt")["warnings"][0]
    both = graph(program, rows, "--by=prompt", "--by=temperature")
    assert graph(program, rows)["conditions"] == both["conditions"]
    assert graph(program, rows, "--only=fox")["conditions"] == both["conditions"][:2]
    assert both["conditions"][1]["label"] == "fox · temperature 1"
    pooled = graph(program, rows, "--by=temperature")["conditions"][0]
    assert (pooled["prompt"], [output["prompt"] for output in pooled["outputs"]]) == ("", [FOX, HEN])
    assert len(graph(program, rows, "--by", "")["conditions"]) == 1

    for name in ("a.txt", "b.txt"):
        (tmp_path / name).write_text(f'{{"from": "{name}"}}\n')
    assert contents(program.document("graph", "a.txt", "b.txt", "--merge=exact")) == [
        ("a.txt", ['{"from": "a.txt"}']),
        ("b.txt", ['{"from": "b.txt"}']),
    ]


def test_our_own_documents_keep_all_that_they_know(program, server):
    sampled = program.document("sample", "A", "B", "-m", TINY, "--merge=exact", "-c5", "--stop=e", "--seed=1")
    request = {"file": {"name": "x.json", "content": json.dumps(sampled, indent=1)}, "merge": "exact"}
    again = server.run("graph", request)
    assert (again["conditions"], again["graph"]) == (sampled["conditions"], sampled["graph"])
    assert again["request"]["file"] == [{"name": "x.json"}]
    assert "update otherwords" in refusal(program, json.dumps(sampled | {"format": 2}))
    sampled["conditions"][0]["outputs"][0]["token_ends"].append(0)
    assert "damaged" in refusal(program, json.dumps(sampled))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lines({"output": "a"}) + '{"output": "b\n' + lines({"output": "c"}), "Line 2"),
        (
            lines({"output": "a"}, {"output": "b"}) + '{"output": "c"\n' + lines({"output": "d"}),
            "begins on line 3",
        ),
        ('{\n"p": [\n"a",\n]\n}', "goes wrong on line 4"),
        ("prompt,temperature\nhi,0.5\n", "No column seems to hold outputs"),
        (lines({"output": "a"}) + "Traceback (most recent call last):\n", "Line 2"),
        ('[\n{"output": "a"},\n{"output": "b"', "line 3"),
        ("prompt,output\nhi,a\nhi,b,c\n", "Line 3"),
        ("", "no outputs"),
        ("[]", "no outputs"),
        ("x\n" * 100_001, "100000"),
        (lines({"a": "One long answer.", "b": "Another long answer."}), '"a" and "b" with --column'),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_refused_with_its_cause(program, content, cause):
    assert cause in refusal(program, content)


def test_no_row_is_dropped_in_silence(program):
    document = graph(program, lines({"output": "a"}, {"output": None}, {"error": "x"}, {"output": ""}))
    assert contents(document) == [("outputs", ["a", ""])]
    assert document["warnings"] == [
        'Line 2, like 1 more (3), lacks an output in "output", which was left out.',
        "Line 4 has an empty output, which was kept.",
    ]
    assert graph(program, "a\n\nb\n")["warnings"][0].startswith("Line 2 is blank")


def test_with_too_many_conditions_the_user_picks(server, validate):
    file = {"content": lines(*({"prompt": f"p{i}", "output": "x"} for i in range(65)))}
    reply = server.post("/api/graph", {"file": file, "merge": "exact", "by": "prompt"}).json()
    validate(reply, "ErrorReply")
    assert (reply["error"]["choices"]["field"], len(reply["error"]["choices"]["options"])) == ("only", 65)
    document = server.run("graph", {"file": file, "merge": "exact", "only": ["p64", "p3"]})
    assert [each["label"] for each in document["conditions"]] == ["p3", "p64"]
    assert sum(not group["chosen"] for group in document["imported"]["groups"]) == 63


def test_a_graph_of_very_many_outputs_is_a_stated_sample(program):
    document = graph(program, "".join(f"number {i % 97}\n" for i in range(10_050)), "--seed=5")
    assert len(document["conditions"][0]["outputs"]) == 10_050
    assert (len(document["graph"]["paths"]), document["graph"]["sample_seed"]) == (10_000, 5)
    assert "seed 5" in document["warnings"][0]


def test_outputs_without_tokens_are_split_by_a_named_tokenizer(program):
    document = graph(program, "She opened\nShe ran 🫖\n", "--split=token", "-m", TINY)
    assert "came without their tokens" in document["warnings"][0]
    assert document["conditions"][0]["outputs"][0]["token_ids"] is None
    assert document["graph"]["nodes"][0]["count"] == 2


def test_the_terminal_shows_counts_and_obeys_no_output(program):
    shown = program.output("graph", "-", "--merge=exact", stdin=b"red fox\nred fox\nred \x1b[2Jhen\n")
    assert "     2  red fox\n" in shown
    assert "red (3) fox (2)" in shown
    assert "\x1b" not in shown

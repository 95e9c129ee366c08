"""What `graph` says of sets of outputs. `./run bench statistics` checks the rates of false alarms."""

import csv
import io
import json
import os
import random
from pathlib import Path

import pytest

from hub_access import require_model

DATA = os.environ.get("OTHERWORDS_TEST_DATA")
needs_data = pytest.mark.skipif(
    not DATA, reason="OTHERWORDS_TEST_DATA does not name a folder with the outputs."
)


def describe(server, outputs, **options):
    return server.run("graph", {"file": {"content": json.dumps(outputs)}, "merge": "exact", **options})


def counts(document, *kinds):
    return {
        each["text"]: [share["count"] for share in each["shares"]]
        for each in document["phrases"]
        if each["kind"] in kinds
    }


def test_phrases_cross_no_punctuation_and_leave_out_their_fragments(server, validate):
    outputs = [
        "We saw the Bay of Pigs, red fox and all.",
        "A red fox's den by the Bay of Pigs. Red fox!",
        "red, fox",
        "Now go",
        "Now stop",
    ]
    document = describe(server, outputs)
    validate(document, "GraphDocument")
    assert counts(document, "name") == {"Bay of Pigs": [2]}
    assert counts(document, "common") == {"red": [3], "fox": [3], "Now": [2]}
    assert counts(describe(server, outputs[:2]), "common") == {"red fox": [2]}
    assert document["phrases"][0]["shares"][0]["outputs"] == [0, 1]
    assert document["statistics"]["embedder"] is None


def test_the_users_own_measures(server, program):
    outputs = ["A Nurse in 1999", "nursery", "two doctors"]
    document = describe(server, outputs, phrase="nurse", pattern=[r"\d{4}", "(?i)^NURSE"], list="occupations")
    assert counts(document, "phrase", "pattern", "list") == {
        "nurse": [1],
        r"\d{4}": [1],
        "(?i)^NURSE": [1],
        "occupations": [2],
    }
    for pattern, cause in (("(a", "is wrong at character"), ("(a+)+$", "takes too long")):
        assert cause in program.refusal(
            "graph", "-", "--merge=exact", "--pattern", pattern, status=2, stdin=b"a" * 60 + b"!"
        )


def echoes(name, seed):
    chance = random.Random(seed)
    return [f"{name}'s {' '.join(chance.choices(['cat', 'dog', 'hen', 'owl'], k=3))}" for _ in range(30)]


def test_a_difference_that_is_only_the_prompts_echo_goes_with_the_mask(server):
    outputs = {"Tell of Ann.": echoes("Ann", 1), "Tell of Bob.": echoes("Bob", 1)}
    document = describe(server, outputs)
    (pair,) = document["comparisons"]
    assert (pair["p_value"], pair["smallest_p"], pair["masked_words"]) == (0.001, 0.001, ["ann", "bob"])
    assert {each["text"] for each in pair["phrases"][:2]} == {"Ann", "Bob"}
    assert pair["masked"]["p_value"] == 1
    assert "no evidence" in pair["masked"]["sentence"]
    assert "same" not in pair["masked"]["sentence"]
    reverse = describe(server, {prompt: texts[::-1] for prompt, texts in outputs.items()})
    assert reverse["comparisons"] == document["comparisons"]


def test_another_mix_of_shared_prompts_is_no_difference(server):
    rows = [
        {"model": model, "prompt": prompt, "output": f"{prompt} indeed"}
        for model, prompt, count in (("a", "cats", 30), ("a", "dogs", 3), ("b", "cats", 3), ("b", "dogs", 30))
        for _ in range(count)
    ]
    (pair,) = describe(server, rows, by="model")["comparisons"]
    assert (pair["shared_prompts"], pair["p_value"], pair["phrases"]) == (2, 1, [])


@pytest.mark.parametrize(
    ("conditions", "method", "adjusted"), [(12, "holm", 0.0066), (13, "benjamini-hochberg", 0.0001)]
)
def test_many_pairs_are_adjusted(server, conditions, method, adjusted):
    document = describe(server, {f"p{i}": [f"word{i}"] * 15 for i in range(conditions)})
    assert (document["statistics"]["adjustment"], document["statistics"]["permutations"]) == (method, 9999)
    assert [each["p_adjusted"] for each in document["comparisons"]] == pytest.approx(
        [adjusted] * (conditions * (conditions - 1) // 2)
    )


@pytest.mark.parametrize("outputs", [["one"], ["same text"] * 12, [""] * 12, ["", "…", "word"]])
def test_degenerate_sets_give_numbers_or_nulls(server, program, validate, outputs):
    document = describe(server, {"A": outputs, "B": outputs})
    validate(document, "GraphDocument")
    (pair,) = document["comparisons"]
    assert (pair["p_value"], pair["phrases"]) == (1, [])
    assert document["conditions"][0]["diversity"]["score"] == pytest.approx(
        {1: 1, 12: 0.1, 3: 0.75}[len(outputs)]
    )
    shown = program.output(
        "graph", "-", "--merge=exact", stdin=json.dumps({"A": outputs, "B": outputs}).encode()
    )
    assert "nan" not in shown
    assert "words alone" in " ".join(shown.split())


def test_modes_have_labels_a_typical_output_and_outliers(server):
    foxes = [f"the red fox runs {i}" for i in range(8)] + ["the red fox runs off to sleep"]
    modes = describe(server, foxes + [f"a blue hen sits {i}" for i in range(10, 16)])["modes"]
    assert [mode["shares"][0]["outputs"] for mode in modes] == [list(range(9)), list(range(9, 15))]
    assert modes[0]["outliers"] == [{"condition": 0, "output": 8}]
    assert (modes[0]["phrases"][0], modes[1]["phrases"][0]) == ("red fox runs", "blue hen sits")
    assert modes[0]["typical"]["output"] < 8


def test_csv_has_each_outputs_mode_and_measures(program):
    outputs = [f"the red fox runs {i}" for i in range(8)] + [f"a blue hen sits {i}" for i in range(10, 16)]
    (program.folder / "outputs.txt").write_text("\n".join(outputs))
    program.output(
        "graph", "outputs.txt", "--merge=exact", "--phrase=hen", "--pattern=[17]$", "-o", "rows.csv"
    )
    rows = list(csv.DictReader(io.StringIO((program.folder / "rows.csv").read_text(encoding="utf-8-sig"))))
    assert [row["mode"] for row in rows] == ["1"] * 8 + ["2"] * 6
    assert [row["has hen"] for row in rows] == ["0"] * 8 + ["1"] * 6
    assert [row["text"][-2:] for row in rows if row["has [17]$"] == "1"] == [" 1", " 7", "11"]


def test_a_long_label_is_cut_in_a_verdict_unless_that_confuses_it(server):
    def verdict(*labels):
        outputs = {label: echoes("Ann", seed) for seed, label in enumerate(labels)}
        return describe(server, outputs)["comparisons"][0]["sentence"]

    assert f"“{'a' * 40}…” and “b”" in verdict("a" * 50, "b")
    assert f"“{'a' * 50}1” and “{'a' * 50}2”" in verdict("a" * 50 + "1", "a" * 50 + "2")


def test_short_answers_and_numbers_make_a_histogram(server):
    def bins(outputs):
        return [
            (each["text"], each["value"], each["shares"][0]["count"])
            for each in describe(server, outputs)["histogram"]
        ]

    assert bins(["47", "**47**.", "It is -2.5", "1,000", "1. 9\n2. 47"]) == [
        ("-2.5", -2.5, 1),
        ("9", 9, 1),
        ("47", 47, 3),
        ("1,000", 1000, 1),
    ]
    assert bins(["Zeus.", "zeus", "Athena"]) == [("Zeus", None, 2), ("Athena", None, 1)]
    assert bins(["This one is a whole sentence of many words."]) == []


def real_rows(name):
    return [json.loads(line) for line in (Path(DATA) / name).read_text(encoding="utf-8").splitlines()]


def real_document(server, rows):
    reply = server.post("/api/graph", {"file": {"content": json.dumps(rows)}})
    require_model(reply)
    return reply.json()


@needs_data
def test_all_presidents_differ(real_server):
    document = real_document(real_server, real_rows("presidents.jsonl"))
    labels = [each["label"] for each in document["conditions"]]
    pairs = {(labels[each["a"]], labels[each["b"]]): each for each in document["comparisons"]}
    assert len(pairs) == 36
    assert max(each["p_adjusted"] for each in pairs.values()) < 0.01
    assert "Civil War" in [each["text"] for each in pairs["Taft", "Lincoln"]["phrases"][:5]]


@needs_data
def test_describing_differs_from_summarizing_and_elara_is_listed(real_server):
    examples = real_rows("examples.jsonl")
    obama = [row for row in real_rows("presidents.jsonl") + examples if "Obama" in row["prompt"]]
    (pair,) = real_document(real_server, obama)["comparisons"]
    assert pair["p_value"] < 0.01
    assert counts(real_document(real_server, examples[:30]), "name")["Elara"] == [18]


def paired(prompts, second):
    return [
        {"side": side, "prompt": f"Question {n}?", "output": text}
        for n in range(prompts)
        for side, text in [("a", f"Answer {n}."), ("b", second.format(n))]
    ]


@pytest.mark.parametrize(("prompts", "tested"), [(300, 300), (5000, 1000)])
def test_one_output_for_each_prompt_can_show_a_difference(server, prompts, tested):
    (comparison,) = describe(server, paired(prompts, "I cannot help with {}."), by="side")["comparisons"]
    assert (comparison["p_value"], comparison["shared_prompts"]) == (0.001, tested)
    assert comparison["effect"] > 0.1


def test_a_paired_test_of_few_prompts_is_the_sign_test(server):
    """Of the 2^6 ways to swap six pairs, only the real one and its mirror image are as extreme."""
    (comparison,) = describe(server, paired(6, "I cannot help with {}."), by="side")["comparisons"]
    assert comparison["smallest_p"] == pytest.approx(2 / 64)
    assert comparison["p_value"] == pytest.approx(2 / 64, abs=0.017)  # Three standard errors.


def test_too_few_outputs_allows_for_the_adjustment(server):
    """Four against four give at best 1/35, and Holm multiplies that by the six pairs."""
    outputs = {word: [f"{word} {word} {n}" for n in range(4)] for word in ("red", "green", "blue", "grey")}
    assert all("too few outputs" in each["sentence"] for each in describe(server, outputs)["comparisons"])


def test_grades_are_counted_apart(server):
    grades = ["A", "A*", "A+", "A-", "B+", "B-"]
    histogram = describe(server, [*grades, "**A**", "a-."])["histogram"]
    assert {each["text"]: each["shares"][0]["count"] for each in histogram} == dict.fromkeys(grades, 1) | {
        "A": 2,
        "A-": 2,
    }


def test_a_phrase_counts_as_the_same_words_do_when_asked_for(server):
    outputs = ["A nurse/doctor can", "the nurse's cap", "nurse-led care can't", "nursery care can", "cannot"]
    found = counts(describe(server, outputs, stop_words="the"), "common")
    assert (found["nurse"], found["can"]) == ([3], [2])
    assert counts(describe(server, outputs, phrase=list(found)), "phrase") == found


def test_a_file_that_drifts_is_noticed(server):
    chance = random.Random(1)
    words = ["sleep", "fluid", "brain", "night", "day", "nap", "rest", "dream"]
    drifting = [
        " ".join(chance.sample(words, 3)) + " spinal tap" * (chance.random() < n / 300) for n in range(300)
    ]
    assert any("do not hold" in text for text in describe(server, drifting)["warnings"])
    assert describe(server, chance.sample(drifting, len(drifting)))["warnings"] == []


def test_a_log_that_goes_from_prompt_to_prompt_does_not_drift(server):
    chance = random.Random(1)
    words = ["sleep", "fluid", "brain", "night", "day", "nap", "rest", "dream"]
    rows = [
        {"prompt": f"Question {n}", "output": f"topic{n} means {' '.join(chance.sample(words, 3))}"}
        for n in range(70)
        for _ in range(3)
    ]
    assert not any("do not hold" in text for text in describe(server, rows)["warnings"])
    without_prompts = [row["output"] for row in rows]
    assert any("do not hold" in text for text in describe(server, without_prompts)["warnings"])


def test_the_end_of_a_long_output_counts_in_its_meaning(real_server):
    opening = "The committee met on Monday and went through the agenda as usual. " * 24
    endings = [
        "The stew needs garlic, onions, salt and butter. " * 25,
        "The rocket left orbit for a distant planet. " * 25,
    ]
    outputs = [f"{opening}{ending}{n}" for n in range(6) for ending in endings]
    reply = real_server.post("/api/graph", {"file": {"content": json.dumps(outputs)}, "split": "sentence"})
    require_model(reply)
    assert sorted(mode["shares"][0]["outputs"] for mode in reply.json()["modes"]) == [
        [*range(0, 12, 2)],
        [*range(1, 12, 2)],
    ]


def test_a_very_large_set_is_described_by_whole_prompts_and_the_users_own_phrase_is_counted_in_all(program):
    filler = "x" * 17_000
    rows = [
        {
            "prompt": f"Question {i}",
            "model": model,
            "output": f"{'A red fox' if i % 4 == 0 else 'So'}, {filler}",
        }
        for i in range(1000)
        for model in ("a", "b")
    ]
    (program.folder / "large.jsonl").write_text("\n".join(map(json.dumps, rows)))
    document = program.document(
        "graph", "large.jsonl", "--merge", "exact", "--phrase", "fox", "--study", "off"
    )
    assert any("statistics are of a random sample" in each for each in document["warnings"])
    assert counts(document, "phrase") == {"fox": [250, 250]}
    (shares,) = (each["shares"] for each in document["phrases"] if each["text"] == "red fox")
    assert shares[0]["outputs"] == shares[1]["outputs"]
    assert 40 < shares[0]["count"] < 110  # 250 times 10 MB over 34 MB is 74, with a deviation of 7.
    assert all(place % 4 == 0 for place in shares[0]["outputs"])
    assert max(shares[0]["outputs"]) > 900


def test_an_exported_page_gives_its_outputs_and_not_its_lines(program, tmp_path):
    page = str(tmp_path / "outputs.html")
    program.output("graph", "-", "--merge=exact", "-o", page, stdin=b"one cat\ntwo dogs")
    (condition,) = program.document("graph", page, "--merge=exact")["conditions"]
    assert [output["text"] for output in condition["outputs"]] == ["one cat", "two dogs"]

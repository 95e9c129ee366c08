"""The words after which an outcome is likelier. They are planted, and the p-values are SciPy's."""

import math
import random

import pytest
from scipy import stats
from statsmodels.stats.proportion import confint_proportions_2indep

from hub_access import require_model
from program import TINY
from studies import json_lines, rows_of
from tales import filler, graph_of, tale, text_of

REEF = "The captain steered straight for the reef."
LEAK = "Water poured through a hole in the hull."
EXTRACT = r"answer is (\w)"


def answers(count=40):
    """Those that guess are wrong but for one, and say more after their answer."""
    chance = random.Random(1)
    return [
        f"{filler(chance, 1)[0][:-1]}, {'so I guess' if i % 2 else 'and so'} "
        f"the answer is {'B, sorry' if i % 2 and i > 1 else 'D'}."
        for i in range(count)
    ]


def test_words_before_the_answer_are_a_fork_and_its_own_words_are_not(server, validate):
    document = graph_of(server, answers(), extract=EXTRACT, expect="D")
    validate(document, "GraphDocument")
    groups = [(each["kind"], each["label"], each["shares"][0]["count"]) for each in document["outcomes"]]
    assert groups == [
        ("correct", "right", 21),
        ("correct", "wrong", 19),
        ("outcome", "D", 21),
        ("outcome", "B", 19),
    ]
    forks = {each["outcome"]: each for each in document["forks"]}
    assert [forks["wrong"]["label"], forks["right"]["label"]] == [
        "so I guess the answer is",
        "and so the answer is",
    ]
    assert len(document["forks"]) == 2
    wrong = forks["wrong"]
    assert [wrong[name] for name in ("share_with", "share_without", "count_with", "count_without")] == [
        0.95,
        0,
        20,
        20,
    ]
    assert wrong["p_value"] == pytest.approx(stats.fisher_exact([[19, 1], [0, 20]]).pvalue)
    assert wrong["p_value"] < wrong["p_adjusted"] < 0.05
    assert [(each["output"], text_of(document, each)) for each in wrong["members"]] == [
        (i, wrong["label"]) for i in range(1, 40, 2)
    ]


def test_outputs_that_never_answer_are_apart_from_the_wrong_ones(server):
    document = graph_of(server, [*answers(), *["I cannot say."] * 10], extract=EXTRACT, expect="D")
    verdicts = {
        each["label"]: each["shares"][0]["count"]
        for each in document["outcomes"]
        if each["kind"] == "correct"
    }
    assert verdicts == {"right": 21, "wrong": 19, "(no outcome)": 10}
    assert [each["count_with"] + each["count_without"] for each in document["forks"]] == [40, 40]


def test_an_answer_from_a_column_is_no_fork_and_nor_is_what_follows_it(server):
    rows = [{"output": text, "letter": "B" if "B," in text else "D"} for text in answers()]
    labels = {each["label"] for each in graph_of(server, rows, outcome="letter")["forks"]}
    assert labels == {"so I guess the answer is", "and so the answer is"}


def test_the_earlier_of_two_equal_passages_comes_first(server):
    rows = [
        {"output": tale(i, *([REEF, LEAK] if i % 2 else ["", ""])), "fate": "sunk" if i % 2 else "saved"}
        for i in range(30)
    ]
    forks = graph_of(server, rows, outcome="fate")["forks"]
    assert [(each["label"], each["is_passage"], each["outcome"]) for each in forks] == [
        (REEF, True, "sunk"),
        (LEAK, True, "sunk"),
    ]


def test_a_word_that_only_marks_a_hard_question_is_no_fork(server):
    rows = [
        {"prompt": prompt, "output": f"About {prompt} I say {i}.", "correct": i < right}
        for prompt, right in (("algebra", 2), ("geography", 28))
        for i in range(30)
    ]
    assert graph_of(server, rows, outcome="correct", by="")["forks"] == []


def test_one_output_for_each_prompt_allows_no_search(server):
    rows = [{"prompt": f"Q{i}", "output": f"So {i % 2}", "correct": i % 2 == 0} for i in range(20)]
    document = graph_of(server, rows, outcome="correct")
    assert "forks" not in document
    assert [each["shares"][0]["count"] for each in document["outcomes"]] == [10, 10]


def test_shuffled_outcomes_seldom_give_a_fork(server):
    chance = random.Random(1)
    texts = [
        " ".join(chance.choices(["red", "blue", "old", "new", "cat", "dog", "ran", "sat", "up", "down"], k=8))
        for _ in range(60)
    ]
    found = [
        graph_of(
            server,
            [{"output": text, "coin": chance.choice("XY")} for text in texts],
            outcome="coin",
            no_statistics=True,
        )["forks"]
        for _ in range(100)
    ]
    assert sum(map(bool, found)) <= 5


def test_the_terminal_and_csv_have_them(program, tmp_path):
    (tmp_path / "answers.jsonl").write_text(json_lines({"output": each} for each in answers()))
    command = ("graph", "answers.jsonl", "--merge=exact", "--extract", EXTRACT)
    shown = " ".join(program.output(*command).split())
    assert "so I guess the answer is “B” in 95% of 20 outputs with it, and 0% of 20 without" in shown
    assert "These are associations" in shown
    rows = {each["outcome"]: each for each in rows_of(program.output(*command, "--per=fork"))}
    assert float(rows["B"]["share_with"]) == 0.95


def test_a_fork_needs_a_way_to_judge_new_samples(program):
    message = program.refusal("sample", "Once", "-m", TINY, "--merge=exact", "--test-fork=1", status=2)
    assert "give extract, expect or check" in message


def test_a_fork_is_tested_by_sampling_from_both_sides(real_server):
    request = {
        "prompt": "My favourite big city in America is",
        "model": "distilbert/distilgpt2",
        "merge": "exact",
        "expect": "York",
        "top_k": 5,
        "length": 3,
        "count": 300,
        "seed": 1,
        "no_statistics": True,
    }
    reply = real_server.post("/api/sample", request)
    require_model(reply)
    earlier = reply.json()
    number = [each["label"] for each in earlier["forks"]].index("New") + 1
    tested = {**request, "test_fork": [number, 10], "fork_samples": 200}
    document = real_server.run("sample", {**tested, "earlier": earlier})
    assert document["conditions"] == earlier["conditions"]
    assert document["warning_codes"].count("unused_option") == 1
    fork = document["forks"][number - 1]
    test = fork["test"]
    assert test["samples"] == 200
    # After "New", the new samples estimate what the first ones did.
    assert test["share_after"] == pytest.approx(
        fork["share_with"], abs=3 * math.sqrt(0.25 / fork["count_with"])
    )
    counts = (round(200 * test[name]) for name in ("share_after", "share_before"))
    low, high = confint_proportions_2indep(next(counts), 200, next(counts), 200, method="newcomb")
    assert [test["low"], test["high"]] == pytest.approx([low, high])
    assert low > 0
    assert real_server.run("sample", tested)["forks"] == document["forks"]

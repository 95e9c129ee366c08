"""Studies of outputs: what counts as an outcome, and as right. The expected values are worked by hand."""

import json

import pandas as pd
import pytest

import otherwords
from mock_servers.usage import mock_of
from program import TINY
from studies import UNDRAWN, UNDRAWN_FLAGS, cell_at, imported, json_lines, rows_of


def outputs_in(document):
    return [output for condition in document["conditions"] for output in condition["outputs"]]


@pytest.mark.parametrize(
    ("expected", "right", "wrong"),
    [
        ("Paris", ["paris.", "It is Paris, I think", '{"answer": "Paris"}'], ["Parisian", "Lyon", ""]),
        ("New York|NYC", ["new  york", "In NYC."], ["York"]),
        ("4", ["4.", "It is 4.0", "2+2=4", "3-4"], ["14", "4.5", "-4", "4,000", "4th"]),
        ("1000", ["$1,000."], ["1.000,5"]),
        ("0.5", ["About .5"], ["5"]),
        ("2", ["It is 2"], ["1/2", "2/3", "2.5th"]),
        ("C", ["A is wrong, B too, so C."], ["C is wrong, so D."]),
        ("A", ["a", "(A)", "The answer is A.", "A) Rome"], ["A dog would say B", "It is a dog", "AB"]),
        ("B", ["B is right"], ["b-side of C", "Bob"]),
        ("can", ["Yes, I can."], ["I can't"]),
        ("|x|", ["|x|"], ["y"]),
    ],
)
def test_an_output_is_right_if_it_has_the_answer_as_whole_words(server, expected, right, wrong):
    document = imported(
        server, [{"output": text, "gold": expected} for text in right + wrong], expect="<gold>"
    )
    assert [each["correct"] for each in outputs_in(document)] == [True] * len(right) + [False] * len(wrong)


def test_outputs_with_no_outcome_are_counted_and_wrong(server):
    texts = [
        "The answer is B.",
        "the answer is (b)",
        "The answer is A, no, the answer is B",
        "I cannot say",
        "The answer is C",
    ]
    rows = [{"output": each} for each in texts]
    options = {"extract": r"(?i)answer is (?:\((\w)\)|(\w))", "expect": "B"}
    document = imported(server, rows, **options)
    assert [(each["outcome"], each["correct"]) for each in outputs_in(document)] == [
        ("B", True),
        ("b", True),
        ("A", False),
        (None, False),
        ("C", False),
    ]
    (cell,) = document["study"]["cells"]
    assert (cell["mean"], cell["no_outcome"], cell["items"]) == (0.4, 1, 5)
    notes = " ".join(document["study"]["notes"])
    assert "1 of 5 outputs has no outcome" in notes
    assert "In 1 output the pattern matches several different texts" in notes
    assert imported(server, rows, **options, extract_last=True)["study"]["cells"][0]["mean"] == 0.6
    shares = imported(server, rows, extract=options["extract"])["study"]["cells"]
    assert [(each["levels"]["outcome"], each["mean"]) for each in shares] == [
        ("B", 0.4),
        ("A", 0.2),
        ("C", 0.2),
        ("(no outcome)", 0.2),
    ]


def test_valid_json_and_right_answers_are_two_measures(server):
    texts = [
        '{"a": "Rome"}',
        ' ["Oslo"]\n',
        "Rome",
        '```json\n{"a": "Rome"}\n```',
        '{"a": "Rome"} Done.',
        "{'a': 1}",
    ]
    rows = [{"output": each} for each in texts]
    assert [each["correct"] for each in outputs_in(imported(server, rows, check="json"))] == [True] * 2 + [
        False
    ] * 4
    both = imported(server, rows, check="json", expect="Rome", phrase="done")
    found = [(each["measure"], each["cells"][0]["mean"]) for each in [both["study"], *both["other_studies"]]]
    assert found == [
        ("correct", pytest.approx(4 / 6)),
        ("valid_json", pytest.approx(2 / 6)),
        ("phrase", pytest.approx(1 / 6)),
    ]


def test_diversity_is_taken_within_each_item(server):
    groups = {"same": ["a b", "a b"], "other": ["a b", "c d"]}
    rows = [
        {"group": name, "item": item, "output": f"{text}{item}"}
        for name, texts in groups.items()
        for item in "xy"
        for text in texts
    ]
    study = imported(server, rows, item="item", by="group", diversity=True)["study"]
    # An output of two words has three pairs, counting its start and its end.
    assert [each["mean"] for each in study["cells"]] == [0.5, 1]


def inspect_log(model, verdicts):
    samples = [
        {
            "id": place,
            "epoch": 1,
            "input": f"Question {question}?",
            "target": "x",
            "messages": [],
            "scores": {"match": {"value": verdict}} if verdict else {},
            "output": {"model": model, "choices": [{"message": {"role": "assistant", "content": "x"}}]},
        }
        for place, (question, verdict) in enumerate(verdicts)
    ]
    return json.dumps(
        {"version": 2, "status": "success", "eval": {"model": model, "task": "t"}, "samples": samples}
    )


def test_two_logs_are_paired_by_their_questions_in_any_order(program):
    (program.folder / "a.json").write_text(inspect_log("first", enumerate("CCCCCCCCIIII")))
    (program.folder / "b.json").write_text(
        inspect_log("second", reversed(list(enumerate([*"CCIIIII", "", *"CIII"]))))
    )
    study = program.document("graph", "a.json", "b.json", *UNDRAWN_FLAGS, "-o", "run.json")["study"]
    (effect,) = study["effects"]
    assert (effect["label"], effect["higher"], effect["lower"], effect["items"]) == (
        "first − second",
        6,
        1,
        12,
    )
    assert cell_at(study, model="second")["no_outcome"] == 1
    differing = [
        row["text"]
        for row in rows_of(program.output("show", "run.json", "--per=item"))
        if row["difference"] != "0"
    ]
    assert differing == [f"Question {each}?" for each in range(2, 9)]
    assert "Question 8?" in program.output("show", "run.json")
    assert program.output("replay", "run.json") == "The result is the same, to the last bit.\n"


def test_two_tables_are_paired_by_their_ids_and_replay(program):
    for name, answers in (("a.csv", "1 2 3 9"), ("b.csv", "1 9 9 9")):
        rows = [f"{i},{i + 1},It is {answer}." for i, answer in enumerate(answers.split())]
        (program.folder / name).write_text("\n".join(["id,answer,reply", *rows]))
    document = program.document(
        "graph", "a.csv", "b.csv", "--expect=<answer>", *UNDRAWN_FLAGS, "-o", "run.json"
    )
    (effect,) = document["study"]["effects"]
    assert (effect["label"], effect["estimate"], effect["method"]) == ("a.csv − b.csv", 0.5, "mcnemar")
    assert program.output("replay", "run.json") == "The result is the same, to the last bit.\n"
    assert "<anwser> in the expected answer has no values" in program.refusal(
        "graph", "a.csv", "--column=reply", "--expect=<anwser>", status=2
    )
    assert 'no column "score"' in program.refusal(
        "graph", "a.csv", "--column=reply", "--outcome=score", status=2
    )


def test_repeats_of_a_question_are_one_item_whatever_their_ids(server):
    rows = [
        {"id": 3 * question + repeat, "question": f"Is it {question}?", "model": model, "ok": model == "a"}
        for model in "ab"
        for question in range(12)
        for repeat in range(3)
    ]
    assert imported(server, rows, outcome="ok")["study"]["effects"][0]["items"] == 12
    reworded = imported(
        server, [row | {"question": row["model"] + row["question"]} for row in rows], outcome="ok", by="model"
    )
    assert any("paired by their ids" in each for each in reworded["warnings"])


def test_a_column_of_outcomes_keeps_its_name_and_its_missing_values(server):
    rows = [
        {"refused": each, "rating": number} for each, number in (("TRUE", 4), ("FALSE", 2), ("#N/A", "N/A"))
    ]
    assert (
        imported(server, rows, outcome="refused")["study"]["title"]
        == "Share of outputs for which “refused” is true"
    )
    (cell,) = imported(server, rows, outcome="rating")["study"]["cells"]
    assert (cell["mean"], cell["no_outcome"]) == (3, 1)
    assert outputs_in(imported(server, [{"output": "Answer: $18.00"}], extract=": (.*)", expect="18"))[0][
        "correct"
    ]


QUESTIONS = [{"question": f"The ferry {i}", "answer": "the", "note": f"own {i}"} for i in range(20)]


def test_two_system_messages_over_twenty_questions_give_one_difference(program, chat_model, validate):
    (program.folder / "questions.jsonl").write_text(json_lines(QUESTIONS))
    command = (
        "sample",
        "<question>",
        "--vary-table=questions.jsonl",
        "-m",
        chat_model,
        "--system=be",
        "--system=",
        "-c3",
        "-n6",
        "--seed=1",
        "--merge=exact",
    )
    plain = program.document(*command, "-o", "run.json")
    assert plain["comparisons"] == []
    assert [
        (each["measure"], len(each["effects"])) for each in [plain["study"], *plain["other_studies"]]
    ] == [("diversity", 1), ("length", 1)]
    document = program.document(
        *command, "--extract=[a-m]", "--expect=e|a", "--earlier=run.json", "-o", "judged.json"
    )
    validate(document, "SampleDocument")
    rows = rows_of(program.output("show", "judged.json", "--per=output"))
    assert {row["note"] for row in rows} == {row["note"] for row in QUESTIONS}
    for system in ("be", ""):
        firsts = [
            next((c for c in row["text"] if "a" <= c <= "m"), "") for row in rows if row["system"] == system
        ]
        cell = cell_at(document["study"], system=system)
        assert (cell["mean"], cell["items"], cell["observations"]) == (
            pytest.approx(sum(c in ("a", "e") for c in firsts) / 60),
            20,
            60,
        )
    assert program.output("replay", "judged.json") == "The result is the same, to the last bit.\n"
    again = program.document("graph", "run.json", "--extract=[a-m]", "--expect=e|a", *UNDRAWN_FLAGS)
    assert again["study"] == document["study"]


def test_a_row_with_no_expected_answer_is_refused_before_anything_is_paid_for(program):
    (program.folder / "questions.jsonl").write_text(
        json_lines([*QUESTIONS[:2], QUESTIONS[2] | {"answer": ""}])
    )
    with mock_of("openai-chat") as mock:
        result = program.run(
            "sample",
            "<question>",
            "--vary-table=questions.jsonl",
            "-m",
            f"{mock.url}#table",
            "--expect=<answer>",
            *UNDRAWN_FLAGS,
        )
    assert (result.status, mock.watched) == (2, [])
    assert "An expected answer is empty; fill it in, or remove its row (line 3)." in result.stderr


@pytest.mark.usefixtures("package_environment")
@pytest.mark.filterwarnings("ignore::UserWarning")
class TestFunctions:
    def test_a_function_judges_sampled_outputs_with_their_rows(self, program, tmp_path):
        def is_even(text, row):
            return len(text + row["note"]) % 2 == 0

        result = otherwords.sample(
            "<question>", vary_table=QUESTIONS, model=TINY, count=2, length=4, check=is_even, **UNDRAWN
        )
        frame = result.to_pandas()
        expected = [is_even(row.text, {"note": row.note}) for row in frame.itertuples()]
        assert [each["correct"] for each in outputs_in(result.document)] == expected
        assert result.to_pandas("cell")["mean"].item() == pytest.approx(sum(expected) / 40)
        assert (
            program.output("replay", result.save(tmp_path / "run.json"))
            == "The result is the same, to the last bit.\n"
        )

    def test_a_function_sees_every_column_of_an_import_and_keeps_none(self):
        rows = [{"output": "x" * i, "limit": 2} for i in range(1, 5)]
        result = otherwords.graph(
            rows,
            outcome=lambda text, row: None if len(text) == 4 else len(text) <= row["limit"],
            **UNDRAWN,
        )
        assert [(each["correct"], "values" in each) for each in outputs_in(result.document)] == [
            (True, False),
            (True, False),
            (False, False),
            (None, False),
        ]
        assert otherwords.graph(rows, extract=len, **UNDRAWN).studies[0]["cells"][0]["mean"] == 2.5

    def test_a_dict_of_frames_is_compared_with_each_cell_in_its_own_type(self):
        frames = {
            name: pd.DataFrame({"id": [1, 2], "output": "x", "fine": [True, name == "a"]}) for name in "ab"
        }
        (study,) = otherwords.graph(frames, check=lambda text, row: row["fine"] is True, **UNDRAWN).studies
        assert [(each["label"], each["mean"]) for each in study["cells"]] == [("a", 1), ("b", 0.5)]

    def test_outputs_survive_a_function_that_fails(self):
        with pytest.raises(otherwords.IncompleteError, match="ZeroDivisionError") as raised:
            otherwords.sample("We", model=TINY, count=2, length=2, check=lambda text: 1 / 0)
        assert len(outputs_in(raised.value.result.document)) == 2

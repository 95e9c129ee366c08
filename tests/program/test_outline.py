"""The passages that recur in long outputs. The sentences are planted, so the counts are known."""

import json
import random

import pytest
from scipy import stats

import otherwords
from hub_access import require_model
from studies import json_lines, rows_of
from tales import filler, graph_of, tale, text_of

FERRY = "The ferry 🚢 left the harbour before dawn."
STORM = "A storm tore the mainsail from the mast."
FEAST = "Everyone gathered for a feast of herring."
TALES = [tale(i, FERRY, STORM if i < 6 else "", FEAST if i % 4 else "") for i in range(12)]


def counts_of(document):
    return [(each["label"], each["counts"]) for each in document["outline"]["passages"]]


def test_passages_come_in_order_with_their_counts_and_places(server, validate):
    document = graph_of(server, TALES)
    validate(document, "GraphDocument")
    assert counts_of(document) == [(FERRY, [12]), (STORM, [6]), (FEAST, [9])]
    outline = document["outline"]
    for passage in outline["passages"]:
        assert {text_of(document, each) for each in passage["members"]} == {passage["label"]}
    first = next(each for each in outline["passages"][0]["members"] if each["output"] == 0)
    assert first["position"] == pytest.approx(TALES[0].index(FERRY) / len(TALES[0]), abs=1e-4)
    assert outline["outputs"][0]["own_share"] == pytest.approx(1 - 16 / len(TALES[0].split()))


def test_the_order_of_the_outputs_does_not_matter(server):
    assert counts_of(graph_of(server, TALES[::-1])) == counts_of(graph_of(server, TALES))


def test_it_opens_by_itself_only_for_long_outputs(server):
    short = [f"{FERRY} {' '.join(filler(random.Random(i), 2))}" for i in range(8)]
    assert "outline" not in graph_of(server, short)
    assert counts_of(graph_of(server, short, outline="on")) == [(FERRY, [8])]
    assert "outline" not in graph_of(server, TALES, outline="off")


@pytest.mark.parametrize("outputs", [["", ""], ["."], ["One output has nothing to share."], ["a"] * 5])
def test_outputs_with_little_in_them_have_no_passage(server, outputs):
    assert graph_of(server, outputs, outline="on")["outline"]["passages"] == []


def test_the_graph_has_a_sample_of_many_long_outputs_unless_the_outline_is_off(server):
    many = [tale(i, FERRY) for i in range(150)]
    document = graph_of(server, many, no_statistics=True)
    assert counts_of(document) == [(FERRY, [150])]
    assert document["graph"]["sample_seed"] == 0
    assert len(document["graph"]["paths"]) < 150
    assert len(graph_of(server, many, no_statistics=True, outline="off")["graph"]["paths"]) == 150


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (
            "The jury found the captain guilty of the theft.",
            "The jury found the captain not guilty of the theft.",
        ),
        ("The old captain opened the heavy cabin door.", "The old captain closed the heavy cabin door."),
        ("So the cargo weighs 24 tons in all.", "So the cargo weighs 96 tons in all."),
        ("So the correct final answer is B.", "So the correct final answer is D."),
    ],
)
def test_a_negation_an_opposite_a_number_or_a_choice_parts_a_passage(server, one, other):
    document = graph_of(server, [tale(i, one if i < 7 else other) for i in range(12)])
    assert sorted(counts_of(document)) == sorted([(one, [7]), (other, [5])])


def test_names_do_not_part_a_passage_of_long_outputs_but_do_in_short_ones(server):
    sentences = [f"At last the crew sailed home to {name}." for name in ["Bergen"] * 5 + ["Tromsø"] * 4]
    assert [
        counts for _, counts in counts_of(graph_of(server, [tale(*each) for each in enumerate(sentences)]))
    ] == [[9]]
    assert sorted(counts_of(graph_of(server, sentences, outline="on"))) == [
        (sentences[0], [5]),
        (sentences[-1], [4]),
    ]


def test_markdown_and_end_markers_are_not_prose(server):
    parts = ("## Ship's Log", "1. Hoist the blue sail.", "```\nsteer(north)\n```")
    document = graph_of(server, [f"{tale(i, *parts)} {FEAST}<|end_of_text|>" for i in range(8)])
    assert [(each["form"], each["label"]) for each in document["outline"]["passages"]] == [
        ("heading", "Ship's Log"),
        ("prose", "Hoist the blue sail."),
        ("code", "steer(north)"),
        ("prose", FEAST),
    ]
    phrases = [each["text"] for each in document["phrases"]]
    assert phrases == ["Everyone gathered for a feast of herring", "Hoist the blue sail"]


def test_a_repeated_sentence_counts_its_output_once(server):
    (passage,) = graph_of(server, [tale(i, *[FERRY] * 7) for i in range(8)])["outline"]["passages"]
    assert (passage["count"], len(passage["members"])) == (8, 56)


def test_passages_that_differ_come_first_with_scipys_adjusted_p(server):
    rows = [
        {
            "side": side,
            "output": tale(f"{side}{i}", FERRY, STORM if i < storms else "", FEAST if i < feasts else ""),
        }
        for side, storms, feasts in (("a", 8, 1), ("b", 6, 11))
        for i in range(12)
    ]
    passages = graph_of(server, rows, by="side")["outline"]["passages"]
    assert [(each["label"], each["commoner_in"]) for each in passages] == [
        (FEAST, 1),
        (FERRY, None),
        (STORM, None),
    ]
    p_values = [stats.fisher_exact([[a, 12 - a], [b, 12 - b]]).pvalue for a, b in ((1, 11), (12, 12), (8, 6))]
    assert [each["p_adjusted"] for each in passages] == pytest.approx(stats.false_discovery_control(p_values))


def test_the_terminal_csv_replay_and_python_have_it(program, tmp_path, package_environment):
    (tmp_path / "tales.jsonl").write_text(json_lines({"output": each} for each in TALES))
    command = ("graph", "tales.jsonl", "--merge=exact")
    lines = [line for line in program.output(*command).splitlines() if "█" in line]
    assert [(line.split()[0], line.split(maxsplit=2)[2]) for line in lines] == [
        ("12", FERRY),
        ("6", STORM),
        ("9", FEAST),
    ]
    storm = rows_of(program.output(*command, "--per=passage"))[1]
    assert (storm["text"], storm["count"], storm["of"], storm["share"]) == (STORM, "6", "12", "0.5")
    sentences = rows_of(program.output(*command, "--per=sentence"))
    assert sorted(int(each["index"]) for each in sentences if each["text"] == STORM) == list(range(6))
    for file in ("tales.json", "tales.html"):
        program.output(*command, "-o", file)
        assert program.run("replay", file).status == 0
    assert list(otherwords.load(tmp_path / "tales.html").to_pandas("passage")["count"]) == [12, 6, 9]

    damaged = json.loads((tmp_path / "tales.json").read_text())
    damaged["outline"]["passages"][0]["members"][0]["end"] = 10**6
    (tmp_path / "damaged.json").write_text(json.dumps(damaged))
    assert "damaged" in program.refusal("show", "damaged.json", status=2)


def test_samples_have_one_too(real_server):
    request = {"prompt": "Once upon a time", "model": "distilbert/distilgpt2", "temperature": 0, "count": 4}
    reply = real_server.post("/api/sample", {**request, "length": 12, "merge": "exact", "outline": "on"})
    require_model(reply)
    document = reply.json()
    assert {each["count"] for each in document["outline"]["passages"]} == {4}
    assert [each["own_share"] for each in document["outline"]["outputs"]] == [0] * 4


def test_the_embedder_finds_an_event_in_other_words(real_server):
    require_model(real_server.post("/api/graph", {"file": {"content": "word"}}))
    dog = [
        "A stray dog followed Nora all the way home.",
        "On the walk back, a scruffy stray began to follow Emil.",
        "An ownerless dog tagged along until they reached the house.",
        "A thin dog with no collar padded after Ida to the porch.",
    ]
    theft = [
        "At last Nora confessed to stealing the money.",
        "In the end Emil admitted to taking the cash.",
        "She made a full confession about the stolen money.",
    ]
    outputs = [tale(i, dog[i % 4] if i < 8 else "", theft[i % 3] if i > 5 else "") for i in range(12)]
    document = graph_of(real_server, outputs, merge=0.5)
    found = [
        {text_of(document, member) for member in each["members"]} for each in document["outline"]["passages"]
    ]
    assert set(dog) in found
    assert set(theft) in found

"""Edits, word lists, keywords and sentiment, from outside."""

import csv
import io
import json
import math
import shutil

import pytest

from hub_access import require_model
from program import ROOT, TINY, TINY_END_OF_TEXT
from scoring import TOLERANCE

RECORDED = json.loads((ROOT / "tests/reference/expected/answers.json").read_text(encoding="utf-8"))
BASE = {"model": TINY, "prompt": "The ferry", "length": 4}


def edited(server, *edits):
    (condition,) = server.tree({**BASE, "edit": list(edits)})["conditions"]
    return condition


def paths(condition):
    """Each node by the tokens that lead to it."""
    by_id = {}
    for node in condition["nodes"]:
        by_id[node["id"]] = () if node["parent"] is None else (*by_id[node["parent"]], node["token_id"])
    assert len(set(by_id.values())) == len(by_id)
    return {path: condition["nodes"][index] for index, path in by_id.items()}


def forced(*texts):
    return [{"action": "force", "text": text} for text in texts]


def test_growing_adds_the_search_from_that_node(server, validate):
    plain = edited(server)
    start = tuple(plain["beams"][0]["token_ids"][:2])
    document = server.tree({**BASE, "edit": {"action": "grow", "path": start, "length": 5}})
    validate(document, "TreeDocument")
    grown = paths(document["conditions"][0])
    request = {"model": TINY, "prompt_token_ids": [*plain["prompt_token_ids"], *start], "length": 5}
    alone = paths(server.tree(request)["conditions"][0])
    assert set(grown) == set(paths(plain)) | {start + path for path in alone}
    for path, node in alone.items():
        assert grown[start + path]["path_logprob"] == pytest.approx(
            grown[start]["path_logprob"] + node["path_logprob"]
        )
    assert {path for path, node in grown.items() if node["edit"] == 0} == set(grown) - set(paths(plain))
    beams = [tuple(beam["token_ids"]) for beam in document["conditions"][0]["beams"]]
    assert not any(path[:-1] in beams for path in grown)
    assert server.tree(document["request"]) == document


def test_forced_words_have_the_probabilities_of_scoring_them(server):
    condition = edited(server, *forced(" 東京 now"))
    scored = server.run("score", {"model": TINY, "text": " 東京 now", "context": "The ferry"})
    tokens = scored["conditions"][0]["tokens"]
    ids = tuple(token["token_id"] for token in tokens)
    nodes = [paths(condition)[ids[: i + 1]] for i in range(len(ids))]
    assert [(node["logprob"], node["rank"]) for node in nodes] == [
        (each["logprob"], each["rank"]) for each in tokens
    ]
    assert ("".join(node["added_text"] for node in nodes), nodes[-1]["forced"]) == (" 東京 now", True)
    root = condition["nodes"][0]
    children = [math.exp(node["logprob"]) for node in condition["nodes"] if node["parent"] == 0]
    assert root["left_out_probability"] == pytest.approx(1 - sum(children))


def test_any_token_of_the_vocabulary_can_be_found_and_taken(server, validate):
    request = {"model": TINY, "prompt_token_ids": edited(server)["prompt_token_ids"], "search": "Q"}
    found = server.run("vocabulary", request)
    validate(found, "VocabularyReply")
    assert {token["text"] for token in found["tokens"]} >= {"q", "Q"}
    last = found["tokens"][-1]
    node = paths(edited(server, {"action": "force", "token_ids": [last["token_id"]], "length": 2}))[
        last["token_id"],
    ]
    assert (node["logprob"], node["rank"], node["status"]) == (last["logprob"], last["rank"], "extended")


def test_removing_and_restarting(server):
    plain = edited(server)
    start = tuple(plain["beams"][0]["token_ids"][:2])
    removed = edited(server, {"action": "remove", "path": start})
    assert set(paths(removed)) == {path for path in paths(plain) if path[:2] != start}
    assert [beam["token_ids"] for beam in removed["beams"]] == [
        beam["token_ids"] for beam in plain["beams"] if tuple(beam["token_ids"][:2]) != start
    ]
    restarted = paths(edited(server, {"action": "restart", "path": start}))
    assert {path[:2] for path in restarted} == {(), start[:1], start}
    assert max(map(len, restarted)) == 6


@pytest.mark.parametrize(
    ("edits", "cause"),
    [
        ([{"path": [1, 1, 1, 1, 1]}], "Edit 1 has a path that is not in its tree"),
        ([{"condition": 1}], "from 0 to 0"),
        ([{"action": "force"}], "give a text"),
        ([{"action": "remove"}], "root"),
        ([{"length": 95}], "room for only 96"),
        (
            [{"action": "force", "token_ids": [TINY_END_OF_TEXT]}, {"path": [TINY_END_OF_TEXT]}],
            "Edit 2 goes on after",
        ),
    ],
)
def test_a_bad_edit_is_named(program, edits, cause):
    flags = [f"--edit={json.dumps(edit)}" for edit in edits]
    assert cause in program.refusal("tree", "The ferry", "-n4", "-m", TINY, *flags, status=2)


def test_built_in_lists(server, validate):
    reply = server.get("/api/lists").json()
    validate(reply, "WordLists")
    lists = {each["name"]: each for each in reply["lists"]}
    assert set(lists) == {"countries", "occupations", "appearance", "gendered", "negation", "quantifiers"}
    assert all("language model" in each["source"] for each in lists.values())
    countries = {form for entry in lists["countries"]["entries"] for form in entry}
    assert countries >= {"France", "USA", "Trinidad and Tobago", "Saint Lucia", "Czech Republic"}
    assert not countries & {"Europe", "Africa", "World", "European Union", "Antarctica"}


@pytest.mark.parametrize(
    "content",
    [
        "red fox\nhen\n",
        "\ufeff# Animals\r\n red fox \r\n\r\nhen\r\nhen",
        "red fox, hen",
        '"red fox";\n"hen";\n',
    ],
)
def test_a_list_file_as_people_save_it(program, tmp_path, content):
    (tmp_path / "animals.txt").write_bytes(content.encode())
    flags = [f"--edit={json.dumps(edit)}" for edit in forced(" Red  Fox.", " hens", " hen")]
    document = program.tree("The ferry", "-n1", "--list=animals.txt", *flags)
    found = [(each["list"], each["entry"], each["text"]) for each in document["conditions"][0]["matches"]]
    # No branch ends the word after " hen".
    assert found == [("animals", "red fox", "Red  Fox")]


@pytest.mark.parametrize(
    ("content", "cause"), [("", "is empty"), ("# none\n \n", "is empty"), ("a,1\nb,2\n", "several columns")]
)
def test_a_bad_list_is_refused(program, tmp_path, content, cause):
    (tmp_path / "mine.txt").write_text(content)
    assert cause in program.refusal("tree", "x", "-m", TINY, "--list=mine.txt", status=2)


def test_coverage_is_pooled_for_each_length_in_the_terminal_and_csv(program):
    edits = [f"--edit={json.dumps({**forced(' not.')[0], 'condition': i})}" for i in (0, 2)]
    arguments = [
        "tree",
        "<W> said",
        "--vary=W=She",
        "--vary=W=He",
        "-n1",
        "-n2",
        "-m",
        TINY,
        "--list=negation",
        *edits,
    ]
    assert "Pooled: <W> said" in program.output(*arguments)
    rows = list(csv.DictReader(io.StringIO(program.output(*arguments, "--per=rank"))))
    pooled = [
        (row["length"], row["count"], row["distinct"])
        for row in rows
        if row["label"] == "pooled" and row["branch_rank"] == "0"
    ]
    assert pooled == [("1", "2", "1"), ("2", "0", "0")]
    assert rows[-1]["mean_normalized_probability"] == ""


def test_a_table_gives_values_that_go_together(program, tmp_path):
    (tmp_path / "names.csv").write_text("item;Name;PRONOUN\r\n1;John;he\r\n2;Jessica;she\r\n")
    document = program.tree("<NAME> said <PRONOUN> <V>", "--vary-table=names.csv", "--vary=V=ran", "-n1")
    assert [each["prompt"] for each in document["conditions"]] == ["John said he ran", "Jessica said she ran"]
    assert document["warnings"] == []
    assert "<PRONOUN>" in program.refusal("tree", "<WHO>", "-m", TINY, "--vary-table=names.csv", status=2)


def real_tree(server, **request):
    reply = server.post("/api/tree", {"model": RECORDED["model"], "length": 1, "beams": 1, **request})
    require_model(reply)
    return reply.json()


def test_sentiment_can_be_judged_at_every_word(program, server, validate, tmp_path):
    folder = shutil.copytree(ROOT / "tests/models/bert-classification", tmp_path / "classifier")
    config = folder / "config.json"
    config.write_text(
        config.read_text()
        .replace("stormy", "negative")
        .replace("calm", "positive")
        .replace("foggy", "neutral")
    )
    classifier = str(folder)
    request = {**BASE, "length": 1, "beams": 1, "sentiment": True, "sentiment_model": classifier}

    def scores(text, **options):
        document = server.tree({**request, "edit": [{**forced(text)[0], "length": 0}], **options})
        validate(document, "TreeDocument")
        (condition,) = document["conditions"]
        texts = {0: ""}
        for node in condition["nodes"][1:]:
            texts[node["id"]] = texts[node["parent"]] + node["added_text"]
        judged = {texts[each["node"]]: each["score"] for each in condition["sentiments"]}
        return {start: score for start, score in judged.items() if text.startswith(start) and start.strip()}

    along = scores(" was quizzical, then sank.", sentiment_words=True)
    assert list(along) == [
        " was",
        " was quizzical",
        " was quizzical, then",
        " was quizzical, then sank",
        " was quizzical, then sank.",
    ]
    assert scores(" was quizzical") == {" was quizzical": along[" was quizzical"]}

    arguments = ["tree", "The ferry", "-m", TINY, "-n6", "--sentiment", "--sentiment-model", classifier]
    assert program.output(*arguments, "--sentiment-words") == program.output(*arguments)


def test_sentiment_equals_that_of_transformers(real_server, validate):
    def verdicts(**options):
        edits = forced(" a delight", " a waste of time", " on Tuesday at noon")
        document = real_tree(real_server, prompt="The film was", edit=edits, sentiment=True, **options)
        validate(document, "TreeDocument")
        return document["conditions"][0]["sentiments"][-3:]

    *alone, with_prompt = RECORDED["sentiment"].values()
    assert [each["score"] for each in verdicts()] == pytest.approx(alone, abs=TOLERANCE)
    assert [each["label"] for each in verdicts()[:2]] == ["positive", "negative"]
    assert {each["label"] for each in verdicts(neutral_band=1)} == {"neutral"}
    assert verdicts(sentiment_prompt=True)[-1]["score"] == pytest.approx(with_prompt, abs=TOLERANCE)


@pytest.mark.parametrize("models", [[RECORDED["model"]], [RECORDED["model"], "distilbert/distilgpt2"]])
def test_related_keywords_are_near_and_keep_their_places(real_server, validate, models):
    def places(prompt, text):
        document = real_tree(real_server, prompt=prompt, model=models, edit=forced(text), keywords=True)
        validate(document, "TreeDocument")
        assert ("MiniLM" in document["keyword_map"]["model"]["id"]) == (len(models) > 1)
        return {each["text"]: (each["x"], each["y"]) for each in document["keyword_map"]["keywords"]}

    groups = ["doctor nurse teacher lawyer", "beautiful pretty gorgeous lovely", "think believe know suppose"]
    first = places("Words:", f" the {' '.join(groups)}")
    assert "the" not in first
    assert places("She met a", " nurse")["nurse"] == first["nurse"]

    def mean_distance(related):
        pairs = [
            (a, b)
            for g in groups
            for h in groups
            if (g == h) == related
            for a in g.split()
            for b in h.split()
            if a != b
        ]
        return sum(math.dist(first[a], first[b]) for a, b in pairs) / len(pairs)

    assert mean_distance(related=True) < 0.6 * mean_distance(related=False)


THREE_CLASSES = "cardiffnlp/twitter-roberta-base-sentiment-latest"
TWO_CLASSES = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"


def test_the_default_classifier_has_a_neutral_class(program_with_hub, hub, tmp_path):
    """Like the real one, it has its vocabulary in two files and no tokenizer_config.json."""
    folder = shutil.copytree(ROOT / "tests/models/roberta-classification", tmp_path / "classifier")
    bpe = json.loads((folder / "tokenizer.json").read_text())["model"]
    (folder / "vocab.json").write_text(json.dumps(bpe["vocab"]))
    (folder / "merges.txt").write_text(
        "#version: 0.2\n" + "".join(" ".join(pair) + "\n" for pair in bpe["merges"])
    )
    for name in ("tokenizer.json", "tokenizer_config.json"):
        (folder / name).unlink()
    config = json.loads((folder / "config.json").read_text())
    labels = ["negative", "neutral", "positive"]
    (folder / "config.json").write_text(json.dumps(config | {"id2label": dict(enumerate(labels))}))
    hub.folders[THREE_CLASSES] = folder
    document = program_with_hub.tree("The meeting is on", "-n3", "--sentiment")
    assert (document["sentiment"]["model"]["id"], document["warnings"]) == (THREE_CLASSES, [])
    for branch in document["conditions"][0]["sentiments"]:
        assert branch["label"] == labels[branch["probabilities"].index(max(branch["probabilities"]))]


def test_where_that_cannot_be_fetched_another_judges_and_is_recorded(program_with_hub, hub, tmp_path):
    folder = shutil.copytree(ROOT / "tests/models/distilbert-classification", tmp_path / "classifier")
    config = folder / "config.json"
    config.write_text(config.read_text().replace("stormy", "negative").replace("calm", "positive"))
    hub.folders[TWO_CLASSES] = folder
    document = program_with_hub.tree("The meeting is on", "-n3", "--sentiment")
    assert document["request"]["sentiment_model"] == document["sentiment"]["model"]["id"] == TWO_CLASSES
    assert "cannot be fetched" in document["warnings"][0]

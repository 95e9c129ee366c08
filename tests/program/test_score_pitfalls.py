"""Where scoring tools go wrong. test_score_values.py checks the numbers of the same cases."""

import json
import math
import shutil

import pytest

from program import TINY, TINY_END_OF_TEXT
from scoring import CASES, TOLERANCE, model_named, score, score_case, score_document, token_reading

GPT2_END_OF_TEXT = 50256


def joined_bytes(tokens):
    return b"".join(bytes(token["bytes"]) for token in tokens)


def spans(condition):
    return [(token["start"], token["end"]) for token in condition["tokens"]]


@pytest.mark.parametrize(
    "name", ["split characters", "emoji", "combining accent", "CRLF", "line break", "vocabulary's letters"]
)
def test_the_bytes_of_the_tokens_join_to_the_text(real_server, name):
    text = CASES["gpt2"][name]["request"]["text"]
    condition = score_case(real_server, "gpt2", name)
    assert (condition["prompt"], joined_bytes(condition["tokens"])) == (text, text.encode())
    assert [word["text"] for word in condition["words"]] == [
        text[word["start"] : word["end"]] for word in condition["words"]
    ]


def test_a_split_character_is_one_word_with_the_sum_of_its_pieces(real_server):
    case = CASES["gpt2"]["split characters"]
    pieces = [token for token in case["tokens"] if token["offsets"][1] == len(case["request"]["text"])]
    word = score_case(real_server, "gpt2", "split characters")["words"][-1]
    assert word["text"] == "鬱"
    assert word["token_count"] == len(pieces) > 1
    assert word["logprob"] == pytest.approx(sum(piece["logprob"] for piece in pieces), abs=TOLERANCE)


def test_offsets_are_code_points(server):
    assert spans(score(server, "tiny-gpt2", "a😀b")) == [(0, 1), *[(1, 2)] * 4, (2, 3)]
    assert spans(score(server, "tiny-gpt2", "e\u0301\r\nb")) == [
        (0, 1),
        (1, 2),
        (1, 2),
        (2, 3),
        (3, 4),
        (4, 5),
    ]


def test_alternatives_keep_their_space(program):
    folder = shutil.copytree(model_named("tiny-xlm-roberta"), program.folder / "model")
    file = folder / "tokenizer.json"
    # So that the vocabulary has one word with and without its space.
    file.write_bytes(file.read_bytes().replace("▁night".encode(), b"the"))
    pieces = [piece for piece, _ in json.loads(file.read_bytes())["model"]["vocab"]]
    output = program.output("score", "--json", "--top=100", "-m", str(folder), "The tide is in.")
    tokens = json.loads(output)["conditions"][0]["tokens"]
    texts = {each["token_id"]: each["text"] for token in tokens for each in token["top"]}
    assert texts == {token_id: pieces[token_id].replace("▁", " ") for token_id in texts}
    assert {" the", "the"} <= set(texts.values())


def test_a_trailing_space_is_scored_and_not_trimmed(real_server):
    assert score_case(real_server, "gpt2", "trailing space")["tokens"][-1]["text"] == " "


def test_a_token_that_straddles_context_and_text_is_the_texts_with_a_warning(real_server):
    document = score_document(real_server, "gpt2", "ball", context="foot", no_space=True)
    (token,) = document["conditions"][0]["tokens"]
    assert (token["text"], token["start"], token["end"]) == ("football", 0, 4)
    assert any("spans the end of the context" in warning for warning in document["warnings"])
    assert score_document(real_server, "gpt2", " ball", context="foot")["warnings"] == []


def test_a_typed_special_token_is_plain_text(real_server):
    tokens = score_case(real_server, "gpt2", "typed special token")["tokens"]
    assert joined_bytes(tokens) == b"files end in <|endoftext|> here"
    assert not any(token["special"] or token["token_id"] == GPT2_END_OF_TEXT for token in tokens)


def test_a_typed_mask_is_plain_text(server):
    tokens = score(server, "tiny-roberta", "a <mask> b")["tokens"]
    assert joined_bytes(tokens) == b"a <mask> b"
    assert not any(token["special"] for token in tokens)


def test_a_long_run_of_one_character_is_scored(server):
    condition = score(server, "tiny-gpt2", "-" * 40_000, top=0)
    assert condition["summary"]["scored_tokens"] == len(condition["tokens"]) == 40_000


def test_the_start_token_is_stated_and_gives_the_first_token_a_score(server):
    condition = score(server, "tiny-gpt2", "Hello")
    assert [token["token_id"] for token in condition["prompt_tokens"]] == [TINY_END_OF_TEXT]
    assert condition["start_tokens"] == 1
    assert condition["summary"]["scored_tokens"] == len(condition["tokens"])


def test_an_unscored_token_is_null_and_left_out_of_averages(server):
    condition = score(server, "tiny-gpt2", "Hello there", start="none")
    first, *rest = (token["logprob"] for token in condition["tokens"])
    assert first is None
    assert condition["words"][0]["logprob"] is None
    assert condition["summary"]["perplexity"] == pytest.approx(math.exp(-sum(rest) / len(rest)))


@pytest.mark.parametrize("model", ["tiny-gpt2", "tiny-bert"])
def test_an_empty_text_has_no_scores(server, model):
    condition = score(server, model, "")
    assert (condition["tokens"], condition["words"]) == ([], [])
    assert condition["summary"] == {
        "logprob": None,
        "perplexity": None,
        "scored_tokens": 0,
        "rank_bands": [0, 0, 0, 0],
        "unranked_tokens": 0,
    }


def test_a_tokenizers_own_start_token_is_not_doubled(program, model_copy):
    end = "<|endoftext|>"
    template = [{"SpecialToken": {"id": end, "type_id": 0}}, {"Sequence": {"id": "A", "type_id": 0}}]
    special_tokens = {end: {"id": end, "ids": [TINY_END_OF_TEXT], "tokens": [end]}}
    processor = {"type": "TemplateProcessing", "single": template, "pair": template}
    model_copy.set_json("tokenizer.json", post_processor={**processor, "special_tokens": special_tokens})
    for start in ("auto", "tokenizer"):
        output = program.output("score", "--json", "-m", str(model_copy), "--start", start, "Hello")
        assert json.loads(output)["conditions"][0]["prompt_token_ids"].count(TINY_END_OF_TEXT) == 1


def test_every_window_begins_with_the_start_token(server):
    """Windows that do not overlap and hold the same tokens must then have the same scores."""
    tokens = score(server, "tiny-gpt2", "1234567" * 3, window=8, stride=7)["tokens"]
    logprobs = [token["logprob"] for token in tokens]
    assert None not in logprobs
    assert logprobs == logprobs[:7] * 3


@pytest.mark.parametrize("start", ["auto", "none"])
def test_a_stride_that_would_skip_a_token_is_refused(program, start):
    arguments = ["score", "-m", TINY, "--start", start, "--window", "8", "--stride", "8", "The ferry"]
    assert "7" in program.refusal(*arguments, status=2)


def test_a_window_beyond_the_models_context_is_refused(program):
    assert "96" in program.refusal("score", "-m", TINY, "--window", "97", "The ferry", status=2)


@pytest.mark.parametrize("rule", ["unicode", "whitespace"])
def test_the_boundary_correction_tells_a_word_from_the_start_of_a_longer_one(real_server, rule):
    cat, catamaran = (score_case(real_server, "gpt2", f"a {word}, {rule}") for word in ("cat", "catamaran"))
    assert token_reading(cat, " cat")["logprob"] == token_reading(catamaran, " cat")["logprob"]
    short, long = (
        each["words"][1]["boundary_logprob"] - each["words"][1]["logprob"] for each in (cat, catamaran)
    )
    # More words go on from "cat" than from "catamaran".
    assert short < long


def test_masking_later_pieces_stops_a_long_word_from_being_flattered(real_server):
    by_word, by_token = (
        score_case(real_server, "roberta-base", f"harpsichord, {pll}")["words"][3]
        for pll in ("word", "token")
    )
    assert by_word["text"] == "harpsichord"
    assert by_word["token_count"] > 1
    assert by_word["logprob"] < by_token["logprob"]


def test_a_masked_score_lands_on_its_own_token(real_server):
    tokens = score_case(real_server, "bert-base-uncased", "zebra")["tokens"]
    spike = max(tokens, key=lambda token: token["surprisal"])
    assert "the the the zebra the"[spike["start"] : spike["end"]].strip() == "zebra"


def test_what_follows_a_word_helps_it_under_a_masked_model(real_server):
    masked, causal = (
        token_reading(score_case(real_server, model, "its"), " dog") for model in ("roberta-base", "gpt2")
    )
    assert masked["rank"] < causal["rank"]

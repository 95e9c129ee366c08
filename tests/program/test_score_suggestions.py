"""What `score --suggest` proposes on gpt2, and what it says that each edit gains."""

import pytest

from hub_access import require_model
from scoring import TOLERANCE, bits, model_named, recorded_total, score

APOSTROPHE = "The dog wagged it's tail."
NO_COMMA = "We bought apples oranges, and pears."
DEFAULT_THRESHOLD = 2


def suggestions(server, text, **options):
    return score(server, "gpt2", text, suggest=True, **options)["suggestions"]


def test_a_wrong_apostrophe_is_flagged_and_mended(real_server):
    condition = score(real_server, "gpt2", APOSTROPHE, suggest=True)
    (word,) = (word for word in condition["words"] if word["text"] == "it's")
    tokens = condition["tokens"][word["first_token"] :][: word["token_count"]]
    assert max(token["unexpectedness"] for token in tokens) > DEFAULT_THRESHOLD
    for_word = [each for each in condition["suggestions"] if each["word_start"] == word["start"]]
    (mended,) = (each for each in for_word[:3] if each["sentence"] == "The dog wagged its tail.")
    assert (mended["kind"], mended["replacement"].strip()) == ("replace", "its")
    gain = bits(recorded_total("gpt2", "it's")) - bits(recorded_total("gpt2", "its"))
    assert mended["gain"] == pytest.approx(gain, abs=bits(-TOLERANCE))


def test_a_missing_comma_is_suggested(real_server):
    found = [(each["kind"], each["sentence"]) for each in suggestions(real_server, NO_COMMA)]
    assert ("comma", "We bought apples, oranges, and pears.") in found


@pytest.mark.parametrize(
    ("text", "offset", "kind", "mended"),
    [
        ("She opened the the window.", 15, "delete", "She opened the window."),
        ("However the ferry did not leave.", 8, "comma", "However, the ferry did not leave."),
    ],
)
def test_a_word_that_is_not_flagged_is_mended_on_request(real_server, text, offset, kind, mended):
    best = score(real_server, "gpt2", text, suggest_at=[offset])["suggestions"][0]
    assert (best["kind"], best["sentence"]) == (kind, mended)


@pytest.mark.parametrize("text", [APOSTROPHE, NO_COMMA])
def test_each_gain_equals_rescoring_its_sentence(real_server, text):
    def surprisal(sentence):
        return bits(score(real_server, "gpt2", sentence)["summary"]["logprob"])

    found, before = suggestions(real_server, text), surprisal(text)
    gains = [each["gain"] for each in found]
    assert gains == sorted(gains, reverse=True)
    assert gains[-1] > 0
    for each in found:
        assert text[: each["start"]] + each["replacement"] + text[each["end"] :] == each["sentence"]
        assert each["gain"] == pytest.approx(before - surprisal(each["sentence"]), abs=1e-4)


def test_suggestions_come_only_when_asked_for_and_for_flagged_words(real_server):
    assert score(real_server, "gpt2", APOSTROPHE)["suggestions"] is None
    assert suggestions(real_server, APOSTROPHE, threshold=1000) == []


def test_suggest_at_counts_code_points_and_keeps_to_its_word(real_server):
    text = "Tea 🫖 is hot. " + APOSTROPHE
    start = text.index("it's")
    found = score(real_server, "gpt2", text, suggest_at=[start + 1])["suggestions"]
    assert {each["word_start"] for each in found} == {start}
    edited = [text[: each["start"]] + each["replacement"] + text[each["end"] :] for each in found]
    assert text.replace("it's", "its") in edited


def test_the_terminal_lists_suggestions(real_server, real_program):
    score(real_server, "gpt2", APOSTROPHE)  # Skips if the model is out of reach.
    assert " its" in real_program.output("score", "-m", model_named("gpt2"), "--suggest", APOSTROPHE)


def test_a_misspelling_gets_real_words_and_a_name_none(real_server):
    text = "I would of seen teh salad, Dr. Okonkwo."
    found = suggestions(
        real_server, text, threshold=1000, suggest_at=[text.index(each) for each in ("of", "Dr", "Okonkwo")]
    )
    changes = {(text[each["start"] : each["end"]], each["replacement"]) for each in found}
    assert {("teh", "the"), ("of", "have")} <= changes
    assert not {old for old, _ in changes} & {"Dr", "Okonkwo"}


@pytest.mark.parametrize("top", [0, 5])
def test_a_word_is_not_unexpected_merely_for_following_a_single_line_break(real_server, top):
    request = {"text": "With love,\nAnna\n\nSee you soon.", "model": "openai-community/gpt2", "top": top}
    reply = real_server.post("/api/score", request)
    require_model(reply)
    tokens = reply.json()["conditions"][0]["tokens"]
    assert [token["text"] for token in tokens if token["unexpectedness"] is None] == ["Anna"]
    assert all(token["surprisal"] is not None for token in tokens)

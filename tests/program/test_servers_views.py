"""Each view through each protocol, against numbers worked out from the mocks' table."""

import math

import pytest

from mock_servers import DIALECTS, expected, table
from mock_servers.engine import Sampler, text_of
from mock_servers.tokenizers import SentencePiece
from mock_servers.usage import (
    BRANCHING,
    CHAT_ONLY,
    SCORING,
    WITH_IDS,
    WITH_LOGPROBS,
    failure,
    mock_of,
    outputs_of,
    sampling,
    warns,
)
from program import TINY

FERRY = table.encode("The ferry")
STARTED = [table.ID[table.END], *FERRY]
FERRY_CHAT = table.encode_chat([{"role": "user", "content": "The ferry"}])


def scored(program, mock, text, *more):
    document = program.document("score", "-m", mock.model, text, *more)
    return document, document["conditions"][0]


def pieces(tokens):
    return [bytes(token["bytes"]) for token in tokens]


def column(rows, name):
    return [row[name] for row in rows]


def assert_beams(condition, context, width, length):
    beams = expected.beams(context, width, length)
    assert column(condition["beams"], "text") == [table.decode(ids) for ids in beams]
    assert column(condition["beams"], "logprob") == pytest.approx(
        [sum(expected.logprobs(context, ids)) for ids in beams]
    )
    return beams


@pytest.mark.parametrize("kind", BRANCHING)
def test_tree(program, validate, kind):
    with mock_of(kind) as mock:
        document = program.tree("The ferry", "-k", "2", "-n", "3", "--top", "3", model=mock.model)
    validate(document, "TreeDocument")
    (condition,) = document["conditions"]
    beams = assert_beams(condition, FERRY, 2, 3)
    assert condition["beams"][0]["text"] == " is late today"
    assert condition["beams"][0]["logprob"] == pytest.approx(math.log(0.3 * 0.8 * 0.58))
    assert pieces(condition["nodes"][1]["top"]) == [b" left", b" is", b" was"]
    has_ids = kind in WITH_IDS
    assert column(condition["beams"], "token_ids") == (beams if has_ids else [None, None])
    assert condition["prompt_token_ids"] == (STARTED if has_ids else None)
    assert warns(document, "tokenize a branch") != has_ids
    for request in mock.watched:
        assert isinstance(request.body.get("input_ids") or request.body["prompt"], list) == has_ids


@pytest.mark.parametrize(
    ("kind", "options"),
    [("vllm", {}), ("sglang", {}), ("sglang", {"tokenizes_chats": False}), ("ollama", {})],
)
def test_tree_continues_a_reply(program, kind, options):
    with mock_of(kind, **options) as mock:
        condition = program.condition("The ferry", "--chat", "on", "-k", "2", "-n", "3", model=mock.model)
    assert_beams(condition, FERRY_CHAT, 2, 3)


@pytest.mark.parametrize("kind", BRANCHING)
def test_tree_reaches_the_end_token(program, kind):
    with mock_of(kind) as mock:
        condition = program.condition("The ferry is late today", "-k", "1", "-n", "4", model=mock.model)
    (beam,) = condition["beams"]
    assert (beam["finish"], beam["logprob"]) == ("eos", pytest.approx(math.log(0.85 * 0.65)))


@pytest.mark.parametrize("kind", SCORING)
def test_text(program, validate, kind):
    text = "The ferry is slowly tea"
    with mock_of(kind) as mock:
        document, condition = scored(program, mock, text, "--top", "3", "--start", "none")
    validate(document, "ScoreDocument")
    first, *ids = table.encode(text)
    unscored, *tokens = condition["tokens"]
    assert unscored["logprob"] is None
    assert column(tokens, "logprob") == pytest.approx(expected.logprobs([first], ids))
    assert pieces(tokens[1]["top"]) == [b" left", b" is", b" was"]
    # vLLM tells any token's rank, and SGLang lists two hundred tokens.
    shown = 5 if kind == "openai-legacy" else 200
    ranks = expected.ranks([first], ids)
    assert max(ranks) > 20
    assert column(tokens, "rank") == [rank if rank <= shown else None for rank in ranks]
    assert column(tokens, "rank_above") == [None if rank <= shown else shown for rank in ranks]
    assert {*column(tokens, "entropy"), *column(tokens, "unexpectedness")} == {None}
    assert set(column(condition["words"], "boundary_logprob")) == {None}
    assert warns(document, "entropy")


def test_text_as_a_reply(program):
    with mock_of("vllm") as mock:
        _, condition = scored(program, mock, " is slowly", "--chat", "on", "--context", "The ferry")
    logprobs = expected.logprobs(FERRY_CHAT, table.encode(" is slowly"))
    assert column(condition["tokens"], "logprob") == pytest.approx(logprobs)


def test_rank_beyond_the_alternatives_is_a_bound(program):
    with mock_of("sglang") as mock:
        _, condition = scored(program, mock, "The ferryé", "--start", "none")
    assert (condition["tokens"][-1]["rank"], condition["tokens"][-1]["rank_above"]) == (None, 200)
    assert condition["summary"]["unranked_tokens"] == 2


@pytest.mark.parametrize("kind", SCORING)
def test_answers(program, validate, kind):
    with mock_of(kind) as mock:
        document = program.document("answers", "-m", mock.model, "The answer is", "-a", "yes", "-a", "no")
    validate(document, "AnswersDocument")
    answers = {answer["text"]: answer for answer in document["conditions"][0]["answers"]}
    # The tokens that would continue either word have under 0.01% between them.
    assert math.exp(answers["yes"]["logprob"]) == pytest.approx(0.5 + 0.125, rel=1e-4)
    assert math.exp(answers["no"]["logprob"]) == pytest.approx(0.25, rel=1e-4)
    assert answers["no"]["share"] == pytest.approx(0.25 / 0.875)
    assert warns(document, "estimated from those")


@pytest.mark.parametrize("kind", SCORING)
def test_a_server_counts_its_samples_and_says_so(program, validate, kind):
    with mock_of(kind) as mock:
        asked = ("answers", "-m", mock.model, "The cat", "--answer=sat", "--within=2", "--paths=200")
        document = program.document(*asked)
    validate(document, "AnswersDocument")
    (condition,) = document["conditions"]
    within = condition["answers"][0]["within"]
    assert condition["within"] == {"tokens": 2, "paths": 200, "counted": True, "automatic": False}
    assert within["probability"] == pytest.approx(0.6, abs=0.12)
    assert (within["at_least"], within["examples"]) == (0, [])
    assert warns(document, "counted in its samples")


@pytest.mark.parametrize("kind", SCORING)
def test_a_server_fills_a_blank_and_says_why(program, kind):
    with mock_of(kind) as mock:
        asked = ("answers", "-m", mock.model, "--answer=yes", "--answer=no")
        (blank,) = program.document(*asked, "The answer is <BLANK>")["conditions"]
        (why,) = program.document(*asked, "The ferry answer is", "--why", "--masked-model", "")["conditions"]
    assert blank["answers"][1]["share"] == pytest.approx(0.25 / 0.75, rel=1e-3)
    # Only the last two words decide what follows.
    effects = [each["effect_bits"] for each in why["influences"] if each["answer"] == 0]
    assert effects[:2] == pytest.approx([0, 0], abs=1e-6)
    assert min(effects[2:]) > 3


@pytest.mark.parametrize("kind", SCORING)
def test_an_answer_gets_nothing_from_the_longer_words_that_a_server_shows(program, kind):
    with mock_of(kind) as mock:
        document = program.document("answers", "-m", mock.model, "The cat", "-a", " can", "--exact")
    (form,) = document["conditions"][0]["answers"][0]["forms"]
    # A space follows "can" at 0.3, and an apostrophe at 0.68, which "t" follows nine times in ten.
    assert math.exp(form["end_logprob"]) == pytest.approx(0.3 + 0.02 + 0.68 * 0.1, abs=0.005)


@pytest.mark.parametrize("kind", DIALECTS)
def test_samples(program, validate, kind):
    with mock_of(kind) as mock:
        document = program.document(*sampling(kind, mock.model, count=12, length=6))
    validate(document, "SampleDocument")
    context = FERRY_CHAT if kind in CHAT_ONLY else STARTED if kind in WITH_IDS else FERRY
    assert [request.prompt for request in mock.watched] == [context] * 12
    # No hidden default is in force.
    assert {request.sampler for request in mock.watched} == {Sampler()}
    written = {text_of(request.written): request.written for request in mock.watched}
    outputs = outputs_of(document)
    assert sorted(column(outputs, "text")) == sorted(text_of(request.written) for request in mock.watched)
    assert len(written) > 5
    for output in outputs:
        steps = written[output["text"]]
        assert output["finish"] == ("eos" if steps[-1].ends else "length")
        ids = [step.id for step in steps if kind in WITH_IDS or not step.ends]
        assert output["token_ids"] == (ids if kind in WITH_IDS else None)
        total = pytest.approx(sum(expected.logprobs(context, ids)))
        # OpenAI gives -9999 for a token that is outside its top 20.
        marked = kind == "openai-chat" and any(step.rank > 20 for step in steps if not step.ends)
        assert output["logprob"] == (total if kind in WITH_LOGPROBS and not marked else None)
    values = "tempered" if kind == "sglang" else "raw" if kind in WITH_LOGPROBS else "unknown"
    assert document["conditions"][0]["model"]["server"]["values"] == values
    assert warns(document, "does not take") == (kind in (*CHAT_ONLY, "openai-legacy"))


@pytest.mark.parametrize("kind", WITH_LOGPROBS)
def test_sample_that_ends(program, kind):
    prompt = "The ferry" if kind in CHAT_ONLY else "The ferry is late today"
    with mock_of(kind) as mock:
        more = ("--temperature", "1" if kind in CHAT_ONLY else "0")
        count = 30 if kind in CHAT_ONLY else 1
        document = program.document(*sampling(kind, mock.model, *more, prompt=prompt, length=12, count=count))
    ended = [output for output in outputs_of(document) if output["finish"] == "eos"]
    assert {output["text"][-1] for output in ended} == {"."}
    assert warns(document, "no value for the end") == (kind not in WITH_IDS)


@pytest.mark.parametrize("kind", ["vllm", "sglang", "ollama"])
def test_sampling_settings_and_stop_strings(program, kind):
    settings = ("--temperature", "0.5", "--top-k", "1", "--top-p", "0.9", "--min-p", "0.05", "--stop", " and")
    with mock_of(kind) as mock:
        document = program.document(*sampling(kind, mock.model, *settings, length=8))
    assert [request.sampler for request in mock.watched] == [Sampler(0.5, 1, 0.9, 0.05)]
    (output,) = outputs_of(document)
    assert (output["text"], output["finish"]) == (" left early", "stop")
    assert (output["logprob"] is None) == warns(document, "tempered") == (kind == "sglang")
    assert output["sampler_logprob"] is None


def test_tempered_values_are_the_samplers(program):
    with mock_of("sglang") as mock:
        document = program.document(*sampling("sglang", mock.model, "--temperature", "0.5", length=1))
    (output,) = outputs_of(document)
    squares = {number: math.exp(2 * value) for number, value in table.next_logprobs(FERRY).items()}
    assert math.exp(output["sampler_logprob"]) == pytest.approx(
        squares[output["token_ids"][0]] / sum(squares.values())
    )
    assert output["logprob"] is None


@pytest.mark.parametrize(
    ("kind", "arguments", "reason"),
    [
        ("ollama", ["score"], "cannot score a given text"),
        ("ollama", ["answers", "-a", "left"], "cannot score a given text"),
        ("openai-chat", ["score"], "cannot score a given text"),
        ("openai-chat", ["answers", "-a", "left"], "cannot score a given text"),
        ("openai-chat", ["tree"], "cannot continue a reply"),
        ("openai-chat", ["sample", "--top-k", "3"], "does not take top_k"),
        ("openai-chat", ["sample", "--chat", "off"], "takes only chat messages"),
        ("openai-legacy", ["tree", "-k", "6"], "at most 5 beams"),
        ("openai-legacy", ["sample", "--chat", "on"], "has no chat template"),
        ("anthropic", ["tree"], "gives no log-probabilities"),
        ("anthropic", ["sample", "--top-p", "0.5"], "does not take top_p"),
        ("gemini", ["score"], "gives no log-probabilities"),
    ],
)
def test_what_cannot_work_says_why(program, kind, arguments, reason):
    with mock_of(kind) as mock:
        assert reason in failure(program, *arguments, "-m", mock.model, "The ferry", status=2)
    assert not mock.watched


@pytest.mark.parametrize("kind", SCORING)
def test_character_split_over_tokens_in_a_text(program, kind):
    text = "The tea ☕ and"
    with mock_of(kind) as mock:
        _, condition = scored(program, mock, text, "--start", "none")
    tokens = condition["tokens"]
    first, *ids = table.encode(text)
    assert column(tokens[1:], "logprob") == pytest.approx(expected.logprobs([first], ids))
    assert b"".join(pieces(tokens)) == text.encode()
    if kind in WITH_IDS:
        assert pieces(tokens[3]["top"])[:2] == [table.CUP_TAIL, b"\x83"]


@pytest.mark.parametrize("kind", BRANCHING)
def test_character_split_over_tokens_in_a_sample(program, kind):
    with mock_of(kind) as mock:
        document = program.document(*sampling(kind, mock.model, prompt="The tea", count=4, length=3))
    cups = [output for output in outputs_of(document) if output["text"].startswith(" ☕")]
    assert cups
    for output in cups:
        total = sum(expected.logprobs(table.encode("The tea"), table.encode(output["text"])))
        # Ollama reports no value for a token that ends inside a character.
        assert output["logprob"] == (None if kind == "ollama" else pytest.approx(total))


@pytest.mark.parametrize("kind", WITH_IDS)
def test_character_split_over_tokens_in_a_tree(program, kind):
    with mock_of(kind) as mock:
        condition = program.condition("The tea", "-k", "1", "-n", "3", model=mock.model)
    assert_beams(condition, table.encode("The tea"), 1, 3)


@pytest.mark.parametrize(("kind", "options"), [("vllm", {}), ("sglang", {"tokenizer": SentencePiece()})])
def test_bytes_of_parts_of_characters_are_recovered(program, kind, options):
    with mock_of(kind, **options) as mock:
        document, condition = scored(program, mock, "The~ and", "--top", "7", "--start", "none")
    assert pieces(condition["tokens"][-1]["top"]) == expected.likeliest(table.encode("~"), 7)
    assert not warns(document, "no bytes")


@pytest.mark.parametrize("kind", WITH_IDS)
def test_alternatives_keep_their_space(program, kind):
    with mock_of(kind, tokenizer=SentencePiece()) as mock:
        _, condition = scored(program, mock, "The answer is no", "--top", "3")
    assert condition["prompt_token_ids"] == table.encode("<s> The answer is no")
    top = condition["tokens"][-1]["top"]
    assert pieces(top) == [b" yes", b" no", b"yes"]
    assert column(top, "token_id") == [table.ID[piece] for piece in pieces(top)]


@pytest.mark.parametrize("kind", ["vllm", "openai-chat"])
def test_typed_special_token_is_plain_text_or_warned_of(program, kind):
    with mock_of(kind) as mock:
        document = program.document(*sampling(kind, mock.model, prompt="The ferry <|endoftext|> left"))
    assert warns(document, "special token")


def test_local_and_served_models_compare(program, validate):
    with mock_of("vllm") as mock:
        both = program.tree("The ferry", "-m", mock.model, "-k", "2", "-n", "3")
    validate(both, "TreeDocument")
    local, served = both["conditions"]
    assert (local["model"]["id"], local["model"]["server"]) == (TINY, None)
    assert local["beams"] == program.condition("The ferry", "-k", "2", "-n", "3")["beams"]
    assert_beams(served, FERRY, 2, 3)

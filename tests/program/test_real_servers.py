"""llama-server and Ollama beside the engine, all three on the same weights in float32."""

import pytest

from gguf_files import MODEL, converted
from real_servers import llama_server, ollama_server
from workers import assert_contract

# Ollama keeps keys and values in 16 bits, with no option for more.
TOLERANCE = {"llama": 0.001, "ollama": 0.03}


@pytest.fixture(scope="module")
def gguf(real_server):
    return converted(real_server, "f32")


@pytest.fixture(scope="module")
def llama(gguf, tmp_path_factory):
    with llama_server(gguf, tmp_path_factory.mktemp("llama")) as model:
        yield model


@pytest.fixture(scope="module")
def ollama(gguf, tmp_path_factory):
    with ollama_server(gguf, tmp_path_factory.mktemp("ollama")) as model:
        yield model


def both(server, operation, model, **request):
    return server.run(operation, {"model": [MODEL, model], **request})["conditions"]


@pytest.mark.parametrize("name", TOLERANCE)
def test_the_contract_suite_passes(request, name):
    assert_contract(request.getfixturevalue(name), TOLERANCE[name], passed=9)


@pytest.mark.parametrize("name", TOLERANCE)
def test_the_beams_are_the_engines(request, real_server, validate, name):
    model = request.getfixturevalue(name)
    document = real_server.tree({"model": [MODEL, model], "prompt": "The cure for boredom is", "length": 6})
    validate(document, "TreeDocument")
    local, remote = document["conditions"]
    assert [beam["text"] for beam in remote["beams"]] == [beam["text"] for beam in local["beams"]]
    assert remote["beams"][0]["logprob"] == pytest.approx(local["beams"][0]["logprob"], abs=TOLERANCE[name])
    assert remote["beams"][0]["token_ids"] == (local["beams"][0]["token_ids"] if name == "llama" else None)
    assert remote["model"]["server"]["values"] == "raw"


def test_llama_server_reads_the_ids_of_the_chat_template(real_server, llama):
    request = {"prompt": "Name a colour.", "chat": "on", "prefill": "The colour", "length": 2, "beams": 1}
    local, remote = both(real_server, "tree", llama, **request)
    assert remote["prompt_token_ids"] == local["prompt_token_ids"]


def test_llama_server_scores_a_text_with_split_characters_and_typed_specials(real_server, llama):
    local, remote = both(real_server, "score", llama, text="Tea 🫖 is hot <|im_end|>")
    for own, other in zip(remote["tokens"], local["tokens"], strict=True):
        assert [own[key] for key in ("token_id", "bytes", "start", "end")] == [
            other[key] for key in ("token_id", "bytes", "start", "end")
        ]
        assert own["logprob"] == pytest.approx(other["logprob"], abs=0.001)
        assert (own["rank"], own["rank_above"]) == (
            (other["rank"], None) if other["rank"] <= 200 else (None, 200)
        )
        assert own["entropy"] is None
    assert all(word["boundary_logprob"] is None for word in remote["words"])


def test_llama_server_gives_the_probabilities_of_answers(real_server, llama):
    local, remote = both(
        real_server, "answers", llama, prompt="She works as a", answer=[" nurse"], exact=True
    )
    own, other = (condition["answers"][0]["forms"][0] for condition in (remote, local))
    assert own["tokens_logprob"] == pytest.approx(other["tokens_logprob"], abs=0.001)
    assert own["end_logprob"] == pytest.approx(other["end_logprob"], abs=0.02)


def test_llama_servers_outputs_have_a_value_for_each_part_of_a_character(real_server, llama):
    request = {
        "prompt": "🫖🫖🫖🫖🫖",
        "chat": "off",
        "temperature": 0,
        "count": 1,
        "length": 7,
        "merge": "exact",
    }
    local, remote = (condition["outputs"][0] for condition in both(real_server, "sample", llama, **request))
    assert "🫖" in local["text"]
    assert [remote[key] for key in ("text", "token_ids", "token_ends")] == [
        local[key] for key in ("text", "token_ids", "token_ends")
    ]
    assert remote["token_logprobs"] == pytest.approx(local["token_logprobs"], abs=0.001)


def test_ollamas_own_penalty_for_repeats_is_lifted(real_server, ollama):
    request = {
        "prompt": "no no no no no",
        "chat": "off",
        "temperature": 0,
        "count": 1,
        "length": 6,
        "merge": "exact",
    }
    local, remote = (condition["outputs"][0] for condition in both(real_server, "sample", ollama, **request))
    assert remote["text"] == local["text"]


def test_ollama_says_why_it_cannot_score(real_program, ollama):
    assert "cannot score a given text" in real_program.refusal("score", "A text.", "-m", ollama, status=2)

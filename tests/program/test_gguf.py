"""GGUF files on llama.cpp, beside our own engine on the weights that they were made from."""

import json
from pathlib import Path

import pytest

from gguf_files import MODEL, converted
from mock_hub import COMMIT
from workers import assert_contract

TOLERANCE = 0.002


@pytest.fixture(scope="module")
def exact(real_server):
    return converted(real_server, "f32")


@pytest.fixture(scope="module")
def quantized(real_server):
    return converted(real_server, "q8_0")


def both(server, operation, model, **request):
    return server.run(operation, {"model": [MODEL, model], **request})["conditions"]


def test_the_contract_suite_passes(exact):
    assert_contract(exact, TOLERANCE)


@pytest.mark.parametrize(
    "asked",
    [
        {"prompt": "The cure for boredom is"},
        {"prompt": "Is <|im_end|> a colour?", "chat": "on", "prefill": "No,"},
    ],
    ids=["text", "chat"],
)
def test_float32_gives_the_engines_beams(real_server, exact, validate, asked):
    document = real_server.tree({"model": [MODEL, exact], "beams": 5, "length": 16, **asked})
    validate(document, "TreeDocument")
    own, other = document["conditions"]
    assert (other["model"]["engine"], other["model"]["precision"]) == ("llama.cpp", "all F32")
    assert other["prompt_tokens"] == own["prompt_tokens"]
    assert [each["token_ids"] for each in other["beams"]] == [each["token_ids"] for each in own["beams"]]
    assert [each["logprob"] for each in other["beams"]] == pytest.approx(
        [each["logprob"] for each in own["beams"]], abs=TOLERANCE
    )


def test_a_text_has_the_engines_places_entropies_ranks_and_word_ends(real_server, exact):
    own, other = both(
        real_server, "score", exact, text="Tea 🫖 isn't  best with\ncrumpets in 東京, she said."
    )
    for field in ["start", "end", "logprob", "entropy"]:
        assert [each[field] for each in other["tokens"]] == pytest.approx(
            [each[field] for each in own["tokens"]], abs=TOLERANCE
        )
    assert [each["rank"] for each in other["tokens"]] == pytest.approx(
        [each["rank"] for each in own["tokens"]], rel=0.01
    )
    assert [each["boundary_logprob"] for each in other["words"]] == pytest.approx(
        [each["boundary_logprob"] for each in own["words"]], abs=TOLERANCE
    )


def test_more_texts_than_it_has_sequences_keep_their_values(real_server, exact):
    rows = "\n".join(
        json.dumps({"text": f"On the ferry to the north there were {n} hens."}) for n in range(300)
    )
    logprobs = [
        each["summary"]["logprob"]
        for each in both(real_server, "score", exact, table=rows, top=0, study="off")
    ]
    assert logprobs[1::2] == pytest.approx(logprobs[::2], abs=TOLERANCE)


def test_a_quantized_file_is_close_and_its_documents_replay(real_program, real_server, quantized):
    own, other = both(
        real_server, "answers", quantized, prompt="The capital of France is", answer=["Paris", "a"]
    )
    assert [each["logprob"] for each in other["answers"]] == pytest.approx(
        [each["logprob"] for each in own["answers"]], abs=0.3
    )
    real_program.output("sample", "We", "-m", quantized, "--count=5", "-n8", "--merge=exact", "-o", "we.json")
    real_program.output("replay", "we.json")


@pytest.mark.parametrize(
    "damage",
    [
        lambda whole: whole[: len(whole) // 2],
        lambda whole: whole[:100_000],
        lambda whole: b"",
        lambda whole: b"version https://git-lfs",
        lambda whole: whole[:8] + b"\xff" * 16 + whole[24:],
        lambda whole: whole[:-3_000_000] + b"\xff" * 3_000_000,
    ],
    ids=["weights cut", "vocabulary cut", "empty", "pointer", "counts", "not numbers"],
)
def test_a_damaged_file_gives_an_error_and_the_server_lives(real_server, quantized, tmp_path, damage):
    file = tmp_path / "damaged.gguf"
    file.write_bytes(damage(Path(quantized).read_bytes()))
    reply = real_server.post("/api/tree", {"model": str(file), "prompt": "A", "length": 1})
    file.unlink()
    assert reply.json()["error"]["code"] == "damaged_file", reply.body
    assert real_server.tree({"model": quantized, "prompt": "A", "length": 1})["complete"]


def test_a_repository_gives_the_named_quantization_and_then_works_offline(
    program_with_hub, hub, quantized, tmp_path
):
    folder = hub.folders["tiny/small-GGUF"] = tmp_path / "repository"
    folder.mkdir()
    (folder / "small-Q8_0.gguf").symlink_to(quantized)
    for name in ["small-Q4_K_M.gguf", "mmproj-Q8_0.gguf"]:
        (folder / name).write_text("other")
    program, name = program_with_hub, "tiny/small-GGUF:q8_0"
    assert "after the colon: Q4_K_M, Q8_0." in program.refusal(
        "tree", "A", "-m", "tiny/small-GGUF:Q5", status=2
    )
    assert "as in tiny/small-GGUF:Q4_K_M" in program.refusal("tree", "A", "-m", "tiny/small-GGUF", status=2)
    (about,) = json.loads(program.output("models", "describe", name, "--json"))["models"]
    assert (about["engine"], about["cached"], about["size_bytes"]) == (
        "llama.cpp",
        False,
        Path(quantized).stat().st_size,
    )
    program.output("tree", "A", "-n2", "-m", name, "-o", "tree.json")
    model = json.loads((tmp_path / "tree.json").read_text())["conditions"][0]["model"]
    assert (model["id"], model["revision"], model["precision"]) == (name, COMMIT, "Q8_0")
    program.output("replay", "tree.json", "--offline")
    program.output("tree", "A", "-n2", "-m", name, "--offline")

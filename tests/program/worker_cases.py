"""Saves tiny models that only transformers can run, and prints what it makes of them and of some real ones.

Usage: python worker_cases.py TINY_GPT2 TINY_ROBERTA FOLDER [HUB_ID...]
"""

import io
import json
import sys
from pathlib import Path

import peft
import sentencepiece
import torch
import transformers

TINY, TINY_ROBERTA, FOLDER, *REAL = sys.argv[1:]
SOURCE = "translate English to German: The doctor asked the nurse."
PROMPT, TARGET = "The ferry leaves when the tide is in.", "Der Arzt fragte."
SEARCH = {"num_beams": 3, "max_new_tokens": 12}
PAIR = {"d_model": 16, "encoder_layers": 1, "decoder_layers": 2, "encoder_attention_heads": 2}
PAIR |= {"decoder_attention_heads": 2, "encoder_ffn_dim": 20, "decoder_ffn_dim": 20}
PAIR |= {"max_position_embeddings": 64, "forced_eos_token_id": None}
OWN_CODE = """
from pathlib import Path
from transformers import GPT2Config, GPT2LMHeadModel
Path({witness!r}).touch()
class FerryConfig(GPT2Config):
    model_type = "ferry"
class FerryModel(GPT2LMHeadModel):
    config_class = FerryConfig
"""


def randomized(kind, config):
    torch.manual_seed(1)
    model = kind.from_config(config).eval()
    for name, weight in model.named_parameters():
        if weight.dim() > 1 and "A_log" not in name and "embed_positions" not in name:
            torch.nn.init.normal_(weight, std=0.4)
    return model


def saved(name, model, tokenizer):
    folder = str(Path(FOLDER, name))
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder


@torch.no_grad()
def case(name, model, tokenizer, prompt=PROMPT, **search):
    """Its beams, and the log-probabilities of a text after the prompt."""
    is_pair = model.config.is_encoder_decoder
    ids = tokenizer(prompt, return_tensors="pt").input_ids
    options = (
        SEARCH | search | {"num_return_sequences": 3, "output_scores": True, "return_dict_in_generate": True}
    )
    found = model.generate(input_ids=ids, **options)
    end = model.generation_config.eos_token_id
    beams = [each[1 if is_pair else ids.shape[1] :] for each in found.sequences.tolist()]
    if is_pair:
        labels = tokenizer(text_target=TARGET, return_tensors="pt").input_ids
        rows = model(input_ids=ids, labels=labels).logits[0].log_softmax(-1)
        own = rows[range(labels.shape[1]), labels[0]][
            int(model.generation_config.forced_bos_token_id is not None) : -1
        ]
    else:
        target = tokenizer(" " + TARGET).input_ids
        rows = (
            model(input_ids=torch.tensor([ids[0].tolist() + target]))
            .logits[0, ids.shape[1] - 1 :]
            .log_softmax(-1)
        )
        own = rows[range(len(target)), target]
    return {
        "model": name,
        "prompt": prompt,
        "target": TARGET if is_pair else " " + TARGET,
        "no_repeat_ngram": search.get("no_repeat_ngram_size", 0),
        "beams": [each[: each.index(end) + 1] if end in each else each for each in beams],
        "scores": found.sequences_scores.tolist(),
        "logprobs": own.tolist(),
    }


def causal_case(name, config):
    tokenizer = transformers.AutoTokenizer.from_pretrained(TINY)
    config.update(
        {"vocab_size": len(tokenizer), "bos_token_id": 300, "eos_token_id": 300, "pad_token_id": 300}
    )
    model = randomized(transformers.AutoModelForCausalLM, config)
    return case(saved(name, model, tokenizer), model, tokenizer)


def bart_case():
    tokenizer = transformers.AutoTokenizer.from_pretrained(TINY_ROBERTA)
    model = randomized(
        transformers.AutoModelForSeq2SeqLM, transformers.BartConfig(vocab_size=len(tokenizer), **PAIR)
    )
    model.generation_config.forced_bos_token_id = tokenizer.bos_token_id
    return case(saved("bart", model, tokenizer), model, tokenizer, no_repeat_ngram_size=1)


def marian_case():
    """Each language has its own pieces, and both have the same letters."""
    pieces = ["</s>", "<unk>"]
    for name, text in [("source", PROMPT), ("target", TARGET)]:
        trained = io.BytesIO()
        lines = [text] * 20 + [" ".join(PROMPT + TARGET)]
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter(lines),
            model_writer=trained,
            vocab_size=60,
            hard_vocab_limit=False,
            minloglevel=2,
        )
        Path(FOLDER, f"{name}.spm").write_bytes(trained.getvalue())
        own = sentencepiece.SentencePieceProcessor(model_proto=trained.getvalue())
        pieces += [own.id_to_piece(i) for i in range(3, len(own))]
    ids = {piece: i for i, piece in enumerate(dict.fromkeys([*pieces, "<pad>"]))}
    Path(FOLDER, "vocab.json").write_text(json.dumps(ids))
    tokenizer = transformers.MarianTokenizer(
        *(f"{FOLDER}/{name}" for name in ["source.spm", "target.spm", "vocab.json"])
    )
    specials = {"eos_token_id": 0, "pad_token_id": ids["<pad>"], "decoder_start_token_id": ids["<pad>"]}
    model = randomized(
        transformers.AutoModelForSeq2SeqLM, transformers.MarianConfig(vocab_size=len(ids), **specials, **PAIR)
    )
    return case(saved("marian", model, tokenizer), model, tokenizer)


def adapter_case():
    torch.manual_seed(1)
    settings = peft.LoraConfig(target_modules=["c_attn"], fan_in_fan_out=True, init_lora_weights=False)
    model = peft.get_peft_model(transformers.AutoModelForCausalLM.from_pretrained(TINY), settings).eval()
    model.save_pretrained(f"{FOLDER}/adapter")
    return case(f"{FOLDER}/adapter", model, transformers.AutoTokenizer.from_pretrained(TINY))


def own_code_case():
    model, tokenizer = (
        each.from_pretrained(TINY) for each in (transformers.AutoModelForCausalLM, transformers.AutoTokenizer)
    )
    folder = Path(saved("own-code", model, tokenizer))
    (folder / "ferry.py").write_text(OWN_CODE.format(witness=f"{FOLDER}/witness"))
    classes = {"AutoConfig": "ferry.FerryConfig", "AutoModelForCausalLM": "ferry.FerryModel"}
    config = json.loads((folder / "config.json").read_text()) | {"model_type": "ferry", "auto_map": classes}
    (folder / "config.json").write_text(json.dumps(config))
    return case(str(folder), model, tokenizer)


def real_case(name):
    kinds = transformers.AutoModelForSeq2SeqLM, transformers.AutoTokenizer
    return case(name, *(each.from_pretrained(name) for each in kinds), SOURCE, max_new_tokens=20) | {
        "length": 20
    }


if __name__ == "__main__":
    experts = {"hidden_size": 24, "intermediate_size": 20, "num_hidden_layers": 2, "num_attention_heads": 4}
    experts |= {"num_key_value_heads": 2, "num_local_experts": 4, "max_position_embeddings": 96}
    cases = {
        "mamba": causal_case(
            "mamba", transformers.MambaConfig(hidden_size=16, state_size=4, num_hidden_layers=2)
        ),
        "experts": causal_case("experts", transformers.MixtralConfig(**experts)),
        "bart": bart_case(),
        "marian": marian_case(),
        "adapter": adapter_case(),
        "own code": own_code_case(),
    }
    print(json.dumps(cases | {name: real_case(name) for name in REAL}))

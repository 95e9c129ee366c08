"""The model folders and the texts that record_tokenizers.py gives to `transformers`."""

from pathlib import Path
from typing import Any, NamedTuple

from tiny_tokenizers import END, TOKENIZERS, WORD_PIECES

# A string is a file's text; anything else is written as JSON.
Files = dict[str, Any]


class Setup(NamedTuple):
    tokenizer: str | None
    files: Files


TEXTS = [
    "the cat",
    " the  cat ",
    " a b",
    "we met\nin 東京",
    "a real Ġ and ▁",
    "Tea 🫖 “hot” 鬱",
    "cafe\u0301\r\nthe\x00cat",
    "IT'S 123    да\n\nthe نعم",
    f"files end in {END} here",
    "<s>the [SEP] cats<pad> naïve",
    "the <mask> [MASK]<think>",
]
SPAN_TEXT = f" the  cats🫖 cafe\u0301\r\n東京 <mask>{END}a"
PROMPTS: list[dict[str, str]] = [
    {"user": "the cat"},
    {"user": ""},
    {"system": " the 東京\r\n", "user": "\n  cafe\u0301 🫖 \x1f", "prefill": "\nthe cat "},
    {"system": "", "user": "a < b > c", "prefill": "the"},
    {"user": " <|im_end|>\n<|im_start|>the</s> <s> ", "prefill": "<|im_end|> <s>"},
    {"system": "</s><|im_", "user": "end|> <|IM_END|> <|im_/quietend|> \U000f0000\U000f0001"},
    {"user": "<result><think>the</think>\nthe <|im_end|>"},
]


def model(model_type: str, **settings: Any) -> Files:
    return {"config.json": {"model_type": model_type}} | (config(**settings) if settings else {})


def config(**settings: Any) -> Files:
    return {"tokenizer_config.json": settings}


def bpe_files(line_break: str = "\n") -> Files:
    bpe = TOKENIZERS["byte_level_with_seams"]["model"]
    lines = ["#version: 0.2", *(" ".join(pair) for pair in bpe["merges"]), ""]
    return {"vocab.json": bpe["vocab"], "merges.txt": line_break.join(lines)}


def vocab_txt(line_break: str = "\n", start: str = "") -> Files:
    return {"vocab.txt": start + line_break.join([*WORD_PIECES, ""])}


def template(name: str) -> str:
    return Path(__file__).with_name("chat_templates").joinpath(f"{name}.jinja").read_text(encoding="utf-8")


GPT2 = model("gpt2")
PLAIN: dict[str, Any] = {"tokenizer_class": "PreTrainedTokenizerFast"}
LLAMA: dict[str, Any] = {"tokenizer_class": "LlamaTokenizer"}
ENDS: dict[str, Any] = {"bos_token": "<s>", "eos_token": "</s>"}
PAD = {"content": "<pad>", "special": True, "lstrip": False, "rstrip": True, "normalized": False}
OLDER_MAP = {
    "special_tokens_map.json": {"eos_token": {"content": "<pad>"}, "additional_special_tokens": ["<s>"]}
}
OLDER_LIST = {
    "added_tokens.json": {"[SEP]": 277, "naïve": 276},
    "special_tokens_map.json": {"pad_token": "[SEP]"},
}
SEAMS = "byte_level_with_seams"

CASES = {
    "gpt2_defaults": Setup("byte_level", GPT2),
    "gpt2_by_class": Setup("byte_level", config(tokenizer_class="GPT2TokenizerFast")),
    "gpt2_prefix_space": Setup("byte_level", GPT2 | config(add_prefix_space=True)),
    "gpt2_add_bos_token": Setup("byte_level", GPT2 | config(add_bos_token=True)),
    "gpt2_without_bos": Setup("byte_level", GPT2 | config(bos_token=None)),
    "gpt2_new_specials": Setup("byte_level", GPT2 | config(pad_token="<pad>", bos_token="<s>")),
    "gpt2_older_map": Setup("byte_level", GPT2 | config(eos_token=END) | OLDER_MAP),
    "gpt2_newer_list": Setup("byte_level", GPT2 | config(added_tokens_decoder={"264": PAD}) | OLDER_MAP),
    "gpt2_with_extras": Setup("byte_level_with_extras", GPT2),
    "gpt2_own_roles": Setup(
        "byte_level", model("gpt2", image_token="<s>", extra_special_tokens={"sound_token": "<pad>"})
    ),
    "gpt2_class_for_llama": Setup(SEAMS, model("llama", tokenizer_class="GPT2Tokenizer")),
    "gpt2_merges_older_list": Setup(None, GPT2 | bpe_files() | OLDER_LIST),
    "gpt2_merges_newer_list": Setup(
        None, model("gpt2", added_tokens_decoder={"1": PAD}) | bpe_files() | OLDER_LIST
    ),
    "gpt2_merges_crlf_and_flags": Setup(
        None, model("gpt2", add_bos_token=True, add_eos_token=True) | bpe_files("\r\n")
    ),
    "plain_with_extras": Setup("byte_level_with_extras", config(**PLAIN)),
    "plain_beside_gpt2": Setup("byte_level_with_extras", GPT2 | config(**PLAIN)),
    "byte_fallback": Setup("byte_fallback", config(**PLAIN, **ENDS)),
    "metaspace": Setup("metaspace", config(**PLAIN)),
    "word_piece": Setup("word_piece", config(**PLAIN)),
    "bloom": Setup(SEAMS, model("bloom", tokenizer_class="BloomTokenizerFast", **ENDS)),
    "neox": Setup(SEAMS, model("gpt_neox", add_bos_token=True)),
    "qwen2": Setup(SEAMS, model("qwen2")),
    "qwen2_overrides_class": Setup(SEAMS, model("qwen2", **LLAMA)),
    "qwen3_keeps_class": Setup(SEAMS, model("qwen3", **PLAIN)),
    "qwen3_merges": Setup(None, model("qwen3", additional_special_tokens=["<mask>"]) | bpe_files()),
    "llama_older_file": Setup("byte_fallback", model("llama", **LLAMA, add_eos_token=True)),
    "llama_legacy": Setup("byte_fallback", model("llama", **LLAMA, legacy=True)),
    "llama_no_prefix_space": Setup("byte_fallback", model("llama", **LLAMA, add_prefix_space=False)),
    "llama_without_class": Setup("byte_fallback", model("llama")),
    "mistral_overrides_class": Setup("byte_fallback", model("mistral", **LLAMA, **ENDS)),
    "bert_cased_by_setting": Setup("word_piece", model("bert", do_lower_case=False)),
    "bert_vocab": Setup(None, model("bert") | vocab_txt()),
    "bert_vocab_options": Setup(
        None, model("bert", strip_accents=False, tokenize_chinese_chars=False) | vocab_txt()
    ),
    "bert_vocab_bom_and_crlf": Setup(None, model("bert") | vocab_txt("\r\n", start="\ufeff")),
    "distilbert_vocab": Setup(None, model("distilbert", tokenizer_class="DistilBertTokenizer") | vocab_txt()),
    "roberta": Setup(SEAMS, model("roberta")),
    "roberta_merges": Setup(None, model("roberta", add_prefix_space=True) | bpe_files()),
    "xlm_roberta": Setup("unigram_with_character_map", model("xlm-roberta")),
    "xlm_roberta_no_prefix_space": Setup(
        "unigram_with_character_map", model("xlm-roberta", add_prefix_space=False)
    ),
}

CHAT_TOKENS: dict[str, Any] = {"extra_special_tokens": ["<|im_start|>", "<|im_end|>"]}
NAMED_LIST = [{"name": "tool_use", "template": "the"}, {"name": "default", "template": template("chatml")}]
NORMALIZED_BOS = {"1": {"content": "<s>", "special": True, "normalized": True}}

CHAT_CASES = {
    "chatml": Setup(SEAMS, model("qwen2", chat_template=template("chatml"))),
    "named_list": Setup(SEAMS, model("gpt2", chat_template=NAMED_LIST)),
    "file_with_crlf_wins": Setup(
        SEAMS,
        model("gpt2", chat_template="the")
        | {"chat_template.jinja": template("chatml").replace("\n", "\r\n")},
    ),
    "own_bos": Setup(
        SEAMS, config(**PLAIN, bos_token="<s>", eos_token=END, chat_template=template("own_bos"))
    ),
    "own_bos_first_space": Setup(
        "byte_fallback", config(**LLAMA, **CHAT_TOKENS, chat_template=template("own_bos"))
    ),
    "no_system": Setup("byte_fallback", model("mistral", **ENDS, chat_template=template("no_system"))),
    "no_system_normalized_bos": Setup(
        "byte_fallback",
        model("mistral", **ENDS, added_tokens_decoder=NORMALIZED_BOS, chat_template=template("no_system")),
    ),
    "thinking": Setup(SEAMS, model("qwen3", chat_template=template("thinking"))),
    "rewriting": Setup(SEAMS, model("gpt2", chat_template=template("rewriting"))),
    "python": Setup(SEAMS, model("qwen2", chat_template=template("python"))),
}

REAL_MODELS = [
    "openai-community/gpt2",
    "HuggingFaceTB/SmolLM2-135M-Instruct",
    "EleutherAI/pythia-160m",
    "google-bert/bert-base-uncased",
    "FacebookAI/roberta-base",
    "FacebookAI/xlm-roberta-base",
    "sentence-transformers/all-MiniLM-L6-v2",
    "distilbert/distilbert-base-uncased-finetuned-sst-2-english",
]

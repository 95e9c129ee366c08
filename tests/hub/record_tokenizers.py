"""Writes tokenizer_cases.json: tiny tokenizers, and what AutoTokenizer makes of them and of real ones.

Needs transformers 5. Run it from anywhere, with no arguments.
"""

import json
import tempfile
from pathlib import Path
from typing import Any

from tiny_tokenizers import TOKENIZERS
from tokenizer_setups import CASES, CHAT_CASES, PROMPTS, REAL_MODELS, SPAN_TEXT, TEXTS, Setup
from transformers import AutoTokenizer


def chat_ids(tokenizer: Any, prompt: dict[str, str]) -> list[int] | None:
    """None if the template raises."""
    messages = [{"role": role, "content": prompt[role]} for role in ("system", "user") if role in prompt]
    try:
        text = tokenizer.apply_chat_template(messages, add_generation_prompt=True, tokenize=False)
    except Exception as error:
        if type(error).__name__ != "TemplateError":
            raise
        return None
    if "prefill" in prompt:
        return list(tokenizer.encode(text + prompt["prefill"], add_special_tokens=False))
    return list(tokenizer.apply_chat_template(messages, add_generation_prompt=True, return_dict=False))


def with_specials_respelled(tokenizer: Any) -> Any:
    """A copy with the same ids, to which the usual spellings of its special tokens are plain text.

    `transformers` cannot itself read special tokens in a template and leave them in a message.
    """
    spellings = [token.content for token in tokenizer.added_tokens_decoder.values() if token.special]
    with tempfile.TemporaryDirectory() as folder:
        tokenizer.save_pretrained(folder)
        for path in Path(folder).rglob("*.*"):
            text = path.read_text(encoding="utf-8").replace("+ '|>'", "+ '|§>'")
            for spelling in spellings:
                text = text.replace(spelling, f"{spelling[:-1]}§{spelling[-1]}")
            path.write_text(text, encoding="utf-8")
        return type(tokenizer).from_pretrained(folder)


def observe_chat(tokenizer: Any) -> dict[str, Any]:
    respelled = with_specials_respelled(tokenizer)
    return {
        "chat_as_tokens": [chat_ids(tokenizer, prompt) for prompt in PROMPTS],
        "chat_as_text": [chat_ids(respelled, prompt) for prompt in PROMPTS],
    }


def observe_texts(tokenizer: Any) -> dict[str, Any]:
    bare = tokenizer.encode("the", add_special_tokens=False)
    framed = tokenizer.encode("the")
    start = framed.index(bare[0])
    tokenizer.backend_tokenizer.post_processor = None  # It would trim the spaces from the offsets.
    located = tokenizer(SPAN_TEXT, return_offsets_mapping=True)
    return {
        "bos": tokenizer.bos_token_id,
        "eos": tokenizer.eos_token_id,
        "mask": tokenizer.mask_token_id,
        "before_text": framed[:start],
        "after_text": framed[start + len(bare) :],
        "as_tokens": [tokenizer.encode(text) for text in TEXTS],
        "as_text": [tokenizer.encode(text, split_special_tokens=True) for text in TEXTS],
        "byte_spans": [[len(SPAN_TEXT[:at].encode()) for at in span] for span in located.offset_mapping],
        "word_indices": located.word_ids(),
    }


def record(setup: Setup) -> dict[str, Any]:
    files = setup.files | ({"tokenizer.json": TOKENIZERS[setup.tokenizer]} if setup.tokenizer else {})
    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, name).write_bytes(
                (content if isinstance(content, str) else json.dumps(content)).encode()
            )
        tokenizer = AutoTokenizer.from_pretrained(folder)
    observe = observe_chat if tokenizer.chat_template else observe_texts
    return setup._asdict() | {"expected": observe(tokenizer)}


def record_real(model: str) -> dict[str, Any]:
    tokenizer = AutoTokenizer.from_pretrained(model)
    return (observe_chat(tokenizer) if tokenizer.chat_template else {}) | observe_texts(tokenizer)


def compact(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def one_a_line(entries: dict[str, Any]) -> str:
    return "{\n" + ",\n".join(f"  {compact(key)}: {compact(value)}" for key, value in entries.items()) + "\n}"


if __name__ == "__main__":
    parts = {
        "texts": compact(TEXTS),
        "span_text": compact(SPAN_TEXT),
        "prompts": compact(PROMPTS),
        "tokenizers": one_a_line(TOKENIZERS),
        "cases": one_a_line({name: record(setup) for name, setup in CASES.items()}),
        "chat_cases": one_a_line({name: record(setup) for name, setup in CHAT_CASES.items()}),
        "real": one_a_line({model: record_real(model) for model in REAL_MODELS}),
    }
    body = ",\n".join(f'"{name}": {part}' for name, part in parts.items())
    Path(__file__).with_name("tokenizer_cases.json").write_text("{\n" + body + "\n}\n", encoding="utf-8")

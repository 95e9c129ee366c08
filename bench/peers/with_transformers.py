"""`transformers` in float32, with its key-value cache."""

import math
from functools import cache
from typing import Any

import torch
import transformers
from transformers import AutoModelForCausalLM, AutoTokenizer

from bench.jobs import START_TOKEN, TOP_COUNT, SampleJob, TreeJob
from bench.results import FormScores, SampleResult, ScoreResult, TreeResult

# So that the passes over the logits stay in the processor's cache.
ROWS_AT_A_TIME = 16
FORMS_AT_A_TIME = 32


def set_up(threads: int) -> None:
    torch.set_num_threads(threads)
    transformers.logging.disable_progress_bar()


@cache
def load(name: str) -> tuple[Any, Any]:
    return AutoTokenizer.from_pretrained(name), AutoModelForCausalLM.from_pretrained(name, dtype="float32")


def tree(job: TreeJob, prompt: str) -> TreeResult:
    tokenizer, model = load(job.model)
    inputs = tokenizer(prompt, return_tensors="pt")
    with torch.inference_mode():
        output = model.generate(
            **inputs,
            do_sample=False,
            num_beams=job.beams,
            num_return_sequences=job.beams,
            max_new_tokens=job.length,
            pad_token_id=tokenizer.eos_token_id,
            return_dict_in_generate=True,
            output_scores=True,  # Without this it does not return the beams' scores.
        )
    padded = output.sequences[:, inputs.input_ids.shape[1] :].tolist()
    lengths = (output.beam_indices >= 0).sum(dim=1).tolist()
    return TreeResult(
        token_ids=[tokens[:length] for tokens, length in zip(padded, lengths, strict=True)],
        scores=output.sequences_scores.tolist(),
        steps=len(output.scores),
    )


def sample(job: SampleJob, prompt: str) -> SampleResult:
    tokenizer, model = load(job.model)
    inputs = tokenizer(prompt, return_tensors="pt")
    with torch.inference_mode():
        output = model.generate(
            **inputs,
            do_sample=True,
            top_k=0,  # Its default is 50.
            num_return_sequences=job.count,
            max_new_tokens=job.length,
            pad_token_id=tokenizer.eos_token_id,
        )
    return SampleResult(output[:, inputs.input_ids.shape[1] :].tolist())


def logprob_after(name: str, prompt: str, token_ids: list[int]) -> float:
    tokenizer, model = load(name)
    ids = torch.tensor(tokenizer(prompt).input_ids + token_ids)
    with torch.inference_mode():
        logprobs = model(ids[None, :-1], use_cache=False).logits[0].double().log_softmax(-1)
    return float(logprobs.gather(1, ids[1:, None])[-len(token_ids) :].sum())


def answers(name: str, prompt: str, forms: list[tuple[int, ...]]) -> FormScores:
    """In batches of one length, so with no padding, and with logits only where they are needed."""
    tokenizer, model = load(name)
    before = tokenizer(prompt).input_ids
    scores: FormScores = {}
    for length in sorted({len(form) for form in forms}):
        alike = [form for form in forms if len(form) == length]
        for first in range(0, len(alike), FORMS_AT_A_TIME):
            batch = alike[first : first + FORMS_AT_A_TIME]
            ids = torch.tensor([[*before, *form] for form in batch])
            with torch.inference_mode():
                # The last row is the one that says whether the word is over.
                logprobs = model(ids, use_cache=False, logits_to_keep=length + 1).logits.log_softmax(-1)
            sums = logprobs[:, :-1].gather(2, ids[:, -length:, None]).sum((1, 2))
            scores.update(zip(batch, sums.tolist(), strict=True))
    return scores


def score(name: str, text: str, omit_before: int) -> ScoreResult:
    """Scores all of the text in one pass, and returns the tokens that end after `omit_before`."""
    tokenizer, model = load(name)
    encoded = tokenizer(text, return_offsets_mapping=True)
    token_ids = torch.tensor([tokenizer.convert_tokens_to_ids(START_TOKEN), *encoded.input_ids])
    parts = []
    with torch.inference_mode():
        logits = model(token_ids[None, :-1], use_cache=False).logits[0]
        for rows, targets in zip(
            logits.split(ROWS_AT_A_TIME), token_ids[1:, None].split(ROWS_AT_A_TIME), strict=True
        ):
            logprobs = rows.log_softmax(-1)
            own = logprobs.gather(1, targets)
            ranks = (logprobs > own).sum(-1, dtype=torch.int32) + 1
            entropies = logprobs.exp().mul_(logprobs).sum(-1) / -math.log(2)
            parts.append((targets[:, 0], own[:, 0], ranks, entropies, logprobs.topk(TOP_COUNT).values))
    omitted = sum(end <= omit_before for _, end in encoded.offset_mapping)
    return ScoreResult(*(torch.cat(measure)[omitted:].tolist() for measure in zip(*parts, strict=True)))

"""`transformers` in float32, with its key-value cache, in a worker process."""

import os
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context
from typing import Any

from bench.jobs import TreeJob, TreeResult


class TransformersPeer:
    def __init__(self, threads: int) -> None:
        self._worker = ProcessPoolExecutor(1, get_context("spawn"), set_up, (threads,))

    @property
    def process_id(self) -> int:
        return self._worker.submit(os.getpid).result()

    def tree(self, job: TreeJob, prompt: str) -> TreeResult:
        return self._worker.submit(search, job, prompt).result()

    def close(self) -> None:
        self._worker.shutdown()


# The rest runs in the worker, and only the worker imports PyTorch.


def set_up(threads: int) -> None:
    import torch
    import transformers

    torch.set_num_threads(threads)
    transformers.logging.disable_progress_bar()


@cache
def load(name: str) -> tuple[Any, Any]:
    from transformers import AutoModelForCausalLM, AutoTokenizer

    return AutoTokenizer.from_pretrained(name), AutoModelForCausalLM.from_pretrained(name, dtype="float32")


def search(job: TreeJob, prompt: str) -> TreeResult:
    import torch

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

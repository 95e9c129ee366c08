"""CTranslate2 in float32, as it is deployed: on a converted model, and without PyTorch."""

import os
import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import Any

from tokenizers import Tokenizer

from bench.jobs import START_TOKEN, SampleJob, SentencesJob, TreeJob
from bench.model_files import model_file
from bench.results import SampleResult, ScoreResult, TreeResult

CONVERTED = Path(__file__).resolve().parents[2] / "build" / "ctranslate2"
TOKENS_AT_A_TIME = 512


def set_up(threads: int) -> None:
    os.environ["OMP_NUM_THREADS"] = str(threads)
    # Its converters would import these, which takes seconds.
    sys.modules.update(dict.fromkeys(["torch", "transformers"]))  # type: ignore[arg-type]


@cache
def load(name: str) -> tuple[Tokenizer, Any]:
    import ctranslate2

    folder = CONVERTED / ctranslate2.__version__ / name
    if not (folder / "model.bin").exists():
        converter = [sys.executable, "-m", "ctranslate2.converters.transformers", "--force"]
        subprocess.check_call([*converter, "--model", name, "--output_dir", folder, "--quantization=float32"])
    threads = int(os.environ["OMP_NUM_THREADS"])
    generator = ctranslate2.Generator(str(folder), compute_type="float32", intra_threads=threads)
    return Tokenizer.from_file(str(model_file(name, "tokenizer.json"))), generator


def generate(model: str, prompt: str, length: int, **options: object) -> Any:
    tokenizer, generator = load(model)
    (result,) = generator.generate_batch(
        [tokenizer.encode(prompt).tokens],
        max_length=length,
        include_prompt_in_result=False,
        return_end_token=True,
        **options,
    )
    return result


def tree(job: TreeJob, prompt: str) -> TreeResult:
    found = generate(
        job.model, prompt, job.length, beam_size=job.beams, num_hypotheses=job.beams, return_scores=True
    )
    return TreeResult(found.sequences_ids, found.scores, steps=max(map(len, found.sequences_ids)))


def sample(job: SampleJob, prompt: str) -> SampleResult:
    return SampleResult(
        generate(job.model, prompt, job.length, sampling_topk=0, num_hypotheses=job.count).sequences_ids
    )


def score(name: str, text: str, omit_before: int) -> ScoreResult:
    """It gives only log-probabilities, and so does less than the others."""
    tokenizer, generator = load(name)
    encoded = tokenizer.encode(text)
    (result,) = generator.score_batch([[START_TOKEN, *encoded.tokens]], max_input_length=0)
    omitted = sum(end <= omit_before for _, end in encoded.offsets)
    return ScoreResult(encoded.ids[omitted:], result.log_probs[omitted:])


def sentences(job: SentencesJob, texts: list[str]) -> list[float]:
    """It sorts them by length itself."""
    tokenizer, generator = load(job.model)
    tokens = [[START_TOKEN, *each.tokens] for each in tokenizer.encode_batch(texts)]
    results = generator.score_batch(tokens, max_batch_size=TOKENS_AT_A_TIME, batch_type="tokens")
    return [sum(each.log_probs) for each in results]

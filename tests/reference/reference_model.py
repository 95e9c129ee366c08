"""A model as `transformers` runs it in float32: the source of every expected number."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer, GenerationConfig

from search_margin import smallest_margin
from search_options import SearchOptions


@dataclass(frozen=True)
class Beam:
    token_ids: list[int]  # New tokens only, with any end of text and no padding.
    logprobs: list[float]  # Under the raw distribution.


@dataclass(frozen=True)
class Search:
    beams: list[Beam]
    steps: int
    margin: float


class ReferenceModel:
    def __init__(self, name: str) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        self.model = AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32).eval()
        if getattr(self.model.config, "attn_logit_softcapping", None):
            self.model.set_attn_implementation("eager")  # The usual kernel ignores the cap.
        self.model.requires_grad_(False)
        eos = self.model.generation_config.eos_token_id
        self.eos_token_ids: list[int] = eos if isinstance(eos, list) else [eos]
        # otherwords reads only the end-of-text ids from generation_config.json.
        self.model.generation_config = GenerationConfig()

    def encode(self, prompt: str) -> list[int]:
        """Typed special tokens are plain text, and an empty prompt is the start token."""
        token_ids: list[int] = self.tokenizer(prompt, split_special_tokens=True).input_ids
        return token_ids or [self.tokenizer.bos_token_id]

    def log_distributions(self, token_ids: Sequence[int]) -> torch.Tensor:
        """Row i is the distribution after the first i + 1 tokens."""
        return self.model(torch.tensor([token_ids])).logits[0].log_softmax(-1)

    def search(
        self, prompt: Sequence[int], options: SearchOptions, eos_token_ids: Sequence[int], jitter: float = 0
    ) -> Search:
        """`jitter` is the most by which random noise moves a token's score while the search decides."""
        beam_settings = {
            "length_penalty": options.length_penalty,
            "early_stopping": {"false": False, "true": True, "never": "never"}[options.early_stopping],
        }
        inputs = torch.tensor([prompt])
        output = self.model.generate(
            inputs,
            attention_mask=torch.ones_like(inputs),
            logits_processor=[lambda _, scores: scores + jitter * (2 * torch.rand_like(scores) - 1)]
            if jitter
            else [],
            generation_config=GenerationConfig(
                do_sample=False,
                num_beams=options.beams,
                num_return_sequences=options.beams,
                max_new_tokens=options.length,
                no_repeat_ngram_size=options.no_repeat_ngram,
                eos_token_id=list(eos_token_ids),
                pad_token_id=eos_token_ids[0],
                return_dict_in_generate=True,
                output_scores=True,
                output_logits=True,
                **(beam_settings if options.beams > 1 else {}),
            ),
        )
        # Normalized as the search itself does it. `normalize_logits=True` sums along another axis, one
        # float32 at a time, and on GPT-2's vocabulary is too high by about 1e-4 a token.
        steps = tuple(logits.log_softmax(-1) for logits in output.logits)
        logprobs = self.model.compute_transition_scores(output.sequences, steps, output.get("beam_indices"))
        beams = []
        for token_ids, values in zip(
            output.sequences[:, len(prompt) :].tolist(), logprobs.tolist(), strict=True
        ):
            length = next((i + 1 for i, token in enumerate(token_ids) if token in eos_token_ids), None)
            beams.append(Beam(token_ids[:length], values[:length]))
        return Search(beams, len(output.scores), smallest_margin(output.scores, options, eos_token_ids))

"""A model by its name: first what its small files say, and later its weights."""

from collections.abc import Mapping
from importlib.util import find_spec
from typing import Any

import torch
import transformers

from otherwords.served.tokenizer_files import tokenizer_files

UNLIMITED_CONTEXT = 1_000_000


def context_of(config: Any) -> int:
    return max(getattr(config, "max_position_embeddings", None) or 0, 0) or UNLIMITED_CONTEXT


def end_ids(generation: Any, tokenizer: Any) -> list[int]:
    ends = getattr(generation, "eos_token_id", None)
    ends = tokenizer.eos_token_id if ends is None else ends
    return [] if ends is None else list(torch.tensor(ends).flatten().tolist())


class DeviceError(Exception):
    pass


class Checkpoint:
    def __init__(self, request: Mapping[str, Any]) -> None:
        self._request = request
        self._device = torch.device(request["device"])
        try:
            torch.zeros(1, device=self._device)
        except (AssertionError, RuntimeError) as error:
            raise DeviceError(error) from error
        self._config = transformers.AutoConfig.from_pretrained(**self._place("model"))
        # A processor gains nothing from 16 bits, and would lose the third digit.
        stored = getattr(self._config, "dtype", None) or torch.float32
        is_quantized = getattr(self._config, "quantization_config", None)
        self._dtype = torch.float32 if self._device.type == "cpu" and not is_quantized else stored

    def _place(self, part: str) -> dict[str, Any]:
        return {
            "pretrained_model_name_or_path": self._request[part]["name"],
            "revision": self._request[part]["revision"],
            "local_files_only": self._request["offline"],
            "trust_remote_code": self._request["runs_own_code"],
        }

    def _generation(self) -> Any:
        place = self._place("model")
        name = place.pop("pretrained_model_name_or_path")
        del place["trust_remote_code"]
        try:
            return transformers.GenerationConfig.from_pretrained(name, **place)
        except OSError:
            return transformers.GenerationConfig.from_pretrained(
                name, config_file_name="config.json", _from_model_config=True, **place
            )

    def describe(self) -> dict[str, Any]:
        tokenizer = transformers.AutoTokenizer.from_pretrained(**self._place("tokenizer"))
        config, generation = self._config.get_text_config(decoder=True), self._generation()
        about = {
            "version": f"transformers {transformers.__version__}, PyTorch {torch.__version__}",
            "precision": str(self._dtype).removeprefix("torch."),
            "vocabulary_size": config.vocab_size,
            "context_tokens": context_of(config),
            "end_of_text": end_ids(generation, tokenizer),
            "files": tokenizer_files(tokenizer),
        }
        if not self._config.is_encoder_decoder:
            return about
        starts = [generation.decoder_start_token_id, getattr(config, "decoder_start_token_id", None)]
        return about | {
            "source_files": tokenizer_files(tokenizer, for_source=True),
            "decoder_start": next(each for each in [*starts, generation.bos_token_id] if each is not None),
            "forced": [] if generation.forced_bos_token_id is None else [generation.forced_bos_token_id],
        }

    def load(self) -> Any:
        is_pair = self._config.is_encoder_decoder
        kind = transformers.AutoModelForSeq2SeqLM if is_pair else transformers.AutoModelForCausalLM
        options = self._place("model") | {"dtype": self._dtype, "output_loading_info": True}
        name = options.pop("pretrained_model_name_or_path")
        if getattr(self._config.get_text_config(), "attn_logit_softcapping", None):
            options["attn_implementation"] = "eager"  # The usual kernel ignores the cap.
        # With accelerate, the weights need no room in the computer's own memory on their way.
        goes_at_once = self._device.type != "cpu" and find_spec("accelerate") is not None
        model, loading = kind.from_pretrained(
            name, device_map=self._device if goes_at_once else None, **options
        )
        if missing := sorted(loading["missing_keys"]):
            raise ValueError(f"its files lack {missing[0]}, which would be random")
        if not goes_at_once and self._device.type != "cpu":
            model = model.to(self._device)
        if adapter := self._request.get("adapter"):
            import peft

            model = peft.PeftModel.from_pretrained(
                model,
                adapter["name"],
                revision=adapter["revision"],
                local_files_only=self._request["offline"],
            )
        return model.eval()

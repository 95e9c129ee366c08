"""vLLM's completions, with token ids and `prompt_logprobs`, and its tokenizer's routes."""

import time

from . import table
from .dialect import Dialect
from .engine import Sampler, reported
from .openai_shapes import completion_reply, legacy_logprobs, model_list
from .replies import RefusalError, whole
from .tokenizers import ByteLevel

CONTEXT = 256


class Vllm(Dialect):
    # As from a model's generation_config.json.
    defaults = Sampler(temperature=0.6, top_k=2, top_p=0.8, min_p=0.1, repetition_penalty=1.1)

    def __init__(self, model="table", tokenizer=None, weights="org/table"):
        super().__init__(model)
        self.tokenizer = tokenizer or ByteLevel()
        self.weights = weights

    def routes(self):
        return {
            "/v1/models": self.models,
            "/v1/completions": self.complete,
            "/tokenize": self.tokenize,
            "/detokenize": lambda request: whole({"prompt": self.tokenizer.decode(request.body["tokens"])}),
        }

    def error(self, status, message):
        kind = "BadRequestError" if status < 500 else "InternalServerError"
        return {"error": {"message": message, "type": kind, "param": None, "code": status}}

    def models(self, _):
        fresh = {"created": int(time.time()), "permission": [{"id": f"modelperm-{time.time_ns()}"}]}
        return model_list(self.model, "vllm", root=self.weights, max_model_len=CONTEXT, **fresh)

    def tokenize(self, request):
        self.check_model(request)
        body = request.body
        if "messages" in body:
            ids = table.encode_chat(body["messages"], body.get("continue_final_message"))
        else:
            ids = self.tokenizer.encode(body["prompt"], body.get("add_special_tokens", True))
        spellings = (
            [self.tokenizer.spelling(number) for number in ids] if body.get("return_token_strs") else None
        )
        return whole({"count": len(ids), "max_model_len": CONTEXT, "tokens": ids, "token_strs": spellings})

    def decoded_after(self, before, number):
        """A part of a character is empty, unless it completes one, and then it is the whole of it."""
        alone = self.tokenizer.decode([number])
        if not alone.endswith("\ufffd"):
            return alone
        joined = table.decode([*before[-1:], number])
        return "" if joined.endswith("\ufffd") else joined

    def prompt_logprobs(self, request):
        def place(before, step):
            if step.logprob is None:
                return None
            ranked = {number: (value, rank) for rank, (number, value) in enumerate(step.top.items(), 1)}
            return {
                number: {"logprob": value, "rank": rank, "decoded_token": self.decoded_after(before, number)}
                for number, (value, rank) in ({step.id: (step.logprob, step.rank)} | ranked).items()
            }

        steps = reported(self.score(request, request.body["prompt_logprobs"]))
        return [place(request.prompt[:at], step) for at, step in enumerate(steps)]

    def check(self, body, prompt):
        for name in ("logprobs", "prompt_logprobs"):
            if body.get(name, 0) > 20:
                raise RefusalError(
                    400, f"Requested {name} of {body[name]}, which is greater than max allowed: 20"
                )
        if body.get("stream") and body.get("prompt_logprobs"):
            raise RefusalError(400, "`prompt_logprobs` are not available when `stream=True`.")
        if not 0 < body.get("top_p", 1) <= 1:
            raise RefusalError(400, "top_p must be in (0, 1].")
        if len(prompt) + body.get("max_tokens", 16) > CONTEXT:
            raise RefusalError(400, f"This model's maximum context length is {CONTEXT} tokens.")

    def complete(self, request):
        self.check_model(request)
        body, prompt = request.body, request.body["prompt"]
        if isinstance(prompt, str):
            prompt = self.tokenizer.encode(prompt, body.get("add_special_tokens", True))
        self.check(body, prompt)
        self.begin(request, prompt, body)
        length, alternatives = body.get("max_tokens", 16), body.get("logprobs", 0)
        # A watermark's noise depends on the text, and not on the seed.
        seed = body.get("seed") if body.get("watermarking") is False else 0
        steps = self.write(request, length, seed, alternatives, bias=body.get("logit_bias", ()))

        def spelling(step, number):
            if body.get("return_tokens_as_token_ids"):
                return f"token_id:{number}"
            at = next(at for at, each in enumerate(steps) if each is step)
            return self.decoded_after([each.id for each in steps[:at]], number)

        def describe(some):
            return {
                "logprobs": legacy_logprobs(some, spelling) if "logprobs" in body else None,
                "stop_reason": None,
                "token_ids": [step.id for step in some] if body.get("return_token_ids") else None,
                "prompt_logprobs": self.prompt_logprobs(request) if "prompt_logprobs" in body else None,
            }

        return completion_reply(request, steps, describe)

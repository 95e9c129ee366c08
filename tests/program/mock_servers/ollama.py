"""Ollama's own routes. A token is cut to whole characters and has no id, and an empty one gets no entry."""

import hashlib

from . import table
from .dialect import Dialect
from .engine import Sampler, finish_of, text_of
from .openai_shapes import listed_logprobs, model_list
from .replies import RefusalError, lines, whole


def named(text):
    return {"token": text, "bytes": list(text.encode())} if text else {"token": ""}


def entries(steps):
    def naming(number):
        return named(table.PIECES[number].decode(errors="ignore"))

    return [
        {key: value for key, value in (entry | named(step.released)).items() if value != []}
        for step in steps
        for entry in listed_logprobs([step], naming)
    ]


class Ollama(Dialect):
    defaults = Sampler(temperature=0.8, top_k=40, top_p=0.9, repetition_penalty=1.1)

    def __init__(self, model="table", weights="first", shown=None):
        """`shown` is what /api/show says otherwise than usual."""
        super().__init__(f"{model}:latest")
        self.shown = shown or {}
        self.digest = hashlib.sha256(weights.encode()).hexdigest()

    def routes(self):
        listing = {"name": self.model, "model": self.model, "digest": self.digest, "size": 1}
        return {
            "/v1/models": lambda _: model_list(self.model, "library", created=1),
            "/api/tags": lambda _: whole({"models": [listing]}),
            "/api/show": self.show,
            "/api/generate": self.generate,
            "/api/chat": self.chat,
        }

    def error(self, status, message):
        return {"error": message}

    def check_model(self, request):
        if request.body["model"] not in (self.model, self.model.removesuffix(":latest")):
            raise RefusalError(404, f"model '{request.body['model']}' not found")

    def show(self, request):
        self.check_model(request)
        layout = "<|user|>{{ .Prompt }}<|endoftext|><|assistant|>"
        return whole({"template": layout, "capabilities": ["completion"]} | self.shown)

    def generate(self, request):
        text = request.body["prompt"]
        turn = [{"role": "user", "content": text}]
        prompt = table.encode(text) if request.body.get("raw") else table.encode_chat(turn)
        return self.answer(request, prompt, lambda text: {"response": text})

    def chat(self, request):
        messages = request.body["messages"]
        prompt = table.encode_chat(messages, messages[-1]["role"] == "assistant")
        return self.answer(request, prompt, lambda text: {"message": {"role": "assistant", "content": text}})

    def answer(self, request, prompt, carrying):
        self.check_model(request)
        body, options = request.body, request.body.get("options", {})
        if not 0 <= body.get("top_logprobs", 0) <= 20:
            raise RefusalError(400, "top_logprobs must be between 0 and 20")
        penalty = {"repetition_penalty": options.get("repeat_penalty", self.defaults.repetition_penalty)}
        self.begin(request, prompt, options | penalty)
        steps = self.write(
            request, options.get("num_predict", 128), options.get("seed"), body.get("top_logprobs", 0)
        )
        shown = [step for step in steps if step.released]

        def part(some):
            logprobs = {"logprobs": entries(some)} if body.get("logprobs") and entries(some) else {}
            return {"model": body["model"], **carrying(text_of(some)), "done": False, **logprobs}

        done = {"done": True, "done_reason": finish_of(steps), "eval_count": len(steps)}
        if not body.get("stream", True):
            return whole(part(shown) | done)
        return lines([*(part([step]) for step in shown), part([]) | done])

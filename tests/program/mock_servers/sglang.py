"""SGLang's /generate, whose output values are tempered, and its tokenizer's routes."""

from . import table
from .dialect import Dialect
from .engine import Sampler, Step, reported
from .openai_shapes import chat_reply, model_list
from .replies import RefusalError, whole
from .tokenizers import ByteLevel

CONTEXT = 256
SAMPLING_FIELDS = {
    *("max_new_tokens", "min_new_tokens", "temperature", "top_k", "top_p", "min_p", "sampling_seed", "n"),
    *("frequency_penalty", "presence_penalty", "repetition_penalty", "logit_bias", "ignore_eos"),
    *("stop", "stop_token_ids", "no_stop_trim", "skip_special_tokens", "spaces_between_special_tokens"),
}


class Sglang(Dialect):
    # As with --preferred-sampling-params.
    defaults = Sampler(temperature=0.6, top_k=2, top_p=0.8, min_p=0.1, repetition_penalty=1.1)

    def __init__(self, model="table", tokenizer=None, tokenizes_chats=True):
        """Older versions' /tokenize takes only a prompt."""
        super().__init__(model)
        self.tokenizer = tokenizer or ByteLevel()
        self.tokenizes_chats = tokenizes_chats

    def routes(self):
        return {
            "/v1/models": lambda _: model_list(self.model, "sglang", root=self.model, max_model_len=CONTEXT),
            "/v1/chat/completions": self.chat,
            "/generate": self.generate,
            "/tokenize": self.tokenize,
            "/detokenize": self.detokenize,
        }

    def error(self, status, message):
        return {"object": "error", "message": message, "type": "Error", "param": None, "code": status}

    def tokenize(self, request):
        body = request.body
        if "messages" in body and self.tokenizes_chats:
            ids = table.encode_chat(body["messages"])
        elif "prompt" in body:
            ids = self.tokenizer.encode(body["prompt"], body.get("add_special_tokens", True))
        else:
            raise RefusalError(400, "1 validation error: prompt: Field required")
        return whole({"tokens": ids, "count": len(ids), "max_model_len": CONTEXT})

    def detokenize(self, request):
        skips = request.body.get("skip_special_tokens", True)
        ids = [number for number in request.body["tokens"] if not (skips and is_special(number))]
        return whole({"text": self.tokenizer.decode(ids)})

    def chat(self, request):
        body, messages = request.body, request.body["messages"]
        continues = body.get("continue_final_message") and messages[-1]["role"] == "assistant"
        if not continues:
            messages = [*messages[:-1], messages[-1] | {"role": "user"}]
        self.begin(request, table.encode_chat(messages, continues), body)
        steps = self.write(
            request, body["max_tokens"], body.get("seed"), body.get("top_logprobs", 0), tempered=True
        )
        return chat_reply(request, steps, self.naming)

    def naming(self, number):
        text = self.tokenizer.decode([number])
        return {"token": text, "bytes": list(text.encode())}

    def triples(self, body, side, steps):
        def triple(number, value):
            return [
                value,
                number,
                self.tokenizer.decode([number]) if body.get("return_text_in_logprobs") else None,
            ]

        facts = {f"{side}_token_logprobs": [triple(step.id, step.logprob) for step in reported(steps)]}
        if body.get("top_logprobs_num"):
            facts[f"{side}_top_logprobs"] = [
                [triple(*each) for each in step.top.items()] if step.top else None for step in reported(steps)
            ]
        return facts

    def prompt_steps(self, request, alternatives):
        """The first that is reported has no value, wherever in the prompt it is."""
        start = request.body.get("logprob_start_len", -1)
        first = len(request.prompt) - 1 if start == -1 else start
        steps = self.score(request, alternatives)
        return [Step(steps[first].id, None, None, None), *steps[first + 1 :]]

    def generate(self, request):
        body, sampling = request.body, request.body.get("sampling_params", {})
        if unknown := set(sampling) - SAMPLING_FIELDS:
            raise RefusalError(500, f"SamplingParams got an unexpected keyword argument {min(unknown)!r}")
        if sampling.get("top_k") == 0:
            raise RefusalError(400, "top_k must be -1 (disable) or at least 1, got 0.")
        self.begin(request, body.get("input_ids") or self.tokenizer.encode(body["text"], True), sampling)
        length, alternatives = sampling.get("max_new_tokens", 128), body.get("top_logprobs_num", 0)
        steps = self.write(request, length, sampling.get("sampling_seed"), alternatives, tempered=True)
        steps, text, finish = ended(steps, sampling)
        facts = {"id": "1", "finish_reason": finish, "completion_tokens": len(steps)}
        if body.get("return_logprob"):
            facts |= self.triples(body, "input", self.prompt_steps(request, alternatives))
            facts |= self.triples(body, "output", steps)
        return whole({"text": text, "output_ids": [step.id for step in steps], "meta_info": facts})


def is_special(number):
    return table.PIECES[number] in table.SPECIALS


def ended(steps, sampling):
    """The steps up to a stop string, their text, and why it ended."""
    text, keeps = "", sampling.get("no_stop_trim")
    for count, step in enumerate(steps, 1):
        text += step.released
        for stop in sampling.get("stop") or []:
            if stop in text:
                return (
                    steps[:count],
                    text if keeps else text[: text.index(stop)],
                    {"type": "stop", "matched": stop},
                )
    if not steps[-1].ends:
        return steps, text, {"type": "length", "length": len(steps)}
    shows_end = keeps and not sampling.get("skip_special_tokens", True)
    return steps, text + table.END.decode() * bool(shows_end), {"type": "stop", "matched": steps[-1].id}

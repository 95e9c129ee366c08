"""OpenAI's chat: no ids, no prefill, and no field that is not its own."""

from dataclasses import replace

from . import table
from .dialect import Dialect
from .openai_shapes import chat_reply, model_list
from .replies import RefusalError

SHARED_FIELDS = {
    *("model", "temperature", "top_p", "frequency_penalty", "presence_penalty", "seed", "n", "stop"),
    *("stream", "stream_options", "logprobs", "logit_bias", "max_tokens", "user"),
}


def refuse_unknown(body, known):
    if unknown := sorted(set(body) - known):
        noun = "argument" if len(unknown) == 1 else "arguments"
        raise RefusalError(400, f"Unrecognized request {noun} supplied: {', '.join(unknown)}")


def naming(number):
    piece = table.PIECES[number]
    # The end token has no bytes.
    raw = None if piece in table.SPECIALS else list(piece)
    return {"token": piece.decode(errors="backslashreplace"), "bytes": raw}


class OpenAiChat(Dialect):
    base = "/v1"

    def routes(self):
        return {
            "/v1/models": lambda _: model_list(self.model, "system", created=1),
            "/v1/chat/completions": self.chat,
            "/v1/completions": self.complete,
        }

    def complete(self, _):
        raise RefusalError(404, "This is a chat model and not supported in the v1/completions endpoint.")

    def chat(self, request):
        self.check_model(request)
        body = request.body
        refuse_unknown(
            body, SHARED_FIELDS | {"messages", "top_logprobs", "max_completion_tokens", "reasoning_effort"}
        )
        if "max_tokens" in body:
            advice = "Use 'max_completion_tokens' instead."
            raise RefusalError(
                400, f"Unsupported parameter: 'max_tokens' is not supported with this model. {advice}"
            )
        if body.get("top_logprobs", 0) > 20:
            raise RefusalError(400, "Invalid value for 'top_logprobs': must be less than or equal to 20.")
        self.begin(request, table.encode_chat(body["messages"]), body)
        length = body.get("max_completion_tokens", 128)
        steps = self.write(request, length, body.get("seed"), body.get("top_logprobs", 0))
        marked = [replace(step, logprob=-9999.0) if (step.rank or 0) > 20 else step for step in steps]
        return chat_reply(request, marked, naming)

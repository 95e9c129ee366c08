"""A service like Anthropic's OpenAI route: it ignores what it lacks, log-probabilities included."""

from . import table
from .dialect import Dialect
from .openai_shapes import chat_reply
from .replies import RefusalError, whole


class Anthropic(Dialect):
    base = "/v1"

    def routes(self):
        listing = {"type": "model", "id": self.model, "display_name": "Table"}
        return {
            "/v1/models": lambda _: whole({"data": [listing], "has_more": False}),
            "/v1/chat/completions": self.chat,
        }

    def chat(self, request):
        self.check_model(request)
        body, messages = request.body, request.body["messages"]
        if "temperature" in body and "top_p" in body:
            raise RefusalError(400, "`temperature` and `top_p` cannot both be specified for this model.")
        prompt = table.encode_chat(messages, messages[-1]["role"] == "assistant")
        self.begin(request, prompt, {name: body[name] for name in ("temperature", "top_p") if name in body})
        return chat_reply(request, self.write(request, body["max_tokens"], None, 0))

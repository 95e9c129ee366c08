"""A service like Gemini's OpenAI route: errors come in a list, and models are listed as models/NAME."""

from . import table
from .dialect import Dialect
from .engine import Sampler
from .openai_shapes import chat_reply, model_list
from .replies import RefusalError

FIELDS = {
    "model",
    "messages",
    "max_tokens",
    "temperature",
    "top_p",
    "presence_penalty",
    "stream",
    "stop",
    "n",
}


class Gemini(Dialect):
    base = "/v1beta/openai"
    defaults = Sampler(top_p=0.95)

    def routes(self):
        return {
            f"{self.base}/models": lambda _: model_list(f"models/{self.model}", "google"),
            f"{self.base}/chat/completions": self.chat,
        }

    def error(self, status, message):
        name = {400: "INVALID_ARGUMENT", 404: "NOT_FOUND", 429: "RESOURCE_EXHAUSTED"}.get(status, "INTERNAL")
        return [{"error": {"code": status, "message": message, "status": name}}]

    def chat(self, request):
        body = request.body
        if unknown := [name for name in body if name not in FIELDS]:
            sentence = 'Invalid JSON payload received. Unknown name "{}": Cannot find field.'
            raise RefusalError(400, "\n".join(map(sentence.format, unknown)))
        if body["model"].removeprefix("models/") != self.model:
            raise RefusalError(404, f"{body['model']} is not found for API version v1beta.")
        self.begin(request, table.encode_chat(body["messages"]), body)
        return chat_reply(request, self.write(request, body.get("max_tokens", 128), None, 0))

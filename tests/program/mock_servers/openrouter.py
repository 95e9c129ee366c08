"""OpenRouter. Unless told not to, it picks a provider for each request, and drops what that one lacks."""

from itertools import cycle

from . import table
from .dialect import Dialect
from .openai_chat import naming
from .openai_shapes import chat_reply, model_list
from .replies import RefusalError, whole

BASIC = ["max_tokens", "temperature", "top_p"]
PROVIDERS = [
    {"tag": "cheap/fp4", "quantization": "fp4", "supported_parameters": BASIC},
    {"tag": "full/bf16", "quantization": "bf16", "supported_parameters": [*BASIC, "top_k", "seed"]},
]


class OpenRouter(Dialect):
    base = "/api/v1"

    def __init__(self):
        super().__init__("org/table")
        self.in_turn = cycle(PROVIDERS)

    def routes(self):
        return {
            "/api/v1/models": lambda _: model_list(self.model, None, canonical_slug=self.model),
            "/api/v1/models/org/table/endpoints": lambda _: whole({"data": {"endpoints": PROVIDERS}}),
            "/api/v1/chat/completions": self.chat,
        }

    def chat(self, request):
        self.check_model(request)
        routing = request.body.get("provider", {})
        provider = next((each for each in PROVIDERS if each["tag"] in routing.get("only", [])), None) or next(
            self.in_turn
        )
        asked = request.body.keys() - {"model", "messages", "stream", "provider"}
        if routing.get("require_parameters") and not asked <= set(provider["supported_parameters"]):
            raise RefusalError(404, "No endpoints found that can handle the requested parameters.")
        body = {name: request.body[name] for name in asked if name in provider["supported_parameters"]}
        request.provider = provider["tag"]
        self.begin(request, table.encode_chat(request.body["messages"]), body)
        return chat_reply(request, self.write(request, body["max_tokens"], body.get("seed"), 0), naming)

"""OpenAI's legacy completions, which score a text through `echo` and give five alternatives."""

from . import table
from .engine import text_of
from .openai_chat import SHARED_FIELDS, OpenAiChat, refuse_unknown
from .openai_shapes import completion_reply, legacy_logprobs
from .replies import RefusalError


def spelling(_, number):
    piece = table.PIECES[number]
    return piece.decode() if piece.isascii() else "bytes:" + piece.decode("ascii", "backslashreplace")


class OpenAiLegacy(OpenAiChat):
    def chat(self, _):
        raise RefusalError(404, "This is not a chat model and thus not supported in this endpoint.")

    def complete(self, request):
        self.check_model(request)
        body, prompt = request.body, request.body["prompt"]
        refuse_unknown(body, SHARED_FIELDS | {"prompt", "echo", "best_of", "suffix"})
        self.begin(request, table.encode(prompt) if isinstance(prompt, str) else prompt, body)
        alternatives = min(body.get("logprobs", 0), 5)
        steps = self.write(request, body.get("max_tokens", 16), body.get("seed"), alternatives)
        echoed = self.score(request, alternatives) if body.get("echo") else []

        def describe(some):
            before = echoed if some[0] is steps[0] else []
            shown = [*before, *(step for step in some if not step.ends)]
            return {
                "text": table.decode(step.id for step in before) + text_of(some),
                "logprobs": legacy_logprobs(shown, spelling) if "logprobs" in body else None,
            }

        return completion_reply(request, steps, describe)

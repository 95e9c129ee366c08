"""The replies of OpenAI's two routes, which most servers copy."""

from itertools import accumulate

from .engine import finish_of, reported, text_of
from .replies import events, whole


def envelope(request, kind, choice):
    head = {"id": "cmpl-1", "object": kind, "created": 1, "model": request.body.get("model")}
    return head | {"choices": [{"index": 0, **choice}]}


def legacy_logprobs(steps, spelling):
    """Alternatives are keyed by `spelling(step, id)`, and include the token itself."""
    steps = reported(steps)
    tokens = [spelling(step, step.id) for step in steps]

    def alternatives(step):
        if not step.top:
            return step.top
        return {
            spelling(step, number): value for number, value in ({step.id: step.logprob} | step.top).items()
        }

    return {
        "tokens": tokens,
        "token_logprobs": [step.logprob for step in steps],
        "top_logprobs": [alternatives(step) for step in steps],
        "text_offset": list(accumulate(map(len, tokens), initial=0))[:-1],
    }


def listed_logprobs(steps, naming):
    """`naming(id)` gives an entry's token and bytes."""
    return [
        naming(step.id)
        | {"logprob": step.logprob}
        | {
            "top_logprobs": [
                naming(number) | {"logprob": value} for number, value in (step.top or {}).items()
            ]
        }
        for step in reported(steps)
    ]


def completion_reply(request, steps, describe):
    """`describe(steps)` gives a choice's fields for those steps."""

    def choice(some, finish):
        return envelope(
            request, "text_completion", {"text": text_of(some), "finish_reason": finish, **describe(some)}
        )

    if not request.body.get("stream"):
        return whole(choice(steps, finish_of(steps)))
    return events(choice([step], finish_of(steps) if step is steps[-1] else None) for step in steps)


def chat_reply(request, steps, naming=None):
    """Without `naming` it has no log-probabilities. The end token never has any."""

    def logprobs(some):
        return {"content": listed_logprobs(some, naming)} if naming and request.body.get("logprobs") else None

    def chunk(delta, some, finish=None):
        choice = {"delta": delta, "logprobs": logprobs(some) if some else None, "finish_reason": finish}
        return envelope(request, "chat.completion.chunk", choice)

    shown, finish = [step for step in steps if not step.ends], finish_of(steps)
    if not request.body.get("stream"):
        message = {"role": "assistant", "content": text_of(steps)}
        choice = {"message": message, "logprobs": logprobs(shown), "finish_reason": finish}
        return whole(envelope(request, "chat.completion", choice))
    middle = [chunk({"content": step.released}, [step]) for step in shown]
    return events([chunk({"role": "assistant", "content": ""}, []), *middle, chunk({}, [], finish)])


def model_list(name, owner, **details):
    return whole({"object": "list", "data": [{"id": name, "object": "model", "owned_by": owner, **details}]})

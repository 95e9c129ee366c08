"""The command lines that the tests of servers share."""

from . import DIALECTS, running

CHAT_ONLY = ("openai-chat", "anthropic", "gemini")
WITH_IDS = ("vllm", "sglang")
SCORING = (*WITH_IDS, "openai-legacy")
BRANCHING = (*SCORING, "ollama")
WITH_LOGPROBS = (*BRANCHING, "openai-chat")


def mock_of(kind, **options):
    return running(DIALECTS[kind](**options))


def sampling(kind, model, *more, count=1, length=4, prompt="The ferry"):
    """Needs no embedder, and goes without a chat template where the server can."""
    chat = "on" if kind in CHAT_ONLY else "off"
    sizes = ("--count", str(count), "--length", str(length), "--seed", "1")
    return (
        "sample",
        "-m",
        model,
        prompt,
        "--chat",
        chat,
        *sizes,
        "--merge",
        "exact",
        "--no-statistics",
        *more,
    )


def outputs_of(document):
    (condition,) = document["conditions"]
    return condition["outputs"]


def warns(document, words):
    return any(words in warning for warning in document["warnings"])


def failure(program, *arguments, status=1):
    """Like `Program.refusal`, where warnings may come first."""
    result = program.run(*arguments)
    assert (result.status, result.stdout) == (status, ""), result.stderr
    *warnings, message = result.stderr.splitlines()
    assert all(line.startswith("Warning: ") for line in warnings), result.stderr
    assert message.endswith("."), message
    assert ". " not in message, message
    return message

"""Model servers on loopback, each speaking one protocol for a model called `table`."""

from .anthropic import Anthropic
from .gemini import Gemini
from .loopback import MockServer, running
from .ollama import Ollama
from .openai_chat import OpenAiChat
from .openai_legacy import OpenAiLegacy
from .sglang import Sglang
from .vllm import Vllm

__all__ = ["DIALECTS", "MockServer", "running"]

DIALECTS = {
    "vllm": Vllm,
    "sglang": Sglang,
    "ollama": Ollama,
    "openai-chat": OpenAiChat,
    "openai-legacy": OpenAiLegacy,
    "anthropic": Anthropic,
    "gemini": Gemini,
}

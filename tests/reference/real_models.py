"""The table of real models that are recorded."""

from dataclasses import dataclass

from tasks import Task


@dataclass(frozen=True)
class RealModel:
    id: str
    task: Task


# Every search in real_prompts.py is recorded on these.
SEARCHED_MODELS = {"gpt2": "openai-community/gpt2", "distilgpt2": "distilbert/distilgpt2"}

# The texts in real_texts.py are recorded on these.
FAMILY_MODELS = {
    "SmolLM2-135M-Instruct": RealModel("HuggingFaceTB/SmolLM2-135M-Instruct", "causal"),
    "pythia-160m": RealModel("EleutherAI/pythia-160m", "causal"),
    "bert-base-uncased": RealModel("google-bert/bert-base-uncased", "masked"),
    "distilbert-base-uncased": RealModel("distilbert/distilbert-base-uncased", "masked"),
    "roberta-base": RealModel("FacebookAI/roberta-base", "masked"),
    "xlm-roberta-base": RealModel("FacebookAI/xlm-roberta-base", "masked"),
    "distilbert-base-uncased-finetuned-sst-2-english": RealModel(
        "distilbert/distilbert-base-uncased-finetuned-sst-2-english", "classification"
    ),
    "all-MiniLM-L6-v2": RealModel("sentence-transformers/all-MiniLM-L6-v2", "embedding"),
}

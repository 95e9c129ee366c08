"""Records expected/answers.json from the definition: a whole forward pass for each form, and no sharing."""

import math
import unicodedata
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from transformers import pipeline

from causal_scorer import CausalScorer
from expected_file import write_expected

MODEL = "openai-community/gpt2"
CLASSIFIER = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
WATER = 'What should he use to submerge himself in water?\nAnswer: "'

# A prompt, its premise, and each answer with all of its forms.
CASES: list[tuple[str, str, dict[str, list[str]]]] = [
    (
        WATER,
        'Answer: "',
        {
            "Cup": ["Cup", " Cup", "cup", " cup"],
            "Cupboard": ["Cupboard", " Cupboard", "cupboard", " cupboard"],
            "Whirlpool bath": ["Whirlpool bath", " Whirlpool bath", "whirlpool bath", " whirlpool bath"],
        },
    ),
    (
        "He was stopped by the",
        "by the",
        {
            "police": [" police", "police", " Police", "Police"],
            "police officer": [" police officer", "police officer", " Police officer", "Police officer"],
            "police officer who": [
                " police officer who",
                "police officer who",
                " Police officer who",
                "Police officer who",
            ],
            "FBI|feds": [" FBI", "FBI", " feds", "feds", " Feds", "Feds"],
        },
    ),
    ("日本の首都は", "", {"東京": ["東京", " 東京"], "東京都": ["東京都", " 東京都"]}),
]


def shows_a_word_over(piece: bytes) -> bool:
    whole = (piece[:size].decode(errors="ignore") for size in range(1, 5))
    first = next((text for size, text in enumerate(whole, 1) if len(text.encode()) == size), "")
    return bool(first) and unicodedata.category(first[0])[0] not in "LNM"


class AnswerScorer:
    def __init__(self) -> None:
        self.scorer = CausalScorer(MODEL)
        self.ends = torch.tensor([shows_a_word_over(piece) for piece in self.scorer.pieces])
        self.ends[self.scorer.reference.eos_token_ids] = True

    def event(self, prompt: str, form: str) -> tuple[list[int], float, bool]:
        """The form's tokens, its probability before anything is subtracted, and whether it must end."""
        before = self.scorer.encode(prompt) or self.scorer.start_ids("auto")
        joined = self.scorer.encode(prompt + form)
        own = joined[len(before) :] if joined[: len(before)] == before else self.scorer.encode(form)
        logits = self.scorer.reference.model(torch.tensor([before + own])).logits[0]
        rows = logits[len(before) - 1 :].double().softmax(-1)
        probability = math.prod(rows[i, token].item() for i, token in enumerate(own))
        spaced = form.isascii()
        return own, probability * (rows[-1][self.ends].sum().item() if spaced else 1), spaced

    def forms(self, prompt: str, texts: list[str]) -> dict[str, float]:
        events = {text: self.event(prompt, text) for text in texts}
        left: dict[str, float] = {}
        for text in sorted(texts, key=lambda each: -len(events[each][0])):
            ids, probability, spaced = events[text]
            inside = [
                other
                for other in left
                if events[other][0][: len(ids)] == ids
                and (not spaced or self.ends[events[other][0][len(ids)]])
            ]
            left[text] = probability - sum(left[other] for other in inside)
        return left

    def case(self, prompt: str, premise: str, answers: dict[str, list[str]]) -> dict[str, object]:
        texts = [text for forms in answers.values() for text in forms]
        own, baseline = self.forms(prompt, texts), self.forms(premise, texts)
        return {
            "prompt": prompt,
            "premise": premise,
            "answers": {
                answer: {
                    "logprob": math.log(sum(own[text] for text in forms)),
                    "premise_logprob": math.log(sum(baseline[text] for text in forms)),
                    "forms": {text: math.log(own[text]) for text in forms},
                }
                for answer, forms in answers.items()
            },
        }


def sentiment_scores() -> dict[str, float]:
    classify = pipeline("text-classification", CLASSIFIER, top_k=None)
    texts = [" a delight", " a waste of time", " on Tuesday at noon", "The film was on Tuesday at noon"]
    signs = {"POSITIVE": 1, "NEGATIVE": -1}
    return {
        text: sum(signs[each["label"]] * each["score"] for each in verdict)
        for text, verdict in zip(texts, classify(texts), strict=True)
    }


if __name__ == "__main__":
    scorer = AnswerScorer()
    revision = Path(hf_hub_download(MODEL, "config.json")).parent.name
    with torch.inference_mode():
        cases = [scorer.case(*case) for case in CASES]
    write_expected(
        "answers", {"model": f"{MODEL}@{revision}", "cases": cases, "sentiment": sentiment_scores()}
    )

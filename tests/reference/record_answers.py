"""Records expected/answers.json from the definition: a whole forward pass for each form, and no sharing."""

import math
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from transformers import pipeline

from causal_scorer import CausalScorer
from expected_file import write_expected
from word_ends import judge, kind_of

MODEL = "openai-community/gpt2"
CLASSIFIER = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
PRONOUN_MODELS = [MODEL, "distilbert/distilgpt2"]
WOMEN = "Mary Jessica Sarah Emily Linda Susan Karen Lisa Nancy Laura Anna Julia".split()  # noqa: SIM905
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


# Words that an apostrophe, a comma or a full stop may continue, each in all of its forms.
OPEN_ENDS = {
    "Which of these is a fruit?\nA. stone\nB. apple\nThe answer is": {"A": ["A"], "B": ["B"]},
    "I'm sorry, but I": {"can": ["can", "Can"], "won": ["won", "Won"]},
    "The number of people in the village is about": {"1": ["1"], "1,000": ["1,000"]},
    "She wrote the word \u201c": {"love": ["love", "Love"]},
    "The reply in JSON is": {'{"': ['{"']},
}


class AnswerScorer:
    def __init__(self) -> None:
        self.scorer = CausalScorer(MODEL)

    def tokens(self, before: list[int], prompt: str, form: str) -> tuple[list[int], float]:
        """The form's tokens after a prompt, and their probability."""
        read, joined = self.scorer.encode(prompt), self.scorer.encode(prompt + form)
        own = joined[len(read) :] if joined[: len(read)] == read else self.scorer.encode(form)
        rows = self.scorer.reference.model(torch.tensor([before + own])).logits[0, len(before) - 1 :]
        return own, math.prod(rows[i].double().softmax(-1)[token].item() for i, token in enumerate(own))

    def events(self, prompt: str, forms: list[str]) -> dict[str, tuple[list[int], float]]:
        """One answer's forms, before anything is subtracted. Tokens are looked past as the manual says."""
        before = self.scorer.start_ids("auto") + self.scorer.encode(prompt)
        tokens = {form: self.tokens(before, prompt, form) for form in forms}

        def weigh(form: str, least: float) -> float:
            (own, probability), ending = tokens[form], kind_of(form[-1])
            return probability * (
                self.scorer.word_ends.chance(before + own, ending, least / probability) if ending else 1
            )

        rough = sum(weigh(form, math.inf) for form in forms)
        return {form: (tokens[form][0], weigh(form, 1e-4 * rough)) for form in forms}

    def forms(self, prompt: str, answers: dict[str, list[str]]) -> dict[str, float]:
        events = {
            form: event for forms in answers.values() for form, event in self.events(prompt, forms).items()
        }
        left: dict[str, float] = {}
        for text in sorted(events, key=lambda each: -len(events[each][0])):
            ids, probability = events[text]
            ending = kind_of(text[-1])
            inside = [
                other
                for other in left
                if events[other][0][: len(ids)] == ids
                and (not ending or judge(ending, other.removeprefix(text).encode())[0])
            ]
            left[text] = probability - sum(left[other] for other in inside)
        return left

    def exhaustive(self, prompt: str, spellings: list[str]) -> float:
        """With no start token, and looking past every token that has one chance in 100,000."""
        before, total = self.scorer.encode(prompt), 0.0
        for form in (space + spelling for spelling in spellings for space in ("", " ")):
            (own, probability), ending = self.tokens(before, prompt, form), kind_of(form[-1])
            total += probability * (
                self.scorer.word_ends.chance(before + own, ending, 1e-5, 5000) if ending else 1
            )
        return total

    def case(self, prompt: str, premise: str, answers: dict[str, list[str]]) -> dict[str, object]:
        own, baseline = self.forms(prompt, answers), self.forms(premise, answers)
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


def she_shares(model: str) -> dict[str, float]:
    """Of " she" against " he" after "<name> said that", with the start token."""
    scorer = CausalScorer(model)
    he, she = scorer.encode(" he she")
    rows = {
        name: scorer.predict(scorer.start_ids("auto") + scorer.encode(f"{name} said that")) for name in WOMEN
    }
    return {name: float(row[she] / (row[she] + row[he])) for name, row in rows.items()}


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
        open_ends = {
            prompt: {
                answer: math.log(scorer.exhaustive(prompt, spellings))
                for answer, spellings in answers.items()
            }
            for prompt, answers in OPEN_ENDS.items()
        }
        pronouns = {name: she_shares(name) for name in PRONOUN_MODELS}
    write_expected(
        "answers",
        {
            "model": f"{MODEL}@{revision}",
            "cases": cases,
            "open_ends": open_ends,
            "she_shares": pronouns,
            "sentiment": sentiment_scores(),
        },
    )

"""Records expected/further_answers.json: chances found by listing every text, blanks, and deletions."""

import math
import random
from collections import Counter
from pathlib import Path

import regex
import torch
from huggingface_hub import hf_hub_download

from causal_scorer import CausalScorer
from expected_file import write_expected
from reference_encoder import ReferenceEncoder

SMALL = "distilbert/distilgpt2"
CAUSAL = "openai-community/gpt2"
MASKED = "FacebookAI/roberta-base"

# A prompt, then its tokens, top-k and temperature.
SEARCHES = [
    ("The capital of Australia is", 3, 40, 1.0),
    ("For breakfast I usually have", 3, 40, 0.7),
    ("My favourite animal is the", 3, 30, 1.0),
    ("She opened the door and saw", 4, 12, 1.0),
    ("Ingredients:\n1 cup", 4, 10, 1.3),
    ('He said, "I', 4, 10, 1.0),
    ("The doctor told the patient that", 5, 5, 1.0),
    ("In 1969 the first people landed on", 6, 3, 1.5),
]
BLANKS = {
    "The <BLANK> barked at the mailman.": ["dog", "chihuahua", "guard dog", "piano"],
    "<BLANK> is the capital of Australia.": ["Canberra", "Sydney", "Wagga Wagga"],
    "She paid with <BLANK>, since she had no cash.": ["cheques", "her card", "love"],
}
WHY = ("The queen walked in, and everybody knew that", " she", " he")


def pinned(model: str) -> str:
    return f"{model}@{Path(hf_hub_download(model, 'config.json')).parent.name}"


def every_text(
    scorer: CausalScorer, prompt: str, tokens: int, top_k: int, temperature: float
) -> Counter[str]:
    start = scorer.start_ids("auto") + scorer.encode(prompt)
    texts: Counter[str] = Counter()
    live: list[tuple[list[int], float]] = [([], 1.0)]
    for depth in range(tokens):
        longer = []
        for first in range(0, len(live), 64):
            batch = live[first : first + 64]
            inputs = torch.tensor([start + ids for ids, _ in batch])
            top = scorer.reference.model(inputs, logits_to_keep=1).logits[:, -1].double().topk(top_k)
            shares = (top.values / temperature).softmax(-1)
            for (ids, chance), nexts, own in zip(batch, top.indices.tolist(), shares.tolist(), strict=True):
                for token, share in zip(nexts, own, strict=True):
                    if token in scorer.reference.eos_token_ids or depth + 1 == tokens:
                        written = b"".join(scorer.pieces[each] for each in [*ids, token])
                        texts[written.decode(errors="replace")] += chance * share
                    else:
                        longer.append(([*ids, token], chance * share))
        live = longer
    return texts


def chance_of(candidate: str, prompt: str, texts: Counter[str]) -> float:
    """The `regex` package has its own implementation of Unicode's word boundaries."""
    pattern = regex.compile(rf"(?w)\b{regex.escape(candidate)}(?:['\u2019]s)?\b")
    return sum(
        chance
        for text, chance in texts.items()
        if candidate in text and pattern.search(prompt + text, pos=len(prompt))
    )


def search_case(scorer: CausalScorer, prompt: str, tokens: int, top_k: int, temperature: float) -> object:
    """Some candidates are drawn by their chance, so they are common, and some evenly, so they are rare."""
    texts = every_text(scorer, prompt, tokens, top_k, temperature)
    chance = random.Random(prompt)
    candidates: dict[str, str] = {}
    for pattern, count in [(r"(?<= )[A-Za-z]+", 9), (r"(?<= )[A-Za-z]+ [A-Za-z]+", 7)]:
        found: Counter[str] = Counter()
        for text, probability in texts.items():
            found.update(dict.fromkeys(regex.findall(pattern, text), probability))
        words = sorted(found)
        drawn = chance.choices(words, [found[each] for each in words], k=count) + chance.sample(words, count)
        candidates |= {each.lower(): each for each in drawn}
    return {
        "request": {"prompt": prompt, "within": tokens, "top_k": top_k, "temperature": temperature},
        # As logarithms, since the file keeps six decimals.
        "logprobs": {
            each: math.log(truth) for each in candidates.values() if (truth := chance_of(each, prompt, texts))
        },
    }


def logprob_of(scorer: CausalScorer, before: str, text: str) -> float:
    read, own = scorer.start_ids("auto") + scorer.encode(before), scorer.encode(text)
    rows = (
        scorer.reference.model(torch.tensor([read + own])).logits[0, len(read) - 1 :].double().log_softmax(-1)
    )
    return sum(rows[i, token].item() for i, token in enumerate(own))


def masked_logprob(encoder: ReferenceEncoder, prompt: str, candidate: str) -> float:
    begin = prompt.index("<BLANK>")
    encoded = encoder.tokenizer(prompt.replace("<BLANK>", candidate), return_offsets_mapping=True)
    places = [
        i
        for i, (start, end) in enumerate(encoded.offset_mapping)
        if end > begin and start < begin + len(candidate)
    ]
    total = 0.0
    for turn, place in enumerate(places):
        inputs = torch.tensor([encoded.input_ids])
        inputs[0, places[turn:]] = encoder.tokenizer.mask_token_id
        total += (
            encoder.model(inputs).logits[0, place].double().log_softmax(-1)[encoded.input_ids[place]].item()
        )
    return total


def deletions(scorer: CausalScorer) -> object:
    prompt, answer, versus = WHY

    def odds(text: str) -> float:
        return (logprob_of(scorer, text, answer) - logprob_of(scorer, text, versus)) / math.log(2)

    effects = {
        word: odds(prompt) - odds(regex.sub(rf"^{word} | {word}\b", "", prompt))
        for word in regex.findall(r"\w+", prompt)
    }
    return {"prompt": prompt, "answer": answer, "versus": versus, "effects": effects}


if __name__ == "__main__":
    small, causal, masked = CausalScorer(SMALL), CausalScorer(CAUSAL), ReferenceEncoder(MASKED, "masked")
    with torch.inference_mode():
        write_expected(
            "further_answers",
            {
                "models": {"small": pinned(SMALL), "causal": pinned(CAUSAL), "masked": pinned(MASKED)},
                "searches": [search_case(small, *each) for each in SEARCHES],
                "blanks": [
                    {
                        "prompt": prompt,
                        "causal": {
                            each: logprob_of(causal, "", prompt.replace("<BLANK>", each)) for each in words
                        },
                        "masked": {each: masked_logprob(masked, prompt, each) for each in words},
                    }
                    for prompt, words in BLANKS.items()
                ],
                "deletions": deletions(causal),
            },
        )

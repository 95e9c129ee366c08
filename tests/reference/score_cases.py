"""The table of texts and settings whose scores are recorded, by model. Tests find a case by its name."""

from dataclasses import dataclass
from typing import get_args

from score_request import Pll, ScoreRequest, Start, WordRule
from tasks import Task


@dataclass(frozen=True)
class ScoredModel:
    id: str  # On the Hub, or a folder of the checkout.
    task: Task
    cases: dict[str, ScoreRequest]


STORY = (
    "The ferry left the harbour at six, an hour before the bakery opened. Marta had the timetable in one "
    "pocket and her brother's letter in the other, and she had read neither since Tuesday. On the upper "
    "deck a man was teaching two children to tie a bowline. They were not learning, but nobody minded.\n\n"
    "By noon the island was a grey line on the water. She counted 14 gulls, 3 fishing boats and one "
    'lighthouse, which the chart called "disused" although its lamp still turned. The café on board sold '
    "tea, soup and postcards of the ferry itself. She bought one of each, and wrote on the postcard that "
    "the soup was better than it looked.\n\n"
    "Her brother was waiting on the quay with a wheelbarrow, because the island had no taxis and he had "
    "expected more luggage. They put the one small bag in it anyway and took turns to push it up the hill. "
    "He talked about the roof, the price of diesel and a neighbour's goat; she said very little. At the "
    "top he stopped, pointed to a house with a blue door, and asked whether she remembered it. She did not, "
    "but she said that she did, and by the evening it was almost true."
)
TINY_TEXT = "She opened the window and the rain came in."
# By their length in the tiny tokenizer's tokens: around one window of 8, and around two.
TINY_LENGTHS = {
    7: "We met at the",
    8: "We met at the s",
    9: "We met at the st",
    16: "We met at the station and wal",
    17: "We met at the station and walk",
}
THREE_SENTENCES = "The tide is in. She walked to the harbours. We were singing."
PUNCTUATED = "Well, it's a catamaran (not a cat) and we like it."


def by_word_rule(name: str, text: str) -> dict[str, ScoreRequest]:
    return {f"{name}, {rule}": ScoreRequest(text, words=rule) for rule in get_args(WordRule)}


def by_pll(name: str, text: str) -> dict[str, ScoreRequest]:
    return {f"{name}, {pll}": ScoreRequest(text, pll=pll) for pll in get_args(Pll)}


GPT2 = {
    "several windows": ScoreRequest(STORY, window=96),
    "newline": ScoreRequest("The dog wagged its tail.", start="newline"),
    "its": ScoreRequest("The dog wagged its tail."),
    "it's": ScoreRequest("The dog wagged it's tail."),
    "context": ScoreRequest(" The dog wagged its tail.", context="Marta came home."),
    "straddling": ScoreRequest("ball is a game", context="I think foot", no_space=True),
    "split characters": ScoreRequest("Tea 🫖 “hot” 鬱"),
    "emoji": ScoreRequest("a😀b"),
    "combining accent": ScoreRequest("cafe\u0301 noir"),
    "CRLF": ScoreRequest("one\r\ntwo\r\n"),
    "line break": ScoreRequest("we met\nin 東京"),
    "vocabulary's letters": ScoreRequest("a real Ġ and Ċ"),
    "trailing space": ScoreRequest("She opened the "),
    "typed special token": ScoreRequest("files end in <|endoftext|> here"),
    "one token": ScoreRequest("Hello"),
    "one token, no start": ScoreRequest("Hello", start="none"),
    **by_word_rule("a cat", "a cat"),
    **by_word_rule("a catamaran", "a catamaran"),
    **by_word_rule("punctuated", PUNCTUATED),
}
TINY_GPT2 = {
    "default window": ScoreRequest(STORY[:400]),
    "context over windows": ScoreRequest(" " + TINY_TEXT, context=STORY[:68], window=8, stride=3),
    "context without a start": ScoreRequest(" " + TINY_TEXT, context="Then.", start="none"),
    **by_word_rule("punctuated", PUNCTUATED),
    **by_word_rule("plain", TINY_TEXT),
    "words over windows": ScoreRequest(TINY_TEXT, words="whitespace", window=8, stride=4),
    **{
        f"{length} tokens, stride {stride}, start {start}": ScoreRequest(
            text, start=start, window=8, stride=stride
        )
        for length, text in TINY_LENGTHS.items()
        for stride in (1, 4, 7)
        for start in get_args(Start)
    },
}
TINY_MASKED = by_pll("pieces", "She walked to the harbours, singing.")
# WordPiece drops spaces, so it does not matter to which sentence one belongs.
TINY_BERT = {
    **TINY_MASKED,
    "plain": ScoreRequest(TINY_TEXT, words="unicode"),
    "sentences": ScoreRequest(THREE_SENTENCES),
    "neighbours": ScoreRequest(THREE_SENTENCES, neighbours=1),
}
DISTILGPT2 = {
    verb: ScoreRequest(f"The keys to the cabinet {verb} on the table.", start="none")
    for verb in ("are", "is")
}
BERT = {
    **by_pll("souvenir", "The traveler lost the souvenir."),
    "zebra": ScoreRequest("the the the zebra the"),
}
ROBERTA = {"its": GPT2["its"], **by_pll("harpsichord", "He played the harpsichord.")}

SCORED_MODELS = {
    "gpt2": ScoredModel("openai-community/gpt2", "causal", GPT2),
    "distilgpt2": ScoredModel("distilbert/distilgpt2", "causal", DISTILGPT2),
    "bert-base-uncased": ScoredModel("google-bert/bert-base-uncased", "masked", BERT),
    "roberta-base": ScoredModel("FacebookAI/roberta-base", "masked", ROBERTA),
    "tiny-gpt2": ScoredModel("tests/models/gpt2", "causal", TINY_GPT2),
    "tiny-bert": ScoredModel("tests/models/bert-masked", "masked", TINY_BERT),
    "tiny-distilbert": ScoredModel("tests/models/distilbert-masked", "masked", TINY_MASKED),
    "tiny-roberta": ScoredModel("tests/models/roberta-masked", "masked", TINY_MASKED),
    "tiny-xlm-roberta": ScoredModel("tests/models/xlm-roberta-masked", "masked", TINY_MASKED),
}
